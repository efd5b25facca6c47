import errno
import os
import time

import pytest

from linreg_gui.core.errors import Cancelled, InputError
from linreg_gui.files.atomic import replacing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.csv"
    path.write_text("old")
    return path


def test_the_old_file_stands_until_the_new_one_is_whole(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert (temporary.parent, temporary.suffix) == (old.parent, ".csv")
        assert old.read_text() == "old"
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "new")


@pytest.mark.parametrize(
    ("failure", "raised", "message"),
    [
        (Cancelled(), Cancelled, None),
        (OSError(errno.ENOSPC, "No space left"), InputError, "“work.csv”: No space left."),
    ],
)
def test_a_failure_leaves_the_old_file_and_no_litter(old, failure, raised, message):
    with pytest.raises(raised, match=message), replacing(old) as temporary:
        temporary.write_text("half")
        raise failure
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


@pytest.mark.parametrize(("name", "cause"), [("no/file.csv", "does not exist"), ("", "a folder")])
def test_impossible_places_are_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause), replacing(tmp_path / name):
        pass


@posix_only
def test_permissions_and_links_survive(old):
    old.chmod(0o640)
    link = old.with_name("link.csv")
    link.symlink_to(old)
    with replacing(link) as temporary:
        temporary.write_text("new")
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="modes do not bind this user")
@pytest.mark.parametrize("locked", [".", "work.csv"])
def test_read_only_places_are_refused(old, locked):
    (old.parent / locked).chmod(0o555)
    with pytest.raises(InputError, match="Cannot write"), replacing(old):
        pass
    (old.parent / locked).chmod(0o755)
    assert list(old.parent.iterdir()) == [old]


def test_the_next_write_removes_what_a_killed_one_left_and_nothing_else(old):
    def left(name, days=0):
        (path := old.with_name(name)).touch()
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)
        return path

    left(".writing-0123456789ab-999999999.mp4")
    left(".writing-0123456789ab.csv", days=2)
    kept = {old, left(f".writing-0123456789ab-{os.getpid()}.mp4"), left(".writing-notes", days=2)}
    with replacing(old):
        pass
    assert set(old.parent.iterdir()) == kept
