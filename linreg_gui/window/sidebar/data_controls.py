"""The table: its name, and whatever needs saying about its rows."""

import numpy as np
from PySide6.QtWidgets import QWidget

from linreg_gui.app.keeping.documents import Documents
from linreg_gui.app.mode import Mode
from linreg_gui.app.session import Session
from linreg_gui.core.data.dataset import Dataset, Doubt
from linreg_gui.core.formatting import one_line, sentences
from linreg_gui.core.messages import _, ngettext
from linreg_gui.plots.drawing.text import shortened
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import button, column, label, literal, row

_NAME_WIDTH = 224


class DataControls(QWidget):
    def __init__(
        self, session: Session, documents: Documents, mode: Mode, actions: Actions
    ) -> None:
        super().__init__()
        self._session, self._documents, self._mode = session, documents, mode
        self.name = label(role="heading", wrap=True)
        self.summary = label(role="muted", wrap=True)
        tip = _("See the file’s first lines, or correct how it was read")
        self.details = button(_("How it was read…"), tip, self._show_reading, "link")
        tip = _("Give the columns names of your own")
        self.rename = button(_("Name the columns…"), tip, actions["rename"].trigger, "link")
        self.doubt = label(role="warning", wrap=True)
        self.keep = button(_("Keep"), _("It was read as it was meant"), self._keep_reading)
        self.switch = button(_("Switch"), _("Read it in the other way"), self._switch_reading)
        self.left_out = label(role="warning", wrap=True)
        tip = _("List the rows left out")
        self.see_rows = button(_("See those rows…"), tip, self._show_rows, "link")
        self.edits = label(wrap=True)
        tip = _("Drop every edit of the rows. It can be undone")
        self.restore = button(_("Restore"), tip, actions["restore rows"].trigger, "link")
        parts = (
            *(self.name, self.summary, row(self.details, None), row(self.rename, None)),
            *(self.doubt, row(self.keep, self.switch, None)),
            *(self.left_out, row(self.see_rows, None), self.edits, row(self.restore, None)),
        )
        self.setLayout(column(*parts, gap=4))
        session.workSettled.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        workspace, frame = self._session.workspace, self._session.frame
        design, origin = frame.analysis.design, workspace.origin
        data, target = design.data, frame.analysis.experiment.target
        self.name.setText(shortened(one_line(data.name), _NAME_WIDTH, 14, bold=True))
        self.summary.setText(origin.reading.summary if origin else data.credit)
        self.details.setVisible(origin is not None)
        self.rename.setVisible(data.names[target] == f"col{target + 1}")
        self._show_doubt(data)
        shared = ""
        if frame.shares_fewer_rows:
            shared = _("The pinned runs and this one use the same rows, so that J compares.")
        self.left_out.setText(sentences(*design.left_out, shared))
        self.see_rows.setVisible(bool(self.left_out.text()))
        self.edits.setText(_edits_of(data))
        self.restore.setVisible(data.is_edited and not data.is_sketch)
        back = _("Back to the file as it was") if origin else _("Back to the rows as opened")
        self.restore.setText(_("Drop added rows and new edits") if len(data.added_before) else back)
        for words in (self.summary, self.doubt, self.left_out, self.edits):
            words.setVisible(bool(words.text()))

    @property
    def _doubted(self) -> int | None:
        experiment = self._session.frame.analysis.experiment
        return next((c for c in experiment.columns if experiment.data.columns[c].doubt), None)

    def _show_doubt(self, data: Dataset) -> None:
        doubted = None if self._doubted is None else data.columns[self._doubted]
        doubt = doubted.doubt if doubted else None
        self.doubt.setText(doubt.sentence(doubted.name) if doubted and doubt else "")
        for control, words in zip((self.keep, self.switch), _answers(doubt), strict=True):
            control.setVisible(doubt is not None)
            control.setText(literal(words, 18))

    def _keep_reading(self) -> None:
        if self._doubted is not None:
            self._documents.settle(self._doubted, other=False)

    def _switch_reading(self) -> None:
        if self._doubted is not None:
            self._documents.settle(self._doubted, other=True)

    def _show_reading(self) -> None:
        self._mode.show_panel("file")

    def _show_rows(self) -> None:
        self._session.set_view(left_out_only=True)
        self._mode.show_panel("data")


def _answers(doubt: Doubt | None) -> tuple[str, str]:
    if doubt is None or doubt.option == "missing":
        return _("It is a number"), _("It is a gap")
    return _("It is {value}", value=doubt.taken), _("It is {value}", value=doubt.other)


def _edits_of(data: Dataset) -> str:
    """Samples are there to be played with, and their key counts the marks."""
    if data.is_sketch:
        return ""
    added, changed = len(data.added), len(data.changed)
    own = np.isin(data.deleted, data.added_before) | (data.deleted >= data.original_size)
    deleted = int((~own).sum())
    counts = (
        (added, ngettext("{count} row was added.", "{count} rows were added.", added)),
        (changed, ngettext("{count} row was changed.", "{count} rows were changed.", changed)),
        (deleted, ngettext("{count} row was deleted.", "{count} rows were deleted.", deleted)),
    )
    return sentences(*(words for count, words in counts if count))
