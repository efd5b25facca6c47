import os
import subprocess

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What run.py would execute, in a checkout of its own."""
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "LIBRARIES", {})
    (tmp_path / "font.ttf").touch()
    monkeypatch.setattr(run, "FONT_FOLDERS", [tmp_path])
    called = []

    def call(command, **options):
        called.append(" ".join(map(str, command)))
        return int("broken" in called[-1] or "ruff format" in called[-1])

    monkeypatch.setattr(subprocess, "call", call)
    return called


def test_installs_once_and_again_when_the_project_changes(commands):
    for installs in (1, 1, 2):
        if installs == 2:
            (run.ROOT / "pyproject.toml").write_text("second")
        assert run.main(["fit", "a.csv"]) == 0
        assert sum("pip install" in command for command in commands) == installs
        assert commands[-1].endswith("linreg-gui fit a.csv")


def test_a_failed_install_is_not_remembered(commands):
    with pytest.raises(SystemExit, match="This failed"):
        run.install("broken")
    assert not list(run.VENV.iterdir())


def test_tasks_get_their_extra_and_arguments(commands):
    assert run.main(["test", "-k", "saved"]) == 0
    assert commands[-2].endswith(".[test]")
    assert commands[-1].endswith("-m pytest -k saved")


def test_one_failed_check_fails_the_task_but_the_others_run(commands):
    assert run.main(["check"]) == 1
    assert commands[-1].endswith("lint-imports")


@pytest.mark.parametrize("user", [0, 1000])
def test_missing_system_packages_are_named_and_installed_by_root(
    commands, monkeypatch, capsys, user
):
    monkeypatch.setattr(run, "LIBRARIES", {"libabsent.so.9": "libabsent9"})
    monkeypatch.setattr(run, "FONT_FOLDERS", [])
    monkeypatch.setattr(run.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    run.provide_system_packages()
    install = "apt-get install -y libabsent9 fonts-dejavu-core"
    assert ("sudo " if user else "&& ") + install in capsys.readouterr().err
    assert commands == ([] if user else ["apt-get update", install])
