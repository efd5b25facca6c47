"""TeX as vector outlines. Setting a formula is slow, so each is set once."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, tostring

from msgspec import Struct
from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from linreg_gui.core.lecture.markup import spans_of
from linreg_gui.core.limits import MAX_FORMULA_CHARACTERS

_EM = 24
_LARGEST = 200 * _EM
_X_HEIGHT = 1.14
"""The mathematics font has small letters for its size, and is enlarged to match the words."""
# Macros can multiply without end, a link would vanish, and a colour means something here.
_REFUSED = re.compile(r"\\(?:def|let|(?:re)?new[a-z]+|Declare|href|tag|[a-z]*color|style|class)")
_SMALL_DIGITS = {"_": "₀₁₂₃₄₅₆₇₈₉", "^": "⁰¹²³⁴⁵⁶⁷⁸⁹"}
_JOINS = {"msub": "_", "msup": "^", "msubsup": "_^", "munderover": "_^", "mfrac": "/"}


class Formula(Struct, frozen=True):
    svg: str
    box: QRectF
    """For type of size 1, from the left end of the baseline."""
    plain: str
    """On one line, for where only text can go."""

    def paint(self, painter: QPainter, x: float, baseline: float, size: float, colour: str) -> None:
        area = QRectF(x, baseline + size * self.box.top(), *(self.box.size() * size).toTuple())
        painter.save()
        _renderer(self.svg, colour).render(painter, area)
        painter.restore()


@lru_cache(maxsize=512)
def formula(tex: str, display: bool = False) -> Formula | None:
    """None if it is not TeX that can be set."""
    if len(tex) > MAX_FORMULA_CHARACTERS or _REFUSED.search(tex):
        return None
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw <symbol>
    try:
        # Set apart, the colon and the equals sign would each have the spacing of a relation.
        math = ziamath.Latex(tex.replace(":=", "≔"), size=_EM, inline=not display)
        drawing = math.svgxml()
        box = QRectF(*map(float, drawing.attrib["viewBox"].split()))
    except Exception:  # it has no error of its own for a mistake in the TeX
        return None
    if not (_is_known(math) and 0 < box.width() < _LARGEST and 0 < box.height() < _LARGEST):
        return None
    svg, unit = tostring(drawing, "unicode"), _X_HEIGHT / _EM
    return Formula(svg, QRectF(box.topLeft() * unit, box.size() * unit), _on_one_line(math.mathml))


def plain_text(source: str) -> str:
    """A title or a caption without its markup."""
    formulas = ((span, span.kind != "text" and formula(span.text)) for span in spans_of(source))
    return "".join(known.plain if known else span.as_typed for span, known in formulas)


def _is_known(math: Any) -> bool:
    """An unknown command would be spelt out, and an unknown letter drawn as a box."""
    text = "".join("".join(math.mathml.itertext()).split())
    return bool(text) and "\\" not in text and all(map(math.font.glyphindex, text))


def _on_one_line(element: Element) -> str:
    parts = [_on_one_line(child) for child in element]
    if joins := _JOINS.get(element.tag):
        return "".join(map(_joined, ["", *joins], parts))
    text = (element.text or "") + "".join(parts)
    return f"√({text})" if element.tag == "msqrt" else text


def _joined(sign: str, part: str) -> str:
    if sign in _SMALL_DIGITS and part.isascii() and part.isdigit():
        return "".join(_SMALL_DIGITS[sign][int(digit)] for digit in part)
    return sign + (f"({part})" if len(part) > 1 and not part.isdigit() and part[0] != "(" else part)


@lru_cache(maxsize=256)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    coloured = svg.replace('"black"', f'"{colour}"')
    # Without a stroke width of 0, a PDF outlines every letter.
    coloured = coloured.replace("<svg ", f'<svg fill="{colour}" stroke-width="0" ', 1)
    return QSvgRenderer(QByteArray(coloured.encode()))
