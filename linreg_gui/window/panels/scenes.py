"""Writing a lecture: the strip of scenes, and the words of the one on show."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QTabWidget, QToolButton

from linreg_gui.app.lecture.storyboard import Storyboard
from linreg_gui.app.scene_commands import PART_TITLES
from linreg_gui.app.session import Session
from linreg_gui.core.formatting import cut, one_line
from linreg_gui.core.lecture.markup import Script, formulas_in
from linreg_gui.core.limits import MAX_SHOWN_CHARACTERS
from linreg_gui.core.messages import _
from linreg_gui.plots.typeset.formulas import formula
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.panels.scene_strip import SceneStrip
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import (
    action_button,
    column,
    label,
    menu_button,
    named,
    row,
    set_role,
)
from linreg_gui.window.widgets.one_stop import OneStop


class ScenesPanel(Panel):
    natural_height, grows = 160, False

    def __init__(
        self, session: Session, board: Storyboard, actions: Actions, strip: SceneStrip
    ) -> None:
        super().__init__(session)
        self._board, self.list = board, strip
        self.title = named(QLineEdit(), _("Scene title"), _("The scene’s heading"), True)
        self.title.textEdited.connect(self._describe)
        self.texts = named(QTabWidget(documentMode=True), _("Words"), _("The words of this scene"))
        self.caption = self._text(_("Caption"), _("What to watch, or a question for the class"))
        self.answer = self._text(_("Answer"), _("Held back until you reveal it"))
        self.notes = self._text(_("Notes"), _("For you alone. Only a PowerPoint deck holds them"))
        self.texts.currentChanged.connect(self._preview)
        self.hint = label(role="muted", wrap=True)
        self._staging = [
            self._menu(_("Show"), _("What this scene shows"), actions, "show", "plays"),
            self._menu(_("Hold back"), _("What waits for the answer"), actions, "withhold"),
        ]
        names = ("update scene", "duplicate scene", "remove scene")
        buttons = [action_button(actions[name], "outlined") for name in names]
        add = action_button(actions["add scene"], "primary")
        OneStop(self, [add, *buttons])
        layout = row(
            column(strip, row(add, *buttons, None, gap=4), gap=4),
            column(row(self.title, *self._staging, gap=4), self.texts, self.hint, gap=2),
            margins=MARGINS,
            gap=12,
        )
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        session.viewChanged.connect(self.refresh)

    def _text(self, name: str, tip: str) -> QPlainTextEdit:
        field = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=tip), name, tip, True)
        field.textChanged.connect(self._describe)
        self.texts.addTab(field, name)
        return field

    def _menu(self, name: str, tip: str, actions: Actions, verb: str, *more: str) -> QToolButton:
        menu = QMenu(self)
        menu.addActions([actions[key] for key in (*(f"{verb} {p}" for p in PART_TITLES), *more)])
        control = menu_button(name, tip, menu)
        control.setProperty("role", "outlined")
        return control

    def refresh(self) -> None:
        if self.isHidden() or self.session.frame.editing:
            return
        self.list.refresh()
        chosen = self.session.workspace.document.chosen
        script, notes = (chosen.script, chosen.notes) if chosen else (Script(), "")
        if self.title.text() != script.title:
            self.title.setText(script.title)
        fields = self.caption, self.answer, self.notes
        for field, text in zip(fields, (script.caption, script.answer, notes), strict=True):
            if field.toPlainText() != text:
                with QSignalBlocker(field):
                    field.setPlainText(text)
        self.title.setPlaceholderText(_("Title") if chosen else _("Add or choose a scene first"))
        for control in (self.title, self.texts, *self._staging):
            control.setEnabled(chosen is not None)
        fault = _fault_in(script)
        self.hint.setText(fault or _("Type $x^2$, $$a large formula$$, **bold** or *italics*."))
        set_role(self.hint, "warning" if fault else "muted")

    def _preview(self) -> None:
        if self.texts.currentWidget() is not self.notes:
            self.session.set_view(revealed=self.texts.currentWidget() is self.answer)

    def _describe(self) -> None:
        script = Script(self.title.text(), self.caption.toPlainText(), self.answer.toPlainText())
        self._board.describe(script, self.notes.toPlainText())


def _fault_in(script: Script) -> str:
    if max(map(len, script)) > MAX_SHOWN_CHARACTERS:
        return _("Only the first {count} characters are shown.", count=f"{MAX_SHOWN_CHARACTERS:,}")
    for span in (span for text in script for span in formulas_in(text)):
        if formula(span.text, span.kind == "display") is None:
            return _(
                "{formula} is shown as typed. Check its braces and commands.",
                formula=cut(one_line(span.as_typed), 24),
            )
    return ""
