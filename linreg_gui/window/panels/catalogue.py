"""The panels: their tabs, and the parts that each is built from."""

from collections.abc import Callable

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
    """The panels are imported here, so that the window does not wait for them."""
    from linreg_gui.window.panels.compare import ComparePanel
    from linreg_gui.window.panels.data import DataPanel
    from linreg_gui.window.panels.equation import EquationPanel
    from linreg_gui.window.panels.errors import ErrorsPanel
    from linreg_gui.window.panels.file import FilePanel
    from linreg_gui.window.panels.models import ModelsPanel
    from linreg_gui.window.panels.predict import PredictPanel
    from linreg_gui.window.panels.scene_strip import SceneStrip
    from linreg_gui.window.panels.scenes import ScenesPanel
    from linreg_gui.window.panels.step import StepPanel
    from linreg_gui.window.panels.timing import TimingPanel

    session = app.session
    builders: dict[PanelName, Callable[[], Panel]] = {
        "compare": lambda: ComparePanel(session),
        "errors": lambda: ErrorsPanel(session),
        "models": lambda: ModelsPanel(session, app.editor, app.mode, actions, appearance, gestures),
        "step": lambda: StepPanel(session, app.mode, actions, appearance, gestures),
        "predict": lambda: PredictPanel(session, app.mode, actions),
        "data": lambda: DataPanel(session, app.editor, app.viewer, app.mode, app.jobs, actions),
        "file": lambda: FilePanel(session, app.documents),
        "equation": lambda: EquationPanel(session, appearance, gestures),
        "timing": lambda: TimingPanel(session, app.mode, app.stopwatch, appearance, gestures),
        "scenes": lambda: ScenesPanel(
            session,
            app.storyboard,
            actions,
            SceneStrip(session, app.storyboard, app.jobs, app.preferences),
        ),
    }
    return builders[name]()
