"""The levels of a column of text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_gui.core.arrays import Indices

_GAP = re.compile(r"|n/?a|nan|null|#n/a|[-–—?.]+")
_SHORT_WORDS = ("y", "n", "no", "ja", "si", "t", "f", "m")
_ROWS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Levels:
    names: tuple[str, ...]
    """Trimmed and sorted."""
    codes: NDArray[np.float32]
    """Each row's position in `names`, or NaN for a gap."""

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_key(name): code for code, name in enumerate(self.names)}

    @cached_property
    def _counts(self) -> Indices:
        known = self.codes[~np.isnan(self.codes)].astype(np.intp)
        return np.bincount(known, minlength=len(self.names))

    def commonest(self, most: int) -> list[int]:
        """Their codes, in order."""
        return sorted(np.argsort(-self._counts, kind="stable")[:most].tolist())

    def code_of(self, name: str) -> int | None:
        """In any letter case."""
        if (code := self._places.get(_key(name))) is not None:
            return code
        alike = [n for n, known in enumerate(self.names) if known.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else None


class _Numbering(dict[str | None, int]):
    def __missing__(self, cell: str | None) -> int:
        self[cell] = len(self)
        return self[cell]


def levels_of(cells: Sequence[str | None]) -> Levels:
    numbering, numbers = _Numbering(), np.empty(len(cells), np.int32)
    for start in range(0, len(cells), _ROWS_AT_ONCE):
        part = cells[start : start + _ROWS_AT_ONCE]
        numbers[start : start + len(part)] = list(map(numbering.__getitem__, part))
    spellings = [" ".join((cell or "").split()) for cell in numbering]
    # Among EU and AS, NA is a continent.
    initials = all(re.fullmatch("[A-Z]{2,4}|", spelling) for spelling in spellings)
    usual: dict[str, str] = {}
    for place in np.argsort(-np.bincount(numbers, minlength=len(spellings)), kind="stable"):
        spelling = spellings[place]
        if not _GAP.fullmatch(spelling.casefold()) or (initials and spelling == "NA"):
            usual.setdefault(_key(spelling), spelling)
    names = tuple(sorted(usual.values()))
    places = {_key(name): code for code, name in enumerate(names)}
    codes = np.array([places.get(_key(spelling), np.nan) for spelling in spellings], np.float32)
    return Levels(names, codes[numbers])


def count_among_first(cells: Sequence[str | None]) -> int:
    """Enough to tell, without reading them all, that a column has far too many levels."""
    return len({_key(cell or "") for cell in set(cells[:_ROWS_AT_ONCE])} - {""})


def _key(name: str) -> str:
    """Letter case is a slip of typing, except in short codes such as AA, Aa and aa."""
    name = " ".join(name.split())
    folded = name.casefold()
    return folded if len(name) > 2 or folded in _SHORT_WORDS else name
