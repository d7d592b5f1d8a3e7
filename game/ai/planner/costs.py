"""What it costs to get from any tile to some goals, when some tiles take longer to cross than others."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping

from game.ai.planner.grid import Grid, TileSet
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK

Delay = tuple[int, TileSet]
"""Extra steps, and the tiles that cost them to enter."""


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
        self._delays = sorted((delay for delay in delays if delay[1]), reverse=True)
        self._unseen = grid.floor & ~blocked
        self._frontier = 0
        self._due: dict[int, TileSet] = {}  # delayed tiles, by the cost at which the search goes on from them
        self._within: list[TileSet] = []  # for each cost, the tiles that have it or less
        self._known: dict[Tile, int] = {}
        self._on_goal = goals.get(0, 0) & ~blocked

    def __getitem__(self, tile: Tile) -> int:
        """The cost for one who stands on that tile already, or NO_WALK."""
        cost = self._known.get(tile)
        if cost is None:
            grid = self._grid
            cost = 0 if grid.has(self._on_goal, tile) else self._measure(grid.set_of(grid.board.steps(tile)))
            self._known[tile] = cost
        return cost

    def path(self, start: Tile, most: int, taken: Container[Tile] = ()) -> tuple[Tile, ...]:
        """Up to `most` steps of a cheapest route, by tiles that are not taken where that costs nothing."""
        path: list[Tile] = []
        tile, left = start, self[start] - 1
        while 0 <= left < NO_WALK - 1 and len(path) < most:
            within, best = self._within[left], None
            for step in self._grid.steps(tile):
                if within >> step[1] & 1:
                    if step[0] not in taken:
                        best = step
                        break
                    best = best or step
            if best is None:
                break
            tile, place = best
            path.append(tile)
            left -= 1
            for delay, tiles in self._delays:
                if tiles >> place & 1:
                    left -= delay
                    break
        return tuple(path)

    def along(self, path: Iterable[Tile]) -> int:
        """What those steps cost."""
        has = self._grid.has
        return sum(1 + next((delay for delay, tiles in self._delays if has(tiles, tile)), 0) for tile in path)

    def _measure(self, steps: TileSet) -> int:
        within = self._within
        if within and within[-1] & steps:
            return bisect_left(within, True, key=lambda tiles: tiles & steps != 0) + 1
        while self._frontier or self._due or self._goals:
            if self._spread() & steps:
                return len(within)
        return NO_WALK

    def _spread(self) -> TileSet:
        """Finds the tiles that cost one step more than any found so far."""
        cost, due = len(self._within), self._due
        ring = (self._grid.around(self._frontier) if self._frontier else 0) | self._goals.pop(cost, 0)
        if ring := ring & self._unseen:
            self._unseen ^= ring
            for delay, tiles in self._delays:
                if late := ring & tiles:
                    due[cost + delay] = due.get(cost + delay, 0) | late
                    ring ^= late
        self._frontier = ring = ring | due.pop(cost, 0)
        self._within.append(self._within[-1] | ring if cost else ring)
        return ring
