"""What it costs to get from any tile to some goals, when some tiles take longer to cross than others."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from game.ai.planner.grid import Grid, TileSet
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK

_MOST_CACHED_TILES = 600_000  # the entries of a cache of routes, times the tiles of the board
_MOST_CACHED = 2_400

Delay = tuple[int, TileSet]
"""Extra steps, and the tiles that cost them to enter."""


class _Path(NamedTuple):
    """A path holds good for as long as the same of the tiles that were considered for it are taken."""

    steps: tuple[Tile, ...]
    considered: list[Tile]
    taken: list[Tile]


class Costs:
    """Dial's algorithm (Dijkstra's with a bucket for each cost), run from the goals, and only as far as it is asked.

    Costs are in steps. `goals` maps what it costs to end on a tile to the tiles that cost it. A tile in several
    `delays` has the longest of them.
    """

    def __init__(
        self, grid: Grid, goals: Mapping[int, TileSet], delays: Iterable[Delay] = (), blocked: TileSet = 0
    ) -> None:
        self._grid = grid
        self._goals = dict(goals)
        self._delays = sorted([delay for delay in delays if delay[1]], reverse=True)
        self._slow = 0
        for _, tiles in self._delays:
            self._slow |= tiles
        self._unseen = grid.floor & ~blocked
        self._frontier = 0
        self._due: dict[int, TileSet] = {}  # delayed tiles, by the cost at which the search goes on from them
        self._within: list[TileSet] = []  # for each cost, the tiles that have it or less
        self._known: dict[Tile, int] = {}
        self._paths: dict[tuple[Tile, int], _Path] = {}
        self._on_goal = goals.get(0, 0) & ~blocked

    def __getitem__(self, tile: Tile) -> int:
        """The cost for one who stands on that tile already, or NO_WALK."""
        cost = self._known.get(tile)
        if cost is None:
            itself, beside = self._grid.with_neighbours(tile)
            cost = 0 if self._on_goal & itself else self._measure(beside)
            self._known[tile] = cost
        return cost

    def path(self, start: Tile, most: int, taken: Container[Tile] = ()) -> tuple[Tile, ...]:
        """Up to `most` steps of a cheapest route, by tiles that are not taken where that costs nothing."""
        known = self._paths.get((start, most))
        if known is None or known.taken != [tile for tile in known.considered if tile in taken]:
            known = self._paths[start, most] = self._find_path(start, most, taken)
        return known.steps

    def _find_path(self, start: Tile, most: int, taken: Container[Tile]) -> _Path:
        path: list[Tile] = []
        considered, passed = [], []
        tile, left = start, self[start] - 1
        while 0 <= left < NO_WALK - 1 and len(path) < most:
            within, best = self._within[left], None
            for step in self._grid.steps(tile):
                if within >> step[1] & 1:
                    considered.append(step[0])
                    if step[0] not in taken:
                        best = step
                        break
                    passed.append(step[0])
                    best = best or step
            if best is None:
                break
            tile, place = best
            path.append(tile)
            left -= 1
            if self._slow >> place & 1:
                for delay, tiles in self._delays:
                    if tiles >> place & 1:
                        left -= delay
                        break
        return _Path(tuple(path), considered, passed)

    def along(self, path: Iterable[Tile]) -> int:
        """What those steps cost."""
        has = self._grid.has
        return sum(1 + next((delay for delay, tiles in self._delays if has(tiles, tile)), 0) for tile in path)

    def _measure(self, steps: TileSet) -> int:
        within = self._within
        if within and within[-1] & steps:
            return bisect_left(within, 1, key=steps.__and__) + 1
        return len(within) if self._spread_to(steps) else NO_WALK

    def _spread_to(self, wanted: TileSet) -> bool:
        """Searches on, one step of cost at a time, until it finds one of those tiles or none is left."""
        within, due, goals, around = self._within, self._due, self._goals, self._grid.around
        ring, unseen, found = self._frontier, self._unseen, within[-1] if within else 0
        while ring or due or goals:
            if not ring:  # nothing more is found until a delay is over
                within += [found] * (min((*due, *goals)) - len(within))
            cost = len(within)
            ring = around(ring) if ring else 0
            if cost in goals:
                ring |= goals.pop(cost)
            ring &= unseen
            unseen ^= ring
            if ring & self._slow:
                for delay, tiles in self._delays:
                    if late := ring & tiles:
                        due[cost + delay] = due.get(cost + delay, 0) | late
                        ring ^= late
            if cost in due:
                ring |= due.pop(cost)
            found |= ring
            within.append(found)
            if ring & wanted:
                break
        self._frontier, self._unseen = ring, unseen
        return bool(ring)


def cache_size(grid: Grid) -> int:
    """How many searches of that board are kept."""
    return max(16, min(_MOST_CACHED, _MOST_CACHED_TILES // (grid.board.width * grid.board.height)))


@lru_cache(maxsize=4)
def _known_costs(grid: Grid) -> Callable[[tuple[tuple[int, TileSet], ...], tuple[Delay, ...], TileSet], Costs]:
    return lru_cache(maxsize=cache_size(grid))(lambda goals, delays, blocked: Costs(grid, dict(goals), delays, blocked))


def costs_of(grid: Grid, goals: Mapping[int, TileSet], delays: Iterable[Delay] = (), blocked: TileSet = 0) -> Costs:
    """Like `Costs`, but a search that has been begun before, in this battle or another, is taken up again."""
    return _known_costs(grid)(tuple(goals.items()), tuple(delays), blocked)
