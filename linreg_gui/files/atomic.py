"""Write a file completely or not at all, and tell whether someone else has written it since."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import _

Stamp = tuple[int, int]
"""A file's size and its time of writing."""

_PREFIX = ".writing-"
_TEMPORARY = re.compile(rf"\{_PREFIX}[0-9a-f]{{12}}(?:-(?P<process>[0-9]{{1,9}}))?(?:\.\w+)?")
_SURELY_DEAD_SECONDS = 24 * 3600
_IN_USE = (5, 32)
"""What Windows answers when a file that is open is to be replaced."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place of `path` if the block ends without an exception."""
    name = path.name or path
    try:
        target = Path(os.path.realpath(path))  # so that a link stays a link
        exists = target.exists()
        if exists and not target.is_file():
            raise InputError(_("Cannot write “{name}”. It is a folder or a device.", name=name))
        if exists and not os.access(target, os.W_OK):
            raise InputError(_("Cannot write “{name}”. It is read-only.", name=name))
        if not target.parent.is_dir():
            raise InputError(_("Cannot write “{name}”. Its folder does not exist.", name=name))
        remove_abandoned_writes(target.parent)
        temporary = target.with_name(f"{_PREFIX}{os.urandom(6).hex()}-{os.getpid()}{path.suffix}")
        temporary.touch(0o600 if exists else 0o666, exist_ok=False)
        try:
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            if exists:
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        if getattr(error, "winerror", None) in _IN_USE and error.filename2:
            raise InputError(
                _(
                    "Cannot write “{name}”. It is open in another program: close it there, "
                    "or choose another name.",
                    name=name,
                )
            ) from error
        cause = error.strerror or error
        raise InputError(_("Cannot write “{name}”: {cause}.", name=name, cause=cause)) from error


def remove_abandoned_writes(folder: Path) -> None:
    """The temporary files of processes that were killed."""
    with suppress(OSError):
        for path in folder.glob(f"{_PREFIX}*"):
            with suppress(OSError):
                if _is_abandoned(path):
                    path.unlink()


def _is_abandoned(path: Path) -> bool:
    import psutil

    name = _TEMPORARY.fullmatch(path.name)
    if name is None:
        return False
    # Its process's number may have been given to another since.
    old = time.time() - path.stat().st_mtime > _SURELY_DEAD_SECONDS
    return old or bool(name["process"] and not psutil.pid_exists(int(name["process"])))


def stamp_of(path: Path) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
