"""The main window: it builds the parts, places them and connects them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QSplitter,
    QWidget,
)

from linreg_gui.app.commands import COMMANDS
from linreg_gui.app.documents import Documents
from linreg_gui.app.editor import Editor
from linreg_gui.app.playback import Playback
from linreg_gui.app.recovery import Recovery
from linreg_gui.app.saved_state import SavedState
from linreg_gui.app.session import Session
from linreg_gui.app.storyboard import Storyboard
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import Frame, Tool
from linreg_gui.core.explain.scene import EVERY_PLOT, Document
from linreg_gui.window.actions import Actions
from linreg_gui.window.dialogs import small
from linreg_gui.window.dialogs.exports import Exports
from linreg_gui.window.dialogs.file_prompts import FilePrompts
from linreg_gui.window.keyboard import finishes_field, keeps_key
from linreg_gui.window.menus import Menus
from linreg_gui.window.panels.drawer import Drawer
from linreg_gui.window.plot_area.notices import AdviceBar, CaptionBar, Toast
from linreg_gui.window.plot_area.plot_area import PlotArea
from linreg_gui.window.plot_area.transport import Transport
from linreg_gui.window.sidebar.sidebar import Sidebar
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.controls import column, row


class MainWindow(QMainWindow):
    # The parts that commands act on.
    session: Session
    editor: Editor
    playback: Playback
    storyboard: Storyboard
    documents: Documents
    exports: Exports
    appearance: Appearance
    stage: PlotArea
    transport: Transport
    advice: AdviceBar

    def __init__(
        self, home: Path, work: Workspace, frame: Frame | None = None, source: Path | None = None
    ) -> None:
        """`home` holds preferences and copies of unsaved work; `source` is the work's own file."""
        super().__init__()
        self.preferences = QSettings(
            str(home / "preferences.ini"), QSettings.Format.IniFormat, self
        )
        self.appearance = Appearance(self, self.preferences)
        self.session = session = Session(self, work, frame)
        self.editor = Editor(session)
        self.playback = Playback(session)
        self.storyboard = Storyboard(session)
        self.ledger = SavedState()
        self.recovery = Recovery(session, self.ledger, home / "unsaved", self.preferences)
        self.prompts = FilePrompts(session, self.ledger, self.preferences)
        self.documents = Documents(session, self.ledger, self.prompts)
        self.exports = Exports(self, session, self.prompts)
        if source:
            self.documents.note_opened(work, source)
        else:
            self.ledger.note_source(work)
        self.commands = Actions(self, COMMANDS)

        self.sidebar = Sidebar(self.editor)
        self.stage = PlotArea(self.editor, self.appearance)
        self.transport = Transport(self.editor, self.playback, self.commands, self.appearance)
        self.advice = AdviceBar(self.editor)
        self.drawer = Drawer(self)
        self.toast = Toast(self.stage)
        self.stage.resized.connect(self.toast.reposition)
        self.menus = Menus(self)
        self._place_parts()
        self._connect_parts()
        self._closing_anyway = False
        self._last_history = session.history

        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 810)))
        geometry = self.preferences.value("geometry")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        self.stage.setFocus()
        if copy := self.recovery.offer():
            words = "Points or scenes from last time were not saved."
            self.toast.ask(words, "Recover them", partial(self.documents.recover, copy))

    def _place_parts(self) -> None:
        above = QWidget()
        above.setObjectName("stage")
        self.caption = CaptionBar(self.session, self.commands, self.appearance, above)
        parts = (self.caption, self.stage, self.transport, self.stage.readout, self.advice)
        layout = column(*parts, margins=(0, 0, 0, 3), gap=0)
        layout.setStretch(1, 1)
        above.setLayout(layout)
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(above)
        self.splitter.addWidget(self.drawer)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._remember_drawer)
        centre = QWidget()
        centre.setLayout(row(self.sidebar, column(self.splitter, self.drawer.strip, gap=0), gap=0))
        self.setCentralWidget(centre)

    def _connect_parts(self) -> None:
        session = self.session
        session.refused.connect(self.toast.warn)
        for signal in (
            self.documents.reported,
            self.exports.reported,
            self.editor.gestures.explained,
        ):
            signal.connect(self.toast.tell)
        for signal in (session.viewChanged, session.selectionChanged, session.workChanged):
            signal.connect(self.commands.refresh)
        session.workChanged.connect(self._note_work)
        session.sceneEntered.connect(self.arrange)
        self.documents.wasSaved.connect(self.recovery.review)
        self.documents.wasSaved.connect(self._show_title)
        self.appearance.changed.connect(self.commands.recolour)
        self.commands.recolour()
        self.commands.refresh()
        self.drawer.follow_view()
        self._show_title()
        self.arrange()

    def _note_work(self) -> None:
        if self.session.history is not self._last_history:
            self._last_history, self._closing_anyway = self.session.history, False
            self.toast.retract_warning()
            self._show_title()

    def _show_title(self) -> None:
        work = self.session.history.present
        path = self.ledger.path(work)
        name = path.name if path else work.title or work.data.name
        self.setWindowTitle(f"{name.replace('[*]', '')}[*] — linreg-gui")
        self.setWindowModified(self.ledger.unsaved(work))

    def arrange(self) -> None:
        """Show the parts that belong to working or to presenting."""
        presenting, scale, panel = (
            self.appearance.presenting,
            self.appearance.scale,
            self.drawer.panel,
        )
        for part in (self.menuBar(), self.menus.toolbar, self.sidebar, self.drawer.strip):
            part.setVisible(not presenting)
        captioned = bool(self.session.history.present.scene.caption)
        self.advice.setVisible(not (presenting and (panel or captioned)))
        self.advice.setFixedHeight(round(38 * scale))
        self.stage.readout.setVisible(not (presenting and panel and panel.natural_height > 120))
        if panel:
            if presenting:
                height = round(panel.natural_height * scale)
            else:
                usual = panel.natural_height * (max(self.height() / 760, 1) if panel.grows else 1)
                height = int(str(self.preferences.value(self._drawer_key, round(usual))))
            self.splitter.setSizes([max(self.splitter.height() - height, 1), height])

    @property
    def _drawer_key(self) -> str:
        return f"drawer/{self.session.view.panel}"

    def _remember_drawer(self) -> None:
        if not self.appearance.presenting:
            self.preferences.setValue(self._drawer_key, self.drawer.height())

    # Commands that concern the window itself.

    def toggle_presenting(self) -> None:
        presenting = not self.appearance.presenting
        if self.session.view.panel == "scenes":
            self.session.look(panel="")
        if presenting:
            self.storyboard.begin_talk()
        self.appearance.set_presenting(presenting)
        self.arrange()
        self.commands["present"].setIconText("Leave" if presenting else "Present")
        self.use_tool("locked" if presenting else "points")
        state, full = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if presenting else state & ~full)
        self.stage.setFocus()

    def use_tool(self, tool: Tool) -> None:
        self.session.overlay(tool=tool)

    def escape(self) -> None:
        """Back out of one thing at a time."""
        if self.focusWidget() is not self.stage:
            self.stage.setFocus()
        elif self.toast.isVisible():
            self.toast.hide()
        elif self.session.view.plots != EVERY_PLOT and not self.session.work.scenes:
            self.session.look(plots=EVERY_PLOT)
        elif self.appearance.presenting:
            self.toggle_presenting()
        else:
            self.session.select([])
            self.use_tool("points")

    def open_lesson(self, lesson: Document) -> None:
        work = self.storyboard.with_lesson(lesson)
        self.ledger.note_source(work)
        self.session.open(work)

    def add_scene(self) -> None:
        self.storyboard.add()
        if not self.appearance.presenting:
            self.session.look(panel="scenes")

    def ask_for_canvas(self) -> None:
        self._ask_for_data(small.CanvasDialog(self))

    def ask_for_generator(self) -> None:
        self._ask_for_data(small.GeneratorDialog(self))

    def _ask_for_data(self, dialog: small.NewDataDialog) -> None:
        dialog.chosen.connect(self.documents.start_with)
        dialog.show()

    def show_shortcuts(self) -> None:
        small.ShortcutSheet(self, self.commands).show()

    def show_about(self) -> None:
        small.AboutDialog(self).show()

    # Events.

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            focus = self.focusWidget() or self.stage
            event.setAccepted(focus is not self.stage and keeps_key(focus, event))
            return event.isAccepted()
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click on anything that takes no focus ends up here, and so leaves a text field."""
        self.stage.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if finishes_field(self.focusWidget() or self.stage, event):
            self.stage.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.documents.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.catch_up()
        if not self.documents.finish_saving():
            event.ignore()
            return
        try:
            self.recovery.flush()
        except InputError as error:
            if not self._closing_anyway:
                self._closing_anyway = True
                self.toast.warn(f"{error} Save it, or close again to give it up.")
                event.ignore()
                return
        self.playback.pause()
        self.session.shut_down()
        if not self.isFullScreen():
            self.preferences.setValue("geometry", self.saveGeometry())
        self.preferences.sync()
        super().closeEvent(event)
