"""The main window: it builds the widgets that show the app, and places them."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QSplitter, QWidget

from linreg_gui.app.application import App
from linreg_gui.core.messages import _
from linreg_gui.plots.catalogue import SLIDE_EDGE
from linreg_gui.window.desktop import source_in
from linreg_gui.window.dialogs.opener import DialogOpener
from linreg_gui.window.keyboard import finish_typing, gives_keys_back, keeps_key
from linreg_gui.window.menus import Menus
from linreg_gui.window.panels.catalogue import build_panel
from linreg_gui.window.panels.drawer import Drawer
from linreg_gui.window.panels.job_bar import JobBar
from linreg_gui.window.plot_area.advice_bar import AdviceBar
from linreg_gui.window.plot_area.gestures import connected_gestures
from linreg_gui.window.plot_area.plot_area import PlotArea
from linreg_gui.window.plot_area.toast import Toast
from linreg_gui.window.plot_area.transport import Transport
from linreg_gui.window.sidebar.sidebar import Sidebar
from linreg_gui.window.stage.footer import Footer
from linreg_gui.window.stage.heading import HeadingView, LessonBar
from linreg_gui.window.stage.overlays import BlankScreen, LabelField
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import column, menu_button, row

_FRAME = QSize(8, 36)


class MainWindow(QMainWindow):
    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        app.setParent(self)
        session, mode = app.session, app.mode
        self.appearance = appearance = Appearance(self, app.preferences, mode)
        self.commands = actions = Actions(self, app)
        gestures = connected_gestures(self, app)

        self.sidebar = Sidebar(session, app.editor, app.documents, app.studies, mode, actions)
        self.plot_area = PlotArea(session, app.viewer, mode, appearance, gestures)
        self.transport = Transport(session, app.editor, app.playback, mode, actions, appearance)
        self.advice = AdviceBar(session, actions)
        build = partial(build_panel, app, actions, appearance, gestures)
        self.drawer = Drawer(session, mode, [actions["copy table"], actions["copy tabular"]], build)
        self.job_bar = JobBar(app.jobs)
        self.menus = Menus(self, app, actions, self.plot_area)
        DialogOpener(self, app, actions, self.menus.features)
        self.heading = HeadingView(session, appearance, gestures)
        self.footer = Footer(session, mode, appearance, self.transport)
        self.label_field = LabelField(self.plot_area, app.blackboard)
        gestures.labelRequested.connect(self.label_field.ask_for)
        self._place_parts()
        self._connect_parts()

        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        # The frame is not known yet, and without room for it the tabs would be off the screen.
        self.resize(1440, 810)
        self.restoreGeometry(app.preferences.geometry)
        self.resize(self.size().boundedTo(self.screen().availableSize() - _FRAME))
        self._order_stops()
        self.plot_area.setFocus()

    def _order_stops(self) -> None:
        """From the plots, Tab goes to the sidebar first."""
        chain: list[QWidget] = [self.sidebar]
        while (widget := chain[-1].nextInFocusChain()) and widget is not self.sidebar:
            chain.append(widget)
        takes_tab = (w for w in chain if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
        settings = [w for w in takes_tab if self.sidebar.isAncestorOf(w) and not w.focusProxy()]
        for before, after in pairwise([self.plot_area, *settings]):
            self.setTabOrder(before, after)

    def _place_parts(self) -> None:
        app, above = self.app, QWidget()
        above.setObjectName("plots")
        self.lesson_bar = LessonBar(above, app.session, app.mode, app.storyboard, self.commands)
        parts = (self.lesson_bar, self.heading, self.plot_area, self.footer, self.plot_area.readout)
        self._above = column(*parts, gap=0)
        self._above.setStretch(2, 1)
        above.setLayout(self._above)
        self.heading.refresh()
        for words, tip, menu in (
            (_("Draw"), _("A laser, a pen, arrows and labels"), self.menus.draw),
            (_("What if"), _("Other features, degree, scaling, rule or λ"), self.menus.what_if),
        ):
            self.transport.talk_menus.addWidget(menu_button(words, tip, menu))
        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(above)
        self.splitter.addWidget(self.drawer)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._remember_drawer)
        self._status = QFrame()
        self._status.setObjectName("status")
        self._status_end = QWidget()
        self._status_end.setLayout(row(self.job_bar, self.drawer.strip))
        status = row(self.advice, self._status_end, gap=0)
        status.setStretch(0, 1)
        self._status.setLayout(status)
        centre = QWidget()
        self._page = column(row(self.sidebar, self.splitter, gap=0), self._status, gap=0)
        self._page.setStretch(0, 1)
        centre.setLayout(self._page)
        self.setCentralWidget(centre)
        self.toast = Toast(centre, self._status_end, app.notices, app.mode)
        self.blank_screen = BlankScreen(self, app.mode)

    def _connect_parts(self) -> None:
        app, session = self.app, self.app.session
        for signal in (session.workChanged, session.viewChanged, app.saving.stateChanged):
            signal.connect(self._show_title)
        session.sceneEntered.connect(self._arrange)
        session.viewChanged.connect(self._show_numbers)
        session.typingMustEnd.connect(self._finish_typing)
        app.mode.presentingChanged.connect(self._follow_presenting)
        app.leaving.closeRequested.connect(self.close)
        app.leaving.finishing.connect(self.hide)
        app.preferences.sidebarChanged.connect(self._arrange)
        self.appearance.changed.connect(self.drawer.refresh)
        self.drawer.leaving.connect(self._take_focus_from_drawer)
        self.drawer.switched.connect(self._arrange)
        self.drawer.follow_mode()
        self._show_title()
        self._arrange()

    def _show_title(self) -> None:
        saved, workspace = self.app.saved, self.app.session.workspace
        if self.app.session.frame.editing and self.isWindowModified():
            return  # the end of the drag comes here again
        self.setWindowTitle(f"{saved.name_of(workspace).replace('[*]', '')}[*] — linreg-gui")
        self.setWindowModified(saved.is_modified(workspace))

    def _arrange(self) -> None:
        """Show the parts that belong to working or to presenting."""
        presenting, scale, panel = (
            self.app.mode.presenting,
            self.appearance.scale,
            self.drawer.panel,
        )
        for part in (self.menuBar(), self.menus.toolbar, self._status):
            part.setVisible(not presenting)
        self.sidebar.setVisible(self.app.preferences.shows_sidebar and not presenting)
        edge = round(SLIDE_EDGE * scale) if presenting else 0
        self._above.setContentsMargins(edge, 0, edge, 0)
        self.drawer.setContentsMargins(edge, 0, edge, 0)
        self.advice.refresh()
        self._show_numbers()
        if panel:
            if presenting:
                height = round(panel.height_in_a_talk * scale)
            else:
                usual = panel.natural_height * (max(self.height() / 760, 1) if panel.grows else 1)
                height = self.app.preferences.panel_height(self.app.mode.panel, round(usual))
            self.splitter.refresh()  # or its handle comes later, and all is painted twice
            rest = self.splitter.height() - self.splitter.handleWidth() - height
            self.splitter.setSizes([max(rest, 1), height])

    def _show_numbers(self) -> None:
        frame, presenting = self.app.session.frame, self.app.mode.presenting
        shown = frame.has_numbers_on_a_slide if presenting else frame.has_room_for_numbers
        self.plot_area.readout.setVisible(shown)

    def _remember_drawer(self) -> None:
        if not self.app.mode.presenting:
            self.app.preferences.set_panel_height(self.app.mode.panel, self.drawer.height())

    def _follow_presenting(self) -> None:
        presenting = self.app.mode.presenting
        if presenting:
            self._page.addWidget(self.footer)
        else:
            self._above.insertWidget(self._above.indexOf(self.plot_area.readout), self.footer)
        self._arrange()
        self.commands["present"].setIconText(_("Leave") if presenting else _("Present"))
        state, full = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if presenting else state & ~full)
        self.plot_area.setFocus()

    # The keys belong to the plots, unless a control has taken them.

    def _take_focus_from_drawer(self) -> None:
        if self.drawer.isAncestorOf(self.focusWidget()):
            self.plot_area.setFocus()

    def _finish_typing(self) -> None:
        finish_typing(self.focusWidget())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            focus = self.focusWidget() or self.plot_area
            event.setAccepted(focus is not self.plot_area and keeps_key(focus, event))
            return event.isAccepted()
        if event.type() == QEvent.Type.WindowActivate:
            self.app.saving.check_file()
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click on anything that takes no focus ends up here, and so leaves a text field."""
        self.plot_area.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if gives_keys_back(self.focusWidget() or self.plot_area, event):
            self.plot_area.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.app.documents.open(source_in(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.app.leaving.may_close():
            self.show()
            if self.app.mode.presenting:
                self.app.mode.set_presenting(False)  # or the reason would not be seen
            event.ignore()
            return
        if not self.isFullScreen():
            self.app.preferences.geometry = self.saveGeometry()
        self.app.shut_down()
        super().closeEvent(event)
