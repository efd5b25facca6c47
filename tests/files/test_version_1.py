"""The files in version_1/ were saved from the window of commit 46f1755, and must never change.

answers.json holds what that commit's `fit` printed for each.
"""

import json
from pathlib import Path

import pytest

from linreg_gui.cli import main
from linreg_gui.core.lecture.markup import Span, spans_of
from linreg_gui.files.saved import linreg

FOLDER = Path(__file__).with_name("version_1")
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


def assert_holds(new, old, where="file"):
    """Every value of `old` is in `new`, which may have further keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value, f"{where}.{key}")
    elif isinstance(old, list):
        for place, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{where}[{place}]")
    elif where.endswith((".title", ".caption")) and where != "file.title":
        assert spans_of(new) == (Span(old),) * bool(old), where
    else:
        assert new == old, where


@pytest.mark.parametrize("name", ANSWERS)
def test_nothing_is_lost_between_opening_and_saving(name, tmp_path):
    linreg.save(linreg.load(FOLDER / name), tmp_path / name)
    old, new = (json.loads((folder / name).read_bytes()) for folder in (FOLDER, tmp_path))
    assert old.pop("version") == 1
    assert_holds(new, old)


@pytest.mark.parametrize("name", ANSWERS)
def test_the_fit_is_the_same(name, capsys):
    assert main(["fit", str(FOLDER / name), "--json"]) == 0
    report, answer = json.loads(capsys.readouterr().out), ANSWERS[name]
    assert report["rows_used"] == answer["rows_used"]
    assert report["gradient_descent"]["theta"] == pytest.approx(answer["descent"], rel=1e-6)
    assert report["normal_equation"]["theta"] == pytest.approx(answer["exact"], rel=1e-9)
