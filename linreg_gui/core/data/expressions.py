"""Feature expressions such as `length*width` or `√size`: parsed to a tree, never run as code."""

import ast
import difflib
import math
import re
from collections.abc import Callable
from functools import reduce

import numpy as np
from msgspec import Struct

from linreg_gui.core.arrays import Floats
from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.data.entry import narrowed, typed_cell
from linreg_gui.core.errors import InputError
from linreg_gui.core.formatting import PLAIN_DIGITS, SUPERSCRIPTS, in_a_row, in_full, sentences
from linreg_gui.core.limits import MAX_EXPRESSION_LENGTH, require_at_most
from linreg_gui.core.messages import _


class Reference(Struct, frozen=True):
    column: int
    name: str
    dated: bool = False


class Level(Struct, frozen=True):
    """What a column of text is compared with."""

    name: str
    code: int
    """−1 if no row has it."""


class Operation(Struct, frozen=True):
    """One of `OPERATORS`, `TESTS` or `FUNCTIONS`, with its operands."""

    name: str
    operands: tuple["Node", ...]


Node = float | Reference | Level | Operation

FUNCTIONS = ("sqrt", "cbrt", "log", "log10", "log2", "exp", "abs", "sin", "cos")
OPERATORS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
}
TESTS: dict[str, np.ufunc] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "&": np.logical_and,
    "|": np.logical_or,
}
"""Each is worth 0 or 1."""
NAME = rf"[^\W\d{SUPERSCRIPTS}][^\W{SUPERSCRIPTS}]*(?:\.[^\W{SUPERSCRIPTS}]+)*"

_MAX_DEPTH = 60
_QUOTED = (
    r"`(?P<quoted>(?:[^`]|``)*)`"
    r"""|(?P<text>"(?:[^"]|"")*"|'[^']*'|“[^”]*”|‘[^’]*’)"""
)
_KEPT_WIDE = re.compile(rf"({_QUOTED}|{NAME})|……|.")
"""Names and levels may have full-width letters of their own."""
_TOKEN = re.compile(
    _QUOTED + r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    rf"|(?P<power>[{SUPERSCRIPTS}]+)"
    rf"|(?P<name>{NAME})"
    r"|(?P<symbol>\*\*|[=!<>]=|<>|&&|\|\||\S)"
)
# Python's grammar has no √, but its ~ is a prefix that binds the same way.
_SYMBOLS = {"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "√": "~"} | {
    symbol: symbol
    for symbol in ("+", "-", "*", "/", "(", ")", "**", "==", "!=", "<", "<=", ">", ">=")
}
_SYMBOLS |= {"=": "==", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">="}
_SYMBOLS |= dict.fromkeys(("&", "&&"), "and") | dict.fromkeys(("|", "||"), "or")
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_BINARY = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


def parse(text: str, data: Dataset) -> Node:
    """Backticks may be left out where the text has no other reading."""
    try:
        return _parse(text, data)
    except InputError:
        if len(text) > MAX_EXPRESSION_LENGTH or (quoted := _names_quoted(text, data)) == text:
            raise
    return _parse(quoted, data)


def without_unit(name: str) -> str:
    return re.sub(r"\s*[(（\[].*[)）\]]$", "", name)


def _names_quoted(text: str, data: Dataset) -> str:
    """Those with spaces or signs. A unit in brackets need not be typed."""
    stems = [without_unit(name) for name in data.names]
    typed = {name: name for name in data.names if name in text and not re.fullmatch(NAME, name)}
    for stem, name in zip(stems, data.names, strict=True):
        if stem in text and stems.count(stem) == 1 and stem != name and data.find(stem) is None:
            typed[stem] = name
    words = sorted((w for w in typed if re.search(NAME, w) and w not in FUNCTIONS), key=len)
    if not words:
        return text
    names = "|".join(map(re.escape, reversed(words)))
    return re.sub(
        rf"{_QUOTED}|(?<!\w)(?P<name>{names})(?![^\W{SUPERSCRIPTS}])",
        lambda part: f"`{typed[part[0]].replace('`', '``')}`" if part["name"] else part[0],
        text,
    )


def _parse(text: str, data: Dataset) -> Node:
    for whole_name in (text, text.strip()):
        if data.find(whole_name) is not None:
            return _reference(whole_name, data)
    # A header can be a whole survey question, so a name between backticks counts as one.
    length = len(re.sub('`[^`]*`|"[^"]*"', "x", text))
    require_at_most(length, MAX_EXPRESSION_LENGTH, _("Characters in a feature"))
    source, words = _as_python(text, data)
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        raise _unreadable(text) from None

    def compared(left: ast.expr, name: str, right: ast.expr, depth: int) -> Node:
        for column, other in ((left, right), (right, left)):
            index = column_at(column)
            kind = None if index is None else data.columns[index].kind
            word = words[other.id] if isinstance(other, ast.Name) else None
            if index is None or word is None:
                continue
            if kind == "text" and name in ("==", "!="):
                return Operation(name, (reference_to(data, index), _level(word, index, data)))
            if kind == "date" and isinstance(word, _Quoted):
                pair = reference_to(data, index), typed_cell(word, data.columns[index])
                return Operation(name, pair if column is left else pair[::-1])
        if any(
            data.columns[c].kind == "text" for c in map(column_at, (left, right)) if c is not None
        ):
            raise InputError(_("A column of text can only be compared with a level, by == or !=."))
        return Operation(name, (convert(left, depth + 1), convert(right, depth + 1)))

    def column_at(node: ast.expr) -> int | None:
        word = words[node.id] if isinstance(node, ast.Name) else None
        return data.find(word) if type(word) is str else None

    def joined(name: str, parts: list[Node]) -> Node:
        return reduce(lambda left, right: Operation(name, (left, right)), parts)

    def convert(node: ast.expr, depth: int) -> Node:
        require_at_most(depth, _MAX_DEPTH, _("Nested operations in a feature"))
        match node:
            case ast.Name(id=key):
                word = words[key]
                if isinstance(word, _Quoted):
                    raise _unreadable(text)
                return word if isinstance(word, float) else _named(word, data)
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return convert(operand, depth + 1)
            case ast.UnaryOp(op=op, operand=operand):
                name, operands = "sqrt" if isinstance(op, ast.Invert) else "negative", [operand]
            case ast.BinOp(left=left, op=op, right=right):
                name, operands = _BINARY[type(op)], [left, right]
            case ast.Call(func=ast.Name(id=key), args=[operand], keywords=[]):
                name, operands = _function(str(words[key])), [operand]
            case ast.Compare(left=left, ops=signs, comparators=others):
                pairs = zip([left, *others], signs, others, strict=False)
                depth += len(signs)
                return joined(
                    "&", [compared(a, _COMPARISONS[type(s)], b, depth) for a, s, b in pairs]
                )
            case ast.BoolOp(op=word_between, values=values):
                parts = [convert(value, depth + len(values)) for value in values]
                return joined("&" if isinstance(word_between, ast.And) else "|", parts)
            case _:
                raise _unreadable(text)
        return Operation(name, tuple(convert(operand, depth + 1) for operand in operands))

    return convert(tree, 0)


def evaluate(node: Node, column: Callable[[int], Floats]) -> Floats:
    """The values of `node`: NaN or infinite where it is undefined. Call with errors ignored."""
    if isinstance(node, Reference):
        return column(node.column)
    if isinstance(node, Operation) and node.name in TESTS:
        left, right = (evaluate(operand, column) for operand in node.operands)
        return np.where(np.isnan(left) | np.isnan(right), np.nan, TESTS[node.name](left, right))
    if isinstance(node, Operation):
        function = OPERATORS.get(node.name) or getattr(np, node.name)
        return np.asarray(function(*(evaluate(operand, column) for operand in node.operands)))
    return np.array(float(node.code) if isinstance(node, Level) else node)


def is_condition(node: Node) -> bool:
    return isinstance(node, Operation) and node.name in TESTS


def reference_to(data: Dataset, column: int) -> Reference:
    return Reference(column, data.columns[column].name, data.columns[column].kind == "date")


def with_names_of(data: Dataset, node: Node) -> Node:
    """The same expression, after columns have been renamed."""
    if isinstance(node, Operation):
        return Operation(node.name, tuple(with_names_of(data, part) for part in node.operands))
    return reference_to(data, node.column) if isinstance(node, Reference) else node


def is_always_defined(node: Node, data: Dataset) -> bool:
    """Whether it is plain, without looking at each row, that none of them will lack a value."""
    match node:
        case Reference(column):
            return not math.isnan(data.least(column))
        case Operation("sqrt" | "log", (Reference(column),)):
            return data.least(column) > 0
        case Operation("^", (base, float(power))):
            return power.is_integer() and power > 0 and is_always_defined(base, data)
        case Operation(name, operands):
            return name in ("+", "-", "*", *TESTS) and all(
                is_always_defined(n, data) for n in operands
            )
    return True


def columns_of(node: Node) -> tuple[int, ...]:
    if isinstance(node, Operation):
        return tuple(dict.fromkeys(c for operand in node.operands for c in columns_of(operand)))
    return (node.column,) if isinstance(node, Reference) else ()


class _Quoted(str):
    """A level or a date, as opposed to the name of a column."""


def _level(word: str | float, column: int, data: Dataset) -> Level:
    name, levels = word if isinstance(word, str) else in_full(word), data.columns[column].levels
    code = levels.code_of(name)
    return Level(str(name), -1) if code is None else Level(levels.names[code], code)


def _as_python(text: str, data: Dataset) -> tuple[str, dict[str, str | float]]:
    """Python source with a stand-in for each word, so that a column may be called `class`."""
    words: dict[str, str | float] = {}

    def stand_in(word: str | float) -> str:
        key = f"w{len(words)}"
        words[key] = word
        return key

    pieces = []
    narrow = _KEPT_WIDE.sub(lambda part: part[1] or narrowed(part[0]), text)
    for token in _TOKEN.finditer(narrow):
        if token["quoted"] is not None:
            pieces.append(stand_in(token["quoted"].replace("``", "`")))
        elif quoted := token["text"]:
            inner = quoted[1:-1].replace('""', '"') if quoted[0] == '"' else quoted[1:-1]
            pieces.append(stand_in(_Quoted(inner)))
        elif token[0] in ("and", "or") and data.find(token[0]) is None:
            pieces.append(token[0])
        elif token["name"]:
            pieces.append(stand_in(token["name"]))
        elif token["number"] and math.isfinite(float(token["number"])):
            pieces.append(stand_in(float(token["number"])))
        elif token["power"] and re.fullmatch("⁻?[^⁻]{1,9}", token["power"]):
            pieces.append("** " + stand_in(float(token["power"].translate(PLAIN_DIGITS))))
        elif token[0] in _SYMBOLS:
            pieces.append(_SYMBOLS[token[0]])
        else:
            raise _unreadable(text)
    return " ".join(pieces), words


def _unreadable(text: str) -> InputError:
    return InputError(
        _(
            "“{text}” is not a column or a formula such as length*width, size^2 or sqrt(size). "
            "In a formula, put a name with spaces or signs between `backticks`.",
            text=text,
        )
    )


def _reference(name: str, data: Dataset) -> Reference:
    return reference_to(data, data.any_column(name))


def _named(name: str, data: Dataset) -> Node:
    return math.pi if name in ("pi", "π") and data.find(name) is None else _reference(name, data)


def _function(name: str) -> str:
    function = narrowed(name).lower()
    function = "log" if function == "ln" else function
    if function in FUNCTIONS:
        return function
    close = difflib.get_close_matches(function, FUNCTIONS, n=1)
    hint = (
        _("Did you mean {name}?", name=close[0])
        if close
        else _("The functions are {names}.", names=in_a_row(FUNCTIONS))
    )
    raise InputError(sentences(_("There is no function “{name}”.", name=name), hint))
