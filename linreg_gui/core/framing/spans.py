"""How far the axis of a column reaches."""

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Dataset, Span
from linreg_gui.core.model.design import Design

_WIDEST, _NARROWEST = 1e305, 1e-304  # a column can go this far if its feature is, say, a log


def steady_span(data: Dataset, index: int, *also: float, zero: bool = False) -> Span:
    """Taken from the unedited column, so that it holds still while points are edited inside it."""
    column = data.columns[index]
    span = column.span or padded(*(column.extent or (0.0, 10.0)))
    edited = data.take(index, data.remaining(data.edited))
    return _widened(_with_zero(span) if zero and not column.span else span, np.append(edited, also))


def span_of(design: Design, index: int, *also: float, zero: bool = False) -> Span:
    """Of the rows in use, of which there must be some."""
    span = padded(*design.extent(index))
    return _widened(_with_zero(span) if zero else span, np.array(also))


def _widened(span: Span, values: Floats) -> Span:
    low, high = span
    if not ((values < low) | (values > high)).any():
        return span
    below, above = padded(min(low, np.nanmin(values)), max(high, np.nanmax(values)), 0.04)
    return (below if (values < low).any() else low), (above if (values > high).any() else high)


def _with_zero(span: Span) -> Span:
    """Wide enough to show the line of θ = 0, unless that would squash the points."""
    low, high = span
    room = 0.04 * (high - low)
    wider = min(low, -room), max(high, room)
    return wider if wider[1] - wider[0] <= 2.2 * (high - low) else span


def padded(low: float, high: float, margin: float = 0.06) -> Span:
    """A span with room at both ends, and never too narrow or too wide to draw."""
    low, high = (min(max(end, -_WIDEST), _WIDEST) for end in (low, high))
    size = max(abs(low), abs(high))
    room = (high - low) * margin if high - low > 1e-12 * size else size * 0.1 or 1.0
    room = max(room, _NARROWEST)
    return float(low - room), float(high + room)
