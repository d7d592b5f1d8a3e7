"""The editor's tools, as functions from one level to the next."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.editor import fighter_edits, map_edits, shapes
from game.editor.history import History
from game.modes import builder
from game.rules.faults import level_faults
from game.rules.kit import kit_faults, skill_with
from game.rules.level import Objective
from game.rules.skills import Skill
from game.rules.terrain import Terrain
from tests.drawn import RULES, drawn, kit

PASSAGE = drawn(
    """
    #######
    a.b..1.
    #######
    """,
    objective=Objective("blue", "escape", ((1, 1),)),
)
tiles = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


def places(level):
    return {id_: fighter.at for id_, fighter in level.roster.items()}


@given(tiles, tiles)
def test_a_line_joins_its_ends_by_shared_sides(start, end):
    line = shapes.line(start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(line))
    assert len(line) == abs(start[0] - end[0]) + abs(start[1] - end[1]) + 1


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_a_brush_is_a_square_over_its_tile(size):
    dab = shapes.thicken([(4, 4)], size)
    assert len(dab) == size * size
    assert (4, 4) in dab


def test_a_room_is_walls_round_an_indoor_floor_whichever_way_it_is_dragged():
    field = drawn("a....\n.....\n.....\n1....")
    assert map_edits.paint(field, shapes.room((4, 3), (1, 0))).map == (".####", ".#,,#", ".#,,#", ".####")


def test_fill_does_not_leak_through_a_corner():
    assert shapes.flood(("..#", ".#.", "#.."), (0, 0)) == {(0, 0), (1, 0), (0, 1)}
    assert shapes.flood(("..",), (-1, 0)) == set()


def test_paint_beyond_the_edge_is_left_out():
    assert map_edits.paint(PASSAGE, {(-1, 1): Terrain.TREE, (7, 1): Terrain.TREE, (0, -1): Terrain.PIT}) is PASSAGE


def test_a_fighter_who_is_painted_over_steps_aside_and_a_goal_goes():
    level = map_edits.paint(PASSAGE, {(0, 1): Terrain.WALL, (1, 1): Terrain.WATER})
    assert places(level) == {"r1": (3, 1), "r2": (2, 1), "b1": (5, 1)}
    assert level.objective.goal == ()


def test_a_fighter_with_nowhere_to_step_is_kept_as_a_fault():
    level = map_edits.paint(PASSAGE, dict.fromkeys(shapes.line((0, 1), (4, 1)), Terrain.WALL))
    assert len(level.fighters) == 3
    assert level_faults(level)[0].place == ("fighters", 1, "at")


@pytest.mark.parametrize(
    ("edge", "size", "shift"),
    [("left", (9, 3), (2, 0)), ("right", (9, 3), (0, 0)), ("top", (7, 5), (0, 2)), ("bottom", (7, 5), (0, 0))],
)
def test_resizing_carries_fighters_and_goals_and_can_be_taken_back(edge, size, shift):
    grown = map_edits.resize(PASSAGE, edge, 2)
    assert (grown.board.width, grown.board.height) == size
    assert grown.fighters[0].at == (shift[0], 1 + shift[1])
    assert grown.objective.goal == ((1 + shift[0], 1 + shift[1]),)
    assert map_edits.resize(grown, edge, -2) == PASSAGE


def test_a_corridor_runs_on_when_the_map_grows():
    assert map_edits.resize(PASSAGE, "right", 2).map == ("#########", ".........", "#########")


def test_shrinking_brings_fighters_in_and_leaves_one_tile():
    level = map_edits.resize(PASSAGE, "right", -2)
    assert places(level)["b1"] == (4, 1)
    assert map_edits.resize(PASSAGE, "top", -9).map == ("#######",)
    assert map_edits.resize(PASSAGE, "right", -9).map == ("#", ".", "#")


def test_repeating_a_row_widens_a_corridor():
    wide = map_edits.stretch(PASSAGE, False, 1, 1)
    assert wide.map == ("#######", ".......", ".......", "#######")
    assert map_edits.stretch(wide, False, 1, -1).map == PASSAGE.map
    assert not level_faults(map_edits.stretch(wide, False, 1, -1))


def test_mirror_gives_each_fighter_a_twin_and_doubles_the_goal():
    level = map_edits.mirror(map_edits.paint(PASSAGE, {(1, 0): Terrain.TREE}), "left")
    assert level.map[0] == "#T###T#"
    assert places(level) == {"r1": (0, 1), "r2": (2, 1), "b1": (6, 1), "b2": (4, 1)}
    assert level.objective.goal == ((1, 1), (5, 1))


@pytest.mark.parametrize("edge", map_edits.EDGES)
def test_mirroring_twice_changes_nothing_more(edge):
    once = map_edits.mirror(drawn("a.T.\n.~..\n#b.1\n2..^\n.O.."), edge)
    assert map_edits.mirror(once, edge) == once
    assert map_edits.flip(once, edge in ("left", "right")).map == once.map
    assert not level_faults(once)


def test_fighters_are_placed_only_on_free_floor_and_trade_places_when_moved():
    for tile in ((0, 0), (2, 1), (9, 9)):
        assert fighter_edits.place(PASSAGE, replace(PASSAGE.fighters[0], at=tile)) is PASSAGE
    assert fighter_edits.move(PASSAGE, 0, (0, 0)) is PASSAGE
    assert places(fighter_edits.move(PASSAGE, 0, (5, 1))) == {"r1": (5, 1), "r2": (2, 1), "b1": (0, 1)}


def test_a_copy_stands_near_and_has_no_name():
    double = fighter_edits.copy(PASSAGE, 0).fighters[-1]
    assert (double.at, double.name, double.kit) == ((1, 1), "", PASSAGE.fighters[0].kit)


def test_equipping_never_leaves_a_faulty_kit():
    shielded = kit("broadsword+shield/dagger")
    assert fighter_edits.with_main(RULES, shielded, "halberd") == kit("halberd/dagger")
    assert fighter_edits.with_second(RULES, shielded, "off_hand", "dagger") == kit("broadsword+dagger")
    assert builder.equip_shield(kit("rapier+dagger"), True) == kit("rapier+shield")
    assert fighter_edits.with_second(RULES, kit("rapier+dagger"), "sidearm", "mace") == kit("rapier/mace")


def test_a_trained_fighter_is_not_left_untrained_by_a_new_weapon():
    trained = builder.with_skill(RULES, kit("spear"), Skill("spear", 5, 3, 1))
    rearmed = fighter_edits.with_main(RULES, trained, "pike:10")
    assert skill_with(RULES, rearmed, "pike:10") == skill_with(RULES, kit("pike"), "pike")
    assert skill_with(RULES, rearmed, "spear") == Skill("spear", 5, 3, 1)
    assert not list(kit_faults(RULES, rearmed))


def test_the_first_goal_tile_makes_an_objective_for_the_attacker():
    level = fighter_edits.mark_goal(replace(PASSAGE, objective=None, defender="blue"), [(6, 1), (6, 0)], True)
    assert level.objective == Objective("red", "escape", ((6, 1),))
    assert fighter_edits.mark_goal(level, [(6, 1)], False).objective.goal == ()


def test_slay_finds_a_target_and_follows_his_name():
    nameless = replace(PASSAGE, fighters=tuple(replace(fighter, name="") for fighter in PASSAGE.fighters))
    level = fighter_edits.set_objective(nameless, "slay")
    assert level.slay_target == "r1"
    for name in ("", "Wat"):
        level = fighter_edits.update(level, 0, replace(level.fighters[0], name=name))
    assert (level.objective.target, level_faults(level)) == ("Wat", [])


def test_a_run_of_changes_is_one_step():
    history = History(PASSAGE)
    for name in ("G", "Ga", "Gate"):
        history.change(replace(PASSAGE, name=name), "Name", group="name")
    history.end_group()
    history.change(replace(PASSAGE, name="Gate 2"), "Name", group="name")
    assert [history.undo(), history.level.name] == ["Name", "Gate"]
    assert [history.undo(), history.level, history.undo()] == ["Name", PASSAGE, None]
    assert [history.redo(), history.level.name] == ["Name", "Gate"]


def test_a_change_that_changes_nothing_is_no_step_and_keeps_redo():
    history = History(PASSAGE)
    history.change(replace(PASSAGE, name="Gate"), "Name")
    history.undo()
    history.change(replace(PASSAGE), "Brush")
    assert (history.undo(), history.redo()) == (None, "Name")
