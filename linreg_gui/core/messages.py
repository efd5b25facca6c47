"""Text for users, through gettext.

A message is one literal: a whole sentence or label, whose named blanks are filled here. A blank
takes a name, a number, a formula or another whole message, and never a part of the grammar.
"""

import gettext

_catalogue = gettext.NullTranslations()


def _(message: str, /, **blanks: object) -> str:
    return _catalogue.gettext(message).format_map(blanks)


def ngettext(one: str, several: str, count: int, /, **blanks: object) -> str:
    """The blank {count} is filled with `count`, its thousands grouped."""
    return _catalogue.ngettext(one, several, count).format(count=f"{count:,}", **blanks)


def N_(message: str) -> str:
    """Marks a message in a table that is made on import. Pass it to `_` where it is shown."""
    return message
