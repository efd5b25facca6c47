"""The export that a file name asks for."""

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
    suffix = path.suffix.lower()
    if suffix in STILLS:
        return STILLS[suffix](frame, spec)
    if suffix in ANIMATIONS:
        return ANIMATIONS[suffix](frame, spec, Motion(seconds, orbit))
    raise InputError(
        _(
            "“{name}” must end in one of {suffixes}.",
            name=path.name,
            suffixes=in_a_row([*STILLS, *ANIMATIONS]),
        )
    )
