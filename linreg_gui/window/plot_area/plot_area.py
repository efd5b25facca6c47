"""The plots side by side, each under its title and switches."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.app.viewer import Viewer
from linreg_gui.core.explain.view import PlotName
from linreg_gui.core.messages import _
from linreg_gui.plots.catalogue import plots_of, share_of_width
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.sheets.readout import ShortReadout
from linreg_gui.plots.typeset.words import SIDE_SHARE, Body, Placement, placement_of
from linreg_gui.window.stage.overlays import pointer_for
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.controls import column, label, row, tooltip
from linreg_gui.window.widgets.plot_view import PlotView

FIT, COST, RIVAL, HISTORY = range(4)
_NAMES: tuple[PlotName, ...] = ("fit", "cost", "cost", "history")
_LEAST_PLOT = 250, 250
"""The width and height, in page units, below which a plot's type should stop growing."""
_LEAST_HEIGHT_IN_A_TALK = 170


class Pane(QWidget):
    def __init__(self, gestures: Gestures, maximise: Callable[["Pane"], None]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._maximise, self._switches_wanted = maximise, True
        self.title = label(role="heading")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setMinimumHeight(28)
        self.switches = QWidget()
        self.view = PlotView(gestures)
        header = row(self.title, self.switches, margins=(10, 2, 8, 0))
        header.setStretch(0, 1)
        self.header = QWidget()
        self.header.setLayout(header)
        layout = column(self.header, self.view, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_switches(self, wanted: bool) -> None:
        """The title comes first where there is no room for both; the View menu has them all."""
        needed = self.title.sizeHint().width() + self.switches.sizeHint().width() + 24
        self._switches_wanted = wanted
        self.switches.setVisible(wanted and needed <= self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_switches(self._switches_wanted)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < self.view.y():
            self._maximise(self)


class PlotArea(QWidget):
    """It holds the keyboard focus whenever no control does."""

    def __init__(
        self,
        session: Session,
        viewer: Viewer,
        mode: Mode,
        appearance: Appearance,
        gestures: Gestures,
    ) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_("Plots"))
        self.setMinimumHeight(200)
        self._session, self._viewer, self._mode, self._appearance = (
            session,
            viewer,
            mode,
            appearance,
        )
        self.panes = [Pane(gestures, self._toggle_pane) for name in _NAMES]
        self.readout = PlotView(gestures)
        """The window places the readout, under the playback controls."""
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._arranged: object = None
        self.words = PlotView(gestures)
        self._row = row(self.words, *self.panes, gap=0)
        self.setLayout(self._row)
        gestures.clicked.connect(self._take_focus)
        gestures.draggingChanged.connect(self._take_focus)
        gestures.doubleClicked.connect(self._double_click)
        self._session.frameChanged.connect(self.refresh)
        appearance.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        frame, theme, scale = self._session.frame, self._appearance.theme, self._appearance.scale
        plots = plots_of(frame)
        if len(plots) == 3 and len(plots["cost"]) == 2 and self.width() < 3.8 * _LEAST_PLOT[0]:
            del plots["fit"]  # four would be too narrow to read
        kinds = [plots[name].pop(0) if plots.get(name) else None for name in _NAMES]
        placement = placement_of(frame)
        if self._arranged != (look := (kinds, placement, frame.marker, scale)):
            self._arranged = look
            self._arrange(kinds, placement)
            self.setCursor(pointer_for(frame.marker, scale))
        frame = self._session.frame  # hiding a pane under the pointer has ended its hover
        if placement != "above":
            self.words.present(Body, frame, theme, self._appearance.scale_of_words)
        count = max(sum(kind is not None for kind in kinds), 1)
        lowest = _LEAST_HEIGHT_IN_A_TALK if self._mode.presenting else _LEAST_PLOT[1]
        room = min(self.width() / count / _LEAST_PLOT[0], (self.height() - 34) / lowest)
        wanted = scale if self._mode.presenting else min(max(self.width() / 1200, 1), 1.25)
        magnification = max(min(wanted, room), 0.85)
        for pane, kind in zip(self.panes, kinds, strict=True):
            if kind:
                pane.view.present(kind, frame, theme, magnification)
        self.readout.present(ShortReadout, frame, theme, wanted)
        if not frame.editing:
            height = ShortReadout.height_for(frame, self.width() / wanted)
            self.readout.setFixedHeight(round(height * wanted))

    def _arrange(self, kinds: list[type[Plot] | None], placement: Placement) -> None:
        shares = [share_of_width(kind) for kind in kinds if kind]
        self.words.setVisible(placement != "above")
        self._row.setStretch(0, round(sum(shares) * SIDE_SHARE / (1 - SIDE_SHARE)) or 1)
        for place, (pane, kind) in enumerate(zip(self.panes, kinds, strict=True), 1):
            pane.title.setIndent(round(10 * self._appearance.scale) - 10)
            pane.header.setVisible(len(shares) > 1 or not self._mode.presenting)
            pane.setVisible(kind is not None)
            if kind:
                self._row.setStretch(place, share_of_width(kind))
                pane.title.setText(_(kind.title))
                pane.title.setToolTip(tooltip(_(kind.hint)))
                pane.show_switches(not self._mode.presenting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _toggle_pane(self, pane: Pane) -> None:
        self._viewer.toggle_alone(_NAMES[self.panes.index(pane)])

    def _take_focus(self) -> None:
        self.setFocus()

    def _double_click(self, kind: type[Plot]) -> None:
        for name, pane in zip(_NAMES, self.panes, strict=True):
            if pane.isVisible() and type(pane.view.plot) is kind:
                self._viewer.double_click(name)
                return
