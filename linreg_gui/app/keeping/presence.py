"""Which windows are open. Each holds a lock, which the system frees if its process is killed."""

from pathlib import Path

from PySide6.QtCore import QLockFile

from linreg_gui.app.workspace import new_name


class Presence:
    def __init__(self, folder: Path) -> None:
        self.name, self._folder = new_name(), folder
        self._lock = QLockFile(str(folder / f"{self.name}.lock"))
        self.announce()

    def announce(self) -> None:
        if not self._lock.isLocked() and self._folder.is_dir():
            self._lock.tryLock(0)

    def withdraw(self) -> None:
        self._lock.unlock()

    def others(self) -> tuple[set[str], bool]:
        """The names of the other open windows, and whether one has been killed since last asked."""
        names, killed = set(), False
        for path in self._folder.glob("*.lock"):
            if path.stem != self.name:
                probe = QLockFile(str(path))
                probe.setStaleLockTime(1)  # the system's lock decides, since process numbers recur
                if probe.tryLock(0):
                    probe.unlock()
                    killed = True
                elif probe.error() == QLockFile.LockError.LockFailedError:
                    names.add(path.stem)
        return names, killed
