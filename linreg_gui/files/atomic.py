"""Write a file completely or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from linreg_gui.core.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place of `path` if the block ends without an exception."""
    try:
        target = Path(os.path.realpath(path))  # so that a link stays a link
        exists = target.exists()
        if exists and not target.is_file():
            raise OSError(errno.EINVAL, "It is a folder or a device")
        if exists and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "It is read-only")
        if not target.parent.is_dir():
            raise OSError(errno.ENOENT, "Its folder does not exist")
        temporary = target.with_name(f".writing-{os.urandom(6).hex()}{path.suffix}")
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
        raise InputError(f"Cannot write “{path.name or path}”: {cause_of(error)}") from error


def cause_of(error: OSError) -> str:
    """The system's reason, as the end of a sentence."""
    cause = error.strerror or str(error)
    return f"{cause[:1].lower()}{cause[1:]}."
