"""The longest stall of the event loop during loads, runs and exports."""

from tests.benchmarks import actions, inputs, report
from tests.benchmarks.inputs import MILLION

LIMIT = 0.05

if __name__ == "__main__":
    small, large = inputs.scene(100), inputs.scene(MILLION, 3)
    cases = {
        "Loading the typesetter, once the window is up": (small, actions.preloading),
        "Opening a lecture with its first formulas": (small, actions.strip(inputs.lecture(10))),
        "Opening a 1,000,000 × 4 CSV": (small, actions.opening(inputs.csv(MILLION))),
        "Opening a 100,000 × 4 workbook": (small, actions.opening(inputs.workbook(100_000))),
        "Opening a 1,000,000 × 4 `.linreg`": (small, actions.opening(inputs.saved_file(MILLION))),
        "A run of 100,000 steps": (large, actions.setting(alpha=1e-5)),
        "A stochastic run": (large, actions.setting(update="stochastic")),
        "Exporting PNG": (large, actions.export(".png")),
        "Exporting SVG": (large, actions.export(".svg")),
        "Exporting PDF": (large, actions.export(".pdf")),
        "Exporting 1 s of MP4": (large, actions.export(".mp4", 1)),
        "Exporting 1 s of GIF": (large, actions.export(".gif", 1)),
        "Exporting the predictions": (large, actions.command("export predictions", ".csv")),
        "Saving": (large, actions.command("save", ".linreg")),
    }
    title = "Stalls (runs and exports at 1,000,000 × 4)"
    report.table(title, "What", "Time", "Longest stall, median / p95", "Target", "Result")
    for what, case in cases.items():
        times, stalls = zip(*(actions.measure(*case) for _ in range(3)), strict=True)
        outcome = f"all ≤ {report.duration(LIMIT)}", report.verdict(max(stalls) <= LIMIT)
        report.row(what, report.duration(sorted(times)[1]), report.spread(stalls), *outcome)
