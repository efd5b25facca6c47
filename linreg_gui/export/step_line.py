"""The step and the update rule, which in the window are told by its controls."""

from linreg_gui.core.fit import Fit
from linreg_gui.plots.canvas import Canvas
from linreg_gui.plots.plot import Plot
from linreg_gui.plots.text import width_of, wrapped

_MARGIN, _ROW, _GAP = 12.0, 19.0, 24.0
_LONGEST_STEP = "step 0,000,000 of 0,000,000, converged"


class StepLine(Plot):
    @staticmethod
    def height_for(fit: Fit, width: float) -> float:
        return _ROW * (max(_rule_rows(fit, width)) + 1)

    def step_text(self) -> str:
        step, run = self.frame.step, self.fit.run
        ending = f", {run.status}" if step >= run.last else ""
        if ending and run.last < self.frame.length:
            ending += f" at {run.last:,}"
        return f"step {step:,} of {self.frame.length:,}{ending}"

    def paint_backdrop(self, canvas: Canvas) -> None:
        width = self.page.width()
        rows = _rule_rows(self.fit, width)
        x, align = (width - _MARGIN, 1) if 0 in rows else (_MARGIN, 0)
        for row, line in rows.items():
            canvas.text((x, _ROW * (row + 0.5)), line, self.theme.muted, align=align)

    def paint_moving(self, canvas: Canvas) -> None:
        canvas.text((_MARGIN, _ROW / 2), self.step_text(), self.theme.ink)


def _rule_rows(fit: Fit, width: float) -> dict[int, str]:
    """Beside the step where there is room, and otherwise under it."""
    text, room = f"{fit.settings.update} update: {fit.settings.rule.formula}", width - 2 * _MARGIN
    if width_of(_LONGEST_STEP) + _GAP + width_of(text) <= room:
        return {0: text}
    return dict(enumerate(wrapped(text, room), start=1))
