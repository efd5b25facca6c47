"""The update rule, typeset, and under it this step's own numbers."""

import numpy as np

from linreg_gui.core.explain.arithmetic import update_at
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import SMALL, shortened, width_of

_SIZE, _LINE, _LEFT, _TOP = 15, 23.0, 14.0, 78.0


class StepSheet(Plot):
    title = N_("This step")
    glides = False
    watches = ("slice_axis",)

    def paint_backdrop(self, canvas: Canvas) -> None:
        fit, ink = self.fit, self.theme.ink
        settings = fit.settings
        if not settings.rule.plain:
            canvas.text(
                (_LEFT, 24),
                shortened(_(settings.rule.formula), self.page.width() - 20, _SIZE),
                ink,
                _SIZE,
            )
            return
        rows = "m" if fit.batches is None else str(fit.batches.size)
        parts: list[str | tuple[str, str]] = [
            "θⱼ := θⱼ − α",
            ("∂J", "∂θⱼ"),
            "= θⱼ − α",
            ("1", rows),
            "Σ",
            "(h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾",
        ]
        if settings.ridge:
            parts[3:] = ["[", *parts[3:], "+", ("λ", "m"), "θⱼ ]"]
            parts += [_("(no λ for θ₀)")] * settings.intercept
        if fit.noisy:  # the sum over a few rows is only an estimate of ∂J/∂θ
            del parts[1:3]
        x = _LEFT
        for part in parts:
            if isinstance(part, str):
                size = _SIZE + 9 * (part == "Σ")
                canvas.text((x, 24), part, ink, size)
                x += width_of(part, size) + 7
                continue
            width = max(width_of(half, _SIZE) for half in part) + 4
            for half, y in zip(part, (13, 35), strict=True):
                canvas.text((x + width / 2, y), half, ink, _SIZE, align=0.5)
            canvas.segments(np.array([(x, 24, x + width, 24)]), ink, 1.1)
            x += width + 7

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
        for row, line in enumerate(lines):
            x = _LEFT
            for index, (piece, width) in enumerate(zip(line, widths, strict=True)):
                colour = theme.current if index == len(line) - 1 else theme.ink
                canvas.text((x + width / 2, _TOP + row * _LINE), piece, colour, _SIZE, align=0.5)
                x += width + 9
