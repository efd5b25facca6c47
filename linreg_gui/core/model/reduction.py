"""Touch the rows once: the triangle R of [1, X − origin, y − origin] = QR stands for them all.

Blocks of rows are reduced separately and then merged, so that memory stays small and an edit
repeats one block only. Each is shifted by its own mean first, which keeps the digits of columns
such as years that vary little beside their size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from linreg_gui.core.arrays import EPSILON, Floats, Mask

# One QR stays in the processor's cache, and holds the GIL for only a few milliseconds.
_SLAB_VALUES, _SLAB_ROWS = (50_000, 250_000), 4_096


@dataclass(frozen=True, eq=False)
class Reduction:
    """Each vector has one entry for each feature, then one for y."""

    m: int
    R: Floats
    origin: Floats
    low: Floats
    high: Floats

    @cached_property
    def deviation(self) -> Floats:
        """σ, over m."""
        spread: Floats = np.linalg.norm(self.R[1:, 1:], axis=0) / np.sqrt(self.m)
        return np.where(self.constant, 0.0, spread)

    @cached_property
    def largest(self) -> Floats:
        return np.maximum(np.abs(self.low), np.abs(self.high))

    @cached_property
    def constant(self) -> Mask:
        return self.high - self.low <= 4 * EPSILON * self.largest

    def about(self, origin: Floats) -> Floats:
        """R for the same rows, shifted by another origin."""
        shifted = self.R.copy()
        shifted[0, 1:] += self.R[0, 0] * (self.origin - origin)
        return shifted


def reduce_rows(columns: Floats) -> Reduction:
    """`columns` has shape (n + 1, m): a row for each feature, then y."""
    low, high = columns.min(axis=1), columns.max(axis=1)
    width, m = len(columns) + 1, columns.shape[1]
    origin = (columns.sum(axis=1) / m).clip(low, high)
    values = min(max(_SLAB_ROWS * width, _SLAB_VALUES[0]), _SLAB_VALUES[1])
    rows, slabs = max(values // width, 4 * width), []
    for start in range(0, m, rows):
        shifted = np.empty((width, min(rows, m - start)))
        shifted[0] = 1
        np.subtract(columns[:, start : start + rows], origin[:, None], out=shifted[1:])
        slabs.append(triangle(shifted.T))
    R = slabs[0] if len(slabs) == 1 else triangle(np.concatenate(slabs))
    return Reduction(m, R, origin, low, high)


def merge(parts: Sequence[Reduction]) -> Reduction:
    if len(parts) == 1:
        return parts[0]
    counts = [part.m for part in parts]
    low = np.array([part.low for part in parts]).min(axis=0)
    high = np.array([part.high for part in parts]).max(axis=0)
    origins = np.array([part.origin for part in parts])
    origin = (np.array(counts) @ origins / sum(counts)).clip(low, high)
    stacked = np.concatenate([part.about(origin) for part in parts])
    return Reduction(sum(counts), triangle(stacked), origin, low, high)


@cache
def _upper(size: int) -> Mask:
    return np.triu(np.ones((size, size), bool))


def triangle(matrix: Floats) -> Floats:
    """The square R of a QR factorisation."""
    square = np.zeros((matrix.shape[1],) * 2)
    R = np.linalg.qr(matrix, mode="raw")[0].T[: len(square)]
    np.copyto(square[: len(R)], R, where=_upper(len(square))[: len(R)])
    return square
