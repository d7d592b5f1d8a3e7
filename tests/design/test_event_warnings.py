"""Warnings about doors, groups and events."""

import pytest

from game.design.event_warnings import door_warnings, event_warnings
from game.design.warnings import design_warnings
from game.rules.level import Door, Enters, LevelEvent, Objective
from tests.drawn import drawn

LATE = {"b2": "late"}
WAY_OUT = Objective("blue", "escape", ((0, 0),))


def says(**condition):
    return LevelEvent(**condition, message="Hark!")


@pytest.mark.parametrize(
    ("picture", "more", "codes"),
    [
        ("a...1", {"events": (says(round=41),)}, ["event-never-fires"]),
        ("a...1", {"events": (says(round=40),)}, []),
        ("a...1#.", {"events": (says(enters=Enters("red", ((6, 0),))),)}, ["event-never-fires"]),
        ("a...1+.", {"events": (says(enters=Enters("red", ((6, 0),))),)}, []),
        ("a...1", {"events": (says(enters=Enters("red", ((0, 0),))),)}, ["event-fires-at-once"]),
        ("a...1#+", {"events": (says(opened=(6, 0)),)}, ["event-never-fires"]),
        ("a...1#+", {"events": (says(opened=(6, 0)), LevelEvent(round=2, open=((6, 0),)))}, []),
        ("a./.1", {"events": (says(opened=(2, 0)),)}, ["door-starts-open"]),
        ("a..12", {"events": (LevelEvent(falls="b2", arrive="late"),), "groups": LATE}, ["event-never-fires"]),
        ("a..12", {"events": (says(falls="b2"), LevelEvent(falls="b1", arrive="late")), "groups": LATE}, []),
        ("a..12", {"events": (LevelEvent(round=40, arrive="late"),), "groups": LATE}, ["arrives-too-late"]),
        ("a..12", {"groups": LATE}, ["unused-group"]),
        (".a+.1", {"doors": (Door((2, 0), "red", 999),), "objective": WAY_OUT}, ["goal-behind-door"]),
        (".a+.1", {"doors": (Door((2, 0), "blue", 999),), "objective": WAY_OUT}, []),
        (".a+.1", {"doors": (Door((2, 0), "red", 30),), "objective": WAY_OUT}, []),
        (".a+.1", {"doors": (Door((2, 0), "red", 999),), "defender": "red"}, ["foes-behind-door"]),
    ],
)
def test_each_trap_is_found(picture, more, codes):
    level = drawn(picture, **more)
    found = *event_warnings(level, list(level.fighters)), *door_warnings(level, list(level.fighters))
    assert [finding.code for finding in found] == codes


def test_a_door_does_not_keep_the_sides_apart():
    assert design_warnings(drawn(".a+....1", objective=WAY_OUT)) == []
