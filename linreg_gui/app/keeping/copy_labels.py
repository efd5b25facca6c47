"""What a safety copy holds, in a few words."""

from datetime import date, datetime

from linreg_gui.core.formatting import cut, in_a_row, one_line
from linreg_gui.core.messages import _, ngettext
from linreg_gui.files.saved.copies import SafetyCopy

_LONGEST_NAME = 40


def label_of(copy: SafetyCopy) -> str:
    """Such as “ames.csv, 8 features, 3 pins, yesterday 14:02”."""
    card = copy.card
    name = cut(one_line(card.name) or _("Unsaved work"), _LONGEST_NAME)
    if card.kind == "lesson":
        name = _("Changes to the lesson “{name}”", name=name)
    elif card.kind == "replaced":
        name = _("{name} before it was replaced", name=name)
    counts = (
        (card.features, ngettext("{count} feature", "{count} features", card.features)),
        (card.pins, ngettext("{count} pin", "{count} pins", card.pins)),
        (card.scenes, ngettext("{count} scene", "{count} scenes", card.scenes)),
        (card.edited_rows, ngettext("{count} edited row", "{count} edited rows", card.edited_rows)),
    )
    return in_a_row([name, *(words for count, words in counts if count), _when(copy.written)])


def _when(written: float) -> str:
    moment = datetime.fromtimestamp(written)
    days = (date.today() - moment.date()).days
    if days == 0:
        return _("today {time}", time=f"{moment:%H:%M}")
    if days == 1:
        return _("yesterday {time}", time=f"{moment:%H:%M}")
    return f"{moment:%Y-%m-%d %H:%M}"
