"""Ground, lines and walks, beside slow and literal readings of the rules."""

import random
from fractions import Fraction
from itertools import product

import pytest

from game.rules.board import board_of
from game.rules.ground import Ground
from game.rules.lines import trace
from game.rules.steps import route
from game.rules.walks import NO_WALK
from tests.arbitrary import random_map

MAPS = [random_map(random.Random(seed)) for seed in range(60)]


def letters(*rows):
    return ["".join(ground[0].upper() if ground else "#" for ground in row) for row in board_of(rows).grounds]


def test_a_tunnel_is_tight_a_room_restricted_and_a_field_open():
    assert letters("######...", ",,,#.#...", ",,,,,,...", ",,,###...") == [
        "######ROO",
        "RRR#T#ROO",
        "RRRTTTROO",
        "RRR###ROO",
    ]


def test_water_pits_and_the_edge_are_no_barriers():
    assert letters("~.^") == ["OOO"]
    assert letters("###", "...") == ["###", "RRR"]


@pytest.mark.parametrize("rows", MAPS)
def test_ground_is_as_the_rule_reads(rows):
    board = board_of(rows)
    for x, y in product(range(board.width), range(board.height)):
        squares = [[(x, y), (x + i, y), (x, y + j), (x + i, y + j)] for i, j in product((-1, 1), repeat=2)]
        if board.is_barrier((x, y)):
            expected = None
        elif all(any(map(board.is_barrier, square)) for square in squares):
            expected = Ground.TIGHT
        elif rows[y][x] == "," or any(board.is_barrier(tile) for square in squares for tile in square):
            expected = Ground.RESTRICTED
        else:
            expected = Ground.OPEN
        assert board.ground((x, y)) is expected


@pytest.mark.parametrize(("across", "down"), list(product(range(-4, 5), repeat=2)))
def test_a_line_crosses_and_grazes_what_its_points_do(across, down):
    points = [(Fraction(across * step, 48), Fraction(down * step, 48)) for step in range(49)]
    gaps = {
        (x, y): min(max(abs(px - x), abs(py - y)) for px, py in points)
        for x in range(min(0, across), max(0, across) + 1)
        for y in range(min(0, down), max(0, down) + 1)
    }
    crossed, grazed = trace(across, down)
    assert set(crossed) == {tile for tile, gap in gaps.items() if gap < Fraction(1, 2)}
    assert set(grazed) == {tile for tile, gap in gaps.items() if gap == Fraction(1, 2)}


@pytest.mark.parametrize("barrier", "#OT")
def test_a_barrier_blocks_a_line_and_a_step_even_at_a_corner(barrier):
    board = board_of((f".{barrier}", ".."))
    assert board.line((0, 0), (1, 1)) is None
    assert board.steps((0, 0)) == ((0, 1),)


def test_water_stops_feet_only():
    board = board_of((".~.", "^.~"))
    assert board.line((0, 0), (2, 0)) == (2, Ground.OPEN, ((1, 0),))
    assert board.steps((0, 0)) == ((1, 1),)


def test_the_pairs_ground_is_the_tightest_on_the_line():
    assert board_of(("..#..", ".....", "..#..")).line((0, 1), (4, 1)).ground is Ground.TIGHT


@pytest.mark.parametrize("rows", MAPS)
def test_walks_and_routes_are_those_of_a_plain_search(rows):
    board = board_of(rows)
    goal, blocked, *_ = floor = random.Random(0).sample(list(board.floor()), len(list(board.floor())))
    for shut, walks in (((), board.walks_to(goal)), ((blocked,), board.walks_round([goal], [blocked]))):
        lengths, queue = {goal: 0}, [goal]
        for tile in queue:
            for step in board.steps(tile):
                if step not in lengths and step not in shut:
                    lengths[step] = lengths[tile] + 1
                    queue.append(step)
        for tile in set(floor) - set(shut):
            assert walks[tile] == lengths.get(tile, NO_WALK)
            path = route(board, tile, goal, shut)
            assert (None if path is None else len(path)) == lengths.get(tile)
