"""Writing a lesson: the list of scenes, with their titles and captions."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit

from linreg_gui.core.formatting import one_line
from linreg_gui.window.panels.panel import MARGINS, Panel
from linreg_gui.window.widgets.controls import action_button, button, column, named, row


class ScenesPanel(Panel):
    natural_height, grows = 130, False

    def build(self) -> None:
        self._board = board = self.main.storyboard
        self.list = named(QListWidget(), "Scenes", "Choose a scene to show it")
        self.list.currentRowChanged.connect(self._show)
        self.title = named(QLineEdit(), "Scene title", "The scene’s heading", True)
        self.title.textEdited.connect(self._describe)
        tip = "Shown above the plots while this scene is on"
        self.caption = named(QPlainTextEdit(tabChangesFocus=True), "Scene caption", tip, True)
        self.caption.setPlaceholderText("Caption: what to watch, and what to try")
        self.caption.textChanged.connect(self._describe)
        self.buttons = {
            "update": button("Update", "Replace this scene with what is on screen", board.update),
            "up": button("Move up", "Show this scene earlier", self._move_up),
            "down": button("Move down", "Show this scene later", self._move_down),
            "remove": button("Remove", "Remove this scene", board.remove),
        }
        add = action_button(self.main.commands["add scene"], "primary")
        editing = column(self.title, self.caption, row(add, *self.buttons.values(), None))
        layout = row(self.list, editing, margins=MARGINS, gap=12)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def refresh(self) -> None:
        work = self.session.work
        with QSignalBlocker(self.list), QSignalBlocker(self.caption):
            names = [f"{n}. {one_line(scene.title)}" for n, scene in enumerate(work.scenes, 1)]
            if names != [self.list.item(n).text() for n in range(self.list.count())]:
                self.list.clear()
                self.list.addItems(names)
            self.list.setCurrentRow(-1 if work.index is None else work.index)
            if self.title.text() != work.scene.title:
                self.title.setText(work.scene.title)
            if self.caption.toPlainText() != work.scene.caption:
                self.caption.setPlainText(work.scene.caption)
        self.title.setPlaceholderText(
            "Add or choose a scene first" if work.index is None else "Title"
        )
        for control in (self.title, self.caption, *self.buttons.values()):
            control.setEnabled(work.index is not None)

    def _show(self, index: int) -> None:
        if 0 <= index < len(self.session.latest.scenes):
            self._board.show(index, writing=True)

    def _describe(self) -> None:
        self._board.describe(self.title.text(), self.caption.toPlainText())

    def _move_up(self) -> None:
        self._board.move(-1)

    def _move_down(self) -> None:
        self._board.move(1)
