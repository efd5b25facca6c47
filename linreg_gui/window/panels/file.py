"""How the table was read, with a way to correct each choice, and the lines that were left out."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QHeaderView

from linreg_gui.core.formatting import one_line
from linreg_gui.files.tables.reading import ENCODINGS, SEPARATORS
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.controls import Choice, column, counter, label, row
from linreg_gui.window.widgets.text_table import TextTable

_OPTIONS = {
    "separator": ("Separator", {sign: name for name, sign in SEPARATORS.items()}),
    "decimal": ("Decimal mark", {".": "point: 1.5", ",": "comma: 1,5"}),
    "encoding": ("Encoding", {name: name for name in ENCODINGS}),
    "date_order": ("Dates", {"dmy": "day first", "mdy": "month first"}),
    "sheet": ("Sheet", {}),
}


class FilePanel(Panel):
    natural_height = 150

    def build(self) -> None:
        self.choices = {
            option: Choice(name, "Choosing reads the file again", self._choose)
            for option, (name, _) in _OPTIONS.items()
        }
        self.header = counter("Header row", "The line that holds the column names", 0, 100_000)
        self.header.setSpecialValueText("none")
        self.header.valueChanged.connect(self._choose_header)
        controls = [*self.choices.values(), self.header]
        forms = QFormLayout(), QFormLayout()
        for place, control in enumerate(controls):
            forms[place // 3].addRow(control.accessibleName(), control)
        self.doubt = label(role="warning", wrap=True)
        self.skipped = TextTable("Lines left out", "Lines of the file that are not data", 3)
        layout = row(
            column(row(*forms, gap=14), self.doubt, None), self.skipped, margins=MARGINS, gap=20
        )
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        origin = self.session.work.origin
        if origin is None:
            return
        reading = origin.reading
        for option, choice in self.choices.items():
            used = getattr(reading.options, option)
            known = (
                {name: name for name in reading.sheets}
                if option == "sheet"
                else _OPTIONS[option][1]
            )
            choice.setPlaceholderText("automatic" if option == "date_order" else "—")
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
            ["Line", "Left out as", "Text"], lines or [["", "nothing was left out", ""]]
        )
        for section in (0, 1):
            self.skipped.horizontalHeader().setSectionResizeMode(
                section, QHeaderView.ResizeMode.ResizeToContents
            )

    def _choose(self) -> None:
        option = next(option for option, choice in self.choices.items() if choice is self.sender())
        self.main.documents.read_again(**{option: self.choices[option].value})

    def _choose_header(self, line: int) -> None:
        self.main.documents.read_again(header_row=line)
