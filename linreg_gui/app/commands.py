"""Every command, once. The menus, the buttons and the sheet of shortcuts are made from this."""

from linreg_gui.app.application import App
from linreg_gui.app.command import Command, Test, fitted, has_curve, has_one_curve
from linreg_gui.app.scene_commands import SCENE_COMMANDS
from linreg_gui.app.session import END
from linreg_gui.core.explain.advice import advice_on
from linreg_gui.core.explain.frame import Tool
from linreg_gui.core.explain.view import CostView, FitView, Others, PlotName, ViewChanges
from linreg_gui.core.framing.landscape import chosen_axes
from linreg_gui.core.framing.survey import axes_are_equal
from linreg_gui.core.messages import N_
from linreg_gui.core.model.uncertainty import why_unsure


def _has_band(app: App) -> bool:
    fit = app.session.frame.fit
    return fit is not None and has_curve(app) and not why_unsure(fit)


def _parameters(least: int) -> Test:
    return lambda app: fitted(app) and app.session.workspace.experiment.settings.parameters >= least


def _editable_selection(app: App) -> bool:
    return len(app.session.frame.selection) > 0 and app.session.frame.tool != "locked"


def _choice(
    name: str,
    title: str,
    tip: str,
    on: ViewChanges,
    off: ViewChanges,
    keys: tuple[str, ...],
    enabled: Test = lambda app: True,
    short: str = "",
) -> Command:
    """Makes a change to the view, or goes back to `off`."""

    def chosen(app: App) -> bool:
        return all(getattr(app.session.view, field) == value for field, value in on.items())

    def act(app: App) -> None:
        app.viewer.change(off if chosen(app) else on)

    return Command(name, title, tip, act, keys, enabled, chosen, short)


def _fit_view(view: FitView, title: str, tip: str, enabled: Test = fitted) -> Command:
    return Command(
        f"fit {view}",
        title,
        tip,
        lambda app: app.viewer.show_in("fit", {"fit": view}),
        enabled=enabled,
        checked=lambda app: "fit" in app.session.frame.plots and app.session.frame.fit_view == view,
    )


def _cost_view(view: CostView, title: str, tip: str, key: str = "", short: str = "") -> Command:
    """With a key, it goes back to the surface when it is pressed again."""

    def shown(app: App) -> bool:
        return "cost" in app.session.frame.plots and app.session.frame.cost_view == view

    def act(app: App) -> None:
        app.viewer.show_in("cost", {"cost": "surface" if key and shown(app) else view})

    enabled = _parameters(1 if view == "slice" else 2)
    return Command(f"cost {view}", title, tip, act, (key,) if key else (), enabled, shown, short)


def _axes_are(others: Others | None) -> Test:
    """None is the plane of the run."""

    def chosen(app: App) -> bool:
        fit, view = app.session.frame.fit, app.session.frame.view
        if fit is None or fit.settings.parameters < 3:
            return False
        return others == (view.others if chosen_axes(fit, view) else None)

    return chosen


def _equal_axes(app: App) -> bool:
    return axes_are_equal(app.session.frame, app.session.frame.fit)


def _tool(tool: Tool, title: str, tip: str) -> Command:
    return Command(
        tool,
        title,
        tip,
        lambda app: app.session.set_tool(tool),
        enabled=lambda app: app.session.frame.shows_curve,
        checked=lambda app: app.session.frame.tool == tool,
    )


def _alone(name: str, title: str, plot: PlotName, key: str) -> Command:
    return Command(
        name,
        title,
        N_("Give this plot all the room, or bring the others back"),
        lambda app: app.viewer.toggle_alone(plot),
        (key,),
        checked=lambda app: app.session.view.plots == (plot,),
    )


def _camera(
    name: str, title: str, key: str, turn: float = 0, tilt: float = 0, magnify: float = 1
) -> Command:
    tip = N_("Move the camera of the 3D view")
    return Command(
        name, title, tip, lambda app: app.viewer.move_camera(turn, tilt, magnify), (key,)
    )


# fmt: off
_TABLE = (
    Command("open", N_("&Open…"), N_("Open a table or a saved experiment"),
            lambda app: app.documents.browse(), ("Standard.Open",), short=N_("Open")),
    Command("canvas", N_("&New empty canvas…"), N_("Place your own points, on axes that you name"),
            lambda app: app.request("canvas"), ("Standard.New",), short=N_("New")),
    Command("generate", N_("&Generate points…"), N_("Make synthetic points of a chosen shape"),
            lambda app: app.request("generate")),
    Command("save", N_("&Save"), N_("Save the data, settings, pins and scenes in one file"),
            lambda app: app.saving.save(), ("Standard.Save",)),
    Command("save as", N_("Save &as…"), N_("Save under another name"),
            lambda app: app.saving.save_as(), ("Ctrl+Shift+S",)),
    Command("quit", N_("&Quit"), N_("Close the window. Unsaved work is offered back next time"),
            lambda app: app.leaving.request(), ("Ctrl+Q",)),

    Command("figure", N_("&Figure (PNG, SVG, PDF)…"),
            N_("Export the plots for a slide or a paper"), lambda app: app.request("figure"),
            ("Ctrl+E",), fitted),
    Command("animation", N_("&Animation (MP4, GIF)…"), N_("Export the run as a video"),
            lambda app: app.request("animation"), ("Ctrl+Shift+E",), fitted),
    Command("handout", N_("&Whole lecture (PDF, PowerPoint, web)…"), N_("Hand out every scene"),
            lambda app: app.request("handout"),
            enabled=lambda app: app.session.workspace.document.scenes),
    Command("copy figure", N_("&Copy figure"), N_("Copy the three plots as a slide"),
            lambda app: app.request("copy figure"), ("Ctrl+Shift+C",), fitted),
    Command("copy formula", N_("Copy formula as &text"), N_("Copy the hypothesis on show"),
            lambda app: app.exports.copy_formula(latex=False), enabled=fitted),
    Command("copy latex", N_("Copy formula as &LaTeX"), N_("Copy the hypothesis on show"),
            lambda app: app.exports.copy_formula(latex=True), enabled=fitted),
    Command("copy table", N_("Copy the open table as c&ells"), N_("For a spreadsheet"),
            lambda app: app.exports.copy_table(latex=False), ("Standard.Copy",)),
    Command("copy tabular", N_("Copy the open table as LaTe&X"), N_("As a tabular"),
            lambda app: app.exports.copy_table(latex=True)),
    Command("export steps", N_("&Steps (CSV)…"), N_("J and θ at every step"),
            lambda app: app.exports.numbers("steps"), enabled=fitted),
    Command("export points", N_("&Points (CSV)…"), N_("The data, with your edits"),
            lambda app: app.exports.numbers("points")),
    Command("export predictions", N_("P&redictions (CSV)…"), N_("Final predictions and residuals"),
            lambda app: app.exports.numbers("predictions"), enabled=fitted),
    Command("export script", N_("&NumPy script…"), N_("A short program that repeats this run"),
            lambda app: app.exports.numbers("script"), enabled=fitted),

    Command("undo", N_("&Undo"), N_("Take back the last edit or setting"),
            lambda app: app.session.undo(), ("Standard.Undo",),
            lambda app: app.session.history.past),
    Command("redo", N_("&Redo"), N_("Make that change again"), lambda app: app.session.redo(),
            ("Standard.Redo",), lambda app: app.session.history.future),
    Command("paste", N_("&Paste a table"), N_("Use cells copied from a spreadsheet as the data"),
            lambda app: app.documents.paste(), ("Standard.Paste",)),
    Command("delete", N_("&Delete selected rows"), N_("Remove the selected points"),
            lambda app: app.editor.remove_rows(app.session.frame.selection), ("Del", "Backspace"),
            _editable_selection, short=N_("Delete")),
    Command("exclude", N_("&Exclude or include selected rows"),
            N_("Leave rows out without deleting them"),
            lambda app: app.editor.toggle_excluded(app.session.frame.selection), ("X",),
            _editable_selection, short=N_("Exclude or include")),
    Command("restore rows", N_("Restore the r&ows"),
            N_("Drop every edit of the rows. It can be undone"),
            lambda app: app.editor.restore_rows(),
            enabled=lambda app: app.session.workspace.data.is_edited),
    Command("rename", N_("Re&name columns…"), N_("Give the columns names of your own"),
            lambda app: app.request("rename"), short=N_("Rename columns…")),
    _tool("points", N_("Select and &move points"),
          N_("Click a point to select it, and drag to move it. On a sample, a click adds one")),
    _tool("add", N_("Add po&ints"), N_("Click to add a point")),
    _tool("spray", N_("&Spray points"), N_("Drag to spray a cloud of points")),
    _tool("eraser", N_("Er&ase points"), N_("Drag to erase points")),

    Command("play", N_("&Play or pause"), N_("Watch gradient descent"),
            lambda app: app.playback.toggle(), ("Space",), fitted),
    Command("forward", N_("Step &forward"), N_("Take one step"),
            lambda app: app.playback.step_by(1), ("Right",), fitted),
    Command("back", N_("Step &back"), N_("Go back one step"), lambda app: app.playback.step_by(-1),
            ("Left",), fitted),
    Command("first", N_("&Restart"), N_("Go to step 0"), lambda app: app.playback.jump(0),
            ("Home", "Ctrl+Left"), fitted),
    Command("last", N_("&Last step"), N_("Go to the end"), lambda app: app.playback.jump(END),
            ("End", "Ctrl+Right"), fitted),
    Command("continue", N_("Continue from &here"),
            N_("Make this θ the start and keep the path so far, to go on with another α"),
            lambda app: app.editor.continue_from_here(), ("H",), fitted),
    Command("raise alpha", N_("&Increase α"), N_("Move the α slider to the right"),
            lambda app: app.editor.nudge_alpha(1), ("]",), fitted),
    Command("lower alpha", N_("&Decrease α"), N_("Move the α slider to the left"),
            lambda app: app.editor.nudge_alpha(-1), ("[",), fitted),
    Command("fix", N_("Apply the suggested fi&x"),
            N_("Do what the sentence under the plots suggests. It can be undone"),
            App.follow_advice, ("F",), lambda app: advice_on(app.session.frame).remedy),
    Command("other fix", N_("Apply the other fix"), N_("Take the second way out. It can be undone"),
            App.follow_other_advice, ("Shift+F",), lambda app: advice_on(app.session.frame).other),
    Command("models", N_("Compare &models"), N_("Rank features by their error on unseen rows"),
            lambda app: app.mode.toggle_panel("models"), ("M",),
            checked=lambda app: app.mode.panel == "models"),
    Command("exact only", N_("E&xact fit only"), N_("Hide descent, and show the exact fit alone"),
            lambda app: app.viewer.toggle_descent(), ("E",),
            checked=lambda app: not app.session.view.descent),
    Command("hold share", N_("Hold out &30% of the rows"), N_("To judge the fit on unseen rows"),
            lambda app: app.editor.hold_out("30%")),
    Command("hold selected", N_("Hold out the &selected rows"),
            N_("Keep them from the fit, or give them back"),
            lambda app: app.editor.hold_out_selection(), ("Shift+H",),
            lambda app: len(app.session.frame.selection), short=N_("Hold out")),
    Command("hold none", N_("Hold out &no rows"), N_("Fit them all"),
            lambda app: app.editor.hold_out(""),
            enabled=lambda app: app.session.workspace.experiment.held is not None),
    Command("check pasted", N_("&Paste my run"), N_("Check the θ or J that your own code printed"),
            lambda app: app.documents.check_run(pasted=True), ("Ctrl+Shift+V",), fitted),
    Command("check file", N_("&Open my run…"), N_("Check a file of θ or J, one line for each step"),
            lambda app: app.documents.check_run(pasted=False), enabled=fitted),
    Command("check none", N_("&Remove my run"), N_("Stop checking it"),
            lambda app: app.editor.check_own_run(""),
            enabled=lambda app: app.session.workspace.scene.own_run),
    Command("compare", N_("Compare with &normal equation"),
            N_("Show the exact solution in every view"),
            lambda app: app.viewer.toggle_comparison(), ("N",), fitted,
            lambda app: app.session.view.compares),
    Command("guess", N_("&Guess first"), N_("Drag the line by hand before the answer is shown"),
            lambda app: app.viewer.toggle_guessing(), ("G",),
            lambda app: app.session.view.guessing or has_one_curve(app),
            lambda app: app.session.view.guessing),
    Command("pin", N_("Pin r&un"), N_("Keep this run on show, to race it against others"),
            lambda app: app.editor.pin(), ("P",), fitted),
    Command("sweep", N_("&Sweep α"), N_("Pin runs at α values three times apart"),
            lambda app: app.editor.sweep_alpha(), ("S",), fitted),
    Command("race scalings", N_("Sc&aled against unscaled"),
            N_("Show both as contour plots, side by side"), lambda app: app.editor.race_scalings(),
            enabled=_parameters(2)),
    Command("unpin", N_("&Clear pins"), N_("Remove every pinned run"),
            lambda app: app.editor.unpin(), ("Shift+P",),
            lambda app: app.session.workspace.scene.pins),

    _fit_view("auto", N_("Points and &hypothesis"), N_("The line, curve or sheet among the points"),
              lambda app: app.session.frame.has_curve or app.session.frame.has_sheet),
    _fit_view("predicted", N_("&Predicted against actual"), N_("For any number of columns")),
    _fit_view("residuals", N_("R&esiduals against predicted"), N_("For any number of columns")),
    _choice("residuals lines", N_("Show residuals as &lines"), N_("Each point’s error"),
            {"residuals": "lines"}, {"residuals": "off"}, ("R",)),
    _choice("residuals squares", N_("Show residuals as &squares"), N_("J is half their mean area"),
            {"residuals": "squares"}, {"residuals": "off"}, ("Shift+R",), has_curve,
            short=N_("Squared errors")),
    _choice("band", N_("Show the 95% &band"), N_("Where 95% of new rows will lie"),
            {"band": True}, {"band": False}, (),
            _has_band, short=N_("Show the band")),
    _cost_view("surface", N_("&3D surface"), N_("The cost as a bowl"), short=N_("3D")),
    _cost_view("contour", N_("&Contour"), N_("The cost seen from above"), "C"),
    _cost_view("slice", N_("&Slice along one θ"), N_("The parabola, its tangent and the step")),
    Command("plane", N_("The &plane of the run"),
            N_("One axis for the steep way down, and one for the flat valley"),
            lambda app: app.session.set_view(axes=None, others="lowest", cost_region=None),
            enabled=_parameters(3), checked=_axes_are(None)),
    Command("others lowest", N_("Two θ, with the &lowest J over the others"),
            N_("This surface holds the true minimum"),
            lambda app: app.viewer.use_two_thetas("lowest"), enabled=_parameters(3),
            checked=_axes_are("lowest")),
    Command("others current", N_("Two θ, with the &others at their current values"),
            N_("The ball lies on this surface"), lambda app: app.viewer.use_two_thetas("current"),
            enabled=_parameters(3), checked=_axes_are("current")),
    Command("gradient", N_("&Gradient arrow"),
            N_("Show the downhill direction on the contour plot"),
            lambda app: app.viewer.toggle_gradient(), enabled=_parameters(2),
            checked=lambda app: app.session.view.gradient),
    Command("equal_axes", N_("&Equal axes"),
            N_("One scale for both θ: the gradient is then perpendicular"),
            lambda app: app.session.set_view(equal_axes=not _equal_axes(app)),
            enabled=_parameters(2), checked=_equal_axes),
    Command("log_cost", N_("Logarithmic &J"), N_("Show J on a log scale"),
            lambda app: app.session.set_view(log_cost=not app.session.frame.log_cost),
            checked=lambda app: app.session.frame.log_cost, short=N_("log J")),
    Command("log_steps", N_("Logarithmic &iterations"), N_("Show iterations on a log scale"),
            lambda app: app.session.set_view(log_steps=not app.session.frame.log_steps),
            checked=lambda app: app.session.frame.log_steps),
    Command("reset view", N_("&Reset zoom and camera"), N_("Frame every plot afresh"),
            lambda app: app.viewer.reset(), ("0",)),
    _camera("turn left", N_("Turn left"), "Shift+Left", turn=10),
    _camera("turn right", N_("Turn right"), "Shift+Right", turn=-10),
    _camera("tilt up", N_("Tilt up"), "Shift+Up", tilt=6),
    _camera("tilt down", N_("Tilt down"), "Shift+Down", tilt=-6),
    _camera("zoom in", N_("Zoom in"), "+", magnify=1.15),
    _camera("zoom out", N_("Zoom out"), "-", magnify=1 / 1.15),
    _alone("only fit", N_("Only the fit plot"), "fit", "1"),
    _alone("only cost", N_("Only the cost plot"), "cost", "2"),
    _alone("only iteration", N_("Only the iteration plot"), "history", "3"),
    Command("sidebar", N_("&Sidebar"), N_("Fold the sidebar away, or bring it back"),
            lambda app: app.preferences.toggle_sidebar(), ("Ctrl+B",),
            checked=lambda app: app.preferences.shows_sidebar),
    Command("dark", N_("&Dark theme"), N_("Switch between light and dark"),
            lambda app: app.preferences.toggle_dark(), checked=lambda app: app.preferences.dark),
    Command("escape", N_("Back to the plots"),
            N_("Give the keys back to the plots, or stop presenting"), App.back_out, ("Esc",)),

    Command("shortcuts", N_("&Keys and mouse"), N_("List the shortcuts"),
            lambda app: app.request("shortcuts"), ("F1", "Ctrl+/")),
    Command("about", N_("&About linreg-gui"), N_("The version, and where the samples come from"),
            lambda app: app.request("about")),
)
# fmt: on
COMMANDS = {command.name: command for command in (*_TABLE, *SCENE_COMMANDS)}
