"""Saved fighters: creating, renaming and opening their files."""

import shutil

import pytest

from game.errors import AtBayError
from game.files import fighters
from game.files.fighters import NamedKit
from game.rules.kit import Kit
from game.rules.skills import Skill
from tests.paths import FIXTURES

FIXTURE = FIXTURES / "format-1/fighter.json"


def test_create_copy_rename_delete():
    wat = NamedKit(Kit("rapier", off_hand="dagger", skills=(Skill("rapier", 3, 1),)), "Wat / 剣")
    first, copy = fighters.create(wat), fighters.create(wat)
    assert fighters.saved() == [wat, NamedKit(wat.kit, "Wat / 剣 2")]
    for name in ("wat / 剣", "  "):
        with pytest.raises(AtBayError):
            fighters.rename(copy, name)
    fighters.rename(copy, " Aldith\n")
    fighters.delete(first)
    assert fighters.saved() == [NamedKit(wat.kit, "Aldith")]


def test_a_fighter_from_the_first_version_opens():
    skills = (Skill("broadsword", 1, attack=1, parry=1), Skill("dagger", 1, parry=1))
    kit = Kit("broadsword", shield=True, sidearm="dagger", armour=1, skills=skills)
    assert fighters.read(FIXTURE) == NamedKit(kit, "Aldith of the Ford")


def test_damaged_and_newer_files_are_named_and_block_nobody():
    fighters.folder().mkdir()
    text = FIXTURE.read_text()
    shutil.copy(FIXTURE, fighters.folder() / "sound.json")
    spoilt = {
        "cut": text[:90],
        "newer": text.replace('"format": 1', '"format": 99'),
        "odd": text.replace('"dagger"', '"spoon"'),
    }
    for name, content in spoilt.items():
        (fighters.folder() / f"{name}.json").write_text(content)
    sound, *others = fighters.listing()
    assert sound.fighter.name == "Aldith of the Ford"
    for entry, cause in zip(others, ("damaged", "newer version", "spoon"), strict=True):
        assert entry.fighter is None and cause in entry.problem and entry.path.name in entry.problem
