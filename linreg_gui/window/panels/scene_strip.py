"""The scenes as a row of small pictures, which are painted one by one when they come into view."""

from functools import partial

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QImage, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListWidget

from linreg_gui.app.jobs import Jobs
from linreg_gui.app.lecture.storyboard import Storyboard
from linreg_gui.app.preferences import Preferences
from linreg_gui.app.session import Session
from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.document import Page
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import _
from linreg_gui.export.slice_timer import SliceTimer, Steps
from linreg_gui.plots.drawing.text import SMALL, font
from linreg_gui.plots.drawing.theme import THEMES
from linreg_gui.plots.typeset.formulas import plain_text
from linreg_gui.window.widgets.controls import named, tooltip

_PICTURE = QSize(128, 72)
_SHARPNESS = 3
_PATIENCE_MS = 250


class SceneStrip(QListWidget):
    def __init__(
        self, session: Session, board: Storyboard, jobs: Jobs, preferences: Preferences
    ) -> None:
        super().__init__()
        named(self, _("Scenes"), _("Click a scene to show it, and drag it to another place"))
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setWrapping(False)
        self.setIconSize(_PICTURE)
        self.setGridSize(_PICTURE + QSize(12, 26))
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session, self._board, self._jobs = session, board, jobs
        self._preferences = preferences
        self._scenes: dict[Page, Scene] = {}
        self._shown: list[tuple[object, bool]] = []
        self._pictures: dict[object, QImage] = {}
        self.painting = False
        self._later = QTimer(self, interval=_PATIENCE_MS, singleShot=True)
        self._later.timeout.connect(self._paint_one)
        self.currentRowChanged.connect(self._show)

    def refresh(self) -> None:
        document = self._session.workspace.document
        drafts = document.drafts
        aside = {None: drafts[None]} if document.scenes and None in drafts else {}
        self._scenes = {**aside, **dict(enumerate(document.scenes))}  # type: ignore[dict-item]
        shown = [(self._key(s), page in drafts) for page, s in self._scenes.items()]
        with QSignalBlocker(self):
            if shown != self._shown:
                self._shown = shown
                self._pictures = {k: self._pictures[k] for k, _c in shown if k in self._pictures}
                self._fill()
                self.viewport().update()
            pages = list(self._scenes)
            self.setCurrentRow(pages.index(document.page) if document.page in pages else -1)

    def _key(self, scene: Scene) -> object:
        return scene.content, scene.script, scene.step, scene.view, self._preferences.theme_name

    def _fill(self) -> None:
        while self.count() > len(self._scenes):
            self.takeItem(0)
        self.addItems([""] * (len(self._scenes) - self.count()))
        for place, (page, scene) in enumerate(self._scenes.items()):
            key, changed = self._shown[place]
            name = _("Outside the scenes: {table}", table=one_line(scene.experiment.data.name))
            if page is not None:
                name = f"{page + 1}. {one_line(plain_text(scene.title))}"
            item = self.item(place)
            item.setText(name)
            name = _("{scene} (changed)", scene=name) if changed and page is not None else name
            item.setToolTip(tooltip(name))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
            item.setIcon(self._icon(self._pictures.get(key), changed and page is not None))

    def _icon(self, picture: QImage | None, changed: bool) -> QIcon:
        theme, pixmap = THEMES[self._preferences.theme_name], QPixmap(_PICTURE * _SHARPNESS)
        pixmap.setDevicePixelRatio(_SHARPNESS)
        pixmap.fill(QColor(theme.paper))
        whole = QRect(0, 0, *_PICTURE.toTuple())
        with QPainter(pixmap) as painter:
            if picture:
                painter.drawImage(whole, picture)
            painter.setPen(QColor(theme.rule))
            painter.drawRect(whole)
            if changed:
                flag = whole.adjusted(0, whole.height() - 16, 0, 0)
                painter.fillRect(flag, QColor(theme.current))
                painter.setPen(QColor(theme.paper))
                painter.setFont(font(SMALL, True))
                painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, _("Changed"))
        icon = QIcon(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)
        return icon

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._later.start()

    def _paint_one(self) -> None:
        from linreg_gui.export.handouts.pages import finished_frame

        if self.painting or not self.isVisible():
            return
        for place, scene in enumerate(self._scenes.values()):
            key, box = self._shown[place][0], self.visualItemRect(self.item(place))
            if key not in self._pictures and box.intersects(self.viewport().rect()):
                self.painting = True
                earlier = [each.for_another_thread() for each in self._session.frame.analyses]
                work = partial(finished_frame, scene, earlier)
                self._jobs.start("", work, partial(self._paint, key), partial(self._give_up, key))
                return

    def _paint(self, key: object, frame: Frame) -> None:
        from linreg_gui.export.figure import FigureSpec
        from linreg_gui.export.stills import paint_image

        def steps() -> Steps:
            size = (_PICTURE * _SHARPNESS).toTuple()
            spec = FigureSpec("scene", size, self._preferences.theme_name)
            self._keep(key, (yield from paint_image(frame, spec)).copy())

        SliceTimer(self, steps())

    def _give_up(self, key: object, error: InputError) -> None:
        """Turning to the scene says what is wrong with it."""
        self._keep(key, QImage())

    def _keep(self, key: object, picture: QImage) -> None:
        self._pictures[key], self.painting = picture, False
        self._fill()
        self._paint_one()

    def _show(self, place: int) -> None:
        if place >= 0:
            page = list(self._scenes)[place]
            if page is None or page < len(self._session.workspace.document.scenes):
                self._board.show(page)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The scene changes places as it is dragged."""
        over, page = self.indexAt(event.position().toPoint()), self._session.workspace.document.page
        if event.buttons() == Qt.MouseButton.LeftButton and over.isValid() and page is not None:
            self._board.move((list(self._scenes)[over.row()] or 0) - page, dragged=True)
