"""The ways in which a cell can be written, as far as they bear on reading its column."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Forms = NDArray[np.uint8]


class Form(IntEnum):
    """Ordered so that numbers come first, then dates, then cells without a value."""

    PLAIN = 0  # says nothing of the decimal mark: 12, or a workbook's number
    POINT = 1  # 1.5, 1,234.5
    COMMA = 2  # 1,5
    GROUPED_POINTS = 3  # 1.234,5
    EITHER_POINT = 4  # 1.234, held as a decimal until its column is settled
    EITHER_COMMA = 5  # 1,234, likewise
    DATE = 6  # 2024-01-31, 31 Jan 2024
    DAY_FIRST = 7  # 31/01/2024
    MONTH_FIRST = 8  # 01/31/2024
    EITHER_DATE = 9  # 01/02/2024, held day first until its column is settled
    DOTTED_DATE = 10  # 01.02.2024, day first unless something says otherwise
    SEASON = 11  # 2009-10, held as a month until its column is settled
    TEXT = 12
    MISSING = 13  # n/a, ***
    EMPTY = 14
