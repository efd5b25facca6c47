"""The fitted formula in the data's units, for pasting elsewhere."""

import re

from linreg_gui.core.data.expressions import Node, Operation, Reference
from linreg_gui.core.data.notation import TYPED, Notation
from linreg_gui.core.explain.written import Style, formula, units_of_dates
from linreg_gui.core.formatting import SUPERSCRIPTS, in_full, one_line
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer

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
_SIGNS = {"*": r" \cdot ", "==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge"}
_SIGNS |= {"&": r"\land", "|": r"\lor"}
_SYMBOLS = {"θ": r"\theta", "α": r"\alpha", "λ": r"\lambda", "μ": r"\mu", "σ": r"\sigma"}
_SYMBOLS |= {"√": r"\surd", "×": r"\times", "−": "-", "≈": r"\approx", "≠": r"\ne", "≤": r"\le"}
_SYMBOLS |= {"≥": r"\ge", "∧": r"\land", "∨": r"\lor", "ᵀ": r"{}^\top"}
_FUNCTIONS = {
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "log": r"\ln(%s)",
    "log10": r"\log_{10}(%s)",
    "log2": r"\log_{2}(%s)",
}


def _with_powers_of_ten(text: str) -> str:
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text)


def _plain(value: float, digits: int) -> str:
    return in_full(float(f"{value:.{digits}g}"))


def latex_number(value: float) -> str:
    return _with_powers_of_ten(_plain(value, 15 if value == int(value) else _LATEX_DIGITS))


def latex_text(text: str) -> str:
    """For outside a formula. The signs that the app itself writes become mathematics."""

    def mathematics(found: re.Match[str]) -> str:
        signs = "".join(f"{_SYMBOLS[sign]} " if sign in _SYMBOLS else sign for sign in found[0])
        for mark, digits in (("^", SUPERSCRIPTS), ("_", "₀₁₂₃₄₅₆₇₈₉")):
            plain = str.maketrans(digits, "0123456789-"[: len(digits)])
            signs = re.sub(f"[{digits}]+", f"{{}}{mark}{{\\g<0>}}", signs).translate(plain)
        return f"${signs.replace(' {}', '').strip()}$"

    special = f"[{''.join(_SYMBOLS)}{SUPERSCRIPTS}₀-₉]+"
    return re.sub(special, mathematics, one_line(text).translate(_ESCAPES))


class _Latex(Notation):
    shows_dates = True

    def reference(self, node: Reference) -> str:
        return r"\text{" + one_line(node.name).translate(_ESCAPES) + "}"

    def level(self, name: str) -> str:
        return r"\text{" + one_line(name).translate(_ESCAPES) + "}"

    def number(self, value: float) -> str:
        return _with_powers_of_ten(super().number(value))

    def date(self, text: str) -> str:
        return r"\text{" + text + "}"

    def precedence(self, node: Node) -> int:
        if isinstance(node, float) and "times" in self.number(node):
            return super().precedence(Operation("*", (node, node)))
        return super().precedence(node)

    def operator(self, name: str) -> str:
        return _SIGNS.get(name, name)

    def function(self, name: str, operand: Node) -> str:
        return _FUNCTIONS.get(name, f"\\{name}(%s)") % self.write(operand)

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.operand(base)}^{{{self.write(exponent)}}}"


def as_text(fit: Fit, answer: Answer) -> str:
    """The right-hand side is in the syntax of features."""
    text = "h(x) = " + formula(fit, answer, Style(TYPED, _plain, _TEXT_DIGITS, "*"))
    return "\n".join(filter(None, [text, units_of_dates(fit, TYPED)]))


def as_latex(fit: Fit, answer: Answer) -> str:
    def write(value: float, digits: int) -> str:
        return _with_powers_of_ten(_plain(value, digits))

    latex = _Latex()
    text = formula(fit, answer, Style(latex, write, _LATEX_DIGITS, latex.operator("*")))
    units = units_of_dates(fit, latex)
    return rf"h_\theta(x) = {text}" + (rf" \quad \text{{{units}}}" if units else "")
