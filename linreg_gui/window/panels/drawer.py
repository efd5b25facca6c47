"""The drawer under the plots, and its tabs. A panel is built when it is first opened."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolButton, QWidget

from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.explain.view import PanelName, tab_of
from linreg_gui.core.messages import _
from linreg_gui.window.panels.catalogue import PAGES, TABS
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.widgets.controls import button, column, row
from linreg_gui.window.widgets.one_stop import OneStop


class Drawer(QFrame):
    leaving = Signal()
    """The open panel is about to be hidden."""
    switched = Signal()

    def __init__(
        self,
        session: Session,
        mode: Mode,
        copying: list[QAction],
        build: Callable[[PanelName], Panel],
    ) -> None:
        super().__init__()
        self.setObjectName("drawer")
        self._session, self._mode, self._build = session, mode, build
        self.panels: dict[PanelName, Panel] = {}
        self.panel: Panel | None = None
        self.tabs = _switches(TABS, self._toggle_tab)
        self.pages = _switches(PAGES, self._turn_page)
        self.strip = QWidget()
        """The window places the tabs."""
        self.strip.setLayout(row(*self.tabs.values(), margins=(6, 0, 8, 0), gap=2))
        self._page_list = QFrame()
        self._page_list.setObjectName("pageList")
        self._page_list.setLayout(column(*self.pages.values(), None, margins=(4, 4, 4, 0), gap=1))
        for page in self.pages.values():
            page.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        OneStop(self.strip)
        OneStop(self._page_list)
        self._stack = QStackedWidget()
        self._stack.addActions(copying)
        self._stack.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        layout = row(self._stack, self._page_list, gap=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        for signal in (session.viewChanged, mode.writingChanged, mode.presentingChanged):
            signal.connect(self.follow_mode)
        session.workChanged.connect(self.refresh)
        session.frameChanged.connect(self._show_frame)

    def follow_mode(self) -> None:
        name = self._mode.panel
        for key, tab in self.tabs.items():
            tab.setChecked(key == tab_of(name))
        # Until there is a scene, the Lessons menu is the way to write one.
        self.tabs["scenes"].setVisible(
            name == "scenes" or bool(self._session.workspace.document.scenes)
        )
        pages = [key for key in self.pages if tab_of(key) == tab_of(name) and self._mode.has(key)]
        for key, page in self.pages.items():
            page.setVisible(key in pages)
            page.setChecked(key == name)
        self._page_list.setVisible(len(pages) > 1 and not self._mode.presenting)
        if name and name not in self.panels:
            self.panels[name] = self._build(name)
            self._stack.addWidget(self.panels[name])
        if self.panels.get(name) is self.panel:
            return
        self.leaving.emit()
        self.panel = self.panels.get(name)
        if self.panel:
            self._stack.setCurrentWidget(self.panel)
        self.setVisible(bool(name))
        self.refresh()
        self._show_frame()
        self.switched.emit()

    def refresh(self) -> None:
        if self.panel:
            self.panel.refresh()

    def _toggle_tab(self) -> None:
        name = next(name for name, tab in self.tabs.items() if tab is self.sender())
        self._mode.toggle_panel(self._mode.panel if tab_of(self._mode.panel) == name else name)
        self.follow_mode()

    def _turn_page(self) -> None:
        self._mode.show_panel(next(n for n, page in self.pages.items() if page is self.sender()))
        self.follow_mode()

    def _show_frame(self) -> None:
        if self.panel:
            self.panel.show_frame()


def _switches(
    names: dict[PanelName, tuple[str, str]], slot: Callable[[], None]
) -> dict[PanelName, QToolButton]:
    switches = {name: button(_(text), _(tip), slot, "") for name, (text, tip) in names.items()}
    for switch in switches.values():
        switch.setCheckable(True)
    return switches
