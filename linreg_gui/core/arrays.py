"""Names for the array types, the precision of their numbers, and a way to sample them."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)


def fixed_choice(count: int, most: int) -> Indices:
    """All positions below `count`, or the same random `most` of them every time, in order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
