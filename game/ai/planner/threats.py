"""The tiles that a side's foes can attack, and the routes past them to a tile."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from game.ai.door_delays import DoorDelays
from game.ai.planner.costs import Costs, Delay, cache_size, costs_of
from game.ai.planner.grid import Grid, TileSet, grid_of
from game.rules.arms import Arms
from game.rules.board import Board
from game.rules.footing import Gap, gap_along, hindrance
from game.rules.ground import EXTENDED, LONGEST_RANGE, Ground
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK

# All costs are in steps.
TURN = 22  # waiting for one fight to end
_EXPOSED = 30  # a tile under a weapon whose bearer cannot be reached from it
_ENGAGED = 20  # a tile in a foe's reach, to one who wants to get past him
_POST = 3  # a tile kept by a friend, who has to make way
SEARCHES_A_PLACING = 2  # on average

Placing = tuple[tuple[Tile, Arms], ...]


class Reach(NamedTuple):
    beside: TileSet  # the tiles one step from a fighter
    near: TileSet  # those, and the others that he can attack and be reached from
    exposed: TileSet  # the tiles that he can attack across an obstacle


@lru_cache(maxsize=2048)
def gaps_around(board: Board, at: Tile, radius: int = EXTENDED) -> list[tuple[Tile, Gap]]:
    span = range(-radius, radius + 1)
    around = ((at[0] + dx, at[1] + dy) for dx in span for dy in span if dx or dy)
    lines = ((tile, board.line(tile, at)) for tile in around if board.is_floor(tile))
    return [(tile, gap_along(line, {}, "red")) for tile, line in lines if line]


@lru_cache(maxsize=4096)
def reach_of(board: Board, at: Tile, arms: Arms) -> Reach:
    grid, options, weapon = grid_of(board), arms.rules.options, arms.main.weapon
    beside = walkable = grid.set_of(board.steps(at))
    for _ in range(EXTENDED):
        walkable |= grid.around(walkable)
    longest = max((far for far, modifier in enumerate(weapon.modifiers, 1) if modifier is not None), default=1)
    gaps = gaps_around(board, at, min(longest, LONGEST_RANGE[board.ground(at) or Ground.OPEN]))
    covered = grid.set_of(tile for tile, gap in gaps if not hindrance(options, weapon, gap))
    return Reach(beside, beside | covered & walkable, covered & ~walkable)


class Threats:
    """For one placing of the foes and of the friends who stand still. Get one from `threats_of`."""

    def __init__(
        self, grid: Grid, foes: Sequence[tuple[Tile, Arms]], fighting: TileSet, posts: TileSet, doors: DoorDelays
    ) -> None:
        self.grid, self.fighting = grid, fighting
        self.reaches = [reach_of(grid.board, at, arms) for at, arms in foes]
        self.occupied = grid.set_of([at for at, _ in foes])
        near = exposed = 0
        for reach in self.reaches:
            near |= reach.near
            exposed |= reach.exposed
        self.near, self.exposed = near & ~self.occupied, exposed
        self.delays: list[Delay] = [(_EXPOSED, exposed), (TURN, fighting), (_POST, posts)]
        for delay in {delay for delay, _ in doors} if doors else ():
            self.delays.append((delay, grid.set_of(at for each, at in doors if each == delay)))
        self._past: dict[tuple[Tile, ...], Costs] = {}
        self._first_stops: dict[tuple[Tile, tuple[Tile, ...]], tuple[int, int]] = {}

    def past(self, *goals: Tile) -> Costs:
        """Routes to the nearest of some tiles, which keep clear of the foes where that is quicker than fighting."""
        if goals not in self._past:
            delays = [*self.delays, (TURN, self.occupied), (_ENGAGED, self.near)]
            self._past[goals] = costs_of(self.grid, {0: self.grid.set_of(goals)}, delays)
        return self._past[goals]

    def first_stop(self, start: Tile, goals: tuple[Tile, ...]) -> tuple[int, int]:
        """The steps of the route `past` the foes, and the first of them that ends in a foe's reach, or NO_WALK."""
        if (known := self._first_stops.get((start, goals))) is None:
            path = self.past(*goals).path(start, NO_WALK)
            known = self._first_stops[start, goals] = len(path), self.grid.first_in(self.near, path) or NO_WALK
        return known


@lru_cache(maxsize=4)
def _known_threats(grid: Grid) -> Callable[[Placing, TileSet, TileSet, DoorDelays], Threats]:
    return lru_cache(maxsize=cache_size(grid) // SEARCHES_A_PLACING)(partial(Threats, grid))


def threats_of(
    board: Board, foes: Placing, fighting: Iterable[Tile], posts: Iterable[Tile], doors: DoorDelays
) -> Threats:
    """The same placings come up round after round and battle after battle, so their routes are kept."""
    grid = grid_of(board.through_doors)
    return _known_threats(grid)(foes, grid.set_of(fighting), grid.set_of(posts), doors)
