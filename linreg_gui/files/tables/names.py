"""The names that a line gives, and whether its words are names at all."""

import re

from linreg_gui.files.tables.cells import UNIT

UNIT_CELL = (
    rf"^#?(?:[(\[].*[)\]]|(?:in )?(?:{UNIT}|[VANJKCF]|deg ?[CF]?|mol|(?i:units?|count|percent))"
    r"(?:\^?[23]|[/·*].{1,6})?)$"
)
# The first cell of a line that describes the file, as in “Operator,Ann”.
SETTING = (
    r'(?i)^[^,;\t]*[:：=]"?(?:[,;\t]|$)|^"?sep=|^@|^"?(?:[a-z]+ )?(?:operator|author|title|source'
    r'|instrument|comments?|notes|release|release date|cdid|preunit)"?[,;\t]'
)
# What stands before the first name. “# of rooms” and “%fat” are names themselves.
_LEAD = r"(?i)^\s*(?:#+(?! ?of )|//|%+(?=\s|$))?\s*(?:(?:data|columns|fields):\s*)?"
_GRAMMAR = (
    r"\b(?:the|and|is|are|was|were|may|be|by|with|for|not|this|these) |[:=] |[a-z]{5}[.!]$|```"
)
_SENTENCE_CASE = r"^[A-Z](?:[a-z]+(?:,? [a-z]{2,})+$|.* (?:from|in|on|at|to) )"
_ATTRIBUTE = r"""(?im)^@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))"""


def names_in(line: str, cells: list[str], width: int, aligned: bool) -> list[str]:
    if aligned:
        bare = re.sub(_LEAD, "", line).strip()
        lead = len(line.split()) - len(bare.split())
        names = [re.sub(_LEAD, "", cell) for cell in cells[lead:][:1]] + cells[lead + 1 :]
        # Names of several words: set apart by wider gaps, or followed by a bracketed unit.
        for gap in (r"\s{2,}|\t", r"\s+(?![(\[/])(?<!/ )(?![^(\[]*[)\]])"):
            if len(names) != width and len(phrases := re.split(gap, bare)) == width:
                return [phrase.strip('"') for phrase in phrases]
        return names
    names = [cells[0] if cells[0].startswith("% ") else re.sub(_LEAD, "", cells[0]), *cells[1:]]
    return names[1:] if cells[0] == "#" and len(names) > width and names[-1] else names


def is_prose(line: str, names: list[str], row: str, aligned: bool) -> bool:
    """Whether `line` reads as a sentence rather than as names. `row` is a line of the data."""
    bare = re.sub(_LEAD, "", line).strip()
    if aligned:
        text = " ".join(name.replace(" ", "_") for name in names)
        unlike = "  " in row or "\t" in row
    else:
        text = bare if ", " in bare and ", " not in row and '"' not in bare else ""
        unlike = False
    if all(name.endswith(":") for name in names):
        return False
    marked = bare != line.strip()
    sentence = text == bare and (marked or unlike) and re.search(_SENTENCE_CASE, bare)
    return bool(sentence or re.search(_GRAMMAR, text) or (aligned and "of" in names))


def attribute_names(titles: list[str]) -> list[str]:
    """The columns that an ARFF file declares."""
    return ["".join(groups) for groups in re.findall(_ATTRIBUTE, "\n".join(titles))]
