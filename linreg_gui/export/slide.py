"""Where the parts of a scene go when it is exported as it is presented."""

from PySide6.QtCore import QRectF

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import PanelName
from linreg_gui.export.layout import TITLE_HEIGHT, Layout, in_pixels
from linreg_gui.export.step_line import StepCount
from linreg_gui.plots.catalogue import SLIDE, SLIDE_EDGE, kinds_of, share_of_width
from linreg_gui.plots.cost.parabola import SlicePlot
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.sheets.equation_sheet import EquationSheet
from linreg_gui.plots.sheets.readout import ShortReadout
from linreg_gui.plots.sheets.step_sheet import StepSheet
from linreg_gui.plots.sheets.sweep_chart import SweepChart
from linreg_gui.plots.sheets.table_sheet import TableSheet
from linreg_gui.plots.typeset.words import SIDE_SHARE, Body, Heading, placement_of

TITLE_SHARE = 0.1
"""Of a slide's height, where the title is left to a deck or a web page."""
_FOOT, _EDGE, _LOWEST_PLOT = 22.0, 6.0, 200.0
_PANELS: dict[PanelName, tuple[int, dict[type[Plot], int]]] = {
    "compare": (120, {TableSheet: 1}),
    "errors": (124, {TableSheet: 1}),
    "predict": (84, {TableSheet: 1}),
    "data": (150, {TableSheet: 1}),
    "timing": (30, {TableSheet: 1}),
    "models": (200, {TableSheet: 6, SweepChart: 5}),
    "step": (0, {StepSheet: 5, SlicePlot: 3}),
    "equation": (165, {EquationSheet: 1}),
}
"""The height of each, and its parts with their shares of the width."""
_Placed = list[tuple[type[Plot], QRectF]]


def lay_out_slide(frame: Frame, size: tuple[int, int]) -> tuple[list[type[Plot]], Layout]:
    """The plots of the frame come first."""
    scale = min(size[0] / SLIDE[0], size[1] / (SLIDE[1] * (1 - TITLE_SHARE)))
    width, height = size[0] / scale - 2 * SLIDE_EDGE, size[1] / scale
    top = Heading.height_for(frame, width)
    others: _Placed = [(Heading, QRectF(0, 0, width, top))] if top else []
    bottom, rows = height - _EDGE, _under_the_plots(frame, width)
    cramped = bottom - sum(depth for depth, _shares in rows) - top - TITLE_HEIGHT < _LOWEST_PLOT
    if cramped and frame.view.open_panel == "compare":  # whose table has θ and J too
        rows = [(depth, shares) for depth, shares in rows if ShortReadout not in shares]
    for depth, shares in reversed(rows):
        bottom -= depth
        others += _in_a_row(QRectF(0, bottom, width, depth), shares)
    kinds, placement = kinds_of(frame), placement_of(frame)
    side = width * {"above": 0, "beside": SIDE_SHARE, "alone": 1}[placement]
    if side:
        others.append((Body, QRectF(0, top, side, bottom - top)))
    top += TITLE_HEIGHT if len(kinds) > 1 else _EDGE
    room = QRectF(side, top, width - side, max(bottom - top, 60))
    placed = _in_a_row(room, {kind: share_of_width(kind) for kind in kinds}) + others
    boxes = [in_pixels(box.translated(SLIDE_EDGE, 0), scale) for _kind, box in placed]
    return [kind for kind, _box in placed], Layout(scale, boxes)


def _under_the_plots(frame: Frame, width: float) -> list[tuple[float, dict[type[Plot], int]]]:
    if frame.fit is None:
        return []
    rows: list[tuple[float, dict[type[Plot], int]]] = []
    depth, shares = _PANELS.get(frame.view.open_panel, (0, {}))
    if frame.has_numbers_on_a_slide:
        rows.append((ShortReadout.height_for(frame, width), {ShortReadout: 1}))
    if StepSheet in shares:
        depth = StepSheet.height_for(frame)
    if frame.cost_view == "slice":
        shares = {kind: share for kind, share in shares.items() if kind is not SlicePlot}
    if shares:
        rows.append((depth, shares))
    if frame.counts_steps:
        rows.append((_FOOT, {StepCount: 1}))
    return rows


def _in_a_row(room: QRectF, shares: dict[type[Plot], int]) -> _Placed:
    placed, left = [], room.left()
    for kind, share in shares.items():
        width = room.width() * share / sum(shares.values())
        placed.append((kind, QRectF(left, room.top(), width, room.height())))
        left += width
    return placed
