from linreg_gui.files.outputs.formula import as_latex, as_text
from tests.core.problems import fitted


def starting_at(start, name, *features):
    return fitted({name: [1, 2, 4, 8], "y": [1, 3, 2, 5]}, *features, start=start, scaling="none")


def test_text_and_latex():
    fit = starting_at((-1.5, 2e-7, -3.0, 4.0), "x", "x^12", "√x", "1/log(x+1)")
    assert as_text(fit, fit.theta(0)) == "h(x) = -1.5 + 2e-07*x^12 - 3*sqrt(x) + 4*(1/log(x+1))"
    assert as_latex(fit, fit.theta(0)) == (
        r"h_\theta(x) = -1.5 + 2 \times 10^{-7} \cdot \text{x}^{12} - 3 \cdot \sqrt{\text{x}}"
        r" + 4 \cdot (1/\ln(\text{x}+1))"
    )


def test_latex_escapes_names():
    fit = starting_at((0.0, 1.0), "\\input{a}_$ 5%\n<b>", "col1")
    assert as_latex(fit, fit.theta(0)).endswith(
        r"\text{\textbackslash{}input\{a\}\_\$ 5\% \textless{}b\textgreater{}}"
    )
