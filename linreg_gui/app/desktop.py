"""What the app needs from the desktop. The window supplies it."""

from pathlib import Path
from typing import Protocol


class Desktop(Protocol):
    def file_to_open(self, folder: Path) -> Path | None: ...

    def file_to_write(self, suggestion: Path) -> Path | None:
        """It asks before it returns a file that exists."""

    def pasted(self) -> Path | str: ...

    def copy(self, text: str) -> None: ...

    @property
    def is_dark(self) -> bool: ...
