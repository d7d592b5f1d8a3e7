"""Doors, routes, groups, events and objectives stay right through every other edit."""

from dataclasses import replace

import pytest

from game.editor import event_edits, fighter_edits, group_edits, map_edits, new_levels
from game.editor.sweep_setup import SweepSetup
from game.files import levels
from game.rules.faults import level_faults
from game.rules.level import Door, Enters, LevelEvent, NewStance
from game.rules.terrain import Terrain
from tests.editor.samples import AMBUSH


def test_everything_moves_with_an_edge_and_a_flip():
    level = map_edits.resize(AMBUSH, "top", 2)
    assert level.doors == (Door((4, 4), "red", 20),)
    assert (level.events[0].enters.tiles, level.events[0].open) == (((5, 5), (6, 5)), ((4, 4),))
    assert (level.fighters[1].route, level.objective.goal) == (((4, 5), (2, 5)), ((9, 5),))
    assert map_edits.resize(level, "top", -2) == AMBUSH
    assert not level_faults(flipped := map_edits.flip(AMBUSH, across=True))
    assert map_edits.flip(flipped, across=True) == AMBUSH


def test_a_repeated_column_widens_a_gate_but_repeats_no_waypoint():
    level = map_edits.stretch(AMBUSH, True, 4, 1)
    assert level.doors == (Door((4, 2), "red", 20), Door((5, 2), "red", 20))
    assert (level.events[0].open, level.fighters[1].route) == (((4, 2), (5, 2)), ((4, 3), (2, 3)))


def test_a_door_that_is_painted_over_takes_its_bar_and_effects_with_it():
    level = map_edits.paint(AMBUSH, {(4, 2): Terrain.INDOORS})
    assert (level.doors, level.events[0].open, level_faults(level)) == ((), (), [])


def test_a_misplaced_door_is_left_for_the_checks():
    typed = replace(AMBUSH, doors=(Door((0, 0), "red"),))
    assert map_edits.paint(typed, {(9, 0): Terrain.TREE}).doors == typed.doors


def test_removing_a_groups_last_fighter_drops_what_events_did_with_it():
    assert fighter_edits.remove(AMBUSH, 1).events == (replace(AMBUSH.events[0], arrive=""),)


def test_a_mirror_gives_the_other_side_its_own_ambush():
    wide = map_edits.resize(AMBUSH.with_objectives(), "right", 10)
    level = map_edits.mirror(wide, "left")
    assert level.doors == (Door((4, 2), "red", 20), Door((15, 2), "blue", 20))
    assert level.events[2:] == (
        LevelEvent(enters=Enters("red", ((14, 3), (13, 3))), message="Now!", arrive="ambush 2", open=((15, 2),)),
        LevelEvent(falls="r1 2", stance=NewStance("ambush 2", "hold")),
    )
    assert (level.fighters[4].route, level_faults(level)) == (((15, 3), (17, 3)), [])
    assert map_edits.mirror(level, "left") == level


def test_the_live_panels_level_keeps_the_names_that_events_need():
    assert not level_faults(new_levels.without_text(AMBUSH.with_objectives()))


def test_a_rebuilt_template_keeps_its_groups_and_timed_events():
    design = new_levels.default_design()
    level = replace(group_edits.assign(design.level(), {2}, "help"), events=(LevelEvent(round=4, arrive="help"),))
    assert new_levels.matching_design(design, level)
    wider = new_levels.with_design(level, replace(design, values={"width": 3, "door": 20}))
    assert (wider.late_groups, len(wider.doors), level_faults(wider)) == ({"help": 4}, 3, [])
    assert [each.side for each in wider.fighters] == [each.side for each in level.fighters]


def test_comments_follow_their_events_through_edits():
    text = levels.text_of(AMBUSH).replace("[[events]]\nenters", "# The trap\n[[events]]\nenters")
    draft = levels.parse(text.replace("strength = 20", "strength = 20  # oak"))
    level = event_edits.move(group_edits.rename(map_edits.resize(AMBUSH, "top", 1), "ambush", "lurkers"), 0, 1)
    saved = levels.text_of(level, draft)
    assert levels.parse(saved).level == level
    assert "# The trap\n[[events]]\nenters" in saved and "strength = 20  # oak" in saved


@pytest.mark.parametrize(
    ("events", "names"),
    [(AMBUSH.events, ["door.strength"]), ((LevelEvent(round=4, arrive="ambush"),), ["arrival.round", "door.strength"])],
)
def test_a_sweep_opens_on_the_levels_bars_and_arrivals(events, names):
    sweep = SweepSetup(replace(AMBUSH, events=events), {"red": "veteran", "blue": "veteran"})
    assert (sweep.names[: len(names)], sweep.error) == (names, "")
    assert sweep.variant(sweep.cells[-1], AMBUSH)[0].doors == (Door((4, 2), "red", 30),)
