"""Whether the user is presenting or writing scenes, and so which panel is open."""

from PySide6.QtCore import QObject, Signal

from linreg_gui.app.session import Session
from linreg_gui.core.explain.view import PanelName, ViewChanges


class Mode(QObject):
    presentingChanged = Signal()
    writingChanged = Signal()
    blankChanged = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.presenting = self.blank = False
        self._writing = False

    @property
    def panel(self) -> PanelName:
        """The panel for writing scenes covers a scene's own, and is no part of the work."""
        name = self._session.frame.view.open_panel
        if self._writing or name == "scenes":
            return "" if self.presenting else "scenes"
        return name if self.has(name) else ""

    def has(self, name: PanelName) -> bool:
        return name != "file" or self._session.workspace.origin is not None

    def show_panel(self, name: PanelName) -> None:
        if name != "scenes":
            needed: ViewChanges = self._session.view.showing("panel", "plots") if name else {}
            self._session.set_view(**needed | {"panel": name})
        self.set_writing(name == "scenes")

    def toggle_panel(self, name: PanelName) -> None:
        if name != self.panel:
            if name == "compare":
                self._session.set_view(compare=True)
            self.show_panel(name)
        elif self._writing and self._session.view.panel != "scenes":
            self.set_writing(False)
        else:
            self.show_panel("")

    def set_writing(self, writing: bool) -> None:
        if writing != self._writing:
            self._writing = writing
            self.writingChanged.emit()

    def set_blank(self, blank: bool) -> None:
        if blank != self.blank:
            self.blank = blank
            self.blankChanged.emit()

    def set_presenting(self, presenting: bool) -> None:
        self.set_writing(False)
        self.set_blank(False)
        self.presenting = presenting
        self._session.set_tool("locked" if presenting else "points")
        self.presentingChanged.emit()
