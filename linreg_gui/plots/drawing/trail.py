"""The path of a run on the page, thinned to what pixels can show."""

from collections.abc import Callable
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.descent.run import Run
from linreg_gui.core.explain.frame import Runner
from linreg_gui.plots.drawing.axes import inside
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.theme import faded, style_of

TRAIL_WIDTH = 0.8
"""As a share of the width of the run's curve."""
_BUCKETS = 256
_RUNG = 9.0
_CELL = 2.5
_EITHER = np.ones(2, bool)  # a product is much quicker than `any` along so short an axis
_MOST_DASHES = 1500
_DOTTED_STEPS = 60
_landmarks: WeakKeyDictionary[Run, dict[tuple[bytes, int], Indices]] = WeakKeyDictionary()


def landmarks(run: Run, onto: Floats | None = None) -> Indices:
    """The steps worth drawing: all the early ones, then the extremes of ever longer stretches.

    Keeping extremes stops an oscillation from aliasing into a smooth curve. They are those of J,
    or of θ along each column of `onto`.
    """
    if run.last <= 2 * _BUCKETS:
        return np.arange(run.last + 1)
    known = _landmarks.setdefault(run, {})
    kept = [np.arange(2 * _BUCKETS), np.array([run.last])]
    for direction in [None] if onto is None else onto.T:
        axis, start = b"" if direction is None else direction.tobytes(), 2 * _BUCKETS
        while start < run.last:
            extremes = known.get((axis, start))
            if extremes is None:
                size = start // _BUCKETS
                part = slice(start, 2 * start)
                stretch = run.excess[part] if direction is None else run.thetas[part] @ direction
                buckets = stretch[: len(stretch) // size * size].reshape(-1, size)
                firsts = start + size * np.arange(len(buckets))
                extremes = np.append(firsts + buckets.argmin(1), firsts + buckets.argmax(1))
                if len(stretch) == start or run.status:
                    known[axis, start] = extremes
            kept.append(extremes)
            start *= 2
    steps = np.sort(np.concatenate(kept))
    return steps[np.diff(steps, prepend=-1) > 0]


class Way(Struct, frozen=True, eq=False):
    """Where a run is at some of its steps."""

    steps: Indices
    points: Floats

    def stride(self, step: int, last: int, place: Callable[[Indices], Floats]) -> Floats:
        """At this step and the next, up to `last`. `place` is for those that are not known."""
        if step + 1 < len(self.steps) and self.steps[step + 1] == step + 1:
            return self.points[step : step + 2]
        if step >= last == self.steps[-1]:
            return self.points.take((-1, -1), axis=0)
        return place(np.minimum((step, step + 1), last))

    def top_from(self, step: int) -> float:
        """The highest place on the page from this step on."""
        return float(self.points[self.steps.searchsorted(step, "right") - 1 :, 1].min())


class Trail(Struct, frozen=True, eq=False):
    runner: Runner
    ends: Floats
    """Rows of x₁, y₁, x₂, y₂."""
    steps: Indices
    """When each segment appears."""
    stops: Floats
    """The places of the first few steps, while they are far enough apart to be seen."""
    opacity: float
    exits: Floats
    exit_steps: Indices
    """The segments by which it leaves the plot, up to the edge, and when."""

    def way_out(self, step: int) -> Floats | None:
        """The latest of them."""
        count = int(np.searchsorted(self.exit_steps, step, side="right"))
        return self.exits[count - 1] if count else None

    def paint(self, canvas: Canvas, after: int, until: int, opacity: float = 1.0) -> None:
        first, last = self.steps.searchsorted((after, until), side="right").tolist()
        style, opacity = style_of(self.runner), opacity * self.opacity
        colour = style.colour(canvas.theme)
        width = style.width * TRAIL_WIDTH if opacity == 1 else None
        canvas.segments(self.ends[first:last], faded(colour, opacity), width)
        canvas.dots(self.stops[after + 1 : until + 1], colour, style.width * 1.1, opacity)


def trail(
    runner: Runner,
    steps: Indices,
    points: Floats,
    area: QRectF,
    faint: bool = False,
    dotted: bool = True,
) -> Trail:
    if runner.fit.run.status == "diverged":
        # Once it has left for good, its leaps would only scribble over the other runs.
        gone = int(np.flatnonzero(inside(points, area)).max(initial=0)) + 3
        points, steps = points[:gone], steps[:gone]
    stops = _stops(points) if dotted and not faint and runner.role == "run" else points[:0]
    cells = np.floor(points / _CELL)
    moved = np.concatenate([[True], (cells[1:] != cells[:-1]) @ _EITHER])
    points, steps = points[moved], steps[moved]
    ends = np.concatenate([points[:-1], points[1:]], axis=1)
    steps, within = steps[1:] * (runner.role != "leg"), inside(points, area)
    exits, exit_steps = ends[:0], steps[:0]
    if not within.all():
        near, visible = clip_segments(ends, area)
        leaves = visible & ~within[1:]
        exits, exit_steps = clip_segments(ends[leaves], area, 0)[0], steps[leaves]
        ends, steps = near[visible], steps[visible]
    if len(ends) > _DOTTED_STEPS and not runner.fit.noisy:
        ends, steps = _without_patches(ends, steps)
    if len(ends) > _BUCKETS:
        # A run that hops to and fro covers the same pixels again and again.
        corners = np.floor(ends / _CELL).astype(np.int64)
        tail, head = (corners[:, ::2] * 8192 + corners[:, 1::2]).T
        codes = np.minimum(tail, head) * 2**28 + np.maximum(tail, head)
        firsts = np.sort(np.unique(codes, return_index=True)[1])
        ends, steps = ends[firsts], steps[firsts]
    style = style_of(runner)
    if style.dashes and len(ends) and not faint:
        ends, steps = _dashed(ends, steps, np.array(style.dashes) * style.width)
    return Trail(runner, ends, steps, stops, 0.55 if faint else 1.0, exits, exit_steps)


def _stops(points: Floats) -> Floats:
    first = np.ascontiguousarray(points[:_DOTTED_STEPS]).view(complex).ravel().tolist()
    for step, (here, there) in enumerate(pairwise(first)):
        if not abs(there - here) >= 7 or (step > 1 and abs(here - first[step - 2]) < 4):
            return points[:step].clip(-REACH, REACH)
    return points[: len(first) - 1].clip(-REACH, REACH)


def _without_patches(ends: Floats, steps: Indices) -> tuple[Floats, Indices]:
    """Of crossings too close to be told apart, a few are kept whole, and the rest as their tips."""
    change = ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*change.T)
    reverses = (change[1:] * change[:-1]).sum(axis=1) < 0
    crossings = 1 + np.flatnonzero(reverses & (lengths[1:] > 1.5 * _RUNG))
    if len(crossings) < _DOTTED_STEPS:
        return ends, steps
    middles = (ends[crossings, :2] + ends[crossings, 2:]) / 2
    hidden = np.ones(len(crossings), bool)
    kept = complex(np.inf)
    for index, middle in enumerate((middles @ (1, 1j)).tolist()):
        if abs(middle - kept) > _RUNG:
            kept, hidden[index] = middle, False
    tips, ends = crossings[hidden], ends.copy()
    ends[tips, :2] = ends[tips, 2:] - change[tips] / lengths[tips, None]
    return ends, steps


def clip_segments(ends: Floats, area: QRectF, margin: float = 8) -> tuple[Floats, np.ndarray]:
    """The part of each segment near `area`, and which of them have such a part."""
    low = np.array([area.left(), area.top()]) - margin
    high = np.array([area.right(), area.bottom()]) + margin
    start, change = ends[:, :2], ends[:, 2:] - ends[:, :2]
    divisor = np.where(np.abs(change) < 1e-9, 1e-9, change)
    a, b = (low - start) / divisor, (high - start) / divisor
    enter = np.minimum(a, b).max(axis=1, initial=0)[:, None]
    leave = np.maximum(a, b).min(axis=1, initial=1)[:, None]
    return np.hstack([start + enter * change, start + leave * change]), (enter < leave)[:, 0]


def clipped_line(points: Floats, area: QRectF) -> Floats:
    """The part of a polyline that is near `area`."""
    if inside(points, area, 1).all():
        return points
    ends, seen = clip_segments(np.hstack([points[:-1], points[1:]]), area)
    return np.reshape(ends[seen], (-1, 2))


def _dashed(ends: Floats, steps: Indices, pattern: Floats) -> tuple[Floats, Indices]:
    """Cut into dashes here, because a pen would restart its pattern at every short segment."""
    change = ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*change.T)
    joints = np.append(0, lengths.cumsum())
    repeats = int(joints[-1] / pattern.sum()) + 1
    if repeats * len(pattern) > 2 * _MOST_DASHES:
        return ends, steps
    switches = np.tile(pattern, repeats).cumsum()
    cuts = np.sort(np.append(joints, switches[switches < joints[-1]]))
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = (np.searchsorted(switches, middles) % 2 == 0) & (np.diff(cuts) > 0)
    owner = np.searchsorted(joints, middles[inked]).clip(1, len(ends)) - 1
    pieces = [
        ends[owner, :2] + change[owner] * ((at[inked] - joints[owner]) / lengths[owner])[:, None]
        for at in (cuts[:-1], cuts[1:])
    ]
    return np.hstack(pieces), steps[owner]
