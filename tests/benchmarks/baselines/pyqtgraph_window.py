"""Stock pyqtgraph: two plot widgets, its OpenGL view and a label."""

import numpy as np
import pyqtgraph as pg
import pyqtgraph.opengl as gl
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget


class Stock(QWidget):
    def __init__(self, problem, area):
        super().__init__()
        self.problem, self.step = problem, 0
        fit = pg.PlotWidget(background="w", title="Fit", labels={"bottom": "x1", "left": "y"})
        names = {"bottom": "step", "left": "J"}
        history = pg.PlotWidget(background="w", title="J per iteration", labels=names)
        cost, self.readout = gl.GLViewWidget(), QLabel()
        self.views = [fit.viewport(), cost, history.viewport(), self.readout]
        plots = QWidget(self)
        plots.setGeometry(area)
        layout = QGridLayout(plots)
        for place, view in enumerate((fit, cost, history)):
            layout.addWidget(view, 0, place)
            layout.setColumnStretch(place, 1)
            view.setMinimumWidth(area.width() // 3 - 12)
        layout.addWidget(self.readout, 1, 0, 1, 3)

        pen = pg.mkPen("darkorange", width=2)
        fit.addItem(pg.ScatterPlotItem(problem.x, problem.y, size=6, pen=None, brush="steelblue"))
        self.line, self.curve = fit.plot(pen=pen), history.plot(pen=pen)
        fit.setRange(xRange=problem.ends, yRange=(0, problem.y.max()))
        history.setRange(xRange=(0, problem.steps), yRange=(0, problem.costs[0]))

        surface = np.stack(problem.surface, axis=-1)
        self.low, self.extent = surface.min(axis=(0, 1)), np.ptp(surface, axis=(0, 1))
        x, y, z = np.moveaxis(self.in_box(surface), -1, 0)
        bowl = gl.GLSurfacePlotItem(x=x[:, 0], y=y[0], z=z, shader="shaded", color=(0.5, 0.7, 1, 1))
        # Without the depth test, so that the near wall does not hide them.
        look = {"color": (1, 0.5, 0, 1), "glOptions": "additive"}
        self.path, self.ball = gl.GLLinePlotItem(width=2, **look), gl.GLScatterPlotItem(**look)
        for item in (bowl, self.path, self.ball):
            cost.addItem(item)
        cost.setCameraPosition(distance=2)
        self.show_step(0)

    def in_box(self, points):
        return (points - self.low) / self.extent - 0.5

    def show_step(self, step):
        problem, self.step = self.problem, step
        costs = problem.costs[: step + 1]
        path = self.in_box(np.column_stack([problem.thetas[: step + 1], costs]))
        self.line.setData(*problem.line(step))
        self.curve.setData(costs)
        self.path.setData(pos=path)
        self.ball.setData(pos=path[-1:])
        self.readout.setText(problem.readout(step))
