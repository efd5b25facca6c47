"""The update rule, typeset, and under it this step's own numbers."""

from linreg_gui.core.explain.arithmetic import update_at
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import SMALL, width_of
from linreg_gui.plots.typeset.formulas import formula
from linreg_gui.plots.typeset.paragraph import Display

_SIZE, _LINE, _LEFT, _MIDDLE, _TOP = 15, 22.0, 14.0, 25.0, 80.0


class StepSheet(Plot):
    title = N_("This step")
    glides = False
    watches = ("slice_axis",)

    @staticmethod
    def height_for(frame: Frame) -> int:
        """With room for a slice beside it, where that is not the cost plot itself."""
        return 100 if frame.analysis.experiment.settings.parameters == 1 else 160

    def paint_backdrop(self, canvas: Canvas) -> None:
        fit, room = self.fit, self.page.width() - 2 * _LEFT
        note = _("(no λ for θ₀)") if fit.settings.ridge and fit.settings.intercept else ""
        room -= width_of(note, SMALL) + 12
        known = formula(self.rule(), display=True)
        assert known
        rule = Display(known, _SIZE - 1, room)
        rule.paint(canvas.painter, _LEFT, _MIDDLE - rule.height / 2, self.theme.ink)
        canvas.text((_LEFT + rule.width + 12, _MIDDLE), note, self.theme.muted, SMALL)

    def rule(self) -> str:
        """In TeX."""
        fit = self.fit
        if not fit.settings.rule.plain:
            return fit.settings.rule.tex
        rows = "m" if fit.batches is None else fit.batches.size
        slope = rf"\frac{{1}}{{{rows}}} \sum_i (h(x^{{(i)}}) - y^{{(i)}}) \, x_j^{{(i)}}"
        if fit.settings.ridge:
            slope = rf"\left[ {slope} + \frac{{\lambda}}{{m}} \theta_j \right]"
        # The sum over a few rows is only an estimate of ∂J/∂θ.
        steps = [slope] if fit.noisy else [r"\frac{\partial J}{\partial \theta_j}", slope]
        return r"\theta_j := " + " = ".join(rf"\theta_j - \alpha \, {step}" for step in steps)

    def lines(self) -> list[list[str]]:
        """For each θ: its name, then old − α × direction = new, piece by piece."""
        fit = self.fit
        update = update_at(fit, min(self.frame.step, fit.run.last))
        if update is None:
            return []
        theta, direction, new = update.old, update.direction, update.new
        room = max(int((self.page.height() - _TOP + _LINE / 2) / _LINE), 1)
        first = min(max(self.frame.view.slice_axis - room + 1, 0), max(len(theta) - room, 0))
        return [
            [
                f"{fit.symbols[j]} :=",
                number(theta[j], steady=True),
                f"−  {number(fit.alpha)}  ×",
                f"({number(direction[j], steady=True)})",
                "=",
                number(new[j], steady=True),
            ]
            for j in range(first, min(first + room, len(theta)))
        ]

    def _heading(self, shown: int) -> str:
        fit = self.fit
        step, count = min(self.frame.step, fit.run.last), fit.settings.parameters
        first, second = f"{step:,}", f"{step + 1:,}"
        labels = [
            _("From step {first} to {second}, in the data’s units", first=first, second=second)
            if fit.settings.scaling == "none"
            else _("From step {first} to {second}, in scaled θ", first=first, second=second)
        ]
        if fit.batches:
            labels.append(
                ngettext("{count} highlighted row", "{count} highlighted rows", fit.batches.size)
            )
        if shown < count:
            labels.append(_("{shown} of {count} θ shown", shown=shown, count=count))
        return " · ".join(labels)

    def paint_moving(self, canvas: Canvas) -> None:
        theme, lines = self.theme, self.lines()
        heading = self._heading(len(lines)) if lines else _("The run has ended")
        canvas.text((_LEFT, _TOP - 21), heading, theme.muted, SMALL)
        # Columns keep their width while digits come and go.
        least = (0, 66, 0, 112, 0, 66)
        widths = [
            max(minimum, *(width_of(line[index], _SIZE) for line in lines))
            for index, minimum in enumerate(least if lines else ())
        ]
        squeeze = min(self.page.width() / (_LEFT + sum(widths) + 9 * len(widths)), 1)
        canvas.painter.translate(0, _TOP * (1 - squeeze))
        canvas.painter.scale(squeeze, squeeze)
        for row, line in enumerate(lines):
            x = _LEFT
            for index, (piece, width) in enumerate(zip(line, widths, strict=True)):
                colour = theme.current if index == len(line) - 1 else theme.ink
                canvas.text((x + width / 2, _TOP + row * _LINE), piece, colour, _SIZE, align=0.5)
                x += width + 9
