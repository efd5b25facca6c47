"""A scene's title, caption and answer. The answer has its room from the start, so nothing jumps."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QRectF

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.formatting import one_line
from linreg_gui.core.lecture.markup import Script, Span, formulas_in, spans_of
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.typeset.formulas import Formula
from linreg_gui.plots.typeset.paragraph import Display, Paragraph, pieces_of

Placement = Literal["above", "beside", "alone"]
Role = Literal["title", "caption", "answer"]

MARGIN = 12.0
SIDE_SHARE = 0.4
"""Of the width, for words that stand beside a plot."""
TITLE_SIZE = 22
_TOP, _TALLEST_BAND = 9.0, 175.0
_SIZES: dict[Placement, tuple[int, int]] = {
    "above": (15, 18),
    "beside": (17, 25),
    "alone": (23, 36),
}
"""Of words and of displayed formulas."""
_BESIDE = 48
_SHRINKING = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3)


class Block(Struct, frozen=True):
    content: Paragraph | Display
    role: Role
    left: float
    top: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.left, self.top, self.content.width, self.content.height)


def placement_of(frame: Frame) -> Placement:
    """A displayed formula stands large beside a single plot."""
    if not frame.plots:
        return "alone"
    _title, *body = frame.script
    displays = any(span.kind == "display" for text in body for span in formulas_in(text))
    single = len(frame.plots) == 1 and (frame.plots, frame.cost_view) != (("cost",), "scalings")
    return "beside" if displays and single else "above"


class Words(Plot):
    moves = False
    blocks: tuple[Block, ...] = ()

    def obstacle(self) -> str:
        return ""

    def _layout_key(self) -> object:
        """No edit of the experiment concerns it."""
        look = self.theme, self.magnification, self.size()
        return self.frame.script, self.frame.view.revealed, placement_of(self.frame), look

    def paint_backdrop(self, canvas: Canvas) -> None:
        for block in self.blocks:
            if block.role != "answer" or self.frame.view.revealed:
                colour = self.theme.accent if block.role == "answer" else self.theme.ink
                block.content.paint(canvas.painter, block.left, block.top, colour)


class Heading(Words):
    """Across the top: the title, and the other words unless they have a place of their own."""

    @staticmethod
    def height_for(frame: Frame, width: float) -> float:
        blocks = _band(frame.script, placement_of(frame) == "above", round(width))
        return min(_bottom(blocks), _TALLEST_BAND) + 5 if blocks else 0.0

    def arrange(self, bounds: QRectF) -> QRectF:
        above = placement_of(self.frame) == "above"
        self.blocks = _band(self.frame.script, above, round(bounds.width()))
        return bounds


class Body(Words):
    def arrange(self, bounds: QRectF) -> QRectF:
        placement = placement_of(self.frame)
        margin = 0.1 * bounds.width() if placement == "alone" else MARGIN
        width = max(bounds.width() - 2 * margin, 20)
        for share in _SHRINKING:
            blocks = _stacked(_pieces(self.frame.script), _SIZES[placement], share, width, 0.9)
            if _bottom(blocks) < bounds.height() - 8:
                break
        top = max(0.42 * (bounds.height() - _bottom(blocks)), 0)
        self.blocks = _moved(blocks, margin, top)
        return bounds


_Pieces = list[tuple[Role, list[Span] | Formula]]


def _pieces(script: Script) -> _Pieces:
    texts: dict[Role, str] = {"caption": script.caption, "answer": script.answer}
    return [(role, piece) for role, text in texts.items() for piece in pieces_of(spans_of(text))]


def _stacked(
    pieces: _Pieces, sizes: tuple[int, int], share: float, width: float, gap: float
) -> tuple[Block, ...]:
    blocks, top, size = [], 0.0, round(sizes[0] * share)
    for role, piece in pieces:
        if isinstance(piece, Formula):
            display = Display(piece, sizes[1] * share, width)
            blocks.append(Block(display, role, (width - display.width) / 2, top))
        else:
            blocks.append(Block(Paragraph(piece, size, width), role, 0, top))
        top += blocks[-1].content.height + gap * size
    return tuple(blocks)


@lru_cache(maxsize=16)
def _band(script: Script, with_body: bool, page_width: int) -> tuple[Block, ...]:
    """Displayed formulas go to the right of the words, where they take the least from the plots."""
    pieces, width = _pieces(script) if with_body else [], max(page_width - 2 * MARGIN, 20)
    displays = [(role, piece) for role, piece in pieces if isinstance(piece, Formula)]
    prose = [each for each in pieces if each not in displays]
    for share in _SHRINKING:
        widest = max((f.box.width() for _role, f in displays), default=0) * _SIZES["above"][1]
        side = min(widest * share, 0.46 * width)
        room = width - side - (2 * MARGIN if displays else 0)
        title = Paragraph(spans_of(one_line(script.title)), round(TITLE_SIZE * share), room, True)
        words = _moved(_stacked(prose, _SIZES["above"], share, room, 0.05), 0, title.height)
        if title.height:
            words = (Block(title, "title", 0, 0), *words)
        formulas = _stacked(list(displays), _SIZES["above"], share, side, 0.3)
        spare = max(_bottom(words) - _bottom(formulas), 0) / 2
        right = max((block.content.width for block in words), default=0)
        left = MARGIN + min(right + _BESIDE, width - side)
        blocks = _moved(words, MARGIN, _TOP) + _moved(formulas, left, _TOP + spare)
        if _bottom(blocks) <= _TALLEST_BAND:
            break
    return blocks


def _moved(blocks: tuple[Block, ...], right: float, down: float) -> tuple[Block, ...]:
    return tuple(Block(b.content, b.role, b.left + right, b.top + down) for b in blocks)


def _bottom(blocks: tuple[Block, ...]) -> float:
    return max((block.box.bottom() for block in blocks), default=0.0)
