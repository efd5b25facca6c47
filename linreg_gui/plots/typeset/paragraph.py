"""Words with formulas among them, wrapped by Qt's rules for any language."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from linreg_gui.core.lecture.markup import Span
from linreg_gui.plots.drawing.text import font, metrics, width_of
from linreg_gui.plots.typeset.formulas import Formula, formula

_PLACEHOLDER, _NEW_LINE = "\xa0", "\u2028"
_LEADING = 0.14


class Paragraph:
    def __init__(self, spans: Sequence[Span], size: int, width: float, bold: bool = False) -> None:
        self.width = self.height = 0.0
        self._formulas: list[tuple[Formula, float, float, float]] = []
        text, ranges, inserts = "", [], []
        for span in spans:
            style, known = QTextCharFormat(), span.kind != "text" and formula(span.text)
            words = _PLACEHOLDER if known else span.as_typed.replace("\n", _NEW_LINE)
            style.setFont(font(size, bold or span.bold))
            style.setFontItalic(span.italic)
            if known:
                # A space is stretched to the formula's width, and the formula is painted over it.
                fitting = min(size, width / known.box.width())
                spacing = fitting * known.box.width() - width_of(words, size, bold or span.bold)
                style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                style.setFontLetterSpacing(spacing)
                inserts.append((_length(text), known, fitting))
            stretch = QTextLayout.FormatRange()
            stretch.start, stretch.length, stretch.format = _length(text), _length(words), style
            ranges.append(stretch)
            text += words
        self._layout = QTextLayout(text, font(size, bold))
        self._layout.setFormats(ranges)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._layout.setTextOption(option)
        if text:
            self._set_lines(inserts, size, width)

    def _set_lines(
        self, inserts: list[tuple[int, Formula, float]], size: int, width: float
    ) -> None:
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            here = [each for each in inserts if 0 <= each[0] - line.textStart() < line.textLength()]
            above = max([metrics(size).ascent(), *(-f.box.top() * s for _at, f, s in here)])
            below = max([metrics(size).descent(), *(f.box.bottom() * s for _at, f, s in here)])
            baseline = self.height + above
            line.setPosition(QPointF(0, baseline - line.ascent()))
            self.width = max(self.width, line.naturalTextWidth())
            for place, known, fitting in here:
                x = line.cursorToX(place)[0]  # type: ignore[index]
                self._formulas.append((known, x, baseline, fitting))
                self.width = max(self.width, x + fitting * known.box.width())
            self.height = baseline + below + _LEADING * size
        self._layout.endLayout()

    def paint(self, painter: QPainter, left: float, top: float, colour: str) -> None:
        painter.setPen(QColor(colour))
        self._layout.draw(painter, QPointF(left, top))
        for known, x, baseline, size in self._formulas:
            known.paint(painter, left + x, top + baseline, size, colour)


class Display:
    """A formula on a line of its own, as large as there is room for."""

    def __init__(self, known: Formula, size: float, width: float) -> None:
        self._formula, self._size = known, min(size, width / known.box.width())
        self.width, self.height = known.box.width() * self._size, known.box.height() * self._size

    def paint(self, painter: QPainter, left: float, top: float, colour: str) -> None:
        baseline = top - self._formula.box.top() * self._size
        self._formula.paint(painter, left, baseline, self._size, colour)


def pieces_of(spans: Sequence[Span]) -> list[list[Span] | Formula]:
    """The paragraphs, and the displayed formulas that part them."""
    pieces: list[list[Span] | Formula] = []
    words: list[Span] = []
    for span in spans:
        if span.kind == "display" and (known := formula(span.text, True)):
            pieces += [_trimmed(words), known]
            words = []
        else:
            words.append(span)
    return [piece for piece in (*pieces, _trimmed(words)) if piece]


def _trimmed(spans: list[Span]) -> list[Span]:
    if spans:
        spans[0] = replace(spans[0], text=spans[0].text.lstrip())
        spans[-1] = replace(spans[-1], text=spans[-1].text.rstrip())
    return [span for span in spans if span.text]


def _length(text: str) -> int:
    """Qt counts UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
