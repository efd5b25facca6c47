"""Seeded random sequences of everything that a user can do, in two windows, with quits and kills.

LINREG_ACTIONS sets how many.
"""

import os
import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QTableView, QToolButton

from linreg_gui.app.commands import COMMANDS
from linreg_gui.core.data.generator import empty_canvas, generate
from linreg_gui.core.errors import InputError
from linreg_gui.files.samples import SAMPLES, load_sample
from linreg_gui.files.saved.lessons import lessons
from linreg_gui.files.tables.reader import read_pasted
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.window.widgets.controls import Choice, Field
from linreg_gui.window.widgets.jump_slider import JumpSlider
from linreg_gui.window.widgets.plot_view import PlotView
from tests.app.debts import Debts

ACTIONS = int(os.environ.get("LINREG_ACTIONS", "600"))
FIRST_SEED = int(os.environ.get("LINREG_SEED", "0"))
A_SEQUENCE = 150
NOT_A_NUMBER = re.compile(r"(?<![“\w])(nan|inf)\b")

TABLES = {
    "constant target": "x,y\n1,5\n2,5\n3,5\n7,5\n",
    "zero target": "x,z,y\n1,0,0\n2,0,0\n7,0,0\n",
    "perfect": "x,y\n1,3\n2,5\n3,7\n9,19\n",
    "duplicates": "x,y\n2,3\n2,3\n2,3\n",
    "huge": "x,z,y\n1e99,1e300,3e99\n4e99,2e300,-5e99\n9e99,1,7e99\n",
    "tiny": "x,z,y\n1e-99,1e-300,3e-99\n4e-99,2e-300,5e-99\n9e-99,0,7e-99\n",
    "lopsided": "x,y\n1e-90,3e90\n4e-90,5e90\n9e-90,6e90\n",
    "offset": "x,y\n1000000000.1,1e12\n1000000000.2,1000000000001\n1000000000.4,1000000000002\n",
    "dates": "day,name,y\n2024-01-01,a,3\n2024-02-11,b,\n2024-05-30,c,7\n2025-01-01,d,-2\n",
    "gaps": "<b>x</b>,=1+1,房价\n-1,,3\n0,2,\n4,1,8\n9,,2\n",
    "wide": "a,b,c,d,e,f,g,h,y\n1,5,2,7,1,8,3,2,4\n2,3,9,1,4,4,6,1,9\n5,1,1,3,8,2,2,7,1\n",
    "many": "x,y\n" + "".join(f"{n * 37 % 1001},{n * 91 % 503}\n" for n in range(40_000)),
    "towns": "x,town,ok,y\n1,Ely,yes,3\n2,York,no,5\n4,Ely,no,4\n5,,yes,9\n7,York,yes,12\n",
    "only towns": "town,y\nEly,3\nYork,5\nEly,4\nYork,9\nEly,-1\n",
    "empty": "",
    "words": "no,numbers\nin,here\n",
}
ENTRIES = (
    *("0", "1", "2", "-3", "0.01", "0.5", "1.99", "2.1", "40", "700", "1e-300", "1e300", "1e-12"),
    *("1e12", "nan", "", "x", "1, 2", "1e90, -1e90", "3,4,5", "2024-03-01"),
    *("30%", "col1 > 2", "log(col2)", "col1/col2", "town == Ely", "York"),
)
FORMULAS = (
    "1/col1",
    "col1*col2",
    "2*col1",
    "exp(col1)",
    "col1^60",
    "col1-col1",
    "sqrt(-col1)",
    "log(col2)",
    "(",
    "col1 > 3",
    "col1*col2 == 2",
)
COPIED = "a\tb\n1\t2\n3\t5\n4\t4\n"
CAPTIONS = ("", "*a* $x^2$", r"$$\frac{1}{m}$$ or?", r"$\frac{$ <b>", "long " * 600, "房价\n$$x$$")


@cache
def untouched_tables():
    tables = [*map(load_sample, SAMPLES), generate("line", 50, 0.6, 0, 1)]
    for name, text in TABLES.items():
        with suppress(InputError):
            tables.append(replace(read_pasted(text).data, name=f"{name}.csv"))
    return [*tables, empty_canvas("x", (0, 10), "y", (0, 10))]


class Monkey:
    def __init__(self, user, second_window, folder, seed):
        self.user, self.other, self.folder = user, None, folder
        self.launch_second = second_window
        self.debts = Debts(untouched_tables())
        self.debts.watch(user.app)
        self.random = random.Random(seed)
        self.pick = self.random.choice

    @property
    def window(self):
        return self.user.window

    def act(self):
        weights = {
            self.command: 30, self.click: 10, self.drag: 10, self.hover: 3, self.wheel: 3,
            self.feature: 9, self.formula: 2, self.choice: 6, self.field: 7, self.slider: 5,
            self.table: 3, self.button: 8, self.open: 4, self.lesson: 1, self.menu: 2, self.cell: 2,
            self.write: 2, self.draw: 3, self.own_run: 2, self.insist: 2,
            self.resize: 1, self.finish: 4, self.save: 3, self.offer: 3,
            self.quit: 0.7, self.kill: 0.5, self.switch_windows: 1.5,
        }  # fmt: skip
        self.do(self.random.choices(list(weights), list(weights.values()))[0])

    def do(self, action):
        action()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def insist(self):
        """The same again and again, which reaches limits that a mixture never does."""
        action = self.pick([self.wheel, self.wheel, self.drag, self.command, self.slider])
        state = self.random.getstate()
        for _ in range(40 if action == self.wheel else 15):
            self.random.setstate(state)
            self.do(action)

    def one(self, kind):
        widgets = [w for w in self.window.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return [self.pick(widgets)] if widgets else []

    def spot(self, widget):
        return QPoint(*(self.random.randint(1, max(n, 2)) for n in widget.size().toTuple()))

    def command(self):
        name = self.pick([name for name in COMMANDS if name != "quit"])
        self.window.commands[name].trigger()
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                self.answer(dialog)
        if self.window.menus.features.isVisible():
            self.window.menus.features.close()

    def answer(self, dialog):
        QApplication.processEvents()
        if self.random.random() < 0.4:
            QTest.keyClick(dialog, Qt.Key.Key_Return)
        dialog.close()
        self.window.activateWindow()

    def click(self):
        for view in self.one(PlotView):
            button = self.pick([Qt.MouseButton.LeftButton] * 3 + [Qt.MouseButton.RightButton])
            QTest.mouseClick(view.viewport(), button, pos=self.spot(view))

    def drag(self):
        for view in self.one(PlotView):
            path = [self.spot(view) * self.pick([1, 1, 1, 3]) for _ in range(4)]
            path[0] = self.spot(view)
            if hasattr(view.plot, "place_rows") and view.plot.settle() and self.user.fit:
                point = view.plot.place_rows(self.user.fit.design.rows[:1])[0]
                path[0] = self.pick([path[0], QPoint(*point.clip(1, 2000).astype(int).tolist())])
            self.user.drag(view.viewport(), *path, release=False)
            if self.random.random() < 0.2:
                self.window.commands[self.pick(["undo", "next scene", "delete", "pin"])].trigger()
                QTest.mouseMove(view.viewport(), self.spot(view))
            QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=path[-1])

    def hover(self):
        for view in self.one(PlotView):
            QTest.mouseMove(view.viewport(), self.spot(view))

    def wheel(self):
        for view in self.one(PlotView):
            at, turn = self.spot(view), QPoint(0, self.pick([-9000, -360, 120, 1200, 12000]))
            event = QWheelEvent(
                QPointF(at), QPointF(view.mapToGlobal(at)), QPoint(), turn, Qt.MouseButton.NoButton,
                Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False,
            )  # fmt: skip
            QApplication.sendEvent(view.viewport(), event)

    def feature(self):
        grid = self.window.sidebar.features.grid
        if grid.isVisible():
            QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=self.spot(grid))

    def enter(self, field, text):
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def formula(self):
        features = self.window.sidebar.features
        if self.random.random() < 0.3:
            self.enter(features.degree.lineEdit(), self.pick(["1", "2", "10"]))
        else:
            self.enter(features.formula, self.pick(FORMULAS))

    def choice(self):
        for combo in self.one(Choice):
            QTest.keyClick(combo, self.pick([Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End]))

    def field(self):
        panel = self.window.drawer.panel
        fields = [*self.window.findChildren(Field), *getattr(panel, "fields", {}).values()]
        self.enter(self.pick([self.window.sidebar.descent.alpha] * 2 + fields), self.pick(ENTRIES))

    def slider(self):
        for track in self.one(JumpSlider):
            self.user.drag(track, self.spot(track), self.spot(track), release=False)
            QTest.mouseRelease(track, Qt.MouseButton.LeftButton)

    def button(self):
        for button in self.one(QToolButton):
            if not button.menu() and button.text() != "Time both methods":
                QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def open(self):
        name = self.pick([*TABLES, "saved", "missing"])
        path = self.folder / (f"{name}.linreg" if name == "saved" else f"{name}.csv")
        if name in TABLES and not path.exists():
            path.write_text(TABLES[name], "utf-8")
        self.window.app.documents.open(path)
        if self.random.random() < 0.7:
            self.settle_jobs()

    def lesson(self):
        self.window.app.documents.open_lesson(self.pick(lessons()))

    def write(self):
        self.window.app.mode.show_panel("scenes")
        panel = self.window.drawer.panel
        if self.window.app.mode.panel == "scenes":
            self.pick([panel.caption, panel.answer, panel.notes]).setPlainText(self.pick(CAPTIONS))
            strip = panel.list.viewport()
            self.user.drag(strip, *(self.spot(strip) for _ in range(3)), release=False)
            QTest.mouseRelease(strip, Qt.MouseButton.LeftButton)

    def draw(self):
        self.window.commands[self.pick(["pen", "arrow", "label"])].trigger()
        self.drag()
        if self.window.label_field.isVisible():
            self.enter(self.window.label_field, "<b>a label")
        self.window.app.session.set_marker("")

    def own_run(self):
        """As a student prints it: the window's own run, or one with another α or a slip."""
        if not (fit := self.user.fit):
            return
        alpha, slip = self.pick([fit.alpha, 0.003, -0.01, 5.0]), self.pick([1, 1, 1.1])
        with np.errstate(all="ignore"):
            steps = islice(fit.steps_of(fit.settings.rule, fit.start, alpha, fit.scaling), 60)
            lines = [
                f"step {n}: theta = {(slip * theta).tolist()}" for n, theta in enumerate(steps)
            ]
        QApplication.clipboard().setText("\n".join(lines[:: self.pick([1, 1, 20])][:6]))
        self.window.commands["paste"].trigger()
        QApplication.clipboard().setText(COPIED)

    def menu(self):
        menus = self.window.menus
        menu = self.pick(
            [
                menus.samples,
                menus.recent,
                menus.recover,
                menus.panels,
                menus.colours,
                menus.features,
                *menus.axes,
            ]
        )
        menu.fill()
        self.pick(list(menu._made)).trigger()

    def cell(self):
        self.window.app.session.catch_up()
        self.window.app.mode.show_panel("data")
        table, model = self.window.drawer.panel.table, self.window.drawer.panel.model
        if model.rowCount():
            place = (self.random.randrange(n) for n in (model.rowCount(), model.columnCount()))
            table.setCurrentIndex(model.index(*place))
            if model.flags(table.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
                model.setData(table.currentIndex(), self.pick(ENTRIES))

    def table(self):
        for table in self.one(QTableView):
            part = self.pick([table.viewport(), table.horizontalHeader().viewport()])
            QTest.mouseClick(part, Qt.MouseButton.LeftButton, pos=self.spot(part))

    def resize(self):
        self.window.resize(*self.pick([(1280, 720), (1700, 1000), (800, 500)]))

    def finish(self):
        self.user.wait()

    def save(self):
        self.window.commands["save"].trigger()

    def offer(self):
        for button in self.window.toast.offers[: self.pick([1, 2])][-1:]:
            if button.isVisible() and "close" not in button.text():
                QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def end_of(self, user, killed):
        app = user.app
        for job in app.jobs.running:
            if job.output and not app.saving.owns(job):
                job.cancel()
        if killed:
            user.qtbot.waitUntil(lambda: app.recovery.idle and not app.jobs.running, timeout=60_000)
        elif not (user.window.close() or user.window.close()):  # once, for a refusal or a clash
            pytest.fail(user.message)
        self.debts.leave(app)
        user.kill()

    def quit(self, killed=False):
        self.end_of(self.user, killed)
        self.user.launch()
        self.debts.watch(self.user.app)
        if self.other is None:
            self.debts.assert_all_can_be_found(self.user.app, self.folder)

    def kill(self):
        self.quit(killed=True)

    def switch_windows(self):
        if self.other is None:
            self.other = self.launch_second()
            self.debts.watch(self.other.app)
        self.user, self.other = self.other, self.user
        self.window.activateWindow()

    def settle_jobs(self):
        self.user.qtbot.waitUntil(lambda: not self.window.app.jobs.running, timeout=60_000)


def stale_views(window, views):
    """Those whose pixels on the screen are not what painting them whole would give."""
    for _ in range(12):  # a layout settles in several rounds
        QApplication.sendPostedEvents()
    pictures = window.screen().grabWindow(window.winId()), window.grab()

    def difference(view):
        box = QRect(view.mapTo(window, QPoint()), view.size())
        if not pictures[0].rect().contains(box):
            return 0
        images = [
            p.copy(box).toImage().convertToFormat(QImage.Format.Format_RGB32) for p in pictures
        ]
        on_screen, whole = (np.array(image.constBits(), np.int16) for image in images)
        return np.abs(on_screen - whole).max()

    return [type(view.plot) for view in views if view.isVisible() and difference(view) > 8]


def check(user, painted):
    window, frame, work = user.window, user.frame, user.session.workspace
    if not user.session.lagging:
        assert frame.analysis.experiment == work.scene.experiments[0]
        assert frame.view == work.scene.view
        assert window.isWindowModified() == user.app.saved.is_modified(work)
    assert 0 <= frame.step <= frame.length
    views = [pane.view for pane in window.plot_area.panes] + [window.plot_area.readout]
    assert all(view.plot.frame is frame for view in views if view.isVisible())
    assert window.transport.counter.text.startswith(f"step {frame.step:,} /")
    assert not frame.editing
    if not user.session.computing:  # a run grows between its frames
        assert stale_views(window, views) == []
    for runner in frame.runners:
        assert runner.fit.design.data is frame.analysis.experiment.data
        assert np.isfinite(runner.fit.theta(frame.step)).all()
    written = [label.text() for label in window.findChildren(QLabel) if label.isVisible()]
    assert not [text for text in [*painted, *written] if NOT_A_NUMBER.search(text)]
    painted.clear()


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + ACTIONS // A_SEQUENCE))
def test_anything_a_user_does_is_survived_undone_and_kept(
    user, second_window, tmp_path, monkeypatch, seed
):
    painted, paint_text = [], Canvas.text

    def note_text(canvas, point, text, *rest, **options):
        assert np.isfinite(point).all()
        painted.append(text)
        paint_text(canvas, point, text, *rest, **options)

    monkeypatch.setattr(Canvas, "text", note_text)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "gone"), ""))
    monkeypatch.setattr(
        QFileDialog,
        "selectedFiles",
        lambda dialog: [str(tmp_path / f"saved.{dialog.defaultSuffix()}")],
    )
    user.save_as = tmp_path
    QApplication.clipboard().setText(COPIED)
    start, monkey = user.session.workspace, Monkey(user, second_window, tmp_path, seed)
    for _ in range(A_SEQUENCE):
        monkey.act()
        check(monkey.user, painted)

    user = monkey.user
    for job in user.app.jobs.running:
        if job.title:
            job.cancel()
    monkey.settle_jobs()
    while user.session.history.past:
        user.session.undo()
        monkey.settle_jobs()
    check(user, painted)
    end = user.session.workspace
    assert (end.experiment, end.scene.pins, end.document.scenes) == (start.experiment, (), ())

    # The window is then closed in the middle of a load and of an export.
    user.window.commands["animation"].trigger()
    QTest.keyClick(user.window.findChildren(QDialog)[-1], Qt.Key.Key_Return)
    (tmp_path / "many.csv").write_text(TABLES["many"])
    user.app.documents.open(tmp_path / "many.csv")
    QApplication.processEvents()
    assert user.app.jobs.running
    if monkey.other:
        monkey.end_of(monkey.other, killed=False)
        monkey.other = None
    monkey.quit()
