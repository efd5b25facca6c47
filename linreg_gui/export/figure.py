"""A figure that stands alone: the plots of a frame with their titles and numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.explain.view import EVERY_PLOT, ViewChanges
from linreg_gui.core.formatting import in_a_row
from linreg_gui.core.messages import N_, _
from linreg_gui.core.model.census import census
from linreg_gui.export.layout import TITLE_HEIGHT, lay_out
from linreg_gui.export.slide import lay_out_slide
from linreg_gui.export.step_line import StepLine
from linreg_gui.plots.catalogue import kinds_of
from linreg_gui.plots.drawing.canvas import Canvas, Device
from linreg_gui.plots.drawing.plot import Plot
from linreg_gui.plots.drawing.text import NORMAL
from linreg_gui.plots.drawing.theme import THEMES
from linreg_gui.plots.sheets.readout import Readout
from linreg_gui.plots.sheets.sweep_chart import SweepChart

Size = tuple[int, int]
Preset = Literal["slide", "report", "column", "web"]

VIEWS = {
    "all": N_("All views"),
    "fit": N_("Fit"),
    "cost": N_("Cost, as on screen"),
    "surface": N_("Cost surface"),
    "contour": N_("Cost contours"),
    "history": N_("J per iteration"),
    "sweep": N_("Training and validation error"),
    "scene": N_("As presented"),
}
_CHANGES: dict[str, ViewChanges] = {
    "all": {"plots": EVERY_PLOT},
    "fit": {"plots": ("fit",)},
    "cost": {"plots": ("cost",), "descent": True},
    "surface": {"plots": ("cost",), "cost": "surface", "descent": True},
    "contour": {"plots": ("cost",), "cost": "contour", "descent": True},
    "history": {"plots": ("history",), "descent": True},
    "sweep": {"descent": False},
}
SHORTEST_SIDE, LONGEST_SIDE, MOST_ELONGATED = 100, 8192, 8
_RUN_SLICE_SECONDS = 0.004


@dataclass(frozen=True)
class FigureSpec:
    view: str = "all"
    size: Size = (1920, 1080)
    theme: str = "light"
    dpi: int = 96
    """Pixels to the inch, which sets the size on paper and nothing else."""

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise InputError(
                _("There is no view “{name}”: use {names}.", name=self.view, names=in_a_row(VIEWS))
            )
        if self.theme not in THEMES:
            raise InputError(
                _(
                    "There is no theme “{name}”: use {names}.",
                    name=self.theme,
                    names=in_a_row(THEMES),
                )
            )
        short, long = sorted(self.size)
        if short < SHORTEST_SIDE or long > LONGEST_SIDE:
            raise InputError(
                _(
                    "Each side must be from {least} to {most} pixels.",
                    least=SHORTEST_SIDE,
                    most=LONGEST_SIDE,
                )
            )
        if long > MOST_ELONGATED * short:
            raise InputError(
                _("One side can be at most {ratio} times the other.", ratio=MOST_ELONGATED)
            )


def preset(name: Preset, view: str = "all", theme: str = "light") -> FigureSpec:
    """A slide is 13⅓ inches wide, the text of a report 6, and a column 3½."""
    size, dpi = {
        "slide": ((1920, 1080), 144),
        "report": ((1800, 2040 if view == "all" else 1350), 300),
        "column": ((1050, 2460 if view == "all" else 1320), 300),
        "web": ((960, 540), 96),
    }[name]
    return FigureSpec(view, size, theme, dpi)


def finish_runs(frame: Frame) -> Iterator[None]:
    for fit in frame.fits:
        while fit.run.status is None:
            fit.run.extend(_RUN_SLICE_SECONDS)
            yield


class Figure:
    """Of a frame whose runs have ended. Its generators yield wherever the work can pause."""

    def __init__(self, frame: Frame, spec: FigureSpec) -> None:
        view = frame.view
        if spec.view != "scene":
            needed = view.showing("plots") if spec.view == "fit" else view.showing("plots", "line")
            view = view.but(**needed | _CHANGES[spec.view])
        step = min(frame.step, frame.length)
        # Built anew, to leave behind all that belongs to the pointer.
        kept = Frame(frame.analyses, frame.runners, view, step, legs=frame.legs, query=frame.query)
        kept = replace(kept, study=frame.study, check=frame.check)
        self.frame = replace(kept, script=frame.script, marks=frame.marks)
        self.spec, self.theme = spec, THEMES[spec.theme]
        if spec.view == "sweep" or (spec.view, view.open_panel) == ("scene", "models"):
            self.frame = self.frame.studied()
        titled = [SweepChart] if spec.view == "sweep" else kinds_of(self.frame)

        def note_heights(width: float) -> list[float]:
            notes = (Readout, StepLine)[: 1 + view.descent] if frame.fit else ()
            return [note.height_for(self.frame, width) for note in notes] or [0.0]

        if spec.view == "scene":
            kinds, layout = lay_out_slide(self.frame, spec.size)
        else:
            kinds, layout = [*titled, Readout, StepLine], lay_out(spec.size, titled, note_heights)
        self._titled = titled if len(titled) > 1 or spec.view != "scene" else []
        self.magnification, plots = layout.magnification, [kind() for kind in kinds]
        self.parts: list[tuple[Plot, QRect]] = list(zip(plots, layout.boxes, strict=False))
        for plot, box in self.parts:
            plot.resize(box.width(), box.height())

    def show(self, frame: Frame) -> Iterator[None]:
        """Get ready to paint `self.frame`, or the same at another step or from another angle."""
        if frame.has_many_moving_rows and not frame.moving and "fit" in frame.plots:
            for fit, answer in frame.answers_at_rest:
                census(fit, answer)
                yield
        for plot, _box in self.parts:
            plot.present(frame, self.theme, self.magnification)
            plot.settle()
            yield

    def paint(
        self, painter: QPainter, device: Device, area: QRect, cached: bool = False
    ) -> Iterator[None]:
        """Paint what lies in `area`, with its corner at the painter's origin."""
        painter.translate(-area.topLeft())
        painter.setClipRect(area)
        if self.theme.opaque:
            painter.fillRect(area, QColor(self.theme.paper))
        for plot, box in self.parts:
            yield
            painter.save()
            painter.translate(box.topLeft())
            if box.intersects(area):
                (plot.draw_cached if cached else plot.draw)(painter, device)
            if type(plot) in self._titled:
                painter.scale(self.magnification, self.magnification)
                canvas, ink = Canvas(painter, self.theme, device), self.theme.ink
                canvas.text((10, -TITLE_HEIGHT / 2), _(plot.title), ink, NORMAL + 2, bold=True)
            painter.restore()
