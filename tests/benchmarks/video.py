"""A ten-second 1080p MP4, as whole processes, beside matplotlib's writer."""

import io
import os
import shutil
import zipfile

import av

from linreg_gui.core.explain.frame import frame_of
from linreg_gui.export.video import Motion
from tests.benchmarks import inputs, report
from tests.benchmarks.processes import app, baseline, in_turns, timed

ALPHA, STEPS = 0.004, 1500


def checked(path):
    with av.open(str(path)) as container:
        kinds = []
        for frame in container.decode(video=0):
            kinds.append((frame.width, frame.height, frame.format.name))
    report.require(kinds == [(1920, 1080, "yuv420p")] * 300, f"{path.name} is another video.")
    if folder := os.environ.get("BENCHMARK_SCREENSHOTS"):
        frame.to_image().save(f"{folder}/video_{path.stem}.png")


def ours(source, *options):
    out = inputs.FOLDER / "ours.mp4"
    model = f"--alpha={ALPHA}", f"--iterations={STEPS}"
    seconds, _ = timed(lambda: app("export", source, *model, *options, "-o", out))
    checked(out)
    return seconds


def theirs(source):
    out = inputs.FOLDER / "matplotlib.mp4"
    frame, motion = frame_of(inputs.scene(100, alpha=ALPHA, iterations=STEPS)), Motion()
    steps = [motion.frame_at(frame, moment).step for moment in motion.moments(30)]
    seconds, _ = timed(lambda: baseline("matplotlib_video", source, ALPHA, out, *steps))
    checked(out)
    return seconds


def handouts():
    talk, out = inputs.lecture(10), inputs.FOLDER / "talk"

    def export(suffix, scene):
        return lambda: app("export", talk, *scene, "-o", out.with_suffix(suffix))

    whole, one, *_ = in_turns(3, export(".pdf", ["--scene=all"]), export(".pdf", []))
    report.within("Ten scenes and their answers to PDF", whole, "one figure", one, 3)
    seconds, playing = timed(export(".pptx", ["--scene=all"]))[0], 0
    with zipfile.ZipFile(out.with_suffix(".pptx")) as deck:
        for name in (name for name in deck.namelist() if name.endswith(".mp4")):
            with av.open(io.BytesIO(deck.read(name))) as video:
                playing += video.duration / av.time_base
    report.within("… to a deck with videos, once", [seconds], "its playing time", [playing], 0.5)


if __name__ == "__main__":
    source, what = inputs.csv(100, 1), "Ten seconds of 1080p MP4"
    report.comparisons("Video")
    times = [ours(source)]
    other = [theirs(source)] if shutil.which("ffmpeg") else []
    times += [ours(source), ours(source)]
    if other:
        report.faster(what, times, "matplotlib’s writer, once", other, 3)
    else:
        report.row(what, report.spread(times), "matplotlib’s writer", "no ffmpeg here", "", "", "")
    report.within(what, times, "its own length", [10], 1)
    report.within("… with the orbit, once", [ours(source, "--orbit")], "its own length", [10], 1)
    handouts()
