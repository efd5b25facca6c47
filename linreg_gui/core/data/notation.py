"""Ways of writing an expression: as it is typed, as it is read, or in another language."""

import re

from linreg_gui.core.data.expressions import NAME, TESTS, Level, Node, Operation, Reference
from linreg_gui.core.data.polynomials import origins_in
from linreg_gui.core.formatting import date, in_full, one_line, superscript

_PRECEDENCE = dict.fromkeys(TESTS, 0) | {"|": -2, "&": -1}
_PRECEDENCE |= {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 3, "^": 4}
_ATOM = 5


class Notation:
    """The typed form, which parses back to the same tree. Other notations override its parts."""

    shows_dates = False
    """Whether it can write a date, where the others write days since 1970."""

    def write(self, node: Node) -> str:
        if isinstance(node, Reference):
            return self.reference(node)
        if isinstance(node, Level):
            return self.level(node.name)
        if not isinstance(node, Operation):
            return self.number(node)
        first = node.operands[0]
        if node.name not in _PRECEDENCE:
            return self.function(node.name, first)
        rank = _PRECEDENCE[node.name]
        if node.name in TESTS:
            return self.test(node.name, *node.operands)
        if node.name == "negative":
            return self.operator("-") + self.operand(first, rank)
        if node.name == "^":
            return self.power(first, node.operands[1])
        if node.name in "+-" and any(origins := origins_in(node).values()):
            return self.distance(first, *origins)
        right = self.operand(node.operands[1], rank + 1)
        return self.operand(first, rank) + self.operator(node.name) + right

    def test(self, name: str, left: Node, right: Node) -> str:
        rank = _PRECEDENCE[name]
        first, second = self.operand(left, rank + (not rank)), self.operand(right, rank + 1)
        if isinstance(left, Reference) and left.dated and isinstance(right, float) and not rank:
            second = self.date(date(right)) if self.shows_dates else second
        return f"{first} {self.operator(name)} {second}"

    def level(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def distance(self, column: Node, origin: float) -> str:
        if self.shows_dates and isinstance(column, Reference) and column.dated:
            return self.write(column) + self.sign("-") + self.date(date(origin))
        return self.write(column) + self.sign("-" if origin > 0 else "+") + self.write(abs(origin))

    def sign(self, name: str) -> str:
        return self.operator(name)

    def date(self, text: str) -> str:
        return text

    def operand(self, node: Node, least: int = _ATOM) -> str:
        """`node`, in brackets if it binds more loosely than `least`."""
        text = self.write(node)
        return f"({text})" if self.precedence(node) < least else text

    def factor(self, node: Node) -> str:
        """`node` as it stands after a coefficient."""
        return self.operand(node, _PRECEDENCE["^"])

    def precedence(self, node: Node) -> int:
        if isinstance(node, Operation):
            return _PRECEDENCE.get(node.name, _ATOM)
        return _PRECEDENCE["negative"] if isinstance(node, float) and node < 0 else _ATOM

    def reference(self, node: Reference) -> str:
        plain = re.fullmatch(NAME, node.name)
        return node.name if plain else "`" + node.name.replace("`", "``") + "`"

    def number(self, value: float) -> str:
        return in_full(value)

    def operator(self, name: str) -> str:
        return name

    def function(self, name: str, operand: Node) -> str:
        return f"{name}({self.write(operand)})"

    def power(self, base: Node, exponent: Node) -> str:
        return self.operand(base) + self.operator("^") + self.operand(exponent)


class _Readable(Notation):
    shows_dates = True

    def sign(self, name: str) -> str:
        return f" {self.operator(name)} "

    def precedence(self, node: Node) -> int:
        is_root = isinstance(node, Operation) and node.name == "sqrt"
        return _PRECEDENCE["^"] if is_root else super().precedence(node)

    def reference(self, node: Reference) -> str:
        return one_line(node.name)

    def operator(self, name: str) -> str:
        signs = {"*": "×", "-": "−", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
        return (signs | {"&": "∧", "|": "∨"}).get(name, name)

    def level(self, name: str) -> str:
        return one_line(name)

    def function(self, name: str, operand: Node) -> str:
        return "√" + self.operand(operand) if name == "sqrt" else super().function(name, operand)

    def power(self, base: Node, exponent: Node) -> str:
        if isinstance(exponent, float) and exponent.is_integer() and abs(exponent) < 1000:
            return self.operand(base) + superscript(int(exponent))
        return super().power(base, exponent)


TYPED = Notation()
READABLE: Notation = _Readable()
