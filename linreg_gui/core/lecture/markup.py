"""The little markup that titles and captions take: $…$, $$…$$, **bold** and *italics*.

Dollars follow Pandoc's rule, so that "from $5 to $10" is text. `\\$` and `\\*` are the signs.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from linreg_gui.core.formatting import cut
from linreg_gui.core.limits import MAX_SHOWN_CHARACTERS

_TOKENS = re.compile(
    r"""\\(?P<escaped>[$*])
    | \$\$ (?P<display> (?: \\. | [^\\$] )+ ) \$\$
    | \$ (?![\s$]) (?P<inline> (?: \\. | [^\\$] )+ ) (?<!\s) \$ (?!\d)
    | (?P<stars> \*+ )
    | (?P<text> [^\\$*]+ | . )""",
    re.VERBOSE | re.DOTALL,
)
_MOST_STARS = 3


class Script(NamedTuple):
    """The words of a scene that the class sees."""

    title: str = ""
    caption: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Span:
    text: str
    kind: Literal["text", "inline", "display"] = "text"
    bold: bool = False
    italic: bool = False

    @property
    def as_typed(self) -> str:
        fence = {"text": "", "inline": "$", "display": "$$"}[self.kind]
        return fence + self.text + fence


@lru_cache(maxsize=512)
def spans_of(source: str) -> tuple[Span, ...]:
    source = cut(source, MAX_SHOWN_CHARACTERS)
    tokens = list(_TOKENS.finditer(source))
    paired, pieces, styles = _paired_stars(source, tokens), [], set[int]()
    for token in tokens:
        bold, italic = bool(styles & {2, 3}), bool(styles & {1, 3})
        if token in paired:
            styles ^= {len(token[0])}
        elif token["display"] and token["display"].strip():
            pieces.append(Span(token["display"], "display"))
        elif token["inline"]:
            pieces.append(Span(token["inline"], "inline", bold, italic))
        else:
            pieces.append(Span(token["escaped"] or token[0], "text", bold, italic))
    spans: list[Span] = []
    for (kind, bold, italic), group in groupby(pieces, lambda p: (p.kind, p.bold, p.italic)):
        alike = list(group)
        joined = Span("".join(piece.text for piece in alike), kind, bold, italic)
        spans += [joined] if kind == "text" else alike
    return tuple(spans)


def _paired_stars(source: str, tokens: list[re.Match[str]]) -> set[re.Match[str]]:
    """Stars open before a word and close after one. In 2*3*4 they multiply."""
    waiting: dict[int, re.Match[str]] = {}
    paired = set()
    for token in (token for token in tokens if token["stars"]):
        count = len(token[0])
        before, after = source[: token.start()][-1:] or " ", source[token.end() :][:1] or " "
        if count in waiting and not (before.isspace() or _is_in_word(after)):
            paired |= {waiting.pop(count), token}
        elif count <= _MOST_STARS and not (after.isspace() or _is_in_word(before)):
            waiting[count] = token
    return paired


def _is_in_word(character: str) -> bool:
    """Chinese has no spaces between its words, so only Latin letters and digits count."""
    return character.isascii() and character.isalnum()


def as_text(source: str) -> str:
    """What to type for these very characters to be shown."""
    plain = (Span(cut(source, MAX_SHOWN_CHARACTERS)),) if source else ()
    return source if spans_of(source) == plain else re.sub(r"([$*])", r"\\\1", source)


def formulas_in(source: str) -> list[Span]:
    return [span for span in spans_of(source) if span.kind != "text"]
