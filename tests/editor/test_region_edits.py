"""A region takes its routes, doors, goals and events' tiles with it."""

from dataclasses import replace

import pytest

from game.editor import map_edits
from game.editor.region_edits import clear, crop, move, paste, places_of
from game.files.importing.found_map import Area
from game.rules.faults import level_faults
from game.rules.level import Door, Level
from tests.editor.samples import AMBUSH

WHOLE, PASSAGE = Area(0, 0, 10, 5), Area(3, 0, 3, 4)
ROOMY = map_edits.resize(AMBUSH, "bottom", 6)


def scene(level):
    lurker, event = level.fighters[1], level.events[0]
    return lurker.at, lurker.route, [door.at for door in level.doors], event.enters.tiles, event.open


@pytest.mark.parametrize(
    ("to", "turns", "expected", "goal"),
    [
        ((0, 5), 0, ((4, 6), ((4, 8), (2, 8)), [(4, 7)], ((5, 8), (6, 8)), ((4, 7),)), (9, 8)),
        ((2, 0), 1, ((5, 4), ((3, 4), (3, 2)), [(4, 4)], ((3, 5), (3, 6)), ((4, 4),)), (3, 9)),
    ],
)
def test_a_moved_or_turned_region(to, turns, expected, goal):
    level = move(ROOMY, places_of(WHOLE, to, turns))
    assert (scene(level), level.objective.goal, level_faults(level)) == (expected, (goal,), [])
    assert level.doors[0] == Door(expected[2][0], "red", 20)


def test_what_lies_outside_a_moved_region_stays():
    level = move(ROOMY, places_of(PASSAGE, (3, 6), 0))
    assert scene(level) == ((4, 7), ((4, 9), (2, 3)), [(4, 8)], ((5, 9), (6, 3)), ((4, 8),))


def test_a_copy_joins_the_event_and_keeps_the_waypoints_inside_it():
    level = paste(ROOMY, ROOMY, places_of(PASSAGE, (3, 6), 0))
    assert scene(level) == ((4, 1), ((4, 3), (2, 3)), [(4, 2), (4, 8)], ((5, 3), (6, 3), (5, 9)), ((4, 2), (4, 8)))
    assert level.fighters[3] == replace(ROOMY.fighters[1], at=(4, 7), route=((4, 9),), name="")


def test_a_copy_in_another_level_brings_its_bar():
    level = paste(Level(("." * 6,) * 6), AMBUSH, places_of(PASSAGE, (0, 0), 0))
    assert (level.doors, level.fighters[0].route) == ((Door((1, 2), "red", 20),), ((1, 3),))


def test_a_crop_renumbers_what_is_inside_and_drops_the_rest():
    level = crop(AMBUSH, Area(3, 1, 7, 3))
    assert scene(level) == ((1, 0), ((1, 2),), [(1, 1)], ((2, 2), (3, 2)), ((1, 1),))
    assert level.objective.goal == ((6, 2),)


def test_clearing_the_ambush_leaves_only_its_message():
    level = clear(AMBUSH, Area(4, 1, 1, 2))
    assert (level.doors, level.events) == ((), (replace(AMBUSH.events[0], arrive="", open=()),))
