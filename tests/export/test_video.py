import threading
import tracemalloc

import av
import numpy as np
import pytest
from PySide6.QtGui import QColor

from linreg_gui.core.errors import Cancelled, InputError
from linreg_gui.core.explain.view import View
from linreg_gui.export.encoders import write_mp4
from linreg_gui.export.figure import FigureSpec, finish_runs
from linreg_gui.export.pipeline import Export, export_now
from linreg_gui.export.stills import png
from linreg_gui.export.video import Motion, gif, mp4
from linreg_gui.plots.drawing.theme import LIGHT

SPEC = FigureSpec(size=(320, 180))


def decoded(path):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]


@pytest.mark.parametrize("view", [View(), View(steps_per_second=3), View(pace_steps=5000)])
def test_any_pace_is_stretched_to_the_length_and_holds_at_the_end(frame, view):
    shown, motion = frame(view=view), Motion(4)
    list(finish_runs(shown))
    steps = [motion.frame_at(shown, moment).step for moment in motion.moments(30)]
    assert (len(steps), steps[0], steps[-1]) == (120, 0, shown.length)
    assert steps == sorted(steps)
    assert 15 <= steps.count(shown.length) <= 20
    lingers = steps[51] < 0.4 * shown.length
    assert lingers == (view.steps_per_second is None)


def test_mp4_is_what_slide_software_plays(frame, tmp_path):
    path = tmp_path / "run.mp4"
    export_now(mp4(frame(), FigureSpec(size=(321, 181)), Motion(1)), path)
    with av.open(str(path)) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, container.duration) == ("h264", "yuv420p", av.time_base)
    pictures = decoded(path)
    assert (len(pictures), pictures[0].shape) == (30, (182, 322, 3))
    assert np.abs(pictures[0] - pictures[-1]).max() > 100


def test_mp4_colours_are_bt709_and_say_so(tmp_path):
    red, green, blue, _ = QColor(LIGHT.current).getRgb()
    write_mp4(iter([np.full((64, 64, 4), (blue, green, red, 255), np.uint8)]), tmp_path / "a.mp4")
    with av.open(str(tmp_path / "a.mp4")) as container:
        picture = next(container.decode(video=0))
    luma = 16 + 219 / 255 * (0.2126 * red + 0.7152 * green + 0.0722 * blue)
    assert picture.to_ndarray()[0, 0] == pytest.approx(luma, abs=1.5)
    assert (picture.colorspace, picture.color_range) == (1, 1)


def test_gif_loops_holds_still_and_ends_as_the_figure(frame, tmp_path):
    path, last = tmp_path / "run.gif", tmp_path / "last.png"
    export_now(gif(frame(), SPEC, Motion(2)), path)
    export_now(png(frame(step=10**6), SPEC), last)
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in path.read_bytes()
    with av.open(str(path)) as container:
        assert container.duration == 2 * av.time_base
    pictures = decoded(path)
    axis_labels = np.array(pictures)[:, :120, :15]
    assert axis_labels.min() < 200
    assert (axis_labels == axis_labels[0]).all()
    assert np.mean(np.abs(pictures[-1] - decoded(last)[0]) > 48) < 0.003


@pytest.mark.parametrize(
    ("view", "orbit", "moves"),
    [("surface", True, True), ("surface", False, False), ("fit", True, False)],
)
def test_orbit_turns_only_solids(frame, tmp_path, view, orbit, moves):
    path = tmp_path / "run.gif"
    export_now(gif(frame(iterations=0), FigureSpec(view, (200, 200)), Motion(0.5, orbit)), path)
    assert (len(decoded(path)) > 1) == moves


@pytest.mark.parametrize("kind", [mp4, gif])
def test_pictures_do_not_pile_up(frame, tmp_path, kind):
    export = kind(frame(), FigureSpec("history", (640, 360)), Motion(4))
    tracemalloc.start()
    try:
        export_now(export, tmp_path / "run")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20 * 640 * 360 * 4


@pytest.mark.parametrize("kind", [mp4, gif])
@pytest.mark.parametrize("when", [0, 0.5, 1])
def test_a_cancel_leaves_the_old_file_and_no_thread(frame, tmp_path, kind, when):
    def progress(fraction):
        if fraction >= when:
            raise Cancelled

    path, threads = tmp_path / "run", threading.active_count()
    path.write_text("old")
    with pytest.raises(Cancelled):
        export_now(kind(frame(), SPEC, Motion(0.5)), path, progress)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    assert threading.active_count() == threads


@pytest.mark.parametrize("error", [MemoryError, KeyboardInterrupt])
def test_a_failure_in_painting_stops_the_writer(tmp_path, error):
    def painting():
        yield np.zeros((64, 64, 4), np.uint8)
        raise error

    with pytest.raises(error):
        export_now(Export(painting(), 2, write_mp4), tmp_path / "run.mp4")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("seconds", [0, 601, float("nan")])
def test_the_length_has_limits(seconds):
    with pytest.raises(InputError, match="to 600 seconds"):
        Motion(seconds)
