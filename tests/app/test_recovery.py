import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from linreg_gui.app.keeping.recovery import KEPT_COPIES, KEPT_DAYS
from linreg_gui.core.data.generator import generate
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.lessons import lessons
from tests.plots.test_caches import OTHER_VALUES

VERSION_1 = Path(__file__).parents[1] / "files" / "version_1"
DAY = 24 * 3600


def rows_in(documents):
    return sorted(document.current.experiment.data.row_count for document in documents)


def age(folder, seconds):
    for path in folder.iterdir():
        os.utime(path, (time.time() - seconds,) * 2)


@pytest.mark.parametrize("field", OTHER_VALUES)
def test_every_field_of_the_view_but_the_cameras_and_a_reveal_is_work(launch, field):
    user, value = launch(), OTHER_VALUES[field][0]
    user.run("forward")
    user.app.session.set_view(**{field: value})
    user.wait()
    is_work = "camera" not in field and field != "revealed"
    assert user.modified == is_work
    user.kill()
    assert [getattr(c.current.view, field) for c in launch().copies()] == [value] * is_work


def test_a_change_that_is_taken_back_leaves_no_copy(launch):
    user = launch()
    user.run("pin", "compare", "undo", "compare")
    assert not user.modified
    user.quit()
    assert launch().labels() == []


def test_a_copy_says_what_it_holds_and_when(launch, tmp_path):
    user = launch()
    user.run("sweep", "add scene")
    user.add_point()
    user.quit()
    [label] = launch().labels()
    assert re.fullmatch(r"Houses, 1 feature, 4 pins, 1 scene, 1 edited row, today \d\d:\d\d", label)
    age(tmp_path / "home" / "unsaved", DAY)
    assert ", yesterday " in launch().labels()[0]


def test_work_is_offered_once_and_stays_in_the_list(launch):
    user = launch()
    user.add_point()
    user.quit()
    assert "Houses" in launch().message
    third = launch()
    assert (third.message, rows_in(third.copies())) == ("", [61])


def test_recovered_work_keeps_its_file_and_takes_the_place_of_its_copy(launch, tmp_path):
    user = launch()
    user.save(path := tmp_path / "points.linreg")
    user.add_point()
    user.kill()
    user = launch()
    user.accept("Recover it")
    assert (user.modified, user.labels()) == (True, [])
    user.kill()
    user = launch()
    user.accept("Recover it")
    user.run("save")
    user.quit()
    assert (rows_in([linreg.load(path)]), launch().labels()) == ([61], [])


def test_undoing_past_a_save_is_unsaved_work_again(launch, tmp_path):
    user = launch()
    user.add_point()
    user.save(tmp_path / "points.linreg")
    user.add_point()
    user.run("save", "undo")
    assert user.modified
    user.quit()
    assert rows_in(launch().copies()) == [61]


def test_work_whose_file_has_gone_is_unsaved(launch, tmp_path):
    user = launch()
    user.add_point()
    user.save(tmp_path / "points.linreg")
    (tmp_path / "points.linreg").unlink()
    user.quit()
    assert rows_in(launch().copies()) == [61]


def test_opening_a_file_that_is_being_saved_gives_what_is_saved(launch, tmp_path, monkeypatch):
    user, write = launch(), linreg.write
    user.save(path := tmp_path / "points.linreg")
    user.add_point()
    monkeypatch.setattr(linreg, "write", lambda *arguments: (time.sleep(0.2), write(*arguments)))
    user.app.saving.save()
    user.open(path)
    assert (user.workspace.data.row_count, user.modified) == (61, False)


@pytest.mark.parametrize("first", [0, 1], ids=["shown first", "saved first"])
def test_a_file_that_is_saved_over_while_it_opens_is_unsaved_work(launch, tmp_path, first):
    user = launch()
    user.save(path := tmp_path / "points.linreg")
    user.add_point()
    user.app.documents.open(path)
    user.app.jobs.running[0].wait()
    user.app.saving.save()
    user.app.jobs.finish(user.app.jobs.running[first])
    user.wait()
    assert (user.workspace.data.row_count, user.modified) == (60, True)
    user.kill()
    assert 60 in rows_in(launch().copies())


def test_browsing_samples_during_a_lecture_piles_up_no_copies(launch):
    user = launch()
    user.run("add scene")
    user.add_point()
    for key in ("galileo", "longley", "galileo"):
        user.sample(key)
    user.quit()
    [copy] = launch().copies()
    assert copy.scenes[0].draft.experiment.data.row_count == 61


def test_save_after_other_data_does_not_wipe_out_what_only_the_file_holds(launch, tmp_path):
    user = launch()
    user.run("add scene")
    user.sample("galileo")
    user.add_point()
    user.save(talk := tmp_path / "talk.linreg")
    user.sample("longley")
    user.save(None)
    assert rows_in([linreg.load(talk)]) == [8]


def test_only_old_copies_with_many_newer_of_their_kind_expire(launch, tmp_path):
    user = launch()
    user.add_point()
    for _ in range(KEPT_COPIES + 5):
        user.app.documents.open_lesson(lessons()[0])
        user.run("pin")
    user.quit()
    assert len(launch().labels()) == 1 + KEPT_COPIES + 5
    age(tmp_path / "home" / "unsaved", (KEPT_DAYS + 1) * DAY)
    labels = launch().labels()
    assert len(labels) == 1 + KEPT_COPIES
    assert sum(label.startswith("Houses") for label in labels) == 1


def test_a_large_table_is_copied_once_however_the_settings_change(launch, tmp_path):
    user = launch()
    user.app.documents.start_with(lambda: generate("line", 60_000, 1, 0, seed=0))
    user.wait()
    user.run("pin")
    [table] = (tmp_path / "home" / "unsaved").glob("*.linreg")
    written = table.stat().st_mtime_ns
    user.run("sweep", "add scene", "compare")
    assert table.stat().st_mtime_ns == written
    user.add_point()
    user.run("unpin")
    left = user.workspace.scene
    user.kill()
    [copy] = launch().copies()
    assert (copy.current.pins, copy.current.view, len(copy.scenes[0].pins)) == ((), left.view, 4)
    assert rows_in([copy]) == [60_001]


def test_a_copy_left_by_the_first_release_is_offered(launch, tmp_path):
    (folder := tmp_path / "home" / "unsaved").mkdir(parents=True)
    shutil.copy(VERSION_1 / "lecture.linreg", folder / f"{'ab' * 16}.linreg")
    user = launch()
    user.accept("Recover it")
    assert len(user.workspace.document.scenes) == 3


@pytest.mark.parametrize("path", sorted(VERSION_1.glob("*.linreg")), ids=lambda path: path.name)
def test_a_version_1_file_opens_unmodified_and_every_page_is_as_saved(launch, path):
    user = launch()
    user.open(path)
    opened = user.workspace.document
    for scene in opened.scenes:
        user.run("next scene")
        assert user.app.session.frame.view == scene.view
        assert user.workspace.scene == scene
    user.run(*["previous scene"] * len(opened.scenes))
    assert replace(user.workspace.scene, step=0) == replace(opened.current, step=0)
    assert not user.modified


KILLED = """
import sys, time
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from linreg_gui.files.atomic import replacing
from tests.app.headless import Headless

qt, folder = QCoreApplication([]), Path(sys.argv[1])
user = Headless(None, folder / "home")
user.add_point()
user.answer = folder / "steps.csv"
with replacing(user.app.destinations.choose(".csv")):
    print("writing", flush=True)
    time.sleep(60)
"""


def test_another_process_keeps_its_work_until_it_is_killed(launch, tmp_path):
    command, root = [sys.executable, "-c", KILLED, tmp_path], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as other:
        try:
            assert other.stdout.readline() == "writing\n"
            user = launch()
            user.save(tmp_path / "beside.linreg")
            assert (user.labels(), len(list(tmp_path.glob(".writing-*")))) == ([], 1)
        finally:
            other.kill()
    user = launch()
    user.wait()
    assert list(tmp_path.glob(".writing-*")) == []
    user.accept("Recover it")
    assert user.workspace.data.row_count == 61


def test_recovering_a_copy_whose_last_change_still_waits_brings_that_back_too(launch, qtbot):
    app = launch().app
    app.editor.set(alpha=0.5)
    qtbot.waitUntil(lambda: app.recovery.idle)
    app.editor.set(alpha=0.25)
    app.documents.open_lesson(lessons()[0])
    app.documents.recover(app.recovery.copies()[0])
    qtbot.waitUntil(lambda: app.session.workspace.shelved is None)
    assert app.session.workspace.experiment.settings.alpha == 0.25
