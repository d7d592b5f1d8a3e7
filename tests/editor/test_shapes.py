"""The tiles that each drawing tool covers."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.editor import map_edits, shapes
from tests.drawn import drawn

tiles = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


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
