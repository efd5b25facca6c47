"""Each page as a still and, if it plays, a video: what a deck and a web page are made of.

The title is left out of the pictures, since both have real text for it.
"""

import itertools
import tempfile
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from linreg_gui.core.formatting import one_line
from linreg_gui.core.framing.pacing import pace_of
from linreg_gui.export.encoders import MP4_RATE, write_mp4
from linreg_gui.export.figure import FigureSpec
from linreg_gui.export.handouts.pages import Page
from linreg_gui.export.pipeline import Export
from linreg_gui.export.slide import TITLE_SHARE
from linreg_gui.export.stills import Pixels, png_of
from linreg_gui.export.video import Motion, check_video_spec, even, pictures
from linreg_gui.plots.typeset.formulas import plain_text

_LONGEST_SECONDS, _HOLD_SECONDS = 20.0, 0.6


@dataclass(frozen=True)
class Clip:
    number: int
    title: str
    description: str
    """The caption, and the answer if it is on show, for those who cannot see the picture."""
    notes: str
    pictures: int
    png: bytes = b""
    mp4: bytes = b""


Binder = Callable[[Iterator[Clip], Path], None]


def clips_export(pages: Sequence[Page], spec: FigureSpec, bind: Binder) -> Export[Pixels]:
    check_video_spec(spec)
    width, height = spec.size[0], round(spec.size[1] * (1 - TITLE_SHARE))
    spec = replace(spec, view="scene", size=even(width, height))
    motions = list(map(_motion, pages))
    moments = [
        motion.moments(MP4_RATE) if page.plays else [0.0]
        for page, motion in zip(pages, motions, strict=True)
    ]

    def painting() -> Generator[Pixels | None, None, None]:
        for page, motion, times in zip(pages, motions, moments, strict=True):
            frame = replace(page.frame, script=page.frame.script._replace(title=""))
            yield from pictures(frame, spec, motion, times)

    clips = [_clip(page, len(times)) for page, times in zip(pages, moments, strict=True)]
    return Export(painting(), sum(map(len, moments)), partial(_write, clips, spec, bind))


def _motion(page: Page) -> Motion:
    """At the pace of the talk, unless that would be a long wait."""
    pace = pace_of(page.frame)
    seconds = pace.duration - pace.seconds_at(page.frame.step)
    return Motion(min(seconds, _LONGEST_SECONDS) + _HOLD_SECONDS, first_step=page.frame.step)


def _clip(page: Page, count: int) -> Clip:
    title, caption, answer = (one_line(plain_text(text)) for text in page.frame.script)
    description = f"{caption} {answer}".strip() if page.frame.view.revealed else caption
    return Clip(page.number, title, description, page.notes, count)


def _write(
    clips: list[Clip], spec: FigureSpec, bind: Binder, pieces: Iterator[Pixels], path: Path
) -> None:
    def filled(clip: Clip, scratch: Path) -> Clip:
        first = next(pieces)
        clip = replace(clip, png=png_of(first, spec))
        if clip.pictures == 1:
            return clip
        write_mp4(itertools.chain([first], itertools.islice(pieces, clip.pictures - 1)), scratch)
        return replace(clip, mp4=scratch.read_bytes())

    with tempfile.TemporaryDirectory() as folder:
        bind((filled(clip, Path(folder, "run.mp4")) for clip in clips), path)
