"""What a command is, and the tests that many of them share."""

from collections.abc import Callable

from msgspec import Struct

from linreg_gui.app.application import App
from linreg_gui.core.errors import InputError

Test = Callable[[App], object]


class Command(Struct, frozen=True):
    name: str
    title: str
    tip: str
    act: Callable[[App], object]
    keys: tuple[str, ...] = ()
    """In Qt's spelling. `Standard.Open` is whatever the platform uses for that."""
    enabled: Test = lambda app: True
    checked: Test | None = None
    short: str = ""
    """The words on a button, if not the title."""

    def run(self, app: App) -> None:
        """What is half typed comes first. If that is refused, its message stays on show."""
        if app.session.finish_typing() and self.enabled(app):
            try:
                self.act(app)
            except InputError as error:
                app.session.refuse(error)


def fitted(app: App) -> bool:
    return app.session.frame.fit is not None


def has_curve(app: App) -> bool:
    return app.session.frame.has_curve


def has_one_curve(app: App) -> bool:
    return fitted(app) and has_curve(app) and not app.session.frame.analysis.design.categories
