"""The faults of a level."""

from dataclasses import replace

import pytest

from game.battle import Battle
from game.errors import AtBayError
from game.rules.faults import level_faults
from game.rules.kit import Kit
from game.rules.level import Fighter, Objective
from tests.drawn import drawn


def test_every_fault_of_a_level_is_listed_with_its_place():
    level = drawn("a#1", objective=Objective("red", "slay", target="Nobody"))
    extra = [Fighter("red", tile, Kit("mace")) for tile in [(1, 0), (0, 0), (9, 9)]]
    level = replace(level, fighters=(*level.fighters, *extra))
    places = [("fighters", 2, "at"), ("fighters", 3, "at"), ("fighters", 4, "at"), ("objective", "target")]
    assert [fault.place for fault in level_faults(level)] == places
    with pytest.raises(AtBayError, match=r"fighters 3 at: nobody can stand on tile \[1, 0\]: it is a wall"):
        Battle(level)


def test_a_waypoint_must_be_floor_that_he_can_walk_to():
    level = drawn("a.1#.")
    runner = replace(level.fighters[0], route=((1, 0), (3, 0), (4, 0)))
    assert [fault.cause for fault in level_faults(replace(level, fighters=(runner, level.fighters[1])))] == [
        "nobody can stand on tile [3, 0]: it is a wall",
        "he cannot walk from tile [0, 0] to waypoint [4, 0]",
    ]
