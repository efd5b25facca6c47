"""What the fit plots for several input columns share: rows that move, and can only be selected.

At rest they show every row. In motion they show a few, the worst among them, so that a frame costs
the same for any table.
"""

import numpy as np
from PySide6.QtCore import QPointF, Qt

from linreg_gui.core.arrays import Indices
from linreg_gui.core.explain.frame import MOST_MOVING_ROWS
from linreg_gui.core.formatting import sentences
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.census import knows_exact, telling_rows
from linreg_gui.core.model.design import BLOCK_ROWS
from linreg_gui.plots.drawing.labels import Label
from linreg_gui.plots.drawing.names import run_labels_in
from linreg_gui.plots.drawing.navigation import GRIP, nearest
from linreg_gui.plots.drawing.theme import EXACT_DASHES
from linreg_gui.plots.fit.cloud import MOST_DOTS
from linreg_gui.plots.fit.pointing import PointsPlot


class RowPlot(PointsPlot):
    title = N_("Fit")

    def run_labels(self) -> list[Label]:
        """For a key, since these plots have no lines to write on."""
        labels = list(run_labels_in("fit", self.frame, self.theme).values())
        if self.frame.shows_exact:
            labels.append(Label(_("normal equation"), self.theme.exact, dashes=EXACT_DASHES))
        return labels

    @property
    def shows_every_row(self) -> bool:
        return not self.frame.moving or self.fit.design.m <= MOST_MOVING_ROWS

    def dependencies(self) -> object:
        fit = self.frame.fit
        ended = [runner.fit.run.status for runner in self.frame.runners]
        return fit and (ended, self.shows_every_row, self.shows_every_row or knows_exact(fit))

    def notes(self) -> list[str]:
        design = self.fit.design
        notes, rows = design.left_out, f"{design.m:,}"
        # The same words in motion and at rest, or the plot would jump as they came and went.
        if design.m > MOST_DOTS:
            notes.append(_("At rest, this is the density of all {rows} rows.", rows=rows))
        elif design.m > MOST_MOVING_ROWS:
            notes.append(_("At rest, all {rows} rows are drawn.", rows=rows))
        return [sentences(*notes)]

    def row_under(self, position: QPointF) -> int | None:
        """In a crowd, only the rows that stand out are worth a name."""
        design = self.fit.design
        rows = design.rows if design.m <= MOST_DOTS else telling_rows(self.fit, MOST_DOTS)
        found = self._row_at(position, np.append(rows, design.held_rows[:MOST_DOTS]))
        return int(found[0]) if len(found) else None

    def _row_at(self, position: QPointF, every: Indices) -> Indices:
        near = []
        for start in range(0, len(every), BLOCK_ROWS):
            rows = every[start : start + BLOCK_ROWS]
            offsets = self.place_rows(rows) - (position.x(), position.y())
            near.append(rows[(np.abs(offsets) <= GRIP).all(axis=1)])
        rows = np.concatenate(near)
        index = nearest(self.place_rows(rows), position)
        return rows[:0] if index is None else rows[index : index + 1]

    def click(self, position: QPointF, button: Qt.MouseButton) -> None:
        frame, design = self.frame, self.fit.design
        rows = self._row_at(position, np.append(design.rows, design.held_rows))
        if frame.tool != "locked" and len(rows) and button == Qt.MouseButton.RightButton:
            self.gestures.removeRequested.emit(rows)
            return
        self.gestures.selectRequested.emit(rows)
        if frame.adds_on_click and not len(rows) and not len(frame.selection):
            self.gestures.explained.emit(
                _(
                    "A click here cannot give every column of a row, so it only selects. "
                    "Add rows in the Data table."
                )
            )
