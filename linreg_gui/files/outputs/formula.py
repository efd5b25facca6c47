"""The fitted formula in the data's units, for pasting elsewhere."""

import re

from linreg_gui.core.data.expressions import Node, Operation, Reference
from linreg_gui.core.data.notation import TYPED, Notation
from linreg_gui.core.formatting import one_line
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import formula

_TEXT_DIGITS = 10
_LATEX_DIGITS = 6
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_FUNCTIONS = {
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "log": r"\ln(%s)",
    "log10": r"\log_{10}(%s)",
    "log2": r"\log_{2}(%s)",
}


class _Latex(Notation):
    def reference(self, node: Reference) -> str:
        return r"\text{" + one_line(node.name).translate(_ESCAPES) + "}"

    def number(self, value: float) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", f"{value:.{_LATEX_DIGITS}g}")

    def precedence(self, node: Node) -> int:
        if isinstance(node, float) and "times" in self.number(node):
            return super().precedence(Operation("*", (node, node)))
        return super().precedence(node)

    def operator(self, name: str) -> str:
        return r" \cdot " if name == "*" else name

    def function(self, name: str, operand: Node) -> str:
        return _FUNCTIONS.get(name, f"\\{name}(%s)") % self.write(operand)

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.operand(base)}^{{{self.write(exponent)}}}"


def as_text(fit: Fit, step: int) -> str:
    """The right-hand side is in the syntax of features."""
    theta = fit.in_data_units(fit.theta(step))
    return "h(x) = " + formula(fit, theta, TYPED, lambda value: f"{value:.{_TEXT_DIGITS}g}", "*")


def as_latex(fit: Fit, step: int) -> str:
    latex, theta = _Latex(), fit.in_data_units(fit.theta(step))
    return r"h_\theta(x) = " + formula(fit, theta, latex, latex.number, latex.operator("*"))
