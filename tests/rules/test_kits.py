"""Kits as people type them, and kits and levels that cannot be."""

from dataclasses import replace

import pytest

from game.battle import Battle
from game.errors import AtBayError
from game.rules.faults import level_faults
from game.rules.kit import Kit
from game.rules.level import Fighter, Objective
from game.rules.notation import kit_text, parse_kit
from tests.drawn import RULES, drawn


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("pike:10", "pike:10"),
        ("Short Sword + Shield", "short-sword+shield"),
        ("rapier+dagger", "rapier+dagger"),
        ("HALBERD/short_sword", "halberd/short-sword"),
        ("mace/dagger+shield", "mace+shield/dagger"),
        ("mace, 2H", "great-mace"),
        ("falcion", "falchion"),
    ],
)
def test_a_typed_kit(typed, text):
    assert kit_text(parse_kit(RULES, typed)) == text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("halbred", "nearest is 'halberd'"),
        ("pike:11", "from 5 to 10"),
        ("halberd+shield", "two-handed"),
        ("teeth+shield", "not held in a hand"),
        ("rapier+broadsword", "reach 1 or less"),
        ("dagger/spear", "one-handed"),
        ("mace+shield+dagger", "same hand"),
        ("mace+", "write a fighter as"),
        ("", "write a fighter as"),
    ],
)
def test_a_kit_that_cannot_be(typed, cause):
    with pytest.raises(AtBayError, match=cause):
        parse_kit(RULES, typed)


def test_every_fault_of_a_level_is_listed_with_its_place():
    level = drawn("a#1", objective=Objective("red", "slay", target="Nobody"))
    extra = [Fighter("red", tile, Kit("mace")) for tile in [(1, 0), (0, 0), (9, 9)]]
    level = replace(level, fighters=(*level.fighters, *extra))
    places = [("fighters", 2, "at"), ("fighters", 3, "at"), ("fighters", 4, "at"), ("objective", "target")]
    assert [fault.place for fault in level_faults(level)] == places
    with pytest.raises(AtBayError, match=r"fighters 3 at: nobody can stand on tile \[1, 0\]: it is a wall"):
        Battle(level)
