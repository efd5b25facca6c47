"""Choosing features: the grid, a formula checked as it is typed, and the polynomial degree."""

from collections import Counter

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from linreg_gui.app.editor import Editor
from linreg_gui.app.session import Session
from linreg_gui.app.studies import MANY_COLUMNS, Studies
from linreg_gui.core.data.categories import level_test
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.features import (
    MAX_DEGREE,
    SHAPES,
    Feature,
    feature,
    shaped,
    sources,
)
from linreg_gui.core.errors import InputError
from linreg_gui.core.messages import _, ngettext
from linreg_gui.window.sidebar.feature_grid import FeatureGrid
from linreg_gui.window.widgets.controls import column, counter, label, named, row, set_role


def _is_whole(count: int, level: Feature, data: Dataset) -> bool:
    """Whether so many tests of levels are a category, which the grid shows."""
    return count > 1 or len(data.columns[level.columns[0]].levels.names) == 2


class FeatureControls(QWidget):
    def __init__(self, session: Session, editor: Editor, studies: Studies) -> None:
        super().__init__()
        self._editor, self._session, self._studies = editor, session, studies
        self._shown: tuple[object, ...] = ()
        self.grid = FeatureGrid(editor)
        tip = _("The others are in order of how much of the error each would remove")
        self.search = named(
            QLineEdit(clearButtonEnabled=True), _("Find a column"), tip, typed_in=True
        )
        self.search.textChanged.connect(self._show_grid)
        self.search.returnPressed.connect(self._add_first_found)
        studies.gainsChanged.connect(self._show_grid)
        self.extras = named(
            QListWidget(), _("Other features"), _("Click a feature, or press Enter, to remove it")
        )
        self.extras.setObjectName("extras")
        self.extras.setFlow(QListWidget.Flow.LeftToRight)
        self.extras.setWrapping(True)
        self.extras.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.extras.setSpacing(2)
        self.extras.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.extras.itemClicked.connect(self._remove)
        enter = QShortcut(QKeySequence("Return"), self.extras)
        enter.setContext(Qt.ShortcutContext.WidgetShortcut)  # the constructor would ignore it
        enter.activated.connect(self._remove)
        tip = _(
            "A formula of the columns, with + − * / ^ sqrt log exp, or a condition. Enter adds it"
        )
        self.formula = named(QLineEdit(), _("Feature formula"), tip, typed_in=True)
        self.formula.textChanged.connect(self._check)
        self.formula.returnPressed.connect(self._add)
        self.verdict = label(wrap=True)
        self.verdict.hide()
        tip = _("Use the powers of the first column in use, up to this one")
        self.degree = counter(_("Polynomial degree"), tip, 1, MAX_DEGREE)
        self.degree.valueChanged.connect(self._set_degree)
        degree = row(label(_("Polynomial degree")), None, self.degree)
        self.setLayout(
            column(self.search, self.grid, degree, self.formula, self.verdict, self.extras, gap=5)
        )
        self._session.workSettled.connect(self.refresh)
        self.refresh()

    @property
    def _column(self) -> int | None:
        analysis = self._session.frame.analysis
        experiment, inputs = analysis.experiment, analysis.design.quantities
        return next(
            (c for c in (*inputs, *experiment.data.numeric) if c != experiment.target), None
        )

    def _show_grid(self) -> None:
        experiment = self._session.frame.analysis.experiment
        count = len(experiment.data.columns) - 1
        self.search.setVisible(count > MANY_COLUMNS)
        grows = QSizePolicy.Policy.Preferred if count > MANY_COLUMNS else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Preferred, grows)
        self.search.setPlaceholderText(
            ngettext("Search {count} column", "Search {count} columns", count)
        )
        self.grid.show_experiment(experiment, self._studies.gains, self.search.text())

    def _add_first_found(self) -> None:
        if self.search.text().strip():
            used = len(self._session.frame.analysis.design.inputs)
            self.grid.toggle(self.grid.model().index(used, 1))
            self.search.clear()

    def refresh(self) -> None:
        analysis = self._session.frame.analysis
        experiment, data = analysis.experiment, analysis.experiment.data
        features = experiment.settings.features
        column = self._column
        every = [] if column is None else experiment.powers(column)
        degree = 1 if column is None else experiment.degree_in(column)
        self.degree.setEnabled(column is not None)
        with QSignalBlocker(self.degree):
            self.degree.setValue(degree)
        if self._shown == (data.columns, experiment.target, features):
            return
        if self._shown and self._shown[0] is not data.columns:
            with QSignalBlocker(self.search):
                self.search.clear()
        self._shown = data.columns, experiment.target, features
        self._show_grid()
        self.extras.clear()
        levels = Counter(extra.columns for extra in experiment.features if level_test(extra.tree))
        unbroken = set(every[:degree]) <= set(features) and not experiment.origins
        for extra in experiment.features:
            if (unbroken and extra.source in every) or (
                level_test(extra.tree) and _is_whole(levels[extra.columns], extra, data)
            ):
                continue
            # A centred power is listed too, so that it can be seen to be centred.
            if extra.source not in (shaped(s, data, extra.columns[0]) for s in SHAPES.values()):
                item = QListWidgetItem(f"{extra.label[:28]}  ✕", self.extras)
                item.setData(Qt.ItemDataRole.UserRole, extra.source)
        self.extras.setVisible(self.extras.count() > 0)
        letters = sum(len(self.extras.item(n).text()) + 2 for n in range(self.extras.count()))
        self.extras.setFixedHeight(28 * min(1 + letters // 32, 3))
        names = [shaped("{}", data, c) for c in data.numeric[:4] if c != experiment.target]
        example = "*".join(names[:3][-2:]) if len(names) > 1 else f"1/{(names or ['x'])[0]}"
        self.formula.setPlaceholderText(_("Add a formula: {example}", example=example))
        self._check()

    def _typed(self) -> Feature:
        experiment, text = self._session.workspace.experiment, self.formula.text()
        typed = feature(text, experiment.data, experiment.target)
        if set(sources([text], experiment.data, experiment.target)) <= set(
            experiment.settings.features
        ):
            raise InputError(_("{feature} is a feature already.", feature=typed.label))
        return typed

    def _check(self) -> bool:
        self.verdict.setVisible(bool(self.formula.text().strip()))
        try:
            words, valid = _("Press Enter to add {feature}.", feature=self._typed().label), True
        except InputError as error:
            words, valid = str(error), False
        self.verdict.setText(words)
        set_role(self.verdict, "muted" if valid else "warning")
        set_role(self.formula, "" if valid or self.verdict.isHidden() else "warning")
        return valid

    def _add(self) -> None:
        if self._check():
            source = self._typed().source
            self.formula.clear()
            self._editor.add_features(source)

    def _remove(self) -> None:
        if item := self.extras.currentItem():
            self._editor.toggle_feature(item.data(Qt.ItemDataRole.UserRole))

    def _set_degree(self, degree: int) -> None:
        if self._column is not None:
            self._editor.set_degree(self._column, degree)
