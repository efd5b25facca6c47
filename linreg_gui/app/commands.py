"""Every command, once. The menus, the buttons and the sheet of shortcuts are made from this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QKeySequence

from linreg_gui.app.session import END
from linreg_gui.core.explain.frame import Tool
from linreg_gui.core.explain.scene import PlotName
from linreg_gui.plots.catalogue import fit_plot
from linreg_gui.plots.cost.contour import axes_are_equal
from linreg_gui.plots.cost.history import steps_are_logarithmic
from linreg_gui.plots.fit.point_editor import PointEditor

if TYPE_CHECKING:
    from linreg_gui.window.main_window import MainWindow

Standard = QKeySequence.StandardKey
Test = Callable[["MainWindow"], object]


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    tip: str
    run: Callable[["MainWindow"], object]
    keys: tuple[str | Standard, ...] = ()
    enabled: Test = lambda w: True
    checked: Test | None = None
    short: str = ""
    """The words on a button, if not the title."""


def _fitted(w: "MainWindow") -> bool:
    return w.session.frame.fit is not None


def _finished(w: "MainWindow") -> object:
    return w.session.frame.fit and w.session.frame.fit.run.status


def _has_curve(w: "MainWindow") -> bool:
    return fit_plot(w.session.frame, "auto") is PointEditor


def _parameters(least: int) -> Test:
    return lambda w: _fitted(w) and w.session.frame.analysis.experiment.settings.parameters >= least


def _editable_selection(w: "MainWindow") -> bool:
    return len(w.session.frame.selection) > 0 and w.session.frame.tool != "locked"


def _choice(
    field: str, value: object, title: str, tip: str, off: object = None, **more: Any
) -> Command:
    """Sets a field of the view, or puts it back to `off` if one is given."""

    def chosen(w: "MainWindow") -> bool:
        return bool(getattr(w.session.view, field) == value)

    def run(w: "MainWindow") -> None:
        w.session.look(**{field: off if chosen(w) and off is not None else value})

    return Command(
        f"{field} {value}".removesuffix(" True"), title, tip, run, checked=chosen, **more
    )


def _switch(field: str, title: str, tip: str, is_on: Test, **more: Any) -> Command:
    """For a field of the view that is automatic until it is chosen."""
    return Command(
        field, title, tip, lambda w: w.session.look(**{field: not is_on(w)}), checked=is_on, **more
    )


def _tool(tool: Tool, title: str, tip: str) -> Command:
    return Command(
        tool,
        title,
        tip,
        lambda w: w.use_tool(tool),
        enabled=lambda w: fit_plot(w.session.frame, w.session.view.fit) is PointEditor,
        checked=lambda w: w.session.frame.tool == tool,
    )


def _alone(plot: PlotName, key: str, what: str) -> Command:
    return Command(
        f"only {what}",
        f"Only the {what} plot",
        f"Give the {what} plot all the room, or bring the others back",
        lambda w: w.editor.toggle_alone(plot),
        (key,),
        checked=lambda w: w.session.view.plots == (plot,),
    )


def _turn(name: str, key: str, **movement: float) -> Command:
    def run(w: "MainWindow") -> None:
        view = w.session.view
        field = "fit_camera" if view.plots == ("fit",) else "camera"
        w.session.look(**{field: getattr(view, field).moved(**movement)})

    return Command(name, name.capitalize(), "Move the camera of the 3D view", run, (key,))


# fmt: off
COMMANDS = (
    Command("open", "&Open…", "Open a table or a saved experiment",
            lambda w: w.documents.browse(), (Standard.Open,), short="Open"),
    Command("canvas", "Empty &canvas…", "Place your own points, on axes that you name",
            lambda w: w.ask_for_canvas(), (Standard.New,)),
    Command("generate", "&Generate points…", "Make synthetic points of a chosen shape",
            lambda w: w.ask_for_generator()),
    Command("save", "&Save", "Save the data, settings, pins and scenes in one file",
            lambda w: w.documents.save(), (Standard.Save,)),
    Command("save as", "Save &as…", "Save under another name",
            lambda w: w.documents.save_as(), ("Ctrl+Shift+S",)),
    Command("quit", "&Quit", "Close the window. Unsaved points are offered back next time",
            lambda w: w.close(), ("Ctrl+Q",)),

    Command("figure", "&Figure (PNG, SVG, PDF)…", "Export the plots for a slide or a paper",
            lambda w: w.exports.picture(w.appearance.theme_name, False), ("Ctrl+E",), _fitted),
    Command("animation", "&Animation (MP4, GIF)…", "Export the run as a video",
            lambda w: w.exports.picture(w.appearance.theme_name, True), ("Ctrl+Shift+E",), _fitted),
    Command("copy figure", "&Copy figure", "Copy the three plots as a slide",
            lambda w: w.exports.copy_figure(w.appearance.theme_name), ("Ctrl+Shift+C",), _fitted),
    Command("copy formula", "Copy formula as &text", "Copy the hypothesis on show",
            lambda w: w.exports.copy_formula(latex=False), enabled=_fitted),
    Command("copy latex", "Copy formula as &LaTeX", "Copy the hypothesis on show",
            lambda w: w.exports.copy_formula(latex=True), enabled=_fitted),
    Command("export steps", "&Steps (CSV)…", "J and θ at every step",
            lambda w: w.exports.numbers("steps"), enabled=_finished),
    Command("export points", "&Points (CSV)…", "The data, with your edits",
            lambda w: w.exports.numbers("points")),
    Command("export predictions", "P&redictions (CSV)…", "Final predictions and residuals",
            lambda w: w.exports.numbers("predictions"), enabled=_finished),
    Command("export script", "&NumPy script…", "A short program that repeats this run",
            lambda w: w.exports.numbers("script"), enabled=_finished),

    Command("undo", "&Undo", "Take back the last edit or setting",
            lambda w: w.session.undo(), (Standard.Undo,), lambda w: w.session.history.past),
    Command("redo", "&Redo", "Make that change again",
            lambda w: w.session.redo(), (Standard.Redo,), lambda w: w.session.history.future),
    Command("paste", "&Paste a table", "Use cells copied from a spreadsheet as the data",
            lambda w: w.documents.paste(), (Standard.Paste,)),
    Command("delete", "&Delete selected rows", "Remove the selected points",
            lambda w: w.editor.remove_rows(w.session.frame.selection), ("Del", "Backspace"),
            _editable_selection, short="Delete"),
    Command("exclude", "&Exclude or include selected rows", "Leave rows out without deleting them",
            lambda w: w.editor.toggle_excluded(w.session.frame.selection), ("X",),
            _editable_selection, short="Exclude or include"),
    _tool("points", "Place and &move points", "Click to add a point, drag to move one"),
    _tool("spray", "&Spray points", "Drag to spray a cloud of points"),
    _tool("eraser", "Er&ase points", "Drag to erase points"),

    Command("play", "&Play or pause", "Watch gradient descent",
            lambda w: w.playback.toggle(), ("Space",), _fitted),
    Command("forward", "Step &forward", "Take one step",
            lambda w: w.playback.step_by(1), ("Right",), _fitted),
    Command("back", "Step &back", "Go back one step",
            lambda w: w.playback.step_by(-1), ("Left",), _fitted),
    Command("first", "&Restart", "Go to step 0", lambda w: w.playback.jump(0), ("Home",), _fitted),
    Command("last", "&Last step", "Go to the end",
            lambda w: w.playback.jump(END), ("End",), _fitted),
    Command("raise alpha", "&Increase α", "Move the α slider to the right",
            lambda w: w.transport.alpha.nudge(1), ("]",), _fitted),
    Command("lower alpha", "&Decrease α", "Move the α slider to the left",
            lambda w: w.transport.alpha.nudge(-1), ("[",), _fitted),
    Command("fix", "Apply the suggested fi&x", "Do what the sentence under the plots suggests",
            lambda w: w.advice.fix.click(), ("F",), lambda w: w.advice.advice.remedy),
    Command("compare", "Compare with &normal equation", "Show the exact solution in every view",
            lambda w: w.editor.toggle_comparison(), ("N",), _fitted,
            lambda w: w.session.view.compare),
    Command("guess", "&Guess first", "Drag the line by hand before the answer is shown",
            lambda w: w.editor.toggle_guessing(), ("G",),
            lambda w: w.session.view.guessing or (_fitted(w) and _has_curve(w)),
            lambda w: w.session.view.guessing),
    Command("pin", "Pin r&un", "Keep this run on show, to race it against others",
            lambda w: w.editor.pin(), ("P",), _fitted),
    Command("sweep", "&Sweep α", "Pin runs at α values three times apart",
            lambda w: w.editor.sweep_alpha(), ("S",), _fitted),
    Command("race scalings", "Sc&aled against unscaled", "Show both as contour plots, side by side",
            lambda w: w.editor.race_scalings(), enabled=_parameters(2)),
    Command("unpin", "&Clear pins", "Remove every pinned run", lambda w: w.editor.unpin(),
            ("Shift+P",), lambda w: w.session.history.present.scene.pins),

    _choice("fit", "auto", "Points and &hypothesis", "The line, curve or sheet among the points",
            enabled=lambda w: len(w.session.frame.analysis.design.inputs) < 3),
    _choice("fit", "predicted", "&Predicted against actual", "For any number of columns"),
    _choice("fit", "residuals", "R&esiduals against predicted", "For any number of columns"),
    _choice("residuals", "lines", "Show residuals as &lines", "Each point’s error", "off",
            keys=("R",)),
    _choice("residuals", "squares", "Show residuals as &squares", "J is half their mean area",
            "off", keys=("Shift+R",), enabled=_has_curve, short="Squared errors"),
    _choice("cost", "surface", "&3D surface", "The cost as a bowl", enabled=_parameters(2),
            short="3D"),
    _choice("cost", "contour", "&Contour", "The cost seen from above", "surface", keys=("C",),
            enabled=_parameters(2)),
    _choice("cost", "slice", "&Slice along one θ", "The parabola, its tangent and the step"),
    _choice("others", "lowest", "&Lowest J over the other θ", "This surface holds the true minimum",
            enabled=_parameters(3)),
    _choice("others", "current", "&Other θ at their current values",
            "The ball lies on this surface", enabled=_parameters(3)),
    Command("gradient", "&Gradient arrow", "Show the downhill direction on the contour plot",
            lambda w: w.editor.toggle_gradient(), enabled=_parameters(2),
            checked=lambda w: w.session.view.gradient),
    _switch("equal_axes", "&Equal axes", "One scale for both θ: the gradient is then perpendicular",
            lambda w: axes_are_equal(w.session.frame.fit, w.session.view), enabled=_parameters(2)),
    _choice("log_cost", True, "Logarithmic &J", "Show J on a log scale", False, short="log J"),
    _switch("log_steps", "Logarithmic &iterations", "Show iterations on a log scale",
            lambda w: steps_are_logarithmic(w.session.frame), short="log steps"),
    Command("reset view", "&Reset zoom and camera", "Frame every plot afresh",
            lambda w: w.editor.reset_view(), ("0",)),
    _turn("turn left", "Shift+Left", turn=10), _turn("turn right", "Shift+Right", turn=-10),
    _turn("tilt up", "Shift+Up", tilt=6), _turn("tilt down", "Shift+Down", tilt=-6),
    _turn("zoom in", "+", magnify=1.15), _turn("zoom out", "-", magnify=1 / 1.15),
    _alone("fit", "1", "fit"), _alone("cost", "2", "cost"), _alone("history", "3", "iteration"),
    Command("dark", "&Dark theme", "Switch between light and dark",
            lambda w: w.appearance.toggle_dark(), checked=lambda w: w.appearance.dark),
    Command("present", "&Present", "Full screen, with large type. Esc leaves",
            lambda w: w.toggle_presenting(), ("F5",), checked=lambda w: w.appearance.presenting),
    Command("unlock", "&Unlock points", "Allow points to be edited while presenting",
            lambda w: w.use_tool("points" if w.session.frame.tool == "locked" else "locked"),
            ("L",), lambda w: w.appearance.presenting,
            lambda w: w.appearance.presenting and w.session.frame.tool != "locked", "Unlock"),
    Command("escape", "Back to the plots", "Give the keys back to the plots, or stop presenting",
            lambda w: w.escape(), ("Esc",)),

    Command("add scene", "&Add scene", "Keep what is on screen as a step of your own lesson",
            lambda w: w.add_scene(), ("Ctrl+Shift+A",)),
    Command("next scene", "&Next scene", "Go on in the lesson", lambda w: w.storyboard.turn(1),
            ("PgDown",), lambda w: w.storyboard.neighbour(1) is not None, short="Next ›"),
    Command("previous scene", "&Previous scene", "Go back in the lesson",
            lambda w: w.storyboard.turn(-1), ("PgUp",),
            lambda w: w.storyboard.neighbour(-1) is not None, short="‹ Back"),
    Command("close lesson", "&Close lesson", "Return to your own work, or drop your scenes",
            lambda w: w.storyboard.close_lesson(),
            enabled=lambda w: w.session.work.shelved or w.session.work.scenes),

    Command("shortcuts", "&Keys and mouse", "List the shortcuts",
            lambda w: w.show_shortcuts(), ("F1",)),
    Command("about", "&About linreg-gui", "The version, and where the samples come from",
            lambda w: w.show_about()),
)
# fmt: on
