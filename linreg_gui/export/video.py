"""The run as an animation: which moment each picture shows, and the painting of them."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from functools import partial

from linreg_gui.core.errors import InputError
from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.framing.pacing import PLAYBACK_SECONDS, pace_of
from linreg_gui.core.framing.survey import camera_of
from linreg_gui.core.messages import _
from linreg_gui.export.encoders import GIF_RATE, MP4_RATE, write_gif, write_mp4
from linreg_gui.export.figure import Figure, FigureSpec, finish_runs
from linreg_gui.export.pipeline import Export
from linreg_gui.export.stills import Pixels, paint_pixels
from linreg_gui.plots.drawing.navigation import SolidPlot

SHORTEST_SECONDS, LONGEST_SECONDS = 0.5, 600.0
LONGEST_VIDEO_SIDE = 4096
_HOLD_SECONDS, _HOLD_SHARE = 1.0, 0.15
_DEGREES_A_SECOND = 5.0
_PALETTE_MOMENTS = (0.0, 0.2, 1.0)


@dataclass(frozen=True)
class Motion:
    seconds: float = PLAYBACK_SECONDS
    """In all, the closing hold included."""
    orbit: bool = False
    first_step: int = 0

    def __post_init__(self) -> None:
        if not SHORTEST_SECONDS <= self.seconds <= LONGEST_SECONDS:
            raise InputError(
                _(
                    "An animation must last from {least} to {most} seconds.",
                    least=f"{SHORTEST_SECONDS:g}",
                    most=f"{LONGEST_SECONDS:g}",
                )
            )

    def moments(self, rate: int) -> list[float]:
        """When each picture appears."""
        return [index / rate for index in range(round(self.seconds * rate))]

    def frame_at(self, frame: Frame, moment: float) -> Frame:
        view, length = frame.view, frame.length
        share = moment / (self.seconds - min(_HOLD_SECONDS, _HOLD_SHARE * self.seconds))
        pace = pace_of(frame)
        start = pace.seconds_at(self.first_step)
        place = pace.step_at(start + share * (pace.duration - start)) if share else self.first_step
        step, glide = divmod(length if share >= 1 else place, 1)
        if self.orbit:
            turn = _DEGREES_A_SECOND * moment
            camera, fit_camera = camera_of(frame).moved(turn), view.fit_camera.moved(turn)
            view = view.but(camera=camera, fit_camera=fit_camera)
        moving = 0 < share < 1 and frame.has_many_moving_rows
        return replace(frame, view=view, step=int(step), glide=glide, moving=moving)


def check_animation(frame: Frame, spec: FigureSpec) -> None:
    if frame.fit is None:
        raise InputError(frame.analysis.needs)
    if spec.view == "sweep":
        raise InputError(_("Nothing moves in that chart. Export it as a figure."))
    check_video_spec(spec)


def check_video_spec(spec: FigureSpec) -> None:
    if spec.theme == "transparent":
        raise InputError(_("An animation cannot be transparent: use the light or the dark theme."))
    if max(spec.size) > LONGEST_VIDEO_SIDE:
        raise InputError(
            _("An animation can be at most {most} pixels a side.", most=LONGEST_VIDEO_SIDE)
        )


def even(width: int, height: int) -> tuple[int, int]:
    """yuv420p keeps one colour for each 2 × 2 pixels, so an odd side gains one."""
    return width + width % 2, height + height % 2


def mp4(frame: Frame, spec: FigureSpec, motion: Motion) -> Export[Pixels]:
    check_animation(frame, spec)
    spec = replace(spec, size=even(*spec.size))
    moments = motion.moments(MP4_RATE)
    return Export(pictures(_moving(frame), spec, motion, moments), len(moments), write_mp4)


def gif(frame: Frame, spec: FigureSpec, motion: Motion) -> Export[Pixels]:
    check_animation(frame, spec)
    samples = [share * motion.seconds for share in _PALETTE_MOMENTS]
    moments = samples + motion.moments(GIF_RATE)
    write = partial(write_gif, len(samples))
    return Export(pictures(_moving(frame), spec, motion, moments), len(moments), write)


ANIMATIONS = {".mp4": mp4, ".gif": gif}


def _moving(frame: Frame) -> Frame:
    view = frame.view
    return frame.with_view(view.but(**view.showing("plots", "line")).but(descent=True))


def pictures(
    frame: Frame, spec: FigureSpec, motion: Motion, moments: Iterable[float]
) -> Generator[Pixels | None, None, None]:
    """While nothing moves it yields the same array again, which the encoders notice."""
    yield from finish_runs(frame)
    figure = Figure(frame, spec)
    if not any(isinstance(plot, SolidPlot) for plot, box in figure.parts):
        motion = replace(motion, orbit=False)
    painted = None
    for moment in moments:
        now = motion.frame_at(figure.frame, moment)
        if (now.step, now.glide, now.view, now.moving) != painted:
            painted = now.step, now.glide, now.view, now.moving
            yield from figure.show(now)
            pixels = yield from paint_pixels(figure, cached=True)
        yield pixels
