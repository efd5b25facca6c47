"""Text for users, through gettext.

A message is one literal: a whole sentence or label, whose named blanks are filled here. A blank
takes a name, a number, a formula or another whole message, and never a part of the grammar.
"""

import gettext

BUILT_IN = "samples and lessons"
_catalogue = gettext.NullTranslations()


def use(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def language() -> str:
    return _catalogue.info().get("language", "en")


def built_in(text: str) -> str:
    """A text of the samples or the lessons. It has no blanks, and its braces are TeX's."""
    return text and _catalogue.pgettext(BUILT_IN, text)


def _(message: str, /, **blanks: object) -> str:
    return _catalogue.gettext(message).format_map(blanks)


def ngettext(one: str, several: str, count: int, /, **blanks: object) -> str:
    """The blank {count} is filled with `count`, its thousands grouped."""
    return _catalogue.ngettext(one, several, count).format(count=f"{count:,}", **blanks)


def N_(message: str) -> str:
    """Marks a message in a table that is made on import. Pass it to `_` where it is shown."""
    return message
