"""The fit to two input columns: a sheet among the points."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import MOST_MOVING_ROWS
from linreg_gui.core.explain.view import Camera, ViewChanges
from linreg_gui.core.explain.written import target_value
from linreg_gui.core.framing.spans import span_of
from linreg_gui.core.messages import N_
from linreg_gui.core.model.census import telling_rows, worst_rows
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Examples, Probe
from linreg_gui.plots.drawing.box import Box
from linreg_gui.plots.drawing.canvas import Canvas
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.marks import dot_radius, paint_absence, residual_width
from linreg_gui.plots.drawing.names import colour_of, row_labels
from linreg_gui.plots.drawing.navigation import SolidPlot, nearest
from linreg_gui.plots.drawing.theme import EXACT_DASHES, Dashes, faded, style_of
from linreg_gui.plots.drawing.ticks import column_axis
from linreg_gui.plots.fit.cloud import MOST_DOTS, cloud_on_page
from linreg_gui.plots.fit.colouring import Colouring
from linreg_gui.plots.fit.points import RowMarks
from linreg_gui.plots.fit.row_plot import RowPlot

_LINES = 9
_REACH = 4
_OUTLINED_ROWS = 25


class FitSurfacePlot(RowPlot, SolidPlot):
    ground = "sheet"
    hint = N_("Drag to turn, scroll to zoom, click a point to select its row")
    watches = ("fit_camera", "compare", "guessing", "plots", "descent", "colour")

    @property
    def camera(self) -> Camera:
        return self.frame.view.fit_camera

    def looking_from(self, camera: Camera) -> ViewChanges:
        return {"fit_camera": camera}

    def dependencies(self) -> object:
        return self.frame.query, super().dependencies()

    def arrange(self, bounds: QRectF) -> QRectF:
        design, query = self.fit.design, self.frame.query
        data = design.table
        self._columns = (*design.inputs, design.target)
        spans = [span_of(design, c, *([query.inputs[c]] if query else [])) for c in design.inputs]
        # The exact sheet's corners reach past the points, but a polynomial's may be far away.
        low, high = span_of(design, design.target, zero=True)
        corners = dict(zip(design.inputs, np.reshape(np.meshgrid(*spans), (2, 4)), strict=True))
        heights = Probe(self.fit, corners).heights(self.fit.exact)
        reach = heights.clip(low - (high - low) / 3, high + (high - low) / 3)
        spans.append(span_of(design, design.target, *reach, zero=True))
        axes = (
            column_axis(data.columns[c], span) for c, span in zip(self._columns, spans, strict=True)
        )
        self.box = Box(bounds, self.camera, *axes)
        self._dense = self.shows_every_row and design.m > MOST_DOTS
        every = self.shows_every_row and not self._dense
        rows = design.rows if every else telling_rows(self.fit, MOST_MOVING_ROWS)
        self._rows = rows
        self._examples, self._dots = Examples(self.fit, rows), self.place_rows(rows)
        self._grids = {
            runner.fit: self._grid(runner.fit)
            for runner in self.frame.runners
            if set(runner.fit.design.inputs) <= set(design.inputs)
        }
        self.labels = self.new_labels(bounds, [self.box.obstacles()])
        self._groups = list(
            (colouring := Colouring(self.frame, self.theme, self.theme.data)).groups(rows)
        )
        marks = row_labels(design, self.theme, counted=colouring.column is None)
        self.labels.put_key([*self.run_labels(), *colouring.labels(), *marks])
        return bounds

    def thing_at(self, position: QPointF) -> Floats | None:
        row, table = nearest(self._dots, position), self.fit.design.table
        if row is None:
            return None
        return self.box.unit(np.hstack([table.take(c, self._rows[[row]]) for c in self._columns]))

    def _grid(self, fit: Fit) -> tuple[Floats, Probe]:
        ticks = np.linspace(0, 1, _LINES if fit.design.is_flat else 2 * _LINES - 1)
        values = self.box.values(
            np.dstack([*np.meshgrid(ticks, ticks), np.zeros((len(ticks),) * 2)])
        )
        inputs = {column: values[..., i].ravel() for i, column in enumerate(self._columns[:2])}
        return values, Probe(fit, inputs)

    def _project(self, values: Floats) -> Floats:
        return self.box.project(self.box.unit(values).clip(-_REACH, _REACH))

    def place_rows(self, rows: Indices) -> Floats:
        data = self.fit.design.table
        # Column by column in memory, or NumPy would work on three numbers at a time.
        return self._project(np.array([data.take(c, rows) for c in self._columns]).T)

    def _sheet(self, fit: Fit, theta: Answer) -> Floats:
        """In the box's coordinates."""
        values, probe = self._grids[fit]
        values[..., 2] = probe.heights(theta).reshape(values.shape[:2])
        return self.box.unit(values)

    def undercoats(self) -> list[Coat]:
        return self.box.coats

    def paint_backdrop(self, canvas: Canvas) -> None:
        with canvas.clipped(self.area):
            if self._dense:
                cloud = cloud_on_page(self.fit.design.rows, self.place_rows, self.area)
                cloud.paint(canvas, self.theme.data, 0.85)
                # From this side they may lie in front of the crowd, so they get an outline.
                worst = self.place_rows(worst_rows(self.fit, _OUTLINED_ROWS))
                canvas.markers(worst, "ball", self.theme.data, 3.2)
            if self.shows_every_row:
                RowMarks(canvas, self.place_rows, self.area).paint_left_out(self.fit.design)
            held = self.fit.design.held_rows
            shown = held if self.shows_every_row else held[:: 1 + len(held) // 300]
            RowMarks(canvas, self.place_rows, self.area).paint_held(self.fit.design, shown)

    def paint_moving(self, canvas: Canvas) -> None:
        frame, theme, fit = self.frame, self.theme, self.fit
        theta, radius = frame.answer(fit), dot_radius(len(self._dots)) * 0.85
        if not frame.view.shows("line"):
            for colour, places in self._groups:
                canvas.dots(self._dots[places], colour, radius)
            return
        residuals = self._examples.residuals(theta)
        # A density has every row behind the sheet already.
        above, below = (residuals >= 0) & (not self._dense), (residuals < 0) & (not self._dense)
        for colour, places in self._groups:
            canvas.dots(self._dots[places][below[places]], colour, radius, 0.6)
        self._paint_sheet(canvas, self._sheet(fit, theta))
        for runner in frame.runners[1:]:
            if runner.fit in self._grids:
                sheet = self._sheet(runner.fit, frame.answer(runner.fit))
                style = style_of(runner)
                self._paint_edge(canvas, sheet, style.colour(theme), style.width, style.dashes)
        if frame.shows_exact:
            self._paint_edge(canvas, self._sheet(fit, fit.exact), theme.exact, 2.2, EXACT_DASHES)
        if frame.hover is not None:
            self._paint_edge(canvas, self._sheet(fit, frame.hover), theme.muted, 1.6)
        if frame.view.residuals != "off":
            span = np.ptp(self.box.values(np.array([(0.0, 0, 0), (0, 0, 1)]))[:, 2])
            rise = (-residuals / span).clip(-_REACH, _REACH)[:, None] * self.box.screen[2]
            canvas.segments(
                np.hstack([self._dots, self._dots + rise]),
                faded(theme.current, 0.75),
                residual_width(len(rise)),
            )
        for colour, places in self._groups:
            canvas.dots(self._dots[places][above[places]], colour, radius, 0.95)
        if frame.query:
            answer = frame.query.prediction(theta)
            point = self._project(
                np.array([*map(frame.query.inputs.get, self._columns[:2]), answer])
            )
            canvas.marker(point, "diamond", theme.ink, 8)
            canvas.tag(point - (0, 22), target_value(fit, answer), theme.ink, self.area)
        marks = RowMarks(canvas, self.place_rows, self.area)
        if self.shows_every_row:
            marks.paint_edited(fit.design)
        marks.paint_highlights(frame)
        self.paint_name_of_row(canvas)

    def _paint_sheet(self, canvas: Canvas, sheet: Floats) -> None:
        colour, edge = colour_of(self.frame.runners[0], self.frame, self.theme), _edge(sheet)
        outline = self.box.project(_within_box(edge))
        outline = outline[~np.isnan(outline[:, 1])]
        if len(outline):
            canvas.fill(outline, faded(colour, 0.17))
        else:
            paint_absence(canvas, self.area, (0, -1e9) * edge[:, 2:])
        every = (len(sheet) - 1) // (_LINES - 1)
        lines = np.concatenate([sheet[::every], sheet.transpose(1, 0, 2)[::every]])
        apart = np.pad(lines, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 3)
        grid = self.box.project(_within_box(apart))
        ends = np.hstack([grid[:-1], grid[1:]])
        canvas.segments(ends[~np.isnan(ends).any(axis=1)], faded(colour, 0.55))
        self._paint_edge(canvas, sheet, colour, 2.2)

    def _paint_edge(
        self, canvas: Canvas, sheet: Floats, colour: str, width: float, dashes: Dashes = ()
    ) -> None:
        canvas.line(self.box.project(_within_box(_edge(sheet))), colour, width, dashes)


def _edge(sheet: Floats) -> Floats:
    return np.concatenate([sheet[0], sheet[1:, -1], sheet[-1, -2::-1], sheet[-2::-1, 0]])


def _within_box(line: Floats) -> Floats:
    """Cut off at the floor and the ceiling, with NaN for the points beyond them."""
    for level in (0, 1):
        height = line[:, 2] - level
        cuts = np.flatnonzero(height[:-1] * height[1:] < 0)
        share = (height[cuts] / (height[cuts] - height[cuts + 1]))[:, None]
        crossings = line[cuts] + share * (line[cuts + 1] - line[cuts])
        crossings[:, 2] = level
        line = np.insert(line, cuts + 1, crossings, axis=0)
    return np.where(np.abs(line[:, 2:] - 0.5) <= 0.5, line, np.nan)
