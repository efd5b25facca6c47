"""Fonts and the measuring of text. Sizes are in pixels, so that no device's DPI changes them."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from PySide6.QtCore import Qt, QTextBoundaryFinder
from PySide6.QtGui import QFont, QFontMetricsF

SMALL, NORMAL, LARGE = 12, 13, 17
_ZEROS = str.maketrans("123456789", "0" * 9)


@cache
def font(size: int = NORMAL, bold: bool = False) -> QFont:
    result = QFont()
    result.setPixelSize(size)
    result.setBold(bold)
    # Unhinted text keeps its measured width when a plot is scaled.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setFeature(QFont.Tag("tnum"), 1)
    return result


@cache
def metrics(size: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@cache
def capital_height(size: int, bold: bool) -> float:
    return metrics(size, bold).capHeight()


@lru_cache(maxsize=2048)
def width_of(text: str, size: int = NORMAL, bold: bool = False) -> float:
    """`font` asks for digits of one width, so a number that keeps changing is measured once."""
    return _advance(text.translate(_ZEROS), size, bold)


@lru_cache(maxsize=2048)
def _advance(text: str, size: int, bold: bool) -> float:
    return metrics(size, bold).horizontalAdvance(text)


def shortened(text: str, width: float, size: int = NORMAL, bold: bool = False) -> str:
    if width_of(text, size, bold) <= width:
        return text
    return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, width)


def wrapped(text: str, width: float, size: int = NORMAL, most: int = 100) -> list[str]:
    return _lines_of(_unbreakable(" ".join(text.split())), width, size, most)


def wrapped_by_phrase(text: str, width: float, size: int, most: int) -> list[str]:
    """After a comma or before a bracket, where that can be done."""
    if width_of(text, size) <= width:
        return [text.rstrip()] if text else []
    pieces: list[str] = []
    for phrase in re.split(r"(?<=[,·] )|(?<= )(?=\()|(?<=[，、])|(?=（)", text):
        pieces += [phrase] if width_of(phrase.rstrip(), size) <= width else _unbreakable(phrase)
    return _lines_of(pieces, width, size, most)


def _unbreakable(text: str) -> list[str]:
    """The pieces between which a line may end, by Qt's rules. Each keeps its trailing space."""
    finder, units = (
        QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, text),
        text.encode("utf-16-le", "replace"),
    )
    ends = [0, *iter(finder.toNextBoundary, -1)]
    return [units[2 * a : 2 * b].decode("utf-16-le", "replace") for a, b in pairwise(ends)]


def _lines_of(pieces: list[str], width: float, size: int, most: int) -> list[str]:
    lines: list[str] = []
    for piece in filter(None, pieces):
        if lines and width_of((lines[-1] + piece).rstrip(), size) <= width:
            lines[-1] += piece
        else:
            lines.append(piece)
    lines[most - 1 :] = filter(None, ["".join(lines[most - 1 :])])
    return [shortened(line.rstrip(), width, size) for line in lines]
