import errno
import json
import os
import stat
import time
from dataclasses import dataclass, field
from typing import Literal

import pytest

from game.files import storage
from game.files.storage import DamagedFile, Format, NewerFile, StorageError
from game.rules.kit import Kit
from game.rules.orders import Action
from game.rules.skills import Skill


@dataclass(frozen=True)
class Sample:
    name: str
    volume: float = 0.5
    side: Literal["red", "blue"] = "red"
    keys: dict[Action, tuple[int, ...]] = field(default_factory=dict)
    scores: dict[int, bool] = field(default_factory=dict)
    done: frozenset[str] = frozenset()
    kit: Kit | None = None


SAMPLE = Format("sample", Sample)
FULL = Sample(
    "Åsa 槍", 1, "blue", {Action.FEND: (4,)}, {3: True}, frozenset("ab"), Kit("pike", skills=(Skill("pike", 2),))
)


def document(number=1, **data):
    return json.dumps({"kind": "sample", "format": number, "data": data})


def test_a_document_reads_back_as_it_was_written(home):
    path = storage.folder("samples") / "one.json"
    assert SAMPLE.read_or(path, FULL) is FULL
    SAMPLE.write(path, FULL)
    assert SAMPLE.read(path) == FULL
    assert list((home / "samples").iterdir()) == [path]


def test_folders_are_the_platforms_without_atbay_home(monkeypatch):
    import platformdirs

    monkeypatch.delenv("ATBAY_HOME")
    assert storage.folder("saves") == platformdirs.user_data_path("atbay", False) / "saves"
    assert storage.config_folder() == platformdirs.user_config_path("atbay", False)


def test_migrations_run_in_turn_and_new_fields_take_their_defaults(tmp_path):
    steps = {1: lambda data: {"title": data["label"]}, 2: lambda data: {"name": data["title"]}}
    later, path = Format("sample", Sample, 3, steps), tmp_path / "old.json"
    path.write_text(document(label="Old"))
    assert later.read(path) == Sample("Old")
    path.write_text(document())
    with pytest.raises(DamagedFile, match="format 1"):
        later.read(path)


def test_a_newer_file_is_refused_by_name_and_never_overwritten(tmp_path):
    path = tmp_path / "future.json"
    path.write_text(document(2))
    for attempt in (SAMPLE.read, lambda path: SAMPLE.write(path, FULL)):
        with pytest.raises(NewerFile, match=r"future\.json.*format 2.*newer version"):
            attempt(path)
    assert path.read_text() == document(2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (document(name="x")[:-3], "cut short"),
        ("[" * 100_000, "not JSON"),
        ("9" * 5000, "not JSON"),
        ("[]", "what kind"),
        ('{"kind": "save", "format": 9}', "not a sample file"),
        (document(True, name="x"), "no format number"),
        (document(), "name is missing"),
        (document(name="\ud800"), "name should be Unicode"),
        (document(name="x", volume=float("nan")), "volume should be a finite"),
        (document(name="x", side="green"), "side should be one of red, blue"),
        (document(name="x", keys={"fend": [True]}), r"keys\.fend\.0 should be a whole number"),
    ],
    ids=lambda text: text[:12],
)
def test_a_damaged_file_names_its_fault_and_is_kept_when_replaced(tmp_path, text, cause):
    path = tmp_path / "sample.json"
    path.write_text(text)
    with pytest.raises(DamagedFile, match=cause):
        SAMPLE.read_or(path, FULL)
    SAMPLE.write(path, FULL)
    assert SAMPLE.read(path) == FULL
    assert (tmp_path / "sample.json.damaged").read_text() == text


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
