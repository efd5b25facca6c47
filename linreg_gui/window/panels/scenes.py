"""Writing a lesson: the list of scenes, with their titles and captions."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit

from linreg_gui.app.session import Session
from linreg_gui.app.storyboard import Storyboard
from linreg_gui.core.explain.document import Document, Page
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import action_button, button, column, named, row


class ScenesPanel(Panel):
    natural_height, grows = 130, False

    def __init__(self, session: Session, board: Storyboard, actions: Actions) -> None:
        super().__init__(session)
        self._board = board
        self._listed: dict[Page, str] = {}
        self.list = named(QListWidget(), _("Scenes"), _("Choose a scene to show it"))
        self.list.currentRowChanged.connect(self._show)
        self.title = named(QLineEdit(), _("Scene title"), _("The scene’s heading"), True)
        self.title.textEdited.connect(self._describe)
        tip = _("Shown above the plots while this scene is on")
        self.caption = named(QPlainTextEdit(tabChangesFocus=True), _("Scene caption"), tip, True)
        self.caption.setPlaceholderText(_("Caption: what to watch, and what to try"))
        self.caption.textChanged.connect(self._describe)
        self.buttons = [
            button(_("Move up"), _("Show this scene earlier"), self._move_up),
            button(_("Move down"), _("Show this scene later"), self._move_down),
            button(_("Remove"), _("Remove this scene"), board.remove),
        ]
        add = action_button(actions["add scene"], "primary")
        update = action_button(actions["update scene"], "outlined")
        editing = column(self.title, self.caption, row(add, update, *self.buttons, None))
        layout = row(self.list, editing, margins=MARGINS, gap=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        session.viewChanged.connect(self.refresh)

    def refresh(self) -> None:
        document = self.session.workspace.document
        chosen, listed = document.chosen, _entries(document)
        title, caption = (chosen.title, chosen.caption) if chosen else ("", "")
        with QSignalBlocker(self.list), QSignalBlocker(self.caption):
            if listed != self._listed:
                self._listed = listed
                self.list.clear()
                self.list.addItems(list(listed.values()))
            self.list.setCurrentRow(
                list(listed).index(document.page) if document.page in listed else -1
            )
            if self.title.text() != title:
                self.title.setText(title)
            if self.caption.toPlainText() != caption:
                self.caption.setPlainText(caption)
        self.title.setPlaceholderText(_("Title") if chosen else _("Add or choose a scene first"))
        for control in (self.title, self.caption, *self.buttons):
            control.setEnabled(chosen is not None)

    def _show(self, place: int) -> None:
        if place >= 0:
            page = list(self._listed)[place]
            if page is None or page < len(self.session.workspace.document.scenes):
                self._board.show(page)

    def _describe(self) -> None:
        self._board.describe(self.title.text(), self.caption.toPlainText())

    def _move_up(self) -> None:
        self._board.move(-1)

    def _move_down(self) -> None:
        self._board.move(1)


def _entries(document: Document) -> dict[Page, str]:
    drafts, entries = document.drafts, dict[Page, str]()
    if document.scenes and None in drafts:
        table = one_line(drafts[None].experiment.data.name)
        entries[None] = _("Outside the scenes: {table}", table=table)
    for page, scene in enumerate(document.scenes):
        name = f"{page + 1}. {one_line(scene.title)}"
        entries[page] = _("{scene} (changed)", scene=name) if page in drafts else name
    return entries
