"""The exact solution's standard errors, and each feature's μ and σ."""

from PySide6.QtGui import QResizeEvent

from linreg_gui.app.session import Session
from linreg_gui.core.explain.tables import details
from linreg_gui.core.formatting import number, sentences
from linreg_gui.core.messages import _
from linreg_gui.core.model.scaling import FORMULAS
from linreg_gui.core.model.uncertainty import why_unsure
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.controls import column, label, row
from linreg_gui.window.widgets.text_table import TextTable


class ErrorsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TextTable(_("Standard errors, μ and σ"), _("In the data’s units"))
        self.errors, self.scaling = label(wrap=True), label(wrap=True)
        layout = row(self.table, column(self.errors, self.scaling, None), margins=MARGINS, gap=18)
        layout.setStretch(0, 3)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        frame = self.session.frame
        fit = frame.fit
        header, *rows = details(fit) if fit else [[]]
        digits = 6 if self.width() > 55 * self.fontMetrics().height() else 4
        cells = [[c if isinstance(c, str) else number(c, digits) for c in line] for line in rows]
        self.table.display([str(name) for name in header], cells)
        usual = _("The true θ is within about two standard errors of the exact one.")
        self.errors.setText((why_unsure(fit) or usual) if fit else frame.analysis.needs)
        settings = frame.analysis.experiment.settings
        formula = FORMULAS[settings.scaling]
        formula = formula if settings.intercept else formula.replace("(x − μ)", "x")
        seen = _("Descent sees {formula}.", formula=formula)
        sigma = _("σ divides by m, as NumPy does, and not by m\xa0−\xa01.")
        self.scaling.setText(sentences(seen, sigma))
