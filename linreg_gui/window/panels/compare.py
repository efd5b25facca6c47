"""Gradient descent beside the normal equation."""

from PySide6.QtWidgets import QSizePolicy

from linreg_gui.app.session import Session
from linreg_gui.core.explain.comparison import verdict
from linreg_gui.core.explain.written import tidy_cost, tidy_theta
from linreg_gui.core.formatting import number
from linreg_gui.core.messages import _
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.controls import column, label, row
from linreg_gui.window.widgets.text_table import TextTable


class ComparePanel(Panel):
    natural_height, grows = 142, False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdict = label(role="heading")
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.thetas = TextTable(_("Parameters"), _("θ from each method, in the data’s units"))
        self.methods = TextTable(_("Methods"), _("What each method needs and costs"))
        tables = row(self.thetas, self.methods, gap=28)
        tables.setStretch(0, 4)
        tables.setStretch(1, 3)
        self.setLayout(column(self.verdict, tables, margins=MARGINS, gap=2))

    def show_frame(self) -> None:
        frame = self.session.frame
        fit, step = frame.fit, frame.step
        self.verdict.setText(verdict(fit, step) if fit else frame.analysis.needs)
        thetas, methods = [], []
        if fit:
            names = [" ".join(pair) for pair in zip(fit.symbols, fit.parameter_labels, strict=True)]
            theta, best = fit.in_data_units(fit.theta(step)), fit.exact_in_data_units
            costs = fit.cost(step), fit.exact.cost, fit.excess(step)
            found, exact, gaps = (
                [*tidy_theta(fit, values).tolist(), tidy_cost(fit, cost)]
                for values, cost in zip((theta, best, theta - best), costs, strict=True)
            )
            for name, a, b, gap in zip([*names, _("cost J")], found, exact, gaps, strict=True):
                thetas.append(
                    [name, number(a, 7, steady=True), number(b, 7, steady=True), number(gap, 3)]
                )
            methods = [
                [_("Needs α"), _("yes: {alpha}", alpha=number(fit.alpha)), _("no")],
                [_("Steps k"), f"{min(step, fit.run.last):,}", _("none")],
                [
                    _("Work"),
                    "O(kmn)" if fit.batches is None else f"O({fit.batches.size}·kn)",
                    "O(mn² + n³)",
                ],
                [_("Many features"), _("works well"), _("slows down")],
            ]
        self.thetas.display(
            [
                _("in the data’s units"),
                _("Gradient descent"),
                _("Normal equation"),
                _("Difference"),
            ],
            thetas,
        )
        self.methods.display(["", _("Gradient descent"), _("Normal equation")], methods)
