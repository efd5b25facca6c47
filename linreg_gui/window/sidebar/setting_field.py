"""A field for one setting."""

from collections.abc import Callable

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.core.errors import InputError
from linreg_gui.core.model.experiment import SettingsChanges
from linreg_gui.window.widgets.controls import Field


class SettingField(Field):
    """A typed setting. `read` is given an empty text for the default."""

    def __init__(
        self,
        session: Session,
        editor: Editor,
        name: str,
        tip: str,
        read: Callable[[str], SettingsChanges],
    ) -> None:
        super().__init__(name, tip, self._apply)
        self._session, self._editor, self._read = session, editor, read

    def _apply(self) -> None:
        text = self.text().strip()
        try:
            changes = self._read("" if text.lower() == "auto" else text)
        except InputError as error:
            self._session.refuse(error)
            return
        self._editor.set(**changes)
        self.setText(self.shown)  # the same value in other words changes nothing else
