"""The panels: their tabs, and the parts that each is built from."""

from linreg_gui.app.application import App
from linreg_gui.core.explain.view import PanelName
from linreg_gui.core.messages import N_
from linreg_gui.plots.drawing.gestures import Gestures
from linreg_gui.window.panels.panel import Panel
from linreg_gui.window.style.appearance import Appearance
from linreg_gui.window.widgets.actions import Actions

TABS: dict[PanelName, tuple[str, str]] = {
    "compare": (N_("Compare"), N_("Gradient descent beside the normal equation")),
    "models": (N_("Models"), N_("Which features predict unseen rows best")),
    "step": (N_("This step"), N_("The update rule with the current numbers in it")),
    "predict": (N_("Predict"), N_("What both methods predict for values that you type")),
    "data": (N_("Data"), N_("View and edit the rows")),
    "scenes": (N_("Scenes"), N_("Write a lesson of your own")),
}
PAGES: dict[PanelName, tuple[str, str]] = {
    "compare": (N_("θ and J"), N_("What each method has found")),
    "errors": (N_("Errors, μ, σ"), N_("Standard errors, and each feature’s mean and spread")),
    "equation": (N_("Matrices"), N_("The normal equation with its real numbers")),
    "timing": (N_("Timing"), N_("Time both methods as the number of features grows")),
    "data": (N_("Rows"), N_("View and edit the rows")),
    "file": (N_("File"), N_("How the file was read, and what was left out")),
}
"""Of the tabs that hold more than one panel."""


def build_panel(
    app: App, actions: Actions, appearance: Appearance, gestures: Gestures, name: PanelName
) -> Panel:
    """Each is imported when it is first opened, so that the window does not wait for it."""
    session, mode, editor = app.session, app.mode, app.editor
    match name:
        case "compare":
            from linreg_gui.window.panels.compare import ComparePanel

            return ComparePanel(session)
        case "errors":
            from linreg_gui.window.panels.errors import ErrorsPanel

            return ErrorsPanel(session)
        case "models":
            from linreg_gui.window.panels.models import ModelsPanel

            return ModelsPanel(session, editor, mode, actions, appearance, gestures)
        case "step":
            from linreg_gui.window.panels.step import StepPanel

            return StepPanel(session, mode, actions, appearance, gestures)
        case "predict":
            from linreg_gui.window.panels.predict import PredictPanel

            return PredictPanel(session, mode, actions)
        case "data":
            from linreg_gui.window.panels.data import DataPanel

            return DataPanel(session, editor, app.viewer, mode, app.jobs, actions)
        case "file":
            from linreg_gui.window.panels.file import FilePanel

            return FilePanel(session, app.documents)
        case "equation":
            from linreg_gui.window.panels.equation import EquationPanel

            return EquationPanel(session, appearance, gestures)
        case "timing":
            from linreg_gui.window.panels.timing import TimingPanel

            return TimingPanel(session, mode, app.stopwatch, appearance, gestures)
        case _:
            from linreg_gui.window.panels.scene_strip import SceneStrip
            from linreg_gui.window.panels.scenes import ScenesPanel

            strip = SceneStrip(session, app.storyboard, app.jobs, app.preferences)
            return ScenesPanel(session, app.storyboard, actions, strip)
