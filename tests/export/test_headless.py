import os
import subprocess
import sys

import pytest

from linreg_gui.core.errors import InputError
from linreg_gui.export.headless import export_picture

USUAL = {"view": "all", "size": (320, 180), "theme": "light", "seconds": 0.5, "orbit": False}
USUAL["as_shown"] = False


@pytest.mark.parametrize(
    ("suffix", "mark"),
    [
        (".PNG", b"PNG"),
        (".svg", b"<svg"),
        (".Pdf", b"%PDF"),
        (".MP4", b"ftyp"),
        (".gif", b"GIF89a"),
    ],
)
def test_the_suffix_picks_the_format(qapp, scene, tmp_path, suffix, mark):
    path = tmp_path / f"房 %d{suffix}"
    export_picture(scene(), path, **USUAL)
    assert mark in path.read_bytes()[:100]


@pytest.mark.parametrize(
    ("name", "rows", "options", "words"),
    [
        ("a.bmp", 30, {}, "must end in"),
        ("absent/a.mp4", 30, {}, "folder does not exist"),
        ("a.png", 30, {"size": (0, 0)}, "from 100"),
        ("a.gif", 30, {"theme": "transparent"}, "cannot be transparent"),
        ("a.mp4", 30, {"size": (5000, 3000)}, "at most 4096"),
        ("a.png", 1, {}, "needs two points"),
    ],
)
def test_bad_input_writes_nothing(qapp, scene, tmp_path, name, rows, options, words):
    with pytest.raises(InputError, match=words):
        export_picture(scene(rows=rows), tmp_path / name, **USUAL | options)
    assert list(tmp_path.iterdir()) == []


def test_the_finished_run_is_drawn_without_a_display(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,3\n2,5\n4,9\n")
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
    command = [sys.executable, "-m", "linreg_gui", "export", "t.csv", "-o", "t.svg"]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment | {"QT_QPA_PLATFORM": "xcb"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    text = (tmp_path / "t.svg").read_text("utf-8")
    assert "converged" in text
    assert "exact: 1.000 + 2.000" in text
