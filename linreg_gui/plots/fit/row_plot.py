"""What the fit plots for several input columns share: rows that can only be selected."""

import numpy as np
from PySide6.QtCore import QPointF, Qt

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.messages import N_, _
from linreg_gui.plots.drawing.navigation import nearest
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.fit.points import MOST_MOVING_DOTS


class RowPlot(Plot):
    title = N_("Fit")
    shows = "data"
    rows: Indices

    def place_rows(self, rows: Indices) -> Floats:
        raise NotImplementedError

    def notes(self) -> list[str]:
        design = self.fit.design
        notes = design.left_out
        if design.m > MOST_MOVING_DOTS:
            notes.append(
                _(
                    "{drawn} of {rows} rows are drawn; all are fitted",
                    drawn=f"{MOST_MOVING_DOTS:,}",
                    rows=f"{design.m:,}",
                )
            )
        return notes

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        index = nearest(self.place_rows(self.rows), position)
        rows = np.empty(0, np.intp) if index is None else self.rows[index : index + 1]
        if self.frame.tool != "locked" and len(rows) and button == Qt.MouseButton.RightButton:
            self.gestures.removeRequested.emit(rows)
            return
        self.gestures.selectRequested.emit(rows)
        if self.frame.tool != "locked" and not len(rows):
            self.gestures.explained.emit(
                _(
                    "A click here cannot give every column of a row, so it only selects. "
                    "Add rows in the Data table."
                )
            )
