"""The search on sets of tiles agrees with Dijkstra's algorithm done a tile at a time."""

from heapq import heappop, heappush
from random import Random

import pytest

from game.ai.planner.costs import Costs
from game.ai.planner.grid import grid_of
from game.rules.board import board_of
from game.rules.walks import NO_WALK


@pytest.mark.parametrize("seed", range(5))
def test_costs_and_paths_with_delays(seed):
    rng = Random(seed)
    board = board_of(tuple("".join(rng.choices(".#~", (7, 2, 1), k=12)) for _ in range(9)))
    grid, floor = grid_of(board), list(board.floor())
    goal, delays = rng.choice(floor), {tile: rng.choice((2, 7)) for tile in rng.sample(floor, 20)}
    entering, frontier = {}, [(delays.get(goal, 0), goal)]
    while frontier:
        cost, tile = heappop(frontier)
        if entering.setdefault(tile, cost) == cost:
            for step in set(board.steps(tile)) - entering.keys():
                heappush(frontier, (cost + 1 + delays.get(step, 0), step))
    sets = [(delay, grid.set_of(tile for tile in delays if delays[tile] == delay)) for delay in (2, 7)]
    costs = Costs(grid, {0: grid.set_of([goal])}, sets)
    for tile in floor:
        if tile not in entering:
            assert (costs[tile], costs.path(tile, 99)) == (NO_WALK, ())
        elif tile != goal:
            path = costs.path(tile, 99)
            assert costs[tile] == entering[tile] - delays.get(tile, 0) == costs.along(path)
            assert path[-1] == goal
            for taken in (path[:2], path[:2], (), floor):  # a kept path is not used once other tiles are taken
                assert costs.path(tile, 99, taken) == Costs(grid, {0: grid.set_of([goal])}, sets).path(tile, 99, taken)
