"""The points against one input column, with each run's line or curve."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QRectF

from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.explain.frame import Runner
from linreg_gui.core.explain.view import Region, ViewChanges
from linreg_gui.core.explain.written import target_value
from linreg_gui.core.formatting import number
from linreg_gui.core.framing.spans import steady_span
from linreg_gui.core.messages import N_, _, ngettext
from linreg_gui.core.model.census import telling_rows
from linreg_gui.core.model.design import Design
from linreg_gui.core.model.fit import Fit
from linreg_gui.core.model.hypothesis import Answer, Examples
from linreg_gui.plots.drawing.axes import Axes, inside
from linreg_gui.plots.drawing.canvas import REACH, Canvas
from linreg_gui.plots.drawing.ink import FROZEN_DASHES
from linreg_gui.plots.drawing.labels import Label, along
from linreg_gui.plots.drawing.layers import Coat
from linreg_gui.plots.drawing.marks import paint_absence, residual_width
from linreg_gui.plots.drawing.names import colour_of, row_labels, run_labels_in
from linreg_gui.plots.drawing.navigation import FlatPlot
from linreg_gui.plots.drawing.theme import EXACT_DASHES, Dashes, faded, style_of
from linreg_gui.plots.drawing.ticks import column_axis
from linreg_gui.plots.fit.cloud import MOST_DOTS, Cloud
from linreg_gui.plots.fit.colouring import Colouring
from linreg_gui.plots.fit.curves import Curves
from linreg_gui.plots.fit.pointing import PointsPlot
from linreg_gui.plots.fit.points import RowMarks

_LABEL_PLACES = np.array([0.6, 0.7, 0.5, 0.8, 0.4, 0.9, 0.3, 0.98, 0.2, 0.1, 0.02])
_MOST_RESIDUALS = {"off": 0, "lines": 300, "squares": 100}
_MOST_BOLD_CURVES = 8


class _Anchor(Struct, frozen=True, eq=False):
    """Where on its curve a name rides."""

    fit: Fit
    is_exact: bool
    curves: Curves
    place: int


class CurvePlot(FlatPlot, PointsPlot):
    title = N_("Fit")
    ground = "curve"
    watches = (
        "fit_region",
        "compare",
        "residuals",
        "guessing",
        "plots",
        "descent",
        "band",
        "colour",
    )
    _kept_clouds: tuple[object, Design, list[tuple[str, Cloud]]] | None = None

    @property
    def design(self) -> Design:
        return self.frame.analysis.design

    @property
    def columns(self) -> tuple[int, int]:
        """Of the design's `table`."""
        return self.design.inputs[0], self.design.target

    def looking_at(self, region: Region) -> ViewChanges:
        return {"fit_region": region}

    def obstacle(self) -> str:
        return "" if self.design.inputs else self.frame.analysis.needs

    def dependencies(self) -> object:
        ended = [runner.fit.run.status for runner in self.frame.runners]
        return (
            self.frame.query,
            self.frame.editing,
            ended,
            self.frame.script.title,
        )

    def _can_draw(self, fit: Fit) -> bool:
        return fit.design.quantities == self.design.quantities and len(fit.design.categories) < 2

    def notes(self) -> list[str]:
        m, shown = self.design.m, _MOST_RESIDUALS[self.frame.view.residuals]
        notes = []
        if m > MOST_DOTS:
            notes.append(ngettext("density of {count} row", "density of {count} rows", m))
        if 0 < shown < m:
            notes.append(ngettext("residuals of {count} row", "residuals of {count} rows", shown))
        if absent := sum(not self._can_draw(runner.fit) for runner in self.frame.runners):
            notes.append(
                ngettext(
                    "{count} pinned run uses other columns",
                    "{count} pinned runs use other columns",
                    absent,
                )
            )
        return notes

    def arrange(self, bounds: QRectF) -> QRectF:
        frame = self.frame
        if not frame.editing or frame.view.fit_region or self.area.isEmpty():
            self.axes = self._framed(bounds)
        fits = filter(self._can_draw, (runner.fit for runner in frame.runners))
        self.curves = {fit: Curves(fit, self.axes) for fit in fits}
        self._colouring = Colouring(frame, self.theme, self.theme.data)
        self._band = None
        if frame.fit and frame.view.band and frame.view.shows("line"):
            levels = (frame.query.inputs[c] for c in self.design.categories if frame.query)
            self._band = self.curves[self.fit].band(int(next(levels, -1)))
        if frame.fit and frame.view.residuals != "off":
            rows = telling_rows(frame.fit, _MOST_RESIDUALS[frame.view.residuals])
            self._residuals = Examples(frame.fit, rows), self.place_rows(rows)
        self._name_curves()
        return self.axes.area

    def _framed(self, bounds: QRectF) -> Axes:
        table, (x, y), query = self.design.table, self.columns, self.frame.query
        if region := self.frame.view.fit_region:
            spans = (region.left, region.right), (region.bottom, region.top)
        else:
            across = [query.inputs[x]] if query else []
            up = [query.prediction(self.fit.exact)] if query else []
            spans = steady_span(table, x, *across), steady_span(table, y, *up, zero=True)
        x_axis, y_axis = map(column_axis, (table.columns[x], table.columns[y]), spans)
        return Axes(bounds, x_axis, y_axis)

    def _by_level(self, runner: Runner) -> bool:
        """Whether its curves take the colours of their points."""
        return runner.pin is None and runner.fit.design.categories == (self._colouring.column,)

    @property
    def _keeps_guess(self) -> bool:
        """Once descent has moved on from it."""
        frame, view = self.frame, self.frame.view
        return view.guessing and frame.step > 0 and view.descent and view.shows("line")

    def _name_curves(self) -> None:
        """They are placed for the end of the run, and then ride on their curves."""
        frame, theme = self.frame, self.theme
        names = run_labels_in("fit", frame, theme)
        names = {r: label for r, label in names.items() if not self._by_level(r)}
        named = [
            (label, r.fit, not frame.view.descent)
            for r, label in names.items()
            if r.fit in self.curves
        ]
        if frame.fit and frame.shows_exact:
            named.append((Label(_("normal equation"), theme.exact), self.fit, True))
        self.labels = self.new_labels(self.axes.area, self._obstacles())
        key = self._colouring.labels() + row_labels(
            self.design, theme, counted=self._colouring.column is None
        )
        if self._band is not None:
            key.append(Label(_("95% of new rows"), theme.exact, "square"))
        if self._keeps_guess:
            words = _("the guess, J = {cost}", cost=number(self.fit.cost(0)))
            key.append(Label(words, theme.muted, dashes=FROZEN_DASHES))
        if (
            frame.adds_on_click
            and not frame.script.title
            and frame.fit
            and not self.design.data.is_edited
        ):
            key.append(Label(_("Click to add a point, or drag one."), theme.accent))
        self.labels.put_key(key + [v for r, v in names.items() if r.fit not in self.curves])
        self._anchors = [self._anchor(*each) for each in named]

    def _anchor(self, label: Label, fit: Fit, is_exact: bool) -> _Anchor:
        low, high = self.axes.x.span
        curves = Curves(fit, self.axes, low + _LABEL_PLACES * (high - low))
        place = self.labels.keep_on_line(label)
        if place is None:
            heights = (curves.heights(answer)[0] for answer in self._ends(fit, is_exact))
            first, last = (self.axes.pixels(curves.x, up) for up in heights)
            # On the side from which the curve comes, it does not sweep over the data.
            side = float(np.sign(np.nansum(first[:, 1] - last[:, 1])))
            place = self.labels.put_on_line(label, last, side)
        return _Anchor(fit, is_exact, curves, place)

    @staticmethod
    def _ends(fit: Fit, is_exact: bool) -> tuple[Answer, Answer]:
        return (fit.exact, fit.exact) if is_exact else (fit.theta(0), fit.theta(fit.run.last))

    def _obstacles(self) -> Iterator[Floats]:
        rows = np.append(self.design.sample(400), self.design.held_rows[:200])
        yield from [self.place_rows(rows)] * 3  # to cover a row is worse than to cross a line
        for fit, curves in self.curves.items():
            for answer in self._ends(fit, not self.frame.view.descent):
                yield from (along(line, 60) for line in curves.lines(answer)[:_MOST_BOLD_CURVES])

    def place_rows(self, rows: Indices) -> Floats:
        return self.axes.pixels(*(self.design.table.take(column, rows) for column in self.columns))

    def range_of_drag(self) -> tuple[object, QRectF]:
        return self.axes, self.area

    def undercoats(self) -> list[Coat]:
        band = self._band is not None and (self.fit, self.frame.query)
        return [self.axes.coat, Coat((band, self._clouds()), self._paint_clouds)]

    def _paint_clouds(self, canvas: Canvas) -> None:
        with canvas.clipped(self.area):
            if self._band is not None and len(self._band):
                canvas.fill(self._band, faded(self.theme.exact, 0.14))
            for colour, cloud in self._clouds():
                cloud.paint(canvas, colour)

    def paint_backdrop(self, canvas: Canvas) -> None:
        design, frame = self.design, self.frame
        with canvas.clipped(self.area):
            marks = RowMarks(canvas, self.place_rows, self.area)
            marks.paint_held(design)
            marks.paint_left_out(design)
            marks.paint_edited(design)
        if not frame.fit and not design.m and frame.adds_on_click:
            self.paint_message(canvas, _("Click to add points."), self.area)

    def _clouds(self) -> list[tuple[str, Cloud]]:
        """Counting every row is too slow to follow a drag, so a density waits for the release."""
        design, kept = self.design, self._kept_clouds
        look = (self.axes.region, self.area, self._colouring.column, self.theme)
        waits = self.frame.editing and design.m > MOST_DOTS
        if not (kept and kept[0] == look and (kept[1] is design or waits)):
            groups = self._colouring.groups(design.rows)
            clouds = [(colour, self._cloud(design.rows[places])) for colour, places in groups]
            kept = self._kept_clouds = look, design, clouds
        return kept[2]

    def _cloud(self, rows: Indices) -> Cloud:
        table, (x, y) = self.design.table, self.columns

        def coordinates(part: slice) -> tuple[Floats, Floats]:
            if len(rows) == table.size:
                return table.values(x, part.start, part.stop), table.values(
                    y, part.start, part.stop
                )
            return table.take(x, rows[part]), table.take(y, rows[part])

        return Cloud(len(rows), coordinates, self.axes.region, self.area, among=self.design.m)

    def paint_moving(self, canvas: Canvas) -> None:
        frame, theme = self.frame, self.theme
        if frame.fit and frame.view.shows("line"):
            if frame.view.residuals != "off":
                self._paint_residuals(canvas)
            for runner in frame.runners:
                if runner.fit in self.curves:
                    self._paint_run(canvas, runner)
            if self._keeps_guess:
                self._paint_curves(
                    canvas, self.fit, self.fit.theta(0), theme.muted, 2.2, FROZEN_DASHES
                )
            if frame.shows_exact:
                self._paint_curves(canvas, self.fit, self.fit.exact, theme.exact, 2.2, EXACT_DASHES)
            if frame.hover is not None:
                self._paint_curves(canvas, self.fit, frame.hover, theme.muted, 1.6)
                label = _("J = {cost} at the pointer", cost=number(self.fit.cost_of(frame.hover)))
                canvas.tag((self.area.right(), self.area.top()), label, theme.ink, self.area)
            self.labels.paint_on_lines(canvas, list(map(self._place_of, self._anchors)))
            self._paint_query(canvas)
        RowMarks(canvas, self.place_rows, self.area).paint_highlights(frame)
        self.paint_name_of_row(canvas)

    def _place_of(self, anchor: _Anchor) -> Floats:
        answer = anchor.fit.exact if anchor.is_exact else self.frame.answer(anchor.fit)
        curves, place = anchor.curves, anchor.place
        return np.array(
            self.axes.point(curves.x.item(place), curves.heights(answer).item(0, place))
        )

    def _paint_run(self, canvas: Canvas, runner: Runner) -> None:
        style, curves, answer = (
            style_of(runner),
            self.curves[runner.fit],
            self.frame.answer(runner.fit),
        )
        if self._by_level(runner):
            colours, lines = self._colouring.colours, curves.lines(answer)
            for level, line in sorted(
                zip(curves.levels, lines, strict=True), key=lambda p: p[0] in colours
            ):
                colour = colours.get(level, self.theme.other_levels)
                canvas.line(line, colour, 0.8 * style.width if level in colours else None)
        else:
            colour = colour_of(runner, self.frame, self.theme)
            lines = self._paint_curves(
                canvas, runner.fit, answer, colour, style.width, style.dashes
            )
        if runner.pin is None and len(lines[0]) != 2:  # or it is a line in view
            paint_absence(canvas, self.area, self.axes.pixels(0, curves.heights(answer).ravel()))

    def _paint_curves(
        self,
        canvas: Canvas,
        fit: Fit,
        answer: Answer,
        colour: str,
        width: float,
        dashes: Dashes = (),
    ) -> list[Floats]:
        lines = self.curves[fit].lines(answer)
        for line in lines:
            if len(lines) > _MOST_BOLD_CURVES:
                canvas.line(line, faded(colour, 0.7))
            else:
                canvas.line(line, colour, width, dashes)
        return lines

    def _paint_residuals(self, canvas: Canvas) -> None:
        examples, dots = self._residuals
        colour, reach = (
            colour_of(self.frame.runners[0], self.frame, self.theme),
            4 * self.area.height(),
        )
        heights = examples.heights(self.frame.answer(self.fit))
        line = self.axes.pixels(0, heights)[:, 1].clip(-reach, reach)
        seen = inside(dots, self.area, reach)
        x, y, line = dots[seen, 0], dots[seen, 1], line[seen]
        if self.frame.view.residuals == "lines":
            canvas.segments(
                np.column_stack([x, y, x, line]), faded(colour, 0.75), residual_width(len(x))
            )
        else:
            side = np.abs(y - line)
            squares = np.column_stack([x - side * (y < line), np.minimum(y, line), side, side])
            # Large squares overlap, and would pile up into a solid patch.
            cover = float((side**2).sum()) / (self.area.width() * self.area.height())
            fill = faded(colour, 0.16 / max(cover, 1) if cover < 6 else 0)
            canvas.boxes(squares, fill, faded(colour, 0.55), residual_width(3 * len(x)))

    def _paint_query(self, canvas: Canvas) -> None:
        if query := self.frame.query:
            answer = query.prediction(self.frame.at(self.frame.step).answer(self.fit))
            x, y = self.axes.pixels(query.inputs[self.columns[0]], answer).clip(-REACH, REACH)
            guides = np.array([(x, self.area.bottom()), (x, y), (self.area.left(), y)])
            canvas.line(guides, self.theme.muted, None, (3, 4))
            canvas.marker((x, y), "diamond", self.theme.ink, 8)
            canvas.tag((x, y - 22), target_value(self.fit, answer), self.theme.ink, self.area)
