"""The points against one input column, with each run's line or curve."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.view import Region, ViewChanges
from linreg_gui.core.explain.written import target_value
from linreg_gui.core.formatting import number
from linreg_gui.core.framing.spans import steady_span
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.census import telling_rows
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Examples, Probe
from linreg_gui.core.model.normal_equation import Solution
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.labels import Label, along
from linreg_gui.plots.drawing.marks import paint_absence
from linreg_gui.plots.drawing.names import row_labels, run_labels_in
from linreg_gui.plots.drawing.navigation import FlatPlot
from linreg_gui.plots.drawing.theme import EXACT_DASHES, faded, style_of
from linreg_gui.plots.drawing.ticks import column_axis
from linreg_gui.plots.drawing.trail import clip_segments
from linreg_gui.plots.fit.cloud import MOST_DOTS, Cloud
from linreg_gui.plots.fit.points import RowMarks

_SAMPLES = 120
_LABEL_PLACES = np.array([0.6, 0.7, 0.5, 0.8, 0.4, 0.9, 0.3, 0.98, 0.2, 0.1, 0.02])
_MOST_RESIDUALS = {"off": 0, "lines": 300, "squares": 100}


class CurvePlot(FlatPlot):
    title = N_("Fit")
    watches = ("fit_region", "compare", "residuals", "guessing", "plots")
    _kept_cloud: tuple[object, Design, Cloud] | None = None

    @property
    def design(self) -> Design:
        return self.frame.analysis.design

    @property
    def columns(self) -> tuple[int, int]:
        return self.design.inputs[0], self.design.target

    def looking_at(self, region: Region) -> ViewChanges:
        return {"fit_region": region}

    def obstacle(self) -> str:
        return "" if self.design.inputs else self.frame.analysis.needs

    def dependencies(self) -> object:
        return self.frame.query, self.frame.editing, [r.fit.run.status for r in self.frame.runners]

    def notes(self) -> list[str]:
        m, shown = self.design.m, _MOST_RESIDUALS[self.frame.view.residuals]
        notes = []
        if m > MOST_DOTS:
            notes.append(ngettext("density of {count} row", "density of {count} rows", m))
        if 0 < shown < m:
            notes.append(ngettext("residuals of {count} row", "residuals of {count} rows", shown))
        if absent := sum(r.fit.design.inputs != self.design.inputs for r in self.frame.runners):
            notes.append(
                ngettext(
                    "{count} pinned run uses other columns",
                    "{count} pinned runs use other columns",
                    absent,
                )
            )
        return notes

    def arrange(self, bounds: QRectF) -> QRectF:
        frame, data = self.frame, self.design.data
        x, y = self.columns
        if region := frame.view.fit_region:
            spans = (region.left, region.right), (region.bottom, region.top)
        else:
            query = frame.query
            across = [query.inputs[x]] if query else []
            up = [query.prediction(self.fit.exact)] if query else []
            spans = (
                steady_span(data, x, *across),
                steady_span(data, y, *up, zero=True),
            )
        x_axis, y_axis = map(column_axis, (data.columns[x], data.columns[y]), spans)
        if not frame.editing or region or self.area.isEmpty():
            self.axes = Axes(bounds, x_axis, y_axis)
        self._grids = {
            runner.fit: self._grid(runner.fit)
            for runner in frame.runners
            if runner.fit.design.inputs == (x,)
        }
        if frame.fit and frame.view.residuals != "off":
            rows = telling_rows(frame.fit, _MOST_RESIDUALS[frame.view.residuals])
            self._residuals = Examples(frame.fit, rows), self.place_rows(rows)
        self._name_curves()
        return self.axes.area

    def _name_curves(self) -> None:
        """They are placed for the end of the run, and then ride on their curves."""
        frame, theme, area = self.frame, self.theme, self.axes.area
        names = run_labels_in("fit", frame, theme)
        curves: list[tuple[Label, Fit, Solution | None]] = [
            (label, runner.fit, None)
            for runner, label in names.items()
            if runner.fit in self._grids
        ]
        if frame.fit and frame.view.compare:
            curves.append((Label(_("normal equation"), theme.exact), self.fit, self.fit.exact))

        def obstacles() -> Iterator[Floats]:
            dots = self._cloud().dots if self.design.m <= MOST_DOTS else self._some_dots()
            yield from [dots] * 3  # to cover a row is worse than to cross a line
            for fit in self._grids:
                for answer in (fit.theta(fit.run.last), fit.theta(0)):
                    yield along(self.curve(fit, answer), 60)

        self.labels = self.new_labels(area, obstacles())
        key = row_labels(self.design, theme)
        if frame.adds_on_click and frame.fit and not self.design.data.is_edited:
            key.append(Label(_("Click to add a point, or drag one."), theme.accent))
        self.labels.put_key(key + [v for r, v in names.items() if r.fit not in self._grids])
        self._anchors = []
        x = self.axes.x.span[0] + _LABEL_PLACES * np.ptp(self.axes.x.span)
        for label, fit, answer in curves:
            probe = Probe(fit, {self.columns[0]: x})
            points = self.axes.pixels(x, probe.heights(answer or fit.theta(fit.run.last)))
            # On the side from which the curve comes, it does not sweep over the data.
            earlier = self.axes.pixels(x, probe.heights(answer or fit.theta(0)))
            side = float(np.sign(np.nansum(earlier[:, 1] - points[:, 1])))
            place = self.labels.put_on_line(label, points, side)
            self._anchors.append((fit, answer, probe, place, x[place]))

    def _some_dots(self) -> Floats:
        return self.place_rows(self.design.sample(400))

    def _grid(self, fit: Fit) -> tuple[Floats, Probe]:
        x = np.linspace(*self.axes.x.span, 2 if fit.design.is_flat else _SAMPLES)
        return x, Probe(fit, {self.columns[0]: x})

    def curve(self, fit: Fit, theta: Answer) -> Floats:
        x, probe = self._grids[fit]
        if len(x) > 2:
            return self.axes.curve(x, probe.heights(theta))
        ends, seen = clip_segments(
            self.axes.pixels(x, probe.heights(theta)).reshape(1, 4), self.area
        )
        return np.reshape(ends[seen], (-1, 2))

    def place_rows(self, rows: Indices) -> Floats:
        return self.axes.pixels(*(self.design.data.take(column, rows) for column in self.columns))

    def paint_backdrop(self, canvas: Canvas) -> None:
        design, frame, theme = self.design, self.frame, self.theme
        self.axes.paint_grid(canvas)
        self.axes.paint_labels(canvas)
        with canvas.clipped(self.area):
            self._cloud().paint(canvas, theme.data)
            marks = RowMarks(canvas, self.place_rows, self.area)
            marks.paint_left_out(design)
            marks.paint_edited(design)
        if not frame.fit and not design.m and frame.adds_on_click:
            self.paint_message(canvas, _("Click to add points."), self.area)

    def _cloud(self) -> Cloud:
        """Counting every row is too slow to follow a drag, so a density waits for the release."""
        design, (x, y) = self.design, self.columns
        look, kept = (self.axes.region, self.area), self._kept_cloud
        waits = self.frame.editing and design.m > MOST_DOTS
        if kept and kept[0] == look and (kept[1] is design or waits):
            return kept[2]

        def coordinates(stretch: slice) -> tuple[Floats, Floats]:
            if design.m == design.data.size:
                return design.data.values(x, stretch.start, stretch.stop), design.data.values(
                    y, stretch.start, stretch.stop
                )
            rows = design.rows[stretch]
            return design.data.take(x, rows), design.data.take(y, rows)

        self._kept_cloud = look, design, Cloud(design.m, coordinates, self.axes.region, self.area)
        return self._kept_cloud[2]

    def paint_moving(self, canvas: Canvas) -> None:
        frame, theme = self.frame, self.theme
        if frame.fit:
            if frame.view.residuals != "off":
                self._paint_residuals(canvas)
            for runner in frame.runners:
                if runner.fit in self._grids:
                    curve = self.curve(runner.fit, frame.theta(runner.fit))
                    style = style_of(runner)
                    canvas.line(curve, style.colour(theme), style.width, style.dashes)
                    if runner.fit is self.fit and len(curve) != 2:  # or it is a line in view
                        self._paint_absence(canvas)
            if frame.view.compare:
                canvas.line(self.curve(self.fit, self.fit.exact), theme.exact, 2.2, EXACT_DASHES)
            if frame.hover is not None:
                canvas.line(self.curve(self.fit, frame.hover), faded(theme.ink, 0.6), 1.6)
                label = _("J = {cost} at the pointer", cost=number(self.fit.cost_of(frame.hover)))
                canvas.tag((self.area.left(), self.area.top()), label, theme.ink, self.area)
            anchors = [
                self.axes.pixels(x, probe.heights(answer or frame.theta(fit))[place])
                for fit, answer, probe, place, x in self._anchors
            ]
            self.labels.paint_on_lines(canvas, anchors)
            self._paint_query(canvas)
        RowMarks(canvas, self.place_rows, self.area).paint_highlights(frame)

    def _paint_residuals(self, canvas: Canvas) -> None:
        examples, dots = self._residuals
        colour, reach = self.theme.current, 4 * self.area.height()
        heights = examples.heights(self.frame.theta(self.fit))
        line = self.axes.pixels(0, heights)[:, 1].clip(-reach, reach)
        seen = inside(dots, self.area, reach)
        x, y, line = dots[seen, 0], dots[seen, 1], line[seen]
        if self.frame.view.residuals == "lines":
            canvas.segments(np.column_stack([x, y, x, line]), faded(colour, 0.75))
        else:
            side = np.abs(y - line)
            squares = np.column_stack([x - side * (y < line), np.minimum(y, line), side, side])
            # Large squares overlap, and would pile up into a solid patch.
            cover = float((side**2).sum()) / (self.area.width() * self.area.height())
            fill = faded(colour, 0.16 / max(cover, 1) if cover < 6 else 0)
            canvas.boxes(squares, fill, faded(colour, 0.55))

    def _paint_absence(self, canvas: Canvas) -> None:
        heights = self._grids[self.fit][1].heights(self.frame.theta(self.fit))
        paint_absence(canvas, self.area, self.axes.pixels(0, heights))

    def _paint_query(self, canvas: Canvas) -> None:
        if query := self.frame.query:
            answer = query.prediction(self.fit.theta(self.frame.step))
            x, y = self.axes.pixels(query.inputs[self.columns[0]], answer).clip(-REACH, REACH)
            guides = np.array([(x, self.area.bottom()), (x, y), (self.area.left(), y)])
            canvas.line(guides, self.theme.muted, None, (3, 4))
            canvas.marker((x, y), "diamond", self.theme.ink, 8)
            canvas.tag((x, y - 22), target_value(self.fit, answer), self.theme.ink, self.area)
