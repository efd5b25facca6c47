"""The languages: English, and one for each gettext catalogue in `resources/languages`."""

import gettext
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from linreg_gui.core import messages

ENGLISH = "en"
_FOLDER = files("linreg_gui.resources") / "languages"


def languages() -> list[str]:
    names = (entry.name for entry in _FOLDER.iterdir())
    return [ENGLISH, *sorted(name.removesuffix(".mo") for name in names if name.endswith(".mo"))]


def first_known(wanted: Iterable[str]) -> str:
    """Of names such as zh-Hans-CN and en_GB, in the order of the user's liking."""
    known = languages()
    for name in (name.replace("-", "_") for name in wanted):
        for code in (name, name.partition("_")[0]):
            if code in known:
                return code
    return ENGLISH


def speak(language: str) -> None:
    messages.use(gettext.NullTranslations() if language == ENGLISH else _catalogue(language))


@cache
def _catalogue(language: str) -> gettext.GNUTranslations:
    with (_FOLDER / f"{language}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)
