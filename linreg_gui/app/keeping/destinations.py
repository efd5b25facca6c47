"""Choosing the file to write."""

from collections.abc import Collection
from pathlib import Path

from linreg_gui.app.desktop import Desktop
from linreg_gui.app.keeping.saved_state import SavedState
from linreg_gui.app.preferences import Preferences
from linreg_gui.app.session import Session
from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import _


class Destinations:
    def __init__(
        self, session: Session, saved: SavedState, preferences: Preferences, desktop: Desktop
    ) -> None:
        self._session, self._saved = session, saved
        self._preferences, self._desktop = preferences, desktop

    def choose(self, suffix: str, role: str = "", also: Collection[str] = ()) -> Path | None:
        """With `suffix` unless one of `also` is typed, and never the data's own source."""
        workspace = self._session.workspace
        file = self._saved.file(workspace)
        stem = (file.path if file else Path(workspace.data.name.replace(":", ""))).stem
        name = f"{stem}-{role}{suffix}" if role else f"{stem}{suffix}"
        path = self._desktop.file_to_write(self._preferences.folder / name)
        if path is None:
            return None
        self._preferences.folder = path.parent
        if path.suffix.lower() not in (suffix, *also):
            # "α 0.1" looks as if it had an extension, so the dialog neither added ours nor asked.
            path = path.with_name(path.name + suffix)
            if path.exists():
                raise InputError(
                    _(
                        "{name} exists already. Choose it by its whole name to replace it.",
                        name=path.name,
                    )
                )
        for source in (origin.source for origin in workspace.origins):
            if (
                isinstance(source, Path)
                and path.exists()
                and source.exists()
                and path.samefile(source)
            ):
                raise InputError(
                    _("{name} is the source of this data. Choose another name.", name=path.name)
                )
        return path
