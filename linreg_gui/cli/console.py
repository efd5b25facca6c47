"""Printing to a terminal, a pipe or nothing at all."""

import errno
import io
import os
import re
import sys
import unicodedata
from typing import TextIO

from linreg_gui.core.formatting import PLAIN_DIGITS, SUPERSCRIPTS

_IN_ASCII = str.maketrans(
    {"θ": "theta", "α": "alpha", "λ": "lambda", "√": "sqrt ", "ᵀ": "'"}
    | dict(zip("−—×·“”’", '--**""\'', strict=True))
)


def prepare_streams() -> None:
    """Windows gives a pipe a code page that lacks most letters."""
    chosen = os.environ.get("PYTHONIOENCODING") or sys.platform != "win32"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(text: str, stream: TextIO | None) -> None:
    """A program that was started from an icon has no stream."""
    if stream is None:
        return
    try:
        print(_printable(text, stream.encoding or "utf-8"), file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for it
            raise
        # The reader has gone, and Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _printable(text: str, encoding: str) -> str:
    """A power is spelt out whole, since an encoding may have ¹ and lack ⁸."""
    if text.encode(encoding, "ignore").decode(encoding) == text:
        return text
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda power: "^" + power[0].translate(PLAIN_DIGITS), text)
    return unicodedata.normalize("NFKC", text.translate(_IN_ASCII))
