"""What each gesture and command does to the view."""

from PySide6.QtCore import QObject

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.app.undo import UndoHistory
from linreg_gui.core.explain.view import (
    EVERY_PLOT,
    Others,
    Part,
    PlotName,
    Region,
    Sort,
    SortKey,
    View,
    ViewChanges,
    tab_of,
)
from linreg_gui.core.framing.landscape import chosen_axes, narrowest_pair
from linreg_gui.core.framing.spans import span_of
from linreg_gui.core.framing.survey import camera_of


class Viewer(QObject):
    def __init__(self, session: Session, mode: Mode) -> None:
        super().__init__(session)
        self._session, self._mode = session, mode
        self._before_click: UndoHistory | None = None

    def change(self, changes: ViewChanges) -> None:
        self._session.set_view(**changes)

    def reset(self) -> None:
        """The fit plot holds still through edits, so this is where it catches up with them."""
        design, plain, region = self._session.frame.analysis.design, View(), None
        drawn = design.data.is_canvas
        if design.data.is_edited and len(design.quantities) == 1 and design.m and not drawn:
            across = span_of(design, design.inputs[0])
            region = Region(*across, *span_of(design, design.target, zero=True))
            region = region if region.drawable else None
        self._session.set_view(
            fit_region=region, fit_camera=plain.fit_camera, cost_region=None, camera=None
        )

    def move_camera(self, turn: float = 0, tilt: float = 0, magnify: float = 1) -> None:
        view = self._session.view
        if view.plots == ("fit",):
            self._session.set_view(fit_camera=view.fit_camera.moved(turn, tilt, magnify))
        else:
            self._session.set_view(camera=camera_of(self._session.frame).moved(turn, tilt, magnify))

    def toggle_alone(self, plot: PlotName) -> None:
        """Give one plot all the room, or bring the others back."""
        alone = self._session.view.plots == (plot,)
        self.change({**self._needs_of(plot), "plots": EVERY_PLOT if alone else (plot,)})

    def show_in(self, plot: PlotName, changes: ViewChanges) -> None:
        """A choice for a plot that is hidden brings it back."""
        shown = (*self._session.view.plots, plot)
        plots = tuple(name for name in EVERY_PLOT if name in shown)
        self.change({**changes, **self._needs_of(plot), "plots": plots})

    def _needs_of(self, plot: PlotName) -> ViewChanges:
        """The other plots are all about descent."""
        return {} if plot == "fit" else {**self._session.view.showing("line"), "descent": True}

    def use_two_thetas(self, others: Others) -> None:
        frame = self._session.frame
        if frame.fit:
            axes = chosen_axes(frame.fit, frame.view)
            region = frame.view.cost_region if axes else None
            self.change(
                {"axes": axes or narrowest_pair(frame.fit), "others": others, "cost_region": region}
            )

    def toggle_descent(self) -> None:
        self._session.set_view(descent=not self._session.view.descent, guessing=False)

    def sort_by(self, key: SortKey) -> None:
        """One way, then the other, then as in the file. Residuals begin with the largest."""
        first = key, key == "residual"
        turns: dict[Sort | None, Sort | None] = {
            first: (key, not first[1]),
            (key, not first[1]): None,
        }
        self._session.set_view(sort=turns.get(self._session.view.sort, first))

    def toggle_gradient(self) -> None:
        view = self._session.view
        contour = view.cost if view.gradient or view.cost == "scalings" else "contour"
        self._session.set_view(gradient=not view.gradient, cost=contour)

    def toggle_guessing(self) -> None:
        session = self._session
        if session.view.guessing:
            session.set_view(guessing=False)
            return
        self._stop_comparing()
        session.set_view(guessing=True, fit="auto", descent=True, revealed=False)
        session.hide_path_ahead()
        session.seek(0)

    def toggle_comparison(self) -> None:
        if self._session.view.compares:
            self._stop_comparing()
        else:
            self.change({**self._session.view.showing("minimum", "line"), "compare": True})
            self._mode.show_panel("compare")

    def toggle_hidden(self, part: Part) -> None:
        view = self._session.view
        withheld = tuple(other for other in view.withheld if other != part)
        self._session.set_view(hidden=_toggled(part, view.hidden), withheld=withheld)

    def toggle_withheld(self, part: Part) -> None:
        view = self._session.view
        changes: ViewChanges = {"withheld": _toggled(part, view.withheld), "revealed": False}
        self.change({**view.showing(part), **changes})

    def note_click(self) -> None:
        self._before_click = self._session.history

    def double_click(self, plot: PlotName) -> None:
        """In a talk it gives one plot the screen."""
        before, self._before_click = self._before_click, None
        if self._mode.presenting:
            # Its first half was taken for a click, which may have moved the start.
            if before and before.past is not self._session.history.past:
                self._session.restore(before)
                self._session.seek(before.present.scene.step)
            self.toggle_alone(plot)

    def _stop_comparing(self) -> None:
        view = self._session.view
        panel = "" if tab_of(view.panel) == "compare" else view.panel
        revealed = view.revealed and not view.guessing
        self._session.set_view(compare=False, panel=panel, revealed=revealed)


def _toggled(part: Part, parts: tuple[Part, ...]) -> tuple[Part, ...]:
    return tuple(sorted({*parts} ^ {part}))
