"""Painting, resizing and mirroring a level's map."""

import pytest

from game.editor import map_edits, shapes
from game.rules.faults import level_faults
from game.rules.level import Level
from game.rules.terrain import Terrain
from tests.drawn import drawn
from tests.editor.samples import PASSAGE, places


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


def test_props_follow_the_map_and_go_when_their_tile_is_repainted():
    def tents(level):
        return [prop.at for prop in level.decor.props]

    level = map_edits.dress(Level(("T...", "....")), [(0, 0), (1, 0)], "tent")
    assert tents(level) == [(0, 0)]
    assert tents(map_edits.flip(level, across=True)) == [(3, 0)]
    assert tents(map_edits.mirror(level, "left")) == [(0, 0), (3, 0)]
    assert tents(map_edits.resize(level, "left", 1)) == [(0, 0), (1, 0)]
    assert tents(map_edits.resize(level, "left", -1)) == []
    assert tents(map_edits.paint(level, {(0, 0): Terrain.WALL})) == []
    assert tents(map_edits.paint(level, {(0, 0): Terrain.TREE, (1, 0): Terrain.WALL})) == [(0, 0)]
