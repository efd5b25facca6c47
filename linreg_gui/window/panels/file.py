"""How the table was read: the file's own first lines, and a way to correct each choice."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QFormLayout, QHeaderView

from linreg_gui.app.keeping.documents import Documents
from linreg_gui.app.session import Session
from linreg_gui.core.formatting import CONTROLS
from linreg_gui.core.messages import N_, _
from linreg_gui.files.tables.reading import ENCODINGS, SEPARATORS, Reading, ReadOptions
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
        "separator": dict(zip(SEPARATORS.values(), separators, strict=True)),
        "decimal": {".": _("point: 1.5"), ",": _("comma: 1,5")},
        "encoding": {name: name for name in ENCODINGS},
        "date_order": {"dmy": _("day first"), "mdy": _("month first"), "ymd": _("year first")},
        "sheet": {name: name for name in reading.sheets},
    }


class FilePanel(Panel):
    natural_height = 170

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
        tip = _("Click the line that holds the column names")
        self.lines = TextTable(_("The file’s first lines"), tip, 3)
        self.lines.clicked.connect(self._click_line)
        self.lines.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._numbers: list[int] = []
        hint = label(
            _("Click a line to make it the header, or the header to have none."), "muted", True
        )
        layout = row(column(row(*forms, gap=14), hint, None), self.lines, margins=MARGINS, gap=20)
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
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
        self._show_lines(reading)

    def _show_lines(self, reading: Reading) -> None:
        """The first lines as they are, and after them any others that were left out."""
        texts = dict(enumerate(reading.first_lines, 1))
        roles = {reading.options.header_row: _("header")}
        for line in reading.skipped:
            texts.setdefault(line.number, line.text)
            roles[line.number] = line.reason
        self._numbers = sorted(texts)
        lines = [
            [f"{n:,}", roles.get(n, ""), texts[n].replace("\t", " ⇥ ").translate(CONTROLS)]
            for n in self._numbers
        ]
        self.lines.display([_("Line"), _("Read as"), _("Text")], lines)
        for section in (0, 1):
            self.lines.horizontalHeader().setSectionResizeMode(
                section, QHeaderView.ResizeMode.ResizeToContents
            )

    def _click_line(self, index: QModelIndex) -> None:
        line = self._numbers[index.row()]
        self._choose_header(0 if line == self.header.value() else line)

    def _choose(self) -> None:
        option = next(option for option, choice in self.choices.items() if choice is self.sender())
        if origin := self.session.workspace.origin:
            asked = ReadOptions() if option == "sheet" else origin.asked
            self._documents.read_again(replace(asked, **{option: self.choices[option].value}))

    def _choose_header(self, line: int) -> None:
        if origin := self.session.workspace.origin:
            self._documents.read_again(replace(origin.asked, header_row=line))
