import errno
import os
import stat
import sys
import time
from contextlib import nullcontext

import pytest

from game.files import storage
from game.files.disk import check_writable
from game.files.storage import StorageError


@pytest.mark.skipif(sys.platform == "win32", reason="mode bits, and links that need no privilege, are POSIX")
def test_a_write_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    storage.write_atomic(link, "new")
    assert link.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == ("new", 0o640)


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "the disk is full"), (errno.EACCES, "read-only")])
def test_a_failed_write_says_why_and_leaves_only_the_old_file(tmp_path, monkeypatch, code, cause):
    def fail(_):
        raise OSError(code, "no")

    path = tmp_path / "file"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(StorageError, match=cause):
        storage.write_atomic(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_what_cannot_be_replaced_is_refused(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    path.chmod(0o444)
    for target, cause in ((path, "read-only"), (tmp_path, "a folder"), (path / "under", "a part of its path")):
        with pytest.raises(StorageError, match=cause):
            storage.write_atomic(target, "new")
    assert path.read_text() == "old"


def test_what_a_killed_process_left_is_swept_once_it_is_old(tmp_path):
    old, fresh = tmp_path / ".atbay-1.tmp", tmp_path / ".atbay-2.tmp"
    old.touch()
    fresh.touch()
    os.utime(old, (time.time() - 3600,) * 2)
    storage.write_atomic(tmp_path / "file", "new")
    assert (old.exists(), fresh.exists()) == (False, True)


def test_any_name_makes_a_free_path_inside_the_folder(tmp_path):
    (tmp_path / "the-gate.toml").touch()
    names = [storage.free_path(tmp_path, name, ".toml") for name in ("../The Gate", "?!", "NUL")]
    assert names == [tmp_path / name for name in ("the-gate-2.toml", "untitled.toml", "nul-1.toml")]


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_file_that_another_program_has_open_is_retried_and_then_named_so(tmp_path, monkeypatch, refusals):
    def replace(*paths):
        if next(attempts) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(*paths)

    path, real, attempts = tmp_path / "file", os.replace, iter(range(99))
    path.write_text("old")
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with pytest.raises(StorageError, match="another program has it open") if refusals > 3 else nullcontext():
        storage.write_atomic(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old" if refusals > 3 else "new"]


def test_a_missing_drive_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(os.path, "lexists", lambda _: False)
    with pytest.raises(StorageError, match="no such drive"):
        check_writable(tmp_path / "drive" / "out.png")
