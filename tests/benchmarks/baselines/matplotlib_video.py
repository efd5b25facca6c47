"""The three plots through matplotlib's writer: FILE ALPHA OUT, then the step of each frame."""

import sys

import numpy as np
from matplotlib.animation import FFMpegWriter
from matplotlib.figure import Figure

from tests.benchmarks.baselines.matplotlib_plots import Plots
from tests.benchmarks.baselines.textbook import Problem

# The app's own settings, which are quicker than the writer's defaults.
X264 = ["-preset", "superfast", "-crf", "18", "-pix_fmt", "yuv420p"]

if __name__ == "__main__":
    source, alpha, out, *steps = sys.argv[1:]
    x, y = np.loadtxt(source, delimiter=",", skiprows=1, unpack=True)
    figure = Figure((1920 / 120, 1080 / 120), 120)
    plots = Plots(figure, Problem(x, y, float(alpha), int(steps[-1])))
    writer = FFMpegWriter(30, "h264", extra_args=X264)
    with writer.saving(figure, out, figure.dpi):
        for step in steps:
            plots.show_step(int(step))
            writer.grab_frame()
