"""Numbers that stand for a gap, such as -99.99. One that nobody has named is only a doubt."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Column, Doubt
from linreg_gui.core.formatting import in_full
from linreg_gui.files.tables.reading import NO_OTHER_CODE

_GAP = (
    r"(?:missing|no[ _-]?data|fill[ _]?value|not (?:available|measured|recorded)|unavailable"
    r"|\bgaps\b|\bnull|undefined|invalid|fehl|manquant|缺失|缺测|欠測)"
)
_NUMBER = r"(?<![\w.-])[-−]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?(?!\w|[-/]\d)"
_REMARK = rf"(?im)^.*{_GAP}.*(?:\n[#% ]*(?-i:[-a-z0-9]).*)?"  # a sentence may run on
# “Missing values: 12” is a count, so an ordinary number has to be called a code outright.
_DEFINITION = (
    rf"(?i)({_NUMBER})\W*(?:=|means|marks|denotes|indicates|represents|stands for)[ a]*{_GAP}"
    rf"|{_GAP}[^.\n]*?(?:code[ds]?|(?:en|de)[nc]o[td]ed|marked|shown|written|set)"
    rf"(?: as| by| to| with| is)?[ :=\"']+({_NUMBER})"
    rf"|{_GAP}[\w ]*[:=] *(?=-)({_NUMBER})"
)
_CODE = r"-?(?:9{2,}8?(?:\.9+)?|7{3,}|8{3,}|3276[78]|65535|[0-9.]+e\+[23]\d)|-9\.9+|-999\.25"
_CODE_AMONG_POSITIVES = r"-[1789]|-[1-9]00+"
_COMPANION = r"-?(?:9+[5-8]|66+|77|88)"  # “refused” and “does not know”, beside “missing”
_NEIGHBOURS = 5


def with_codes_as_gaps(
    columns: list[Column], given: tuple[str, ...] | None, remarks: str
) -> tuple[list[Column], Counter[str]]:
    """The columns with their gaps and doubts, and how many cells each code emptied."""
    automatic = given is None or (bool(given) and NO_OTHER_CODE not in given)
    named = _numbers(list(given or ()))
    declared = _declared(remarks) - named if automatic else set()
    emptied: Counter[str] = Counter()
    suspects: dict[tuple[int, float], int] = {}
    columns = columns.copy()
    for place, column in enumerate(columns):
        if column.kind != "number":
            continue
        for code in sorted(named | declared):
            if not (found := column.values == code).any():
                continue
            rest = column.values[~np.isin(column.values, [*named, *declared])]
            if code in declared and (rest < code).any() and (rest > code).any():
                column = _doubting(column, code)  # it may have been meant for another column
            else:
                column = replace(column, values=np.where(found, np.nan, column.values))
                emptied[in_full(code)] += int(found.sum())
        columns[place] = column
        if automatic:
            suspects |= {
                (place, code): (column.values == code).sum() for code in _far_codes(column)
            }
    spread = Counter(code for place, code in suspects)
    for (place, code), count in suspects.items():
        if count > 1 or spread[code] > 1:
            columns[place] = _doubting(columns[place], code)
    return columns, emptied


def _declared(remarks: str) -> set[float]:
    if not re.search(f"(?i){_GAP}", remarks):  # the others are slow to compile
        return set()
    near = _numbers(re.findall(f"(?i){_NUMBER}", " ".join(re.findall(_REMARK, remarks))))
    defined = _numbers(["".join(groups) for groups in re.findall(_DEFINITION, remarks)])
    return defined | {code for code in near if _looks_like_code(code)}


def _far_codes(column: Column) -> list[float]:
    """The lowest and highest values, if they look like codes and lie well apart from the rest."""
    if not any(map(_looks_like_code, column.extent or ())):
        return []
    rest = np.unique(column.values[~np.isnan(column.values)])
    ends = []
    for end, others in ((0, slice(1, None)), (-1, slice(-1))):
        while len(rest) > 2 and (
            _looks_like_code(rest[end]) or re.fullmatch(_COMPANION, in_full(rest[end]))
        ):
            ends.append(float(rest[end]))
            rest = rest[others]
    return [code for code in ends if _is_far(code, rest)]


@np.errstate(over="ignore")
def _is_far(code: float, rest: Floats) -> bool:
    if code > 0:
        prices = np.mean([in_full(value).endswith("9") for value in rest[-_NEIGHBOURS:]]) > 0.5
        return bool(code > 2 * abs(rest).max() and not prices)
    customary = bool(re.fullmatch(f"{_CODE}|{_COMPANION}", in_full(code)))
    if rest[0] >= 0 and (customary or code < -100):
        return True
    apart = rest[0] - code > np.ptp(rest[:_NEIGHBOURS])
    return bool(apart and (customary or rest[0] > code / 10))


def _looks_like_code(value: float) -> bool:
    return bool(re.fullmatch(f"{_CODE}|{_CODE_AMONG_POSITIVES}", in_full(value)))


def _doubting(column: Column, code: float) -> Column:
    doubt, cell = column.doubt, in_full(code)
    if doubt and cell != doubt.cell:
        doubt = replace(doubt, further_codes=tuple(dict.fromkeys([*doubt.further_codes, cell])))
    return replace(column, doubt=doubt or Doubt("missing", cell))


def _numbers(codes: list[str]) -> set[float]:
    numbers = set()
    for code in codes:
        with suppress(ValueError):
            numbers.add(float(code.replace("−", "-").replace(",", ".")))
            numbers.add(float(re.sub(r",(?=\d{3}$)", "", code)))
    return numbers
