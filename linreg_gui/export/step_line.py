"""The step and the update rule, which in the window are told by its controls."""

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import SMALL, width_of, wrapped

_MARGIN, _ROW, _GAP = 12.0, 19.0, 16.0
_ENDINGS = {
    "converged": (
        N_("step {step} of {length}, converged"),
        N_("step {step} of {length}, converged at {last}"),
    ),
    "stopped": (
        N_("step {step} of {length}, stopped"),
        N_("step {step} of {length}, stopped at {last}"),
    ),
    "diverged": (
        N_("step {step} of {length}, diverged"),
        N_("step {step} of {length}, diverged at {last}"),
    ),
}


class StepLine(Plot):
    glides = False

    @staticmethod
    def height_for(frame: Frame, width: float) -> float:
        return _ROW * (max(_rule_rows(frame, width)) + 1)

    def paint_backdrop(self, canvas: Canvas) -> None:
        width = self.page.width()
        rows = _rule_rows(self.frame, width)
        x, align = (width - _MARGIN, 1) if 0 in rows else (_MARGIN, 0)
        for row, line in rows.items():
            canvas.text((x, _ROW * (row + 0.5)), line, self.theme.muted, align=align)

    def paint_moving(self, canvas: Canvas) -> None:
        canvas.text((_MARGIN, _ROW / 2), _step_text(self.frame), self.theme.ink)


class StepCount(Plot):
    """For a scene, which may not have taught the rule yet."""

    glides = False

    def paint_moving(self, canvas: Canvas) -> None:
        canvas.text(
            (_MARGIN, self.page.center().y()), _step_text(self.frame), self.theme.muted, SMALL
        )


def _step_text(frame: Frame) -> str:
    run = frame.runners[0].fit.run
    step, length = f"{frame.step:,}", f"{frame.length:,}"
    if run.status is None or frame.step < run.last:
        return _("step {step} of {length}", step=step, length=length)
    at_the_end, earlier = _ENDINGS[run.status]
    message = earlier if run.last < frame.length else at_the_end
    return _(message, step=step, length=length, last=f"{run.last:,}")


def _rule_rows(frame: Frame, width: float) -> dict[int, str]:
    """Beside the step where there is room even at the end of the run, and otherwise under it."""
    settings, room = frame.analysis.experiment.settings, width - 2 * _MARGIN
    text = _(
        "{rule} update: {formula}", rule=_(settings.rule.title), formula=_(settings.rule.formula)
    )
    if width_of(_step_text(frame.at(frame.length))) + _GAP + width_of(text) <= room:
        return {0: text}
    clauses = [text] if width_of(text) <= room else text.split("  ")
    return dict(enumerate((line for clause in clauses for line in wrapped(clause, room)), start=1))
