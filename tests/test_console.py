"""The command line in a pipe, and with no console at all."""

import os
import subprocess
import sys

import pytest

from linreg_gui.cli import main

TABLE = "面积,价格\n1e18,5.06\n2e18,10.12\n4e18,20.24\n"


@pytest.fixture
def command(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE, "utf-8")
    return [sys.executable, "-m", "linreg_gui", "fit", str(tmp_path / "t.csv")]


def test_a_pipe_gets_every_letter(command):
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    printed = subprocess.check_output(command, env=plain).decode()
    assert "5.06×10⁻¹⁸" in printed and "面积" in printed


def test_a_narrow_encoding_that_was_asked_for_spells_a_power_whole(command):
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output(command, env=narrow).decode("cp1252")
    assert "5.06*10^-18" in printed and "?" not in printed


@pytest.mark.parametrize("more", [[], ["--json"], ["--help"]])
def test_a_closed_pipe_is_no_error(command, more):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*command, *more], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_icon_gives_no_streams(command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(command[3:]), main(["fit", "absent.csv"])) == (0, 2)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file in place")
def test_a_file_that_is_open_in_another_program(command, tmp_path, capsys):
    (tmp_path / "steps.csv").write_text("old")
    with (tmp_path / "steps.csv").open() as held:
        assert main(["export", command[-1], "-o", str(tmp_path / "steps.csv")]) == 2
        assert held.read() == "old"
    assert "It is open in another program" in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 2
