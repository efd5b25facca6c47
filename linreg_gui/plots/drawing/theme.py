"""Colours and line styles. One colour means one thing in every view."""

from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import Struct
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
    (3, 2),
)
"""The last is for the user's own run."""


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
    held: str
    """Rows that a fit has not seen, and its error on them."""
    levels: tuple[str, ...]
    """Those nearest to the exact fit's green come last."""
    other_levels: str
    bowl: tuple[str, str, str]
    """From the bottom to the rim."""
    ring: str
    chalk: str
    """What the lecturer draws by hand."""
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
    pins=(
        "#8340c4",
        "#0b7fd6",
        "#5f8f00",
        "#9a7b00",
        "#3a3f9e",
        "#0c9fb0",
        "#7a4a22",
        "#77808f",
        "#10141b",
    ),
    held="#cc2b8a",
    levels=("#2d6cb5", "#d9962b", "#8a5fc2", "#c9483f", "#8a5a3c", "#1fa3b0", "#3d9c5c"),
    other_levels="#939dad",
    bowl=("#62a3e6", "#9fcaf3", "#d8ebfc"),
    ring="#2f66a8",
    chalk="#262019",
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
    pins=(
        "#c79bff",
        "#58c4ff",
        "#a6dd55",
        "#f0dc55",
        "#8f96ff",
        "#6ee7f0",
        "#d2a679",
        "#9aa5b5",
        "#ffffff",
    ),
    held="#ff7cc4",
    levels=("#6fb0f5", "#f2bd5a", "#b996f0", "#f5837a", "#cf9f7d", "#5ad3df", "#6fd08e"),
    other_levels="#737f92",
    bowl=("#16305e", "#24559c", "#4487cf"),
    ring="#a5cdfa",
    chalk="#fff3a3",
)
THEME_TITLES = {"light": N_("Light"), "dark": N_("Dark"), "transparent": N_("Transparent")}
THEMES = {"light": LIGHT, "dark": DARK, "transparent": replace(LIGHT, opaque=False)}


class RunStyle(Struct, frozen=True):
    pin: int | None
    dashes: Dashes
    width: float
    radius: float
    held: bool = False

    def colour(self, theme: Theme) -> str:
        if self.held:
            return theme.held
        return theme.current if self.pin is None else theme.pins[self.pin]


_STYLES = {
    "run": RunStyle(None, (), 2.8, 7.0),
    "leg": RunStyle(None, (), 1.7, 0.0),
    "held": RunStyle(None, (2, 1.6), 2.8, 5.5, held=True),
}
_PIN_STYLES = [RunStyle(pin, dashes, 2.0, 4.5) for pin, dashes in enumerate(PIN_DASHES)]


def style_of(runner: Runner) -> RunStyle:
    return _PIN_STYLES[runner.pin.colour] if runner.pin else _STYLES[runner.role]


@lru_cache(maxsize=256)
def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
