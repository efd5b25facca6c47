"""The commands for writing scenes and for giving a talk."""

from linreg_gui.app.application import App
from linreg_gui.app.command import Command, fitted, has_one_curve
from linreg_gui.core.explain.view import Part
from linreg_gui.core.lecture.marks import Marker
from linreg_gui.core.messages import N_

PART_TITLES: dict[Part, str] = {
    "plots": N_("The plots"),
    "line": N_("The fitted line, and descent"),
    "minimum": N_("The minimum and the exact fit"),
    "numbers": N_("The hypothesis and J"),
    "quality": N_("R² and RMSE"),
    "panel": N_("The open panel"),
}


def _unlocked(app: App) -> bool:
    return app.mode.presenting and app.session.frame.tool != "locked"


def _in_lesson(app: App) -> object:
    return app.session.workspace.shelved or app.session.workspace.document.scenes


def _in_scene(app: App) -> object:
    return app.session.workspace.document.chosen


def _has_one_quantity(app: App) -> bool:
    return len(app.session.frame.analysis.design.quantities) == 1


def _showing(part: Part) -> Command:
    return Command(
        f"show {part}",
        PART_TITLES[part],
        N_("Show this in the scene"),
        lambda app: app.viewer.toggle_hidden(part),
        checked=lambda app: part not in app.session.view.hidden,
    )


def _withholding(part: Part) -> Command:
    return Command(
        f"withhold {part}",
        PART_TITLES[part],
        N_("Show this only with the answer"),
        lambda app: app.viewer.toggle_withheld(part),
        checked=lambda app: part in app.session.view.withheld,
    )


def _marker(marker: Marker, title: str, tip: str, key: str) -> Command:
    return Command(
        marker,
        title,
        tip,
        lambda app: app.blackboard.toggle(marker),
        (key,),
        checked=lambda app: app.session.frame.marker == marker,
    )


# fmt: off
SCENE_COMMANDS = (
    Command("present", N_("&Present"), N_("Full screen, with large type. Esc leaves"),
            lambda app: app.storyboard.toggle_presenting(), ("F5", "Ctrl+Return", "Shift+F5"),
            checked=lambda app: app.mode.presenting),
    Command("unlock", N_("&Unlock points"), N_("Allow points to be edited while presenting"),
            lambda app: app.session.set_tool("locked" if _unlocked(app) else "points"), ("L",),
            lambda app: app.mode.presenting, _unlocked, short=N_("Unlock")),
    Command("present first", N_("Present from the &first scene"), N_("Start the talk"),
            lambda app: app.storyboard.present_from_the_start(), ("Ctrl+F5", "Ctrl+Shift+Return"),
            lambda app: app.session.workspace.document.scenes),
    Command("blank", N_("&Blank the screen"), N_("Make the screen black, or bring the talk back"),
            lambda app: app.mode.set_blank(not app.mode.blank), ("B", "."),
            lambda app: app.mode.presenting, lambda app: app.mode.blank),

    _marker("laser", N_("&Laser"), N_("Point, without changing anything"), "O"),
    _marker("pen", N_("&Pen"), N_("Drag to draw. Right-click a mark to remove it"), "I"),
    _marker("arrow", N_("&Arrow"), N_("Drag towards the thing that you mean"), "A"),
    _marker("label", N_("Lab&el"), N_("Click, or drag an arrow, and then type"), "T"),
    Command("freeze", N_("&Freeze the curve"), N_("Keep it, to compare with what follows"),
            lambda app: app.blackboard.freeze(), ("Z",),
            lambda app: has_one_curve(app) and _has_one_quantity(app)),
    Command("clear marks", N_("&Clear the marks"), N_("Remove all that is drawn. It can be undone"),
            lambda app: app.blackboard.clear(), ("Shift+Z",),
            lambda app: app.session.frame.shown_marks),

    Command("features", N_("&Features…"), N_("Choose features from a list at the pointer"),
            lambda app: app.request("features"), ("W",)),
    Command("raise degree", N_("Higher &degree"), N_("One more power of the input"),
            lambda app: app.what_if.nudge_degree(1), ("D",), _has_one_quantity),
    Command("lower degree", N_("&Lower degree"), N_("One power fewer"),
            lambda app: app.what_if.nudge_degree(-1), ("Shift+D",), _has_one_quantity),
    Command("next scaling", N_("Next &scaling"), N_("Go round the ways to scale the features"),
            lambda app: app.what_if.next_scaling(), ("K",), fitted),
    Command("next rule", N_("Next &update rule"), N_("Go round the update rules"),
            lambda app: app.what_if.next_rule(), ("U",), fitted),
    Command("raise ridge", N_("L&arger λ"), N_("About three times the ridge penalty"),
            lambda app: app.what_if.nudge_ridge(True), ("Y",), fitted),
    Command("lower ridge", N_("S&maller λ"), N_("About a third of the ridge penalty"),
            lambda app: app.what_if.nudge_ridge(False), ("Shift+Y",), fitted),

    Command("add scene", N_("&Add scene"),
            N_("Keep what is on screen as a step of your own lesson"),
            lambda app: app.storyboard.add(), ("Ctrl+Shift+A",)),
    Command("update scene", N_("&Update scene"), N_("Make this scene what is on screen"),
            lambda app: app.storyboard.update(),
            enabled=_in_scene, short=N_("Update")),
    Command("revert scene", N_("&Revert scene"),
            N_("Drop your changes, and show this scene as it is kept"),
            lambda app: app.storyboard.revert(), ("Ctrl+R",),
            _in_scene, short=N_("Revert")),
    Command("revert scenes", N_("Revert &every scene"),
            N_("Drop the changes that are not part of a scene"),
            lambda app: app.storyboard.revert_all(), enabled=lambda app: app.storyboard.has_drafts),
    Command("duplicate scene", N_("&Duplicate scene"), N_("Put a copy after this scene"),
            lambda app: app.storyboard.duplicate(), ("Ctrl+D",), _in_scene, short=N_("Duplicate")),
    Command("remove scene", N_("Re&move scene"), N_("Remove this scene. It can be undone"),
            lambda app: app.storyboard.remove(), enabled=_in_scene, short=N_("Remove")),
    Command("scene earlier", N_("Move scene ear&lier"), N_("Or drag it in the Scenes tab"),
            lambda app: app.storyboard.move(-1), ("Ctrl+Shift+Left",), _in_scene),
    Command("scene later", N_("Move scene la&ter"), N_("Or drag it in the Scenes tab"),
            lambda app: app.storyboard.move(1), ("Ctrl+Shift+Right",), _in_scene),
    *map(_showing, PART_TITLES),
    *map(_withholding, PART_TITLES),
    Command("plays", N_("Play the run before going on"), N_("Without this, the scene is a still"),
            lambda app: app.session.set_view(plays=not app.session.view.plays),
            checked=lambda app: app.session.view.plays),
    Command("go on", N_("&Go on"), N_("Reveal the answer, play the run, then turn the page"),
            lambda app: app.talk.go_on(), ("Down",), lambda app: app.talk.can_go_on,
            short=N_("Next ›")),
    Command("next scene", N_("&Next scene"), N_("Turn the page. In a talk, go on"),
            lambda app: app.talk.go_on() if app.mode.presenting else app.storyboard.turn(1),
            ("PgDown",),
            lambda app: app.talk.can_go_on if app.mode.presenting else app.storyboard.can_turn(1)),
    Command("previous scene", N_("Previ&ous scene"), N_("Hide the answer again, or turn back"),
            lambda app: app.talk.go_back(), ("PgUp", "Up"), lambda app: app.talk.can_go_back,
            short=N_("‹ Back")),
    Command("skip scene", N_("S&kip to the next scene"), N_("Turn the page, even in a talk"),
            lambda app: app.storyboard.turn(1), ("Shift+PgDown", "Alt+Down"),
            lambda app: app.storyboard.can_turn(1)),
    Command("close lesson", N_("&Close lesson"),
            N_("Return to your own work, or drop your scenes"),
            lambda app: app.close_lesson(), enabled=_in_lesson),
)
# fmt: on
