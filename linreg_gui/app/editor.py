"""What each gesture and command does to the experiment and its pins."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject

from linreg_gui.app.session import END, Session
from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import shaped, sources
from linreg_gui.core.data.targets import inverse_of, typed_target
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.alpha_scale import AlphaScale
from linreg_gui.core.explain.frame import OWN_RUN
from linreg_gui.core.explain.pins import alpha_ladder, pinned
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.judging.printout import printed_columns
from linreg_gui.core.judging.rivals import of_degree
from linreg_gui.core.limits import MAX_LEGS, require_at_most, require_table_size
from linreg_gui.core.messages import _
from linreg_gui.core.model.experiment import Experiment, Settings, SettingsChanges
from linreg_gui.core.model.split import Folds, typed_holdout


class Editor(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session

    def _edit_scene(self, edit: Callable[[Scene], Scene]) -> None:
        self._session.change(lambda workspace: workspace.with_scene(edit(workspace.scene)))

    def _edit(self, edit: Callable[[Experiment], Experiment]) -> None:
        self._edit_scene(lambda scene: scene.with_experiment(edit(scene.experiment)))

    # Settings.

    def set(self, **changes: Unpack[SettingsChanges]) -> None:
        self._edit(lambda experiment: experiment.but(**changes))

    def adopt(self, settings: Settings) -> None:
        self._edit(lambda experiment: replace(experiment, settings=settings))

    def adopt_model(self, model: Settings) -> None:
        self._edit(lambda old: replace(old, settings=old.settings.adopting(model)))

    def set_target(self, target: int, formula: str = "") -> None:
        def retarget(scene: Scene) -> Scene:
            old = scene.experiment
            if (target, formula) == (old.target, old.formula):
                return scene
            pins = scene.pins if target == old.target else ()
            return replace(scene.with_experiment(old.predicting(target, formula)), pins=pins)

        self._session.change(
            lambda old: replace(old.with_scene(retarget(old.scene)), guessed_target=None)
        )

    def type_target(self, text: str) -> None:
        try:
            self.set_target(*typed_target(text, self._session.workspace.data))
        except InputError as error:
            self._session.refuse(error)

    def add_features(self, text: str) -> None:
        """One, or for a category one for each level."""

        def add(old: Experiment) -> Experiment:
            new = sources([text], old.data, old.target, beside=old.inputs)
            return old.but(features=tuple(dict.fromkeys([*old.settings.features, *new])))

        self._edit(add)

    def toggle_category(self, column: int) -> None:
        experiment = self._session.workspace.experiment
        if column in experiment.inputs:
            self.set(
                features=tuple(f.source for f in experiment.features if column not in f.columns)
            )
        else:
            self.add_features(shaped("{}", experiment.data, column))

    def toggle_feature(self, source: str, **also: Unpack[SettingsChanges]) -> None:
        def toggle(experiment: Experiment) -> Experiment:
            old = experiment.settings.features
            others = tuple(feature for feature in old if feature != source)
            features = others if source in old else (*old, source)
            return experiment.but(**also | {"features": features})

        self._edit(toggle)

    def set_degree(self, column: int, degree: int) -> None:
        def polynomial(experiment: Experiment) -> Experiment:
            every = experiment.powers(column)
            others = [source for source in experiment.settings.features if source not in every]
            return experiment.but(features=(*every[:degree], *others))

        self._edit(polynomial)

    def set_swept(self, sweep: str, value: float) -> None:
        """A value from the chart of a sweep. Fewer rows are fitted by holding out the others."""
        analysis = self._session.frame.analysis
        design = analysis.design
        if sweep == "ridge":
            self.set(ridge=value)
        elif sweep == "rows":
            share = 1 - value / (design.m + design.m_held)
            self._edit(lambda old: old.holding_out(round(share, 6) if share > 0 else None))
        elif len(design.quantities) == 1:
            self._edit(
                lambda old: replace(old, settings=of_degree(old, design.quantities[0], int(value)))
            )

    def hold_out(self, text: str) -> None:
        self._edit(lambda old: old.holding_out(typed_holdout(text, old.data)))

    def hold_out_selection(self) -> None:
        """Besides any that were picked before. If they all are held out, they are given back."""
        rows = self._session.frame.selection

        def toggle(old: Experiment) -> Experiment:
            held = old.data.held
            combine = np.setdiff1d if np.isin(rows, held).all() else np.union1d
            return old.holding_out(None, combine(held, rows[rows < old.data.size]))

        self._edit(toggle)

    def set_folds(self, folds: Folds) -> None:
        self._edit(lambda old: old.with_folds(folds))

    def check_own_run(self, text: str) -> None:
        """An empty text removes it."""
        if text:
            printed_columns(text)
        self._edit_scene(lambda scene: replace(scene, own_run=text))
        if text:
            self._session.set_view(descent=True)
            self._session.seek(END)

    def nudge_alpha(self, notches: int) -> None:
        if fit := self._session.frame.fit:
            self.set(alpha=AlphaScale(fit).nudged(fit.alpha, notches))

    def start_from(self, theta: Floats) -> None:
        self._session.set_hover(None)
        self.set(start=tuple(theta.tolist()))
        self._session.seek(0)

    def continue_from_here(self) -> None:
        """The θ on show becomes the start, and the way to it stays in the plots."""
        self._session.catch_up()
        fit, step = self._session.frame.fit, self._session.frame.step
        if fit is None or not min(step, fit.run.last):
            raise InputError(_("Descent has not moved yet. Take some steps, then continue."))
        leg = fit.settings.but(iterations=min(step, fit.run.last), tolerance=0)
        start = tuple(fit.in_data_units(fit.theta(step)).tolist())

        def go_on(scene: Scene) -> Scene:
            require_at_most(len(scene.legs) + 1, MAX_LEGS, _("Restarts of one path"))
            experiment = scene.experiment.but(start=start)
            return replace(scene, experiment=experiment, legs=(*scene.legs, leg))

        self._edit_scene(go_on)
        if self._session.workspace.experiment.settings.start == start:
            self._session.seek(0)

    # Rows.

    def _edit_data(self, edit: Callable[[Dataset], Dataset]) -> None:
        self._edit(lambda experiment: replace(experiment, data=edit(experiment.data)))

    def add_points(self, columns: dict[int, Floats]) -> None:
        """Cells of the other columns stay empty."""

        def add(data: Dataset) -> Dataset:
            count = max(map(len, columns.values()), default=1)
            require_table_size(data.row_count + count, len(data.columns))
            rows = np.full((count, len(data.columns)), np.nan)
            for column, values in self._in_data_units(columns).items():
                rows[:, column] = values
            return data.with_added(rows)

        self._edit_data(add)

    def set_cells(self, row: int, cells: dict[int, float]) -> None:
        def change(data: Dataset) -> Dataset:
            values = self._in_data_units(
                {column: np.array(value) for column, value in cells.items()}
            )
            changed = {column: float(value) for column, value in values.items()}
            return data.with_cells(row, changed) if row < data.size else data

        self._edit_data(change)

    def _in_data_units(self, cells: dict[int, Floats]) -> dict[int, Floats]:
        """The plots give a formula's value as that of a column after the last."""
        experiment = self._session.workspace.experiment
        cells, formula = dict(cells), len(experiment.data.columns)
        if formula in cells:
            if (inverse := inverse_of(experiment.target_tree)) is None:
                raise InputError(
                    _("A point cannot be placed by this formula. Edit the Data table.")
                )
            values = inverse(cells.pop(formula))
            cells[experiment.target] = np.vectorize(lambda value: float(f"{value:.5g}"))(values)
        return cells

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

    def restore_rows(self) -> None:
        self._edit_data(Dataset.unedited)

    def rename(self, table: Dataset, names: dict[int, str]) -> None:
        """Unless another table has been opened since."""

        def renamed(scene: Scene) -> Scene:
            data = scene.experiment.data
            return scene.with_data(data.renamed(names)) if data.source is table.source else scene

        self._edit_scene(renamed)

    # Pins.

    def _edit_pins(self, edit: Callable[[tuple[Pin, ...], Settings], tuple[Pin, ...]]) -> None:
        self._edit_scene(lambda s: replace(s, pins=edit(s.pins, s.experiment.settings)))

    def pin(self) -> None:
        self._edit_pins(pinned)

    def unpin(self, pin: Pin | None = None) -> None:
        """All of them, unless one is given."""
        if pin is OWN_RUN:
            self.check_own_run("")
            return
        self._edit_pins(lambda pins, settings: tuple(p for p in pins if pin and p != pin))

    def sweep_alpha(self) -> None:
        """In place of earlier pins that differ from this run only in α."""
        fit = self._session.frame.fit
        if fit is None:
            return

        def sweep(pins: tuple[Pin, ...], settings: Settings) -> tuple[Pin, ...]:
            plain = settings.but(alpha=None)
            pins = tuple(pin for pin in pins if pin.settings.but(alpha=None) != plain)
            for alpha in [a for a in alpha_ladder(fit) if a != fit.alpha]:
                pins = pinned(pins, plain.but(alpha=alpha))
            return pins

        self._edit_pins(sweep)
        self._session.seek(0)

    def race_scalings(self) -> None:
        """Pin this run with the opposite scaling, and show both contour plots."""

        def add_rival(pins: tuple[Pin, ...], settings: Settings) -> tuple[Pin, ...]:
            rival = settings.but(
                scaling="std" if settings.scaling == "none" else "none", alpha=None
            )
            *rest, new = pinned(tuple(pin for pin in pins if pin.settings != rival), rival)
            return (new, *rest)

        self._edit_pins(add_rival)
        self._session.set_view(cost="scalings", cost_region=None, axes=None, others="lowest")
