"""The drawer under the plots, and its row of tabs. A panel is built when it is first opened."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QStackedWidget

from linreg_gui.core.explain.scene import Panel as PanelName
from linreg_gui.window.panels.compare import ComparePanel
from linreg_gui.window.panels.data import DataPanel
from linreg_gui.window.panels.equation import EquationPanel
from linreg_gui.window.panels.file import FilePanel
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.panels.predict import PredictPanel
from linreg_gui.window.panels.scenes import ScenesPanel
from linreg_gui.window.panels.step import StepPanel
from linreg_gui.window.panels.timing import TimingPanel
from linreg_gui.window.plot_area.notices import JobBar
from linreg_gui.window.widgets.controls import button, row

if TYPE_CHECKING:
    from linreg_gui.window.main_window import MainWindow

_TABS: dict[PanelName, tuple[type[Panel], str, str]] = {
    "compare": (ComparePanel, "Compare", "Gradient descent beside the normal equation"),
    "step": (StepPanel, "This step", "The update rule with the current numbers in it"),
    "predict": (PredictPanel, "Predict", "What both methods predict for values that you type"),
    "data": (DataPanel, "Data", "View and edit the rows"),
    "file": (FilePanel, "File", "How the file was read, and what was left out"),
    "equation": (EquationPanel, "Matrices", "The normal equation with its real numbers"),
    "timing": (TimingPanel, "Timing", "Time both methods as the number of features grows"),
    "scenes": (ScenesPanel, "Scenes", "Write a lesson of your own"),
}


class Drawer(QStackedWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.setObjectName("drawer")
        self._window, self._session = window, window.session
        self.panels: dict[PanelName, Panel] = {}
        self._open: PanelName = ""
        self.tabs = {
            name: button(text, tip, self._toggle, "") for name, (_, text, tip) in _TABS.items()
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
        self.job_bar = JobBar(self._session.jobs)
        self.strip = QFrame()
        self.strip.setObjectName("strip")
        self.strip.setLayout(
            row(*self.tabs.values(), None, self.job_bar, margins=(6, 3, 10, 3), gap=2)
        )
        self.hide()
        self._session.viewChanged.connect(self.follow_view)
        self._session.workChanged.connect(self._refresh)
        window.appearance.changed.connect(self._refresh)
        self._session.frameChanged.connect(self._show_frame)

    @property
    def panel(self) -> Panel | None:
        return self.panels.get(self._open)

    def follow_view(self) -> None:
        name, has_file = self._session.view.panel, self._session.history.present.origin is not None
        self.tabs["file"].setVisible(has_file)
        name = "" if name == "file" and not has_file else name
        for key, tab in self.tabs.items():
            tab.setChecked(key == name)
        if name == self._open:
            return
        if self.isAncestorOf(self._window.focusWidget()):
            self._window.stage.setFocus()
        if name and name not in self.panels:
            self.panels[name] = _TABS[name][0](self._window)
            self.addWidget(self.panels[name])
        self._open = name
        if self.panel:
            self.setCurrentWidget(self.panel)
        self.setVisible(bool(name))
        self._refresh()
        self._show_frame()
        self._window.arrange()

    def _toggle(self) -> None:
        name = next(name for name, tab in self.tabs.items() if tab is self.sender())
        if name == self._open:
            self._session.look(panel="")
        else:
            self._session.look(panel=name, compare=self._session.view.compare or name == "compare")

    def _refresh(self) -> None:
        if self.panel:
            self.panel.refresh()

    def _show_frame(self) -> None:
        if self.panel:
            self.panel.show_frame()
