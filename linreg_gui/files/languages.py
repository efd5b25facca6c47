"""The languages: English, and one for each gettext catalogue in `resources/languages`."""

import gettext
import io
from collections.abc import Iterable
from importlib.resources import files

from linreg_gui.core import messages

ENGLISH = "en"
_FOLDER = files("linreg_gui.resources") / "languages"


def languages() -> list[str]:
    names = (entry.name for entry in _FOLDER.iterdir())
    return [ENGLISH, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))]


def first_known(wanted: Iterable[str]) -> str:
    """Of names such as zh-Hans-CN and en_GB, in the order of the user's liking."""
    known = languages()
    for name in (name.replace("-", "_") for name in wanted):
        for code in (name, name.partition("_")[0]):
            if code in known:
                return code
    return ENGLISH


def speak(language: str) -> None:
    if language == ENGLISH:
        messages.use(gettext.NullTranslations())
        return
    import polib

    catalogue = polib.pofile((_FOLDER / f"{language}.po").read_text("utf-8"), encoding="utf-8")
    messages.use(gettext.GNUTranslations(io.BytesIO(catalogue.to_binary())))
