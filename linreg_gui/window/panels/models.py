"""Which features are right: models ranked by cross-validated error, beside one chart of it."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView

from linreg_gui.app.editor import Editor
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.explain.tables import Cell, ranking
from linreg_gui.core.formatting import number
from linreg_gui.core.judging.scores import SWEEP_TITLES
from linreg_gui.core.judging.study import Study
from linreg_gui.core.messages import _, ngettext
from linreg_gui.core.model.split import Folds
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.plots.sheets.sweep_chart import SweepChart
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import (
    Choice,
    action_button,
    button,
    column,
    label,
    row,
    tooltip,
)
from linreg_gui.window.widgets.one_stop import OneStop
from linreg_gui.window.widgets.plot_view import PlotView
from linreg_gui.window.widgets.text_table import TextTable


class ModelsPanel(Panel):
    natural_height = 200

    def __init__(
        self,
        session: Session,
        editor: Editor,
        mode: Mode,
        actions: Actions,
        appearance: Appearance,
        gestures: Gestures,
    ) -> None:
        super().__init__(session)
        self._editor, self._mode, self._appearance = editor, mode, appearance
        self._shown: Study | None = None
        self.verdict = label(role="verdict", wrap=True)
        self.table = TextTable(_("Models"), _("Click a model to use it"))
        self.table.clicked.connect(self._adopt)
        self.table.activated.connect(self._adopt)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.chart = PlotView(gestures)
        tip = _("Show the errors against this")
        self.sweeps = {
            name: button(_(title), tip, self._sweep, "") for name, title in SWEEP_TITLES.items()
        }
        OneStop(self, self.sweeps.values())
        for switch in self.sweeps.values():
            switch.setCheckable(True)
        self.folds = Choice(
            _("Folds"), _("How the rows are parted for validation"), self._set_folds
        )
        self.folds.setMinimumContentsLength(9)
        self._switches = [
            *self.sweeps.values(),
            self.folds,
            action_button(actions["exact only"], "outlined"),
        ]
        switches = row(*self.sweeps.values(), None, *self._switches[-2:], gap=3)
        layout = row(
            column(self.verdict, self.table, gap=2),
            column(switches, self.chart, gap=0),
            margins=(10, 5, 8, 0),
            gap=14,
        )
        for place in (0, 1):
            layout.setStretch(place, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        for switch in self._switches:
            switch.setVisible(not self._mode.presenting)
        if not self.session.frame.editing:  # in a drag, each move brings a new study anyway
            self._shown = None
            self.show_frame()

    def show_frame(self) -> None:
        frame, appearance = self.session.frame, self._appearance
        self.chart.present(SweepChart, frame, appearance.theme, appearance.scale)
        for name, switch in self.sweeps.items():
            switch.setChecked(name == frame.sweep)
        if frame.study is self._shown is not None:
            return
        study = self._shown = frame.study
        self.verdict.setText(study.verdict if study else _("Working it out…"))
        table = ranking(study, frame.analysis.design.original_name) if study else []
        header, *rows = table or [[]]
        cells = [
            [c if isinstance(c, str) else number(c, steady=True) for c in line] for line in rows
        ]
        if study and rows:
            for line, entry in zip(cells, study.ranking, strict=True):
                line[0] = entry.marked_name
            self.table.mark_row(study.ranking.index(study.present) if study.present else None)
            tip = _("● marks those with no real difference from the best. Click a model to use it.")
            if not frame.editing:
                self.table.setToolTip(tooltip(f"{study.method} {tip}"))
        self.table.display([str(name) for name in header], cells)
        if not frame.editing:
            self._fit_columns(header, cells)
            self._offer_folds(study)

    def _fit_columns(self, header: list[Cell], cells: list[list[str]]) -> None:
        for place in range(1, len(header)):
            self.table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
            texts = str(header[place]), *(line[place] for line in cells)
            widest = max(map(self.fontMetrics().horizontalAdvance, texts))
            self.table.setColumnWidth(place, widest + 16)

    def _offer_folds(self, study: Study | None) -> None:
        used: Folds = 5
        if study and study.folds:
            used = "all" if study.folds == study.rows else study.folds
        counts = sorted({5, 10, *([] if used == "all" else [used])})
        options: dict[Folds, str] = {
            n: ngettext("{count} fold", "{count} folds", n) for n in counts
        }
        self.folds.offer(options | {"all": _("leave one out")}, used)

    def _adopt(self, index: QModelIndex) -> None:
        if self._shown and self._shown is self.session.frame.fresh_study:
            self._editor.adopt_model(self._shown.ranking[index.row()].score.settings)

    def _sweep(self) -> None:
        self.session.set_view(sweep=next(n for n, s in self.sweeps.items() if s is self.sender()))
        self.show_frame()

    def _set_folds(self) -> None:
        self._editor.set_folds(self.folds.value)
