"""Importing the app and its libraries without the usual delays."""

import builtins
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def quick_imports(qt: bool = False) -> Iterator[None]:
    """Importing makes many objects and no garbage, so nothing is collected meanwhile."""
    gc.disable()
    try:
        if qt:
            plain = builtins.__import__
            import_module("PySide6.QtCore")
            # PySide's hook reads the source of every later module, for `__feature__` imports.
            builtins.__import__ = plain
        yield
    finally:
        gc.freeze()
        gc.enable()
