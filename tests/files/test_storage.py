import json
from dataclasses import dataclass, field
from typing import Literal

import pytest

from game.files import storage
from game.files.storage import DamagedFile, Format, NewerFile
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
