"""The least that a window with three pyqtgraph plots can do before it appears."""

import numpy as np
import pyqtgraph as pg

if __name__ == "__main__":
    app = pg.mkQApp()
    window = pg.GraphicsLayoutWidget(size=(1440, 810))
    for _ in range(3):
        window.addPlot(y=np.sqrt(np.arange(60.0)))
    window.show()
    app.exec()
