"""What each colour and line style means. One legend serves all the views."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from linreg_gui.core.explain.frame import Frame, Runner
from linreg_gui.core.explain.scene import Pin
from linreg_gui.core.explain.written import tidy_cost
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.plots.catalogue import kinds_of
from linreg_gui.plots.drawing.canvas import Canvas, Shape
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import shortened, width_of
from linreg_gui.plots.drawing.theme import EXACT_DASHES, LIGHT, Dashes, Theme, style_of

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
    label = runner.label
    if len(frame.runners) == 1:
        label = _("your guess, then descent") if frame.conceals else _("gradient descent")
    elif runner is not current and label == current.label:
        label = _("{run} (pinned)", run=label)
    if fit.run.status == "diverged":
        return _("{run} (diverges)", run=label)
    # Different models are compared by how low they get.
    if fit.run.status and len({other.fit.design.sources for other in frame.runners}) > 1:
        return _(
            "{run} (J ends at {cost})", run=label, cost=number(tidy_cost(fit, fit.cost(fit.length)))
        )
    return label


def _entries(frame: Frame, theme: Theme) -> list[_Entry]:
    design, shown = frame.analysis.design, {kind.shows for kind in kinds_of(frame)}
    entries = [
        _Entry(
            ngettext("data ({count} row)", "data ({count} rows)", design.m), theme.data, "ball", 5
        )
    ]
    if count := len(design.undefined):
        entries.append(
            _Entry(_("feature undefined ({rows})", rows=f"{count:,}"), theme.warning, "cross", 4)
        )
    if count := len(design.data.excluded):
        entries.append(_Entry(_("excluded ({rows})", rows=f"{count:,}"), theme.muted, "ring", 3.6))
    if "data" not in shown:
        entries = [_Entry(_("perfect fit"), theme.data, None, 0, ())] * ("perfect fit" in shown)
    if shown & {"data", "perfect fit"}:
        if count := len(design.added_rows):
            entries.append(_Entry(_("added ({rows})", rows=f"{count:,}"), theme.ink, "square", 5))
        if count := len(design.changed_rows):
            entries.append(
                _Entry(_("changed ({rows})", rows=f"{count:,}"), theme.ink, "triangle", 8)
            )
    for runner in frame.runners:
        label = _run_label(frame, runner)
        shape: Shape | None = None if runner.pin else "ball"
        entries.append(
            _Entry(
                label, style_of(runner).colour(theme), shape, 5, style_of(runner).dashes, runner.pin
            )
        )
    if frame.fit and frame.view.compare:
        entries.append(_Entry(_("normal equation"), theme.exact, "star", 9, EXACT_DASHES))
    elif frame.fit and not (frame.conceals or frame.fit.shortfall) and "minimum" in shown:
        entries.append(
            _Entry(
                _("one of many minima") if frame.fit.exact.singular else _("minimum"),
                theme.ink,
                "cross",
                3.5,
            )
        )
    return entries


def _flow(frame: Frame, theme: Theme, width: float) -> list[tuple[_Entry, QRectF]]:
    placed, x, y = [], _MARGIN, 0.0
    for entry in _entries(frame, theme):
        close = _CLOSE * (entry.pin is not None and frame.tool != "locked")
        size = min(entry.swatch + width_of(entry.label) + close, width - 2 * _MARGIN)
        if x > _MARGIN and x + size > width - _MARGIN:
            x, y = _MARGIN, y + _ROW
        placed.append((entry, QRectF(x, y, size, _ROW)))
        x += size + _GAP
    return placed


class Legend(Plot):
    title = N_("Legend")
    watches = ("plots", "fit", "compare", "guessing")
    moves = False

    def obstacle(self) -> str:
        return ""

    def dependencies(self) -> object:
        return self.frame.tool, [runner.fit.run.status for runner in self.frame.runners]

    @staticmethod
    def height_for(frame: Frame, width: float) -> float:
        return max((box.bottom() for entry, box in _flow(frame, LIGHT, width)), default=_ROW)

    def arrange(self, bounds: QRectF) -> QRectF:
        self.placed = _flow(self.frame, self.theme, bounds.width())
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
