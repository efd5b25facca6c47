"""How the table was read, with a way to correct each choice, and the lines that were left out."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QHeaderView

from linreg_gui.app.documents import Documents
from linreg_gui.app.session import Session
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import N_, _
from linreg_gui.files.tables.reading import ENCODINGS, Reading, ReadOptions
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.controls import Choice, column, counter, label, row
from linreg_gui.window.widgets.text_table import TextTable

_OPTIONS = {
    "separator": N_("Separator"),
    "decimal": N_("Decimal mark"),
    "encoding": N_("Encoding"),
    "date_order": N_("Dates"),
    "sheet": N_("Sheet"),
}


def _values(reading: Reading) -> dict[str, dict[str, str]]:
    """What each option can be, in words."""
    separators = _("comma"), _("semicolon"), _("tab"), _("space"), _("bar")
    return {
        "separator": dict(zip(",;\t |", separators, strict=True)),
        "decimal": {".": _("point: 1.5"), ",": _("comma: 1,5")},
        "encoding": {name: name for name in ENCODINGS},
        "date_order": {"dmy": _("day first"), "mdy": _("month first")},
        "sheet": {name: name for name in reading.sheets},
    }


class FilePanel(Panel):
    natural_height = 150

    def __init__(self, session: Session, documents: Documents) -> None:
        super().__init__(session)
        self._documents = documents
        self.choices = {
            option: Choice(_(name), _("Choosing reads the file again"), self._choose)
            for option, name in _OPTIONS.items()
        }
        self.header = counter(
            _("Header row"), _("The line that holds the column names"), 0, 100_000
        )
        self.header.setSpecialValueText(_("none"))
        self.header.valueChanged.connect(self._choose_header)
        controls = [*self.choices.values(), self.header]
        forms = QFormLayout(), QFormLayout()
        for place, control in enumerate(controls):
            forms[place // 3].addRow(control.accessibleName(), control)
        self.doubt = label(role="warning", wrap=True)
        self.skipped = TextTable(_("Lines left out"), _("Lines of the file that are not data"), 3)
        layout = row(
            column(row(*forms, gap=14), self.doubt, None), self.skipped, margins=MARGINS, gap=20
        )
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        origin = self.session.workspace.origin
        if origin is None:
            return
        reading = origin.reading
        for option, choice in self.choices.items():
            used = getattr(reading.options, option)
            known = _values(reading)[option]
            choice.setPlaceholderText(_("automatic") if option == "date_order" else "—")
            choice.offer(({used: used} if used and used not in known else {}) | known, used)
            choice.setEnabled(
                option in ("decimal", "date_order") or (option == "sheet") == bool(reading.sheets)
            )
        with QSignalBlocker(self.header):
            self.header.setValue(reading.options.header_row or 0)
        self.doubt.setText(
            next((c.doubt.sentence(c.name) for c in reading.data.columns if c.doubt), "")
        )
        lines = [[f"{line.number:,}", line.reason, one_line(line.text)] for line in reading.skipped]
        self.skipped.display(
            [_("Line"), _("Left out as"), _("Text")], lines or [["", _("nothing was left out"), ""]]
        )
        for section in (0, 1):
            self.skipped.horizontalHeader().setSectionResizeMode(
                section, QHeaderView.ResizeMode.ResizeToContents
            )

    def _choose(self) -> None:
        option = next(option for option, choice in self.choices.items() if choice is self.sender())
        if origin := self.session.workspace.origin:
            asked = ReadOptions() if option == "sheet" else origin.asked
            self._documents.read_again(replace(asked, **{option: self.choices[option].value}))

    def _choose_header(self, line: int) -> None:
        if origin := self.session.workspace.origin:
            self._documents.read_again(replace(origin.asked, header_row=line))
