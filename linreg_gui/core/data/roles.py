"""Which column to predict, and from which, until the user says."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from linreg_gui.core.arrays import Floats, fixed_choice
from linreg_gui.core.data.dataset import Dataset

_SAMPLE_ROWS = 500
_MANY_COLUMNS = 5
_FIRST_COLUMNS = 4
_ROWS_FOR_LEVELS = 20  # in fewer rows, a measurement may well have only three values

# These are matched against a name's words, in lower case and without its unit.
_IDENTIFIER = (
    r"(?:.* )?(?:[pu]?id|zip|(?:zip|post)?code|fips|isbn|key)|id .*|unnamed.*|.*(?:编号|序号|学号)"
    r"|(?:customer|user|patient|student|employee|passenger|order|product|item|row|case|sample)id"
)
_SERIAL = (
    r"(?:.* )?(?:no|nr|num|number)|order|index|idx|row(?:names)?|obs(?:ervation)?|record|serial"
    r"|case|item|subject|sample|student|patient|participant|"
)
_STEP = r"[xtn]|(?:.* )?(?:time|second|minute|hour|day|week|month|year|age|dose|step|epoch|size)s?"
_UNCERTAINTY = (
    r"(?:.* )?(?:[xy]?err|error|unc|uncertainty|sd|sdev|std|stdev|stddev|deviation|sigma|se|sem"
    r"|stderr|ci|moe|σ\w?)(?: .*)?|d[xy]|.*误差"
)
_QUALIFIER = r"(?:[Δ∆δ±] ?|[du]\(|[dsu]_|d(?=[A-Z]|[a-z]\b)|(?i:delta)[ _]?)(\w+)"
_UNIT = r"[cfklg]|[kcm]?m2?|in|inch(?:es)?|(?:sq)?ft|sqm|mi|kg|lbs?|oz|[mk]ph|kmh|gal"
_CALENDAR = r"(?:year|yr|yyyy|month|mo|mm|day|dd|week|quarter)(?: .*)?|.* (?:year|date)|年份?|月份?"
_BOOKKEEPING = r"(?:.* )?(?:flag|qc|status|n ?days)"
_TARGET = r"y|target|response|outcome"
_OUTCOME = r"(?:.* )?(?:price|sales|cost|salary|rent|revenue|profit|score|yield|mpg)|.*价格?"


class _Flaw(IntEnum):
    """Why a column is no use in a fit, from the least serious."""

    NONE = 0
    ROW_NUMBER = 1  # 1, 2, 3, … under a name that does not say what they are
    UNCERTAINTY = 2
    SPARSE = 3
    IDENTIFIER = 4
    CONSTANT = 5


@dataclass(frozen=True, eq=False)
class _Candidate:
    data: Dataset
    index: int
    sample: Floats
    fullest: int
    """How many values the fullest column's sample has."""

    @cached_property
    def words(self) -> str:
        name = re.sub(r"[(\[].*", "", self.data.columns[self.index].name)
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("±", " err ")
        return " ".join(re.findall(r"[^\W_]+", name)).lower()

    def is_called(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.words))

    @cached_property
    def present(self) -> Floats:
        return self.sample[~np.isnan(self.sample)]

    @cached_property
    def levels(self) -> int:
        return len(set(self.present.tolist()))  # np.unique would import numpy.ma, at every start

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.present == np.rint(self.present)).all())

    @cached_property
    def flaw(self) -> _Flaw:
        column = self.data.columns[self.index]
        if self.levels < 2:
            return _Flaw.CONSTANT
        serial = self.levels == len(self.present) and self.is_called(_SERIAL)
        if self.is_whole and (serial or self.is_called(_IDENTIFIER)):
            return _Flaw.IDENTIFIER
        if 2 * len(self.present) < self.fullest:
            return _Flaw.SPARSE
        if (self.is_called(_UNCERTAINTY) or self._qualifies_another) and self.present.min() >= 0:
            return _Flaw.UNCERTAINTY
        # R and pandas write the labels of the rows as a first column without a name.
        labels = column.name == "col1" and not self.data.columns[-1].name.startswith("col")
        if labels and self.is_whole and (abs(self.present - 1900) > 200).any():
            return _Flaw.ROW_NUMBER
        measured = self.is_called(f"{_STEP}|{_TARGET}") or column.name.endswith((")", "]"))
        return _Flaw.ROW_NUMBER if not measured and column.counts_rows else _Flaw.NONE

    @property
    def _qualifies_another(self) -> bool:
        """As a small ΔT, dT or u(T) does beside T."""
        found = re.match(_QUALIFIER, self.data.columns[self.index].name)
        if found is None:
            return False
        columns = (c for c in self.data.columns if re.match(rf"{found[1]}\b", c.name))
        largest = max((abs(end) for c in columns for end in c.extent or ()), default=0)
        return bool(5 * self.present.max() < largest)

    def has_levels(self, most: int) -> bool:
        return self.is_whole and self.levels <= most and len(self.present) >= _ROWS_FOR_LEVELS

    @property
    def is_time(self) -> bool:
        years = self.is_called(_CALENDAR) and (self.is_whole or self.present.min() > 1000)
        return years or self.data.columns[self.index].kind == "date"

    def copies(self, other: "_Candidate") -> bool:
        """The same values nearly everywhere, or the same quantity in another unit."""
        both = ~np.isnan(self.sample) & ~np.isnan(other.sample)
        ours, theirs = self.sample[both], other.sample[both]
        if len(ours) < 3 or self.is_called(r"x\d*"):
            return False
        if (ours != theirs).sum() <= 0.1 * np.count_nonzero(ours):
            return True
        # Under names such as height_cm and height_in, the second may have been rounded.
        names = [
            re.findall(r"[^\W_]+", c.data.columns[c.index].name.lower()) for c in (self, other)
        ]
        alike = names[0][:-1] == names[1][:-1] != [] and all(
            re.fullmatch(_UNIT, n[-1]) for n in names
        )
        with np.errstate(all="ignore"):
            return bool(np.corrcoef(ours, theirs)[0, 1] ** 2 > (0.9 if alike else 1 - 1e-5))


def default_target(data: Dataset) -> int:
    return _target(data)[0].index


def target_is_evident(data: Dataset) -> bool:
    """Whether the names, or the lack of any other choice, bear out `default_target`."""
    return _target(data)[1]


def default_input(data: Dataset, target: int) -> int | None:
    candidates = _candidates(data)
    predicted = next((c for c in candidates if c.index == target), None)

    def drawbacks(candidate: _Candidate) -> tuple[int, bool, bool]:
        copy = predicted is not None and candidate.copies(predicted)
        return max(candidate.flaw, _Flaw.ROW_NUMBER if copy else 0), copy, candidate.has_levels(2)

    others = [candidate for candidate in candidates if candidate is not predicted]
    sound = next((other for other in others if not any(drawbacks(other))), None)
    return (sound or min(others, key=drawbacks)).index if others else None


def label_column(data: Dataset) -> int | None:
    """The one that names the rows: text that seldom repeats, or else an identifier."""
    for index, column in enumerate(data.columns):
        if column.kind == "text" and column.text is not None:
            cells = column.text[:_SAMPLE_ROWS]
            if 2 * len(set(cells) - {None, ""}) > len(cells):
                return index
    named = (c for c in _candidates(data, _FIRST_COLUMNS) if c.flaw == _Flaw.IDENTIFIER)
    return next((c.index for c in named if not data.columns[c.index].counts_rows), None)


def _target(data: Dataset) -> tuple[_Candidate, bool]:
    candidates = _candidates(data)
    # A fit takes two columns, so with fewer sound ones the least flawed come in.
    worst = sorted(candidate.flaw for candidate in candidates)[:2][-1]
    pool = [candidate for candidate in candidates if candidate.flaw <= worst]
    # A y with more than inputs after it may be a coordinate, as in x, y, z.
    for place, candidate in enumerate(pool):
        later = pool[place + 1 :] if candidate.words == "y" else []
        if candidate.is_called(_TARGET) and (not place or all(c.words[:1] == "x" for c in later)):
            return candidate, True

    def drawbacks(candidate: _Candidate) -> tuple[bool, bool, bool]:
        kin = candidate.words.split()[:1] == pool[0].words.split()[:1]
        copy = kin and candidate is not pool[0] and candidate.copies(pool[0])
        minor = copy or candidate.has_levels(3) or candidate.is_called(_BOOKKEEPING)
        return candidate.flaw == _Flaw.IDENTIFIER, candidate.is_time, minor and len(pool) > 2

    last = min(reversed(pool), key=drawbacks)
    outcomes = [c for c in pool if c.is_called(_OUTCOME) and not any(drawbacks(c))]
    if outcomes and (last is not pool[-1] or len(pool) >= _MANY_COLUMNS):
        last = outcomes[-1]
    return last, len(pool) <= 2 or (last is pool[-1] and outcomes == [last])


def _candidates(data: Dataset, most: int | None = None) -> list[_Candidate]:
    rows = fixed_choice(data.size, _SAMPLE_ROWS)  # evenly spaced rows could all fall on one month
    samples = {index: data.take(index, rows) for index in data.numeric[:most]}
    fullest = max(int((~np.isnan(sample)).sum()) for sample in samples.values())
    return [_Candidate(data, index, sample, fullest) for index, sample in samples.items()]
