"""What each colour and line style means. One legend serves all the views."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from linreg_gui.core.explain.frame import Frame, Runner
from linreg_gui.core.explain.scene import Pin
from linreg_gui.core.formatting import counted, number
from linreg_gui.plots.drawing.canvas import Canvas, Shape
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import shortened, width_of
from linreg_gui.plots.drawing.theme import EXACT_DASHES, Dashes, Theme

_ROW, _SWATCH, _GAP, _MARGIN, _CLOSE = 22.0, 40.0, 20.0, 12.0, 18.0


@dataclass(frozen=True)
class _Entry:
    label: str
    colour: str
    shape: Shape | None
    radius: float
    dashes: Dashes | None = None
    """None for an entry without a line."""
    pin: Pin | None = None

    @property
    def swatch(self) -> float:
        return 18 if self.dashes is None else _SWATCH


def _run_label(frame: Frame, runner: Runner) -> str:
    fit, current = runner.fit, frame.runners[0]
    if len(frame.runners) == 1:
        label = "your guess, then descent" if frame.conceals else "gradient descent"
    else:
        label = runner.label + " (pinned)" * (
            runner is not current and runner.label == current.label
        )
    if fit.run.status == "diverged":
        return f"{label} (diverges)"
    # Different models are compared by how low they get.
    if fit.run.status and len({other.fit.design.sources for other in frame.runners}) > 1:
        return f"{label} (J ends at {number(fit.cost(fit.length))})"
    return label


def _entries(frame: Frame, theme: Theme, shown: set[str]) -> list[_Entry]:
    design = frame.analysis.design
    entries = [_Entry(f"data ({counted(design.m, 'row')})", theme.data, "ball", 5)]
    if count := len(design.undefined):
        entries.append(_Entry(f"feature undefined ({count:,})", theme.warning, "cross", 4))
    if count := len(design.data.excluded):
        entries.append(_Entry(f"excluded ({count:,})", theme.muted, "ring", 3.6))
    if "data" not in shown:
        entries = [_Entry("perfect fit", theme.data, None, 0, ())] * ("perfect fit" in shown)
    for runner in frame.runners:
        label = _run_label(frame, runner)
        shape: Shape | None = None if runner.pin else "ball"
        entries.append(_Entry(label, runner.colour(theme), shape, 5, runner.dashes, runner.pin))
    if frame.fit and frame.view.compare:
        entries.append(_Entry("normal equation", theme.exact, "star", 9, EXACT_DASHES))
    elif frame.fit and not frame.conceals and "minimum" in shown:
        entries.append(
            _Entry(
                "one of many minima" if frame.fit.exact.singular else "minimum",
                theme.ink,
                "cross",
                3.5,
            )
        )
    return entries


class Legend(Plot):
    watches = ("compare", "guessing")
    moves = False
    beside: tuple[type[Plot], ...] = ()
    """The plots that it explains."""

    def obstacle(self) -> str:
        return ""

    def dependencies(self) -> object:
        return (
            self.beside,
            self.frame.tool,
            [runner.fit.run.status for runner in self.frame.runners],
        )

    def _flow(self, frame: Frame, width: float) -> list[tuple[_Entry, QRectF]]:
        placed, x, y = [], _MARGIN, 0.0
        for entry in _entries(frame, self.theme, {kind.shows for kind in self.beside}):
            close = _CLOSE * (entry.pin is not None and frame.tool != "locked")
            size = min(entry.swatch + width_of(entry.label) + close, width - 2 * _MARGIN)
            if x > _MARGIN and x + size > width - _MARGIN:
                x, y = _MARGIN, y + _ROW
            placed.append((entry, QRectF(x, y, size, _ROW)))
            x += size + _GAP
        return placed

    def height_for(self, frame: Frame, width: float) -> float:
        return max((box.bottom() for _, box in self._flow(frame, width)), default=_ROW)

    def arrange(self, bounds: QRectF) -> QRectF:
        self.placed = self._flow(self.frame, bounds.width())
        return bounds

    def paint_backdrop(self, canvas: Canvas) -> None:
        for entry, box in self.placed:
            x, y = box.left(), box.center().y()
            swatch = entry.swatch
            if entry.dashes is not None:
                canvas.line(np.array([(x, y), (x + swatch - 7, y)]), entry.colour, 2, entry.dashes)
            if entry.shape:
                canvas.marker((x + swatch / 2 - 3.5, y), entry.shape, entry.colour, entry.radius)
            label = shortened(entry.label, box.width() - swatch + 1)
            canvas.text((x + swatch, y), label, self.theme.ink)
            if entry.pin and self.frame.tool != "locked":
                canvas.marker((box.right() - 6, y), "cross", self.theme.muted, 3)

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        for entry, box in self.placed:
            close = box.adjusted(box.width() - _CLOSE, 0, 6, 0)
            if entry.pin and self.frame.tool != "locked" and close.contains(position):
                self.gestures.unpinRequested.emit(entry.pin)
