"""Small files of kinds that are easy to misread, each fitted as a user would fit it."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from linreg_gui.cli import main
from linreg_gui.files.tables.reader import read_table

FOLDER = Path(__file__).with_name("awkward")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_fit(name, capsys):
    expected = EXPECTED[name]
    command = ["fit", str(FOLDER / name), "--json", *expected["options"]]
    if "doubt" in expected:
        assert main(command) == 2
        assert expected["doubt"] in capsys.readouterr().err
    assert main(command + expected.get("settled_by", [])) == 0
    report = json.loads(capsys.readouterr().out)

    assert report["rows_used"] == expected["rows_used"]
    for key in expected.keys() & {"theta", "rank", "cost"}:
        assert report["normal_equation"][key] == pytest.approx(expected[key], rel=1e-8)
    assert set(expected.get("columns", [])) <= set(report["columns"])
    for position, words in expected.get("may_be_named", {}).items():
        given = report["columns"][int(position.removeprefix("col")) - 1]
        assert given == position or any(word in given for word in words)


def test_seasons_are_their_first_years():
    season = read_table(FOLDER / "seasons.csv").data.columns[0]
    assert (season.kind, season.values.tolist()) == ("number", list(range(2000, 2020)))


def test_times_are_the_nearest_doubles():
    path = FOLDER / "microseconds.csv"
    times = [datetime.fromisoformat(line[:26]) for line in path.read_text().splitlines()[1:]]
    days = [(time - datetime(1970, 1, 1)) / timedelta(days=1) for time in times]
    assert read_table(path).data.columns[0].values.tolist() == days
