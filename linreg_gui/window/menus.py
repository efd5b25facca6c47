"""Where the commands are found: the menu bar, the toolbar and the switches over the plots."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QLocale, QObject, QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from linreg_gui.app.application import App
from linreg_gui.app.keeping.copy_labels import label_of
from linreg_gui.app.scene_commands import PART_TITLES
from linreg_gui.core.data.categories import refusal
from linreg_gui.core.explain.document import Document
from linreg_gui.core.framing.axis_names import theta_label
from linreg_gui.core.framing.landscape import chosen_axes, narrowest_pair
from linreg_gui.core.messages import _, built_in
from linreg_gui.files.built_in import translated_lesson, translated_sample
from linreg_gui.files.languages import ENGLISH, languages
from linreg_gui.files.samples import SAMPLES
from linreg_gui.files.saved.lessons import lessons
from linreg_gui.window.panels.catalogue import PAGES, TABS
from linreg_gui.window.plot_area.plot_area import COST, FIT, HISTORY, PlotArea
from linreg_gui.window.widgets.actions import Actions
from linreg_gui.window.widgets.controls import action_button, literal, menu_button, row
from linreg_gui.window.widgets.one_stop import OneStop

_LONGEST_ENTRY = 140
Entry = tuple[str, Callable[[], object]] | tuple[str, Callable[[], object], bool]
"""Words, what they do and, for a choice, whether it is the chosen one."""


class ListMenu(QMenu):
    """Its first entries are made afresh each time that it opens."""

    def __init__(self, title: str, parent: QWidget, entries: Callable[[], Iterable[Entry]]) -> None:
        super().__init__(title, parent)
        self._entries = entries
        self._made: dict[QAction, Callable[[], object]] = {}
        self._end = self.addSeparator()
        self.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.aboutToShow.connect(self.fill)

    def fill(self) -> None:
        for old in self._made:
            self.removeAction(old)
            old.deleteLater()
        self._made = {}
        entries = list(self._entries())
        for words, run, *chosen in entries or [(_("None"), self.hide)]:
            action = QAction(
                literal(words, _LONGEST_ENTRY), self, checkable=bool(chosen), enabled=bool(entries)
            )
            action.setChecked(any(chosen))
            action.triggered.connect(self._run)
            self.insertAction(self._end, action)
            self._made[action] = run

    def _run(self) -> None:
        action = self.sender()
        assert isinstance(action, QAction)
        self._made[action]()


class Menus(QObject):
    def __init__(self, window: QMainWindow, app: App, actions: Actions, plots: PlotArea) -> None:
        super().__init__(window)
        self._window, self._app, self._actions = window, app, actions
        self.samples = self._filled(
            ListMenu(_("Sa&mples"), window, self._samples), "generate", "canvas"
        )
        self.lessons = self._filled(
            ListMenu(_("&Lessons"), window, self._lessons),
            *("add scene", "close lesson"),
        )
        self.features = ListMenu(_("Features"), window, self._features)
        self.draw = self._menu(
            _("Dra&w"),
            *("laser", "pen", "arrow", "label", "", "freeze", "clear marks", "", "unlock", "blank"),
        )
        self.what_if = self._menu(
            _("What &if"),
            *("features", "raise degree", "lower degree", "next scaling", "next rule"),
            *("raise ridge", "lower ridge"),
        )
        self.languages = ListMenu(_("&Language"), window, self._languages)
        self.recent = ListMenu(_("Open &recent"), window, self._recent)
        self.recover = ListMenu(_("Recover &unsaved work"), window, self._copies)
        self.panels = ListMenu(_("Pa&nel"), window, self._panels)
        self.colours = ListMenu(_("&Colour by"), window, self._colourings)
        self.axes = [
            ListMenu(title, window, partial(self._axis_choices, place))
            for place, title in enumerate((_("&First θ axis"), _("Secon&d θ axis")))
        ]
        self.export = self._menu(
            _("&Export"),
            *(
                "figure",
                "animation",
                "handout",
                "copy figure",
                "",
                "copy formula",
                "copy latex",
                "",
            ),
            *("copy table", "copy tabular", ""),
            *("export steps", "export points", "export predictions", "export script"),
        )
        self.fit = self._menu(
            _("&Fit plot"),
            *("fit auto", "fit predicted", "fit residuals", ""),
            *("residuals lines", "residuals squares", "band", "exact only", "guess", self.colours),
            *("", "reset view"),
        )
        self.cost = self._menu(
            _("&Cost plot"),
            *("cost surface", "cost contour", "cost slice", "race scalings", ""),
            *("gradient", "equal_axes", ""),
            *("plane", "others lowest", "others current"),
            *self.axes,
        )
        self._build_menu_bar()
        self.toolbar = self._build_toolbar()
        self._add_tool = self._button("add")
        self._build_switches(plots)
        app.session.viewChanged.connect(self._show_add_tool)
        self._show_add_tool()

    def _menu(self, title: str, *items: str | QMenu) -> QMenu:
        return self._filled(QMenu(title, self._window), *items)

    def _filled(self, menu: QMenu, *items: str | QMenu) -> QMenu:
        """Items are commands' names and submenus; an empty name is a separator."""
        for item in items:
            if isinstance(item, QMenu):
                menu.addMenu(item)
            elif item:
                menu.addAction(self._actions[item])
            else:
                menu.addSeparator()
        return menu

    def _build_menu_bar(self) -> None:
        camera = ("turn left", "turn right", "tilt up", "tilt down", "zoom in", "zoom out")
        # fmt: off
        menus: dict[str, list[str | QMenu]] = {
            _("&File"): ["canvas", "open", self.recent, self.samples, self.recover, "",
                      "save", "save as", self.export, "", "quit"],
            _("&Edit"): ["undo", "redo", "", "paste", "delete", "exclude", "restore rows",
                      "rename", "", "points", "add", "spray", "eraser"],
            _("&Run"): ["play", "forward", "back", "first", "last", "continue", "",
                     "raise alpha", "lower alpha", "fix", "other fix", "", "compare", "guess", "",
                     "pin", "sweep", "race scalings", "unpin", "",
                     self._menu(_("Chec&k my run"), "check pasted", "check file", "check none")],
            _("&Model"): ["models", "exact only", "", "hold share", "hold selected", "hold none"],
            _("&View"): [self.fit, self.cost, "log_cost", "log_steps", self.panels, "",
                      "only fit", "only cost", "only iteration", self._menu(_("C&amera"), *camera),
                      "reset view", "", "sidebar", "dark", self.languages],
            _("&Scenes"): ["add scene", "update scene", "duplicate scene", "remove scene",
                      "scene earlier", "scene later", "revert scene", "revert scenes", "",
                      self._menu(_("&Show"), *(f"show {part}" for part in PART_TITLES), "plays"),
                      self._menu(_("&Hold back"), *(f"withhold {part}" for part in PART_TITLES)),
                      "", "present", "present first", "go on", "next scene", "previous scene",
                      "skip scene", self.draw, self.what_if],
        }
        # fmt: on
        bar = self._window.menuBar()
        for title, items in menus.items():
            bar.addMenu(self._menu(title, *items))
        bar.addMenu(self.lessons)
        bar.addMenu(self._menu(_("&Help"), "shortcuts", "about"))

    def _button(self, name: str, role: str = "") -> QWidget:
        return action_button(self._actions[name], role)

    def _build_toolbar(self) -> QToolBar:
        toolbar = QToolBar(_("Toolbar"), self._window, movable=False, iconSize=QSize(16, 16))
        toolbar.toggleViewAction().setVisible(False)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        groups = (
            (
                self._button("sidebar", "quiet"),
                self._button("canvas"),
                self._button("open"),
                menu_button(
                    _("Samples"), _("Sample data, a generator and an empty canvas"), self.samples
                ),
                menu_button(_("Lessons"), _("Guided demonstrations"), self.lessons),
            ),
            (self._button("undo"), self._button("redo")),
            (self._button("compare", "outlined"),),
            (
                self._button("pin"),
                self._button("sweep"),
                gap,
                menu_button(_("Export"), _("Figures, video, numbers and code"), self.export),
                self._button("present"),
            ),
        )
        for group in groups:
            if group is not groups[0]:
                toolbar.addSeparator()
            for widget in group:
                toolbar.addWidget(widget)
        self._window.addToolBar(toolbar)
        OneStop(toolbar, (w for group in groups for w in group if isinstance(w, QToolButton)))
        return toolbar

    def _build_switches(self, plots: PlotArea) -> None:
        switches = {
            FIT: (
                "points",
                self._add_tool,
                "spray",
                "eraser",
                menu_button(_("View"), _("Other views of the fit"), self.fit),
            ),
            COST: (
                "cost surface",
                "cost contour",
                menu_button(_("More"), _("Axes and overlays"), self.cost),
            ),
            HISTORY: ("log_cost",),
        }
        for place, items in switches.items():
            widgets = (self._button(item) if isinstance(item, str) else item for item in items)
            plots.panes[place].switches.setLayout(row(*widgets, gap=1))
            OneStop(plots.panes[place].switches)

    def _show_add_tool(self) -> None:
        """A sample or a canvas takes a point at any click."""
        session = self._app.session
        self._add_tool.setVisible(
            not session.workspace.data.is_sketch or session.frame.tool == "add"
        )

    def _samples(self) -> Iterable[Entry]:
        start_with = self._app.documents.start_with
        for key, sample in SAMPLES.items():
            yield built_in(sample.title), partial(start_with, partial(translated_sample, key))

    def _lessons(self) -> Iterable[Entry]:
        for number, lesson in enumerate(lessons(), 1):
            yield f"{number}. {built_in(lesson.title)}", partial(self._open_lesson, lesson)

    def _open_lesson(self, lesson: Document) -> None:
        self._app.documents.open_lesson(translated_lesson(lesson))

    def _languages(self) -> Iterable[Entry]:
        """Each is named in its own words."""
        names = {code: QLocale(code).nativeLanguageName() for code in languages()}
        for code, name in ({"": _("As the system")} | names | {ENGLISH: "English"}).items():
            chosen = code == self._app.preferences.language
            yield name, partial(self._app.choose_language, code), chosen

    def _recent(self) -> Iterable[Entry]:
        app = self._app
        return [(path.name, partial(app.documents.open, path)) for path in app.preferences.recent]

    def _copies(self) -> Iterable[Entry]:
        for copy in self._app.recovery.copies():
            yield label_of(copy), partial(self._app.documents.recover, copy)

    def _panels(self) -> Iterable[Entry]:
        mode = self._app.mode
        for name, (title, _tip) in (PAGES | TABS).items():
            if mode.has(name):
                yield _(title), partial(mode.toggle_panel, name), name == mode.panel

    def _features(self) -> Iterable[Entry]:
        what_if, used = self._app.what_if, self._app.session.workspace.experiment.settings.features
        for source, name in what_if.features().items():
            yield name, partial(what_if.toggle_feature, source), source in used

    def _colourings(self) -> Iterable[Entry]:
        session = self._app.session
        data, chosen = session.frame.analysis.design.data, session.frame.colour_column
        yield _("Nothing"), partial(session.set_view, colour="none"), chosen is None
        for index, column in enumerate(data.columns):
            if column.kind == "text" and not refusal(data, index):
                yield column.name, partial(session.set_view, colour=index), chosen == index

    def _axis_choices(self, place: int) -> Iterable[Entry]:
        session = self._app.session
        fit = session.frame.fit
        if fit and fit.settings.parameters > 1:
            chosen = chosen_axes(fit, session.frame.view)
            axes = chosen or narrowest_pair(fit)
            for index in range(fit.settings.parameters):
                other = axes[place] if index == axes[1 - place] else axes[1 - place]
                pair = (other, index) if place else (index, other)
                choose = partial(session.set_view, axes=pair, cost_region=None)
                yield theta_label(fit, index), choose, bool(chosen) and index == axes[place]
