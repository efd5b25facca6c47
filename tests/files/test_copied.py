import math

from linreg_gui.files.outputs.copied import as_cells, as_tabular

TABLE = [["", "=A1", "σ, over m"], ["θ₁ size² & 5%", -1.5e-7, math.nan], ["[a]\tb", 1200.0, 0.1]]


def test_cells_keep_every_digit_and_run_nothing():
    assert as_cells(TABLE) == "\t'=A1\tσ, over m\nθ₁ size² & 5%\t-1.5e-07\t\n[a] b\t1200\t0.1\n"


def test_latex_is_plain_ascii_with_users_text_escaped():
    assert as_tabular(TABLE).splitlines() == [
        r"\begin{tabular}{lrr}",
        r"\hline",
        r" & =A1 & $\sigma$, over m \\",
        r"\hline",
        r"$\theta_{1}$ size${}^{2}$ \& 5\% & $-1.5 \times 10^{-7}$ &  \\",
        r"{}[a] b & $1200$ & $0.1$ \\",
        r"\hline",
        r"\end{tabular}",
    ]
