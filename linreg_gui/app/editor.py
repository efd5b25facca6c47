"""What each gesture and command does to the experiment and its pins."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject

from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import powers
from linreg_gui.core.explain.pins import alpha_ladder, pinned
from linreg_gui.core.explain.scene import EVERY_PLOT, Pin, PlotName, Region, View
from linreg_gui.core.limits import require_table_size
from linreg_gui.core.model.experiment import Settings
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.fit.points import span_of


class Editor(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.gestures = gestures = Gestures(self)
        gestures.draggingChanged.connect(session.set_dragging)
        gestures.addRequested.connect(self.add_points)
        gestures.moveRequested.connect(self.set_cells)
        gestures.removeRequested.connect(self.remove_rows)
        gestures.selectRequested.connect(session.select)
        gestures.startRequested.connect(self._start_from)
        gestures.viewRequested.connect(self._look)
        gestures.hoverChanged.connect(self._preview)
        gestures.unpinRequested.connect(self.unpin)

    # Settings.

    def set(self, **settings: Any) -> None:
        self.session.change(lambda work: work.with_experiment(work.experiment.but(**settings)))

    def adopt(self, settings: Settings) -> None:
        self.session.change(
            lambda work: work.with_experiment(replace(work.experiment, settings=settings))
        )

    def predict(self, target: int) -> None:
        def retarget(work: Workspace) -> Workspace:
            if target == work.experiment.target:
                return work
            return _with_pins(work.with_experiment(work.experiment.predicting(target)), ())

        self.session.change(retarget)

    def _edit_features(self, edit: Callable[[Workspace, list[str]], list[str]]) -> None:
        def apply(work: Workspace) -> Workspace:
            features = edit(work, list(work.experiment.settings.features))
            return work.with_experiment(work.experiment.but(features=tuple(features)))

        self.session.change(apply)

    def toggle_feature(self, source: str) -> None:
        self._edit_features(
            lambda _, old: [f for f in old if f != source] if source in old else [*old, source]
        )

    def set_degree(self, column: int, degree: int) -> None:
        def polynomial(work: Workspace, old: list[str]) -> list[str]:
            others = [source for source in old if source not in powers(work.data, column)]
            return powers(work.data, column, degree) + others

        self._edit_features(polynomial)

    def _start_from(self, theta: Floats) -> None:
        self.session.overlay(hover=None)
        self.set(start=tuple(theta.tolist()))
        self.session.seek(0)

    # Rows.

    def _edit_data(self, edit: Callable[[Dataset], Dataset]) -> None:
        self.session.change(
            lambda work: work.with_experiment(replace(work.experiment, data=edit(work.data)))
        )

    def add_points(self, columns: dict[int, Floats]) -> None:
        """Cells of the other columns stay empty."""

        def add(data: Dataset) -> Dataset:
            count = max(map(len, columns.values()), default=1)
            require_table_size(data.row_count + count, len(data.columns))
            rows = np.full((count, len(data.columns)), np.nan)
            for column, values in columns.items():
                rows[:, column] = values
            return data.with_added(rows)

        self._edit_data(add)

    def set_cells(self, row: int, cells: dict[int, float]) -> None:
        self._edit_data(lambda data: data.with_cells(row, cells) if row < data.size else data)

    def remove_rows(self, rows: ArrayLike) -> None:
        numbers = np.asarray(rows, np.intp)
        if len(numbers):
            self._edit_data(lambda data: data.without(numbers[numbers < data.size]))

    def toggle_excluded(self, rows: ArrayLike) -> None:
        numbers = np.asarray(rows, np.intp)

        def toggle(data: Dataset) -> Dataset:
            present = numbers[(numbers < data.size) & ~np.isin(numbers, data.deleted)]
            return data.with_excluded(present, not np.isin(present, data.excluded).all())

        if len(numbers):
            self._edit_data(toggle)

    # Pins.

    def pin(self) -> None:
        self.session.change(
            lambda work: _with_pins(work, pinned(work.scene.pins, work.experiment.settings))
        )

    def unpin(self, pin: Pin | None = None) -> None:
        """All of them, unless one is given."""
        self.session.change(
            lambda work: _with_pins(work, tuple(p for p in work.scene.pins if pin and p != pin))
        )

    def sweep_alpha(self) -> None:
        """In place of earlier pins that differ from this run only in α."""
        fit = self.session.frame.fit
        if fit is None:
            return

        def sweep(work: Workspace) -> Workspace:
            plain = work.experiment.settings.but(alpha=None)
            pins = tuple(pin for pin in work.scene.pins if pin.settings.but(alpha=None) != plain)
            for alpha in [a for a in alpha_ladder(fit) if a != fit.alpha]:
                pins = pinned(pins, plain.but(alpha=alpha))
            return _with_pins(work, pins)

        self.session.change(sweep)
        self.session.seek(0)

    def race_scalings(self) -> None:
        """Pin this run with the opposite scaling, and show both contour plots."""

        def add_rival(work: Workspace) -> Workspace:
            settings = work.experiment.settings
            rival = settings.but(
                scaling="std" if settings.scaling == "none" else "none", alpha=None
            )
            others = tuple(pin for pin in work.scene.pins if pin.settings != rival)
            *rest, new = pinned(others, rival)
            return _with_pins(work, (new, *rest))

        self.session.change(add_rival)
        self.session.look(cost="scalings")

    # The view.

    def _look(self, changes: dict[str, Any]) -> None:
        self.session.look(**changes)

    def _preview(self, theta: Floats | None) -> None:
        if theta is not None or self.session.frame.hover is not None:
            self.session.overlay(hover=theta)

    def reset_view(self) -> None:
        """The fit plot holds still through edits, so this is where it catches up with them."""
        design, plain, region = self.session.frame.analysis.design, View(), None
        drawn = design.data.columns[design.target].span is not None
        if design.data.is_edited and len(design.inputs) == 1 and design.m and not drawn:
            across = span_of(design, design.inputs[0])
            region = Region(*across, *span_of(design, design.target, zero=True))
            region = region if region.drawable else None
        self.session.look(
            fit_region=region, fit_camera=plain.fit_camera, cost_region=None, camera=plain.camera
        )

    def toggle_alone(self, plot: PlotName) -> None:
        """Give one plot all the room, or bring the others back."""
        self.session.look(plots=EVERY_PLOT if self.session.view.plots == (plot,) else (plot,))

    def toggle_gradient(self) -> None:
        view = self.session.view
        contour = view.cost if view.gradient or view.cost == "scalings" else "contour"
        self.session.look(gradient=not view.gradient, cost=contour)

    def toggle_guessing(self) -> None:
        session = self.session
        if session.view.guessing:
            session.look(guessing=False)
            return
        panel = "" if session.view.panel == "compare" else session.view.panel
        session.look(guessing=True, compare=False, fit="auto", panel=panel)
        session.overlay(ahead=False)
        session.seek(0)

    def toggle_comparison(self) -> None:
        view = self.session.view
        if view.compare:
            self.session.look(compare=False, panel="" if view.panel == "compare" else view.panel)
        else:
            self.session.look(compare=True, panel="compare")


def _with_pins(work: Workspace, pins: tuple[Pin, ...]) -> Workspace:
    return replace(work, scene=replace(work.scene, pins=pins))
