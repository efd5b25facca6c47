"""The drawer under the plots, and its row of tabs. A panel is built when it is first opened."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedWidget

from linreg_gui.app.jobs import Jobs
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.explain.view import PanelName
from linreg_gui.core.messages import _
from linreg_gui.window.panels.catalogue import TABS
from linreg_gui.window.panels.job_bar import JobBar
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.widgets.controls import button, row


class Drawer(QStackedWidget):
    leaving = Signal()
    """The open panel is about to be hidden."""
    switched = Signal()

    def __init__(
        self, session: Session, mode: Mode, jobs: Jobs, build: Callable[[PanelName], Panel]
    ) -> None:
        super().__init__()
        self.setObjectName("drawer")
        self._session, self._mode, self._build = session, mode, build
        self.panels: dict[PanelName, Panel] = {}
        self.panel: Panel | None = None
        self.tabs = {
            name: button(_(text), _(tip), self._toggle, "") for name, (text, tip) in TABS.items()
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self.job_bar = JobBar(jobs)
        self.strip = QFrame()
        self.strip.setObjectName("strip")
        self.strip.setLayout(
            row(*self.tabs.values(), None, self.job_bar, margins=(6, 3, 10, 3), gap=2)
        )
        self.hide()
        for signal in (session.viewChanged, mode.writingChanged, mode.presentingChanged):
            signal.connect(self.follow_mode)
        session.workChanged.connect(self.refresh)
        session.frameChanged.connect(self._show_frame)

    def follow_mode(self) -> None:
        name = self._mode.panel
        self.tabs["file"].setVisible(self._session.workspace.origin is not None)
        for key, tab in self.tabs.items():
            tab.setChecked(key == name)
        if name and name not in self.panels:
            self.panels[name] = self._build(name)
            self.addWidget(self.panels[name])
        if self.panels.get(name) is self.panel:
            return
        self.leaving.emit()
        self.panel = self.panels.get(name)
        if self.panel:
            self.setCurrentWidget(self.panel)
        self.setVisible(bool(name))
        self.refresh()
        self._show_frame()
        self.switched.emit()

    def refresh(self) -> None:
        if self.panel:
            self.panel.refresh()

    def _toggle(self) -> None:
        self._mode.toggle_panel(next(n for n, tab in self.tabs.items() if tab is self.sender()))
        self.follow_mode()

    def _show_frame(self) -> None:
        if self.panel:
            self.panel.show_frame()
