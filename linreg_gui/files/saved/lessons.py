"""The built-in lessons: ordinary saved files, in the order of their names."""

from functools import cache
from importlib.resources import files

from linreg_gui.core.explain.document import Document
from linreg_gui.files.saved import linreg


@cache
def lessons() -> tuple[Document, ...]:
    entries = files("linreg_gui.resources").joinpath("lessons").iterdir()
    chosen = sorted((e for e in entries if e.name.endswith(linreg.SUFFIX)), key=lambda e: e.name)
    return tuple(linreg.decode(entry.read_bytes(), entry.name) for entry in chosen)
