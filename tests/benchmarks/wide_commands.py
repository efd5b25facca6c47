"""Every other feature through the command line, as whole processes."""

from tests.benchmarks import growth
from tests.benchmarks.inputs import (
    FOLDER,
    MILLION,
    categories,
    csv,
    feature_options,
    lecture,
    saved_file,
    workbook,
)
from tests.benchmarks.processes import app, timed


def row(what, size, unit, words):
    def measure(size):
        command = words(size)
        return growth.repeated(lambda: (timed(lambda: app(*command))[0], 0))

    growth.row(what, size, unit, measure)


def export(source, suffix, *options):
    return "export", source, *options, "-o", FOLDER / f"out{suffix}"


def main():
    growth.heading("Wide: the command line, median", stalls=False)
    rows, small = (MILLION, "rows"), csv(100, 1)
    row("fit: CSV", *rows, lambda n: ("fit", csv(n), *feature_options(3)))
    row("fit: stochastic", *rows, lambda n: ("fit", csv(n), "--update=stochastic"))
    row("fit: many features", 100, "features", lambda n: ("fit", csv(1000, n), *feature_options(n)))
    row("fit: many columns", 2000, "columns", lambda n: ("fit", csv(1000, n - 1)))
    row("fit: workbook", 100_000, "rows", lambda n: ("fit", workbook(n)))
    row("fit: `.linreg`", *rows, lambda n: ("fit", saved_file(n)))
    towns = "--feature=x1", "--feature=town"
    row("fit: 150 levels", *rows, lambda n: ("fit", categories(n, 150), *towns))
    row("fit: leave-one-out", *rows, lambda n: ("fit", csv(n), *feature_options(3), "--folds=all"))
    row("fit: learning curve", *rows, lambda n: ("fit", csv(n), "--sweep=rows"))
    row(
        "export: a lecture to .pdf",
        100,
        "scenes",
        lambda n: export(lecture(n), ".pdf", "--scene=all"),
    )
    # One standardised feature has the limit α = 2.
    swinging = "--alpha=1.998", "--tolerance=0", "--iterations"
    row(
        "export .svg: α at 0.999 of its limit",
        10_000,
        "steps",
        lambda n: export(small, ".svg", *swinging, n),
    )
    for suffix in (".png", ".svg", ".pdf"):
        row(f"export {suffix}: dots", 10_000, "rows", lambda n, s=suffix: export(csv(n, 1), s))
    row("export .png: density", *rows, lambda n: export(csv(n), ".png"))
    for suffix in (".mp4", ".gif"):
        row(f"export {suffix}", 10, "seconds", lambda n, s=suffix: export(small, s, "--seconds", n))
    slow = "--alpha=1e-5", "--iterations"
    row("export: steps", 100_000, "steps", lambda n: export(small, ".csv", *slow, n))
    row("export: points", *rows, lambda n: export(csv(n), ".csv", "--numbers=points"))
    row("export: predictions", *rows, lambda n: export(csv(n), ".csv", "--numbers=predictions"))
    row("export: script", *rows, lambda n: export(csv(n), ".py"))
    row("export: `.linreg`", *rows, lambda n: export(csv(n), ".linreg"))


if __name__ == "__main__":
    main()
