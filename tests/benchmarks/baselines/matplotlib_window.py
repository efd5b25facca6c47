"""matplotlib on Qt, redrawn whole or blitted. As a script, it opens on a few points."""

import numpy as np
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from tests.benchmarks.baselines.matplotlib_plots import Plots
from tests.benchmarks.baselines.textbook import Problem


class Redrawn(QWidget):
    def __init__(self, problem, area):
        super().__init__()
        self.canvas = FigureCanvasQTAgg(Figure())
        self.canvas.setParent(self)
        self.canvas.setGeometry(area)
        self.views = [self.canvas]
        self.plots = Plots(self.canvas.figure, problem)
        self.slider = QSlider(Qt.Orientation.Horizontal, self, minimum=1, maximum=200, value=100)
        self.slider.setGeometry(20, area.bottom() + 2, 200, 20)
        self.slider.valueChanged.connect(self.set_alpha)
        self.alpha_per_notch = problem.alpha / 100
        self.canvas.mpl_connect("motion_notify_event", self.drag_point)

    def show_step(self, step):
        self.plots.show_step(step)
        self.canvas.draw_idle()

    def set_alpha(self, notches):
        self.plots.set_alpha(notches * self.alpha_per_notch)
        self.canvas.draw_idle()

    def drag_point(self, event):
        if event.button and event.inaxes is self.plots.fit:
            self.plots.move_point(0, event.xdata, event.ydata)
            self.canvas.draw_idle()

    def place(self, transform, point):
        x, y = transform.transform(point) / self.devicePixelRatio()
        return self.canvas.mapTo(self, QPoint(round(x), round(self.canvas.height() - y)))


class Blitted(Redrawn):
    def __init__(self, problem, area):
        super().__init__(problem, area)
        for artist in self.plots.moving:
            artist.set_animated(True)
        self.canvas.mpl_connect("draw_event", self.keep_background)

    def keep_background(self, _):
        self.background = self.canvas.copy_from_bbox(self.canvas.figure.bbox)

    def show_step(self, step):
        self.plots.show_step(step)
        self.canvas.restore_region(self.background)
        for artist in self.plots.moving:
            self.canvas.figure.draw_artist(artist)
        self.canvas.blit()


if __name__ == "__main__":
    app = QApplication([])
    x = np.arange(60.0)
    window = Redrawn(Problem(x, 2 * x + x % 7, 0.1, 200), QRect(0, 0, 1440, 780))
    window.resize(1440, 810)
    window.show()
    app.exec()
