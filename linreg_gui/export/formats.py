"""The export that a file name asks for."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.formatting import in_a_row
from linreg_gui.core.messages import _
from linreg_gui.export.figure import FigureSpec, Preset
from linreg_gui.export.pipeline import Export
from linreg_gui.export.stills import STILLS
from linreg_gui.export.video import ANIMATIONS, Motion


def usual_preset(suffix: str) -> Preset:
    return "web" if suffix == ".gif" else "slide"


def export_for(
    path: Path, frame: Frame, spec: FigureSpec, seconds: float, orbit: bool
) -> Export[Any]:
    suffix = known_suffix(path, [*STILLS, *ANIMATIONS])
    if suffix in STILLS:
        return STILLS[suffix](frame, spec)
    return ANIMATIONS[suffix](frame, spec, Motion(seconds, orbit))


def known_suffix(path: Path, known: Collection[str]) -> str:
    if path.suffix.lower() not in known:
        raise InputError(
            _("“{name}” must end in one of {suffixes}.", name=path.name, suffixes=in_a_row(known))
        )
    return path.suffix.lower()
