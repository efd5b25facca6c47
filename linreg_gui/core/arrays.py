"""Names for the array types, the precision of their numbers, and a way to sample them."""

from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)
_SPREAD = np.array(sorted({round(1.16**n) - 1 for n in range(100)}))


def fixed_choice(count: int, most: int) -> Indices:
    """All positions below `count`, or the same random `most` of them every time, in order."""
    if count <= most:
        return np.arange(count)
    return _random_choice(count, most).copy()


@lru_cache(maxsize=8)
def _random_choice(count: int, most: int) -> Indices:
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def spread_steps(last: int) -> Indices:
    """From 0 to `last`: each of the first few, and then ever further apart."""
    return np.append(_SPREAD[last > _SPREAD], last)


@lru_cache(maxsize=32)
def operand(number: float) -> float:
    """The same number as an array, which spares NumPy converting it at each of many steps."""
    return cast(float, np.array(float(number)))
