"""Colours and line styles. One colour means one thing in every view."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor

from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.messages import N_

Dashes = tuple[float, ...]
"""Lengths on and off, in line widths. Empty is solid."""

EXACT_DASHES: Dashes = (2.5, 4)
PIN_DASHES: tuple[Dashes, ...] = (
    (6, 3),
    (1, 2.5),
    (5, 2.5, 1, 2.5),
    (10, 3),
    (2.5, 2.5),
    (5, 2.5, 1, 2.5, 1, 2.5),
    (1, 4.5),
    (9, 3, 3, 3),
)


@dataclass(frozen=True)
class Theme:
    paper: str
    panel: str
    ink: str
    muted: str
    rule: str
    grid: str
    data: str
    current: str
    exact: str
    warning: str
    accent: str
    pins: tuple[str, ...]
    bowl: tuple[str, str, str]
    """From the bottom to the rim."""
    ring: str
    opaque: bool = True


LIGHT = Theme(
    paper="#ffffff",
    panel="#f3f5f8",
    ink="#18212f",
    muted="#566274",
    rule="#c3cad5",
    grid="#e9edf2",
    data="#33598a",
    current="#e2590b",
    exact="#008a66",
    warning="#b3202c",
    accent="#1f68c4",
    pins=("#8340c4", "#0b7fd6", "#cf3f94", "#9a7b00", "#242a33", "#0c9fb0", "#7a4a22", "#77808f"),
    bowl=("#62a3e6", "#9fcaf3", "#d8ebfc"),
    ring="#2f66a8",
)
DARK = Theme(
    paper="#12171f",
    panel="#1b222d",
    ink="#edf1f7",
    muted="#a0acbe",
    rule="#434f61",
    grid="#232b38",
    data="#9dbfe8",
    current="#ff9640",
    exact="#35dbab",
    warning="#ff8a8f",
    accent="#5aa2f7",
    pins=("#c79bff", "#58c4ff", "#ff8fcd", "#f0dc55", "#f5f5f5", "#6ee7f0", "#d2a679", "#9aa5b5"),
    bowl=("#16305e", "#24559c", "#4487cf"),
    ring="#a5cdfa",
)
THEME_TITLES = {"light": N_("Light"), "dark": N_("Dark"), "transparent": N_("Transparent")}
THEMES = {"light": LIGHT, "dark": DARK, "transparent": replace(LIGHT, opaque=False)}


@dataclass(frozen=True)
class RunStyle:
    pin: int | None
    dashes: Dashes
    width: float
    radius: float

    def colour(self, theme: Theme) -> str:
        return theme.current if self.pin is None else theme.pins[self.pin]


_CURRENT_STYLE = RunStyle(None, (), 2.8, 7.0)
_LEG_STYLE = RunStyle(None, (), 1.7, 0.0)
_PIN_STYLES = [RunStyle(pin, dashes, 2.0, 4.5) for pin, dashes in enumerate(PIN_DASHES)]


def style_of(runner: Runner) -> RunStyle:
    if runner.is_leg:
        return _LEG_STYLE
    return _PIN_STYLES[runner.pin.colour] if runner.pin else _CURRENT_STYLE


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
