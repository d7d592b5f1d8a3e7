"""The board: a map, and all that follows from its terrain alone."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from game.rules.ground import EXTENDED, Ground, derive_ground
from game.rules.lines import Line, trace
from game.rules.terrain import BARRIERS, FLOORS, Terrain, Tile, distance, is_straight_beside
from game.rules.walks import Walks

DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_TIGHT, _OPEN = Ground.TIGHT, Ground.OPEN  # quicker to look up than members
_MOST_LINES = 100_000
_MOST_PAIRS = 30_000
_MOST_WALKS = 2_048
_MOST_WALK_TILES = 8_000_000


class Board:
    """Answers questions about one map and caches the answers. Get one from `board_of`."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows = rows
        self.height = len(rows)
        self.width = len(rows[0]) if rows else 0
        self.grounds = derive_ground(rows)
        self.has_pits = any(Terrain.PIT in row for row in rows)
        self._steps: dict[Tile, tuple[Tile, ...]] = {}
        self._lines: dict[tuple[Tile, Tile], Line | None] = {}
        self._steps_towards: dict[tuple[Tile, Tile], list[Tile]] = {}
        self._steps_away: dict[tuple[Tile, Tile], list[Tile]] = {}
        self._walks: dict[tuple[Tile, ...], Walks] = {}
        self._most_walks = min(_MOST_WALKS, _MOST_WALK_TILES // max(1, self.width * self.height) + 1)

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self.rows,)

    def __contains__(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def terrain(self, tile: Tile) -> Terrain | None:
        """None beyond the map's edge."""
        return Terrain(self.rows[tile[1]][tile[0]]) if tile in self else None

    def is_barrier(self, tile: Tile) -> bool:
        return tile in self and self.rows[tile[1]][tile[0]] in BARRIERS

    def is_floor(self, tile: Tile) -> bool:
        """Whether a fighter can stand there."""
        return tile in self and self.rows[tile[1]][tile[0]] in FLOORS

    def floor(self) -> Iterator[Tile]:
        """Every tile that a fighter can stand on, in reading order."""
        return ((x, y) for y, row in enumerate(self.rows) for x, char in enumerate(row) if char in FLOORS)

    def ground(self, tile: Tile) -> Ground | None:
        """None on a barrier or beyond the edge. Whatever else a line may cross has ground."""
        return self.grounds[tile[1]][tile[0]] if tile in self else None

    def cuts_corner(self, start: Tile, end: Tile) -> bool:
        """Whether a step between these neighbours would brush a barrier."""
        return self.is_barrier((start[0], end[1])) or self.is_barrier((end[0], start[1]))

    def steps(self, tile: Tile) -> tuple[Tile, ...]:
        """The tiles one step away, ignoring fighters."""
        steps = self._steps.get(tile)
        if steps is None:
            around = ((tile[0] + dx, tile[1] + dy) for dx, dy in DIRECTIONS)
            steps = self._steps[tile] = tuple(
                to for to in around if self.is_floor(to) and not self.cuts_corner(tile, to)
            )
        return steps

    def line(self, a: Tile, b: Tile) -> Line | None:
        """The line between two tiles of the map: None if it is blocked, or longer than any range."""
        if not (-EXTENDED <= a[0] - b[0] <= EXTENDED and -EXTENDED <= a[1] - b[1] <= EXTENDED):
            return None
        try:
            return self._lines[a, b]
        except KeyError:
            if len(self._lines) >= _MOST_LINES:
                self._lines.clear()
            line = self._lines[a, b] = self._draw_line(a, b)
            return line

    def _draw_line(self, a: Tile, b: Tile) -> Line | None:
        (x, y), grounds = a, self.grounds
        crossed, grazed = trace(b[0] - x, b[1] - y)
        for dx, dy in grazed:
            if grounds[y + dy][x + dx] is None:
                return None
        tiles, tightest = [], _OPEN
        for dx, dy in crossed:
            if (ground := grounds[y + dy][x + dx]) is None:
                return None
            if ground is not _OPEN and tightest is not _TIGHT:
                tightest = ground
            tiles.append((x + dx, y + dy))
        return Line(distance(a, b), tightest, tuple(tiles[1:-1]))

    def walks_to(self, *goals: Tile) -> Walks:
        """`walks_to(goal)[tile]` is the length of the walk, or NO_WALK. With several goals it is to the nearest."""
        walks = self._walks.get(goals)
        if walks is None:
            if len(self._walks) >= self._most_walks:
                self._walks.clear()
            walks = self._walks[goals] = Walks(goals, self.width + 2, self.entries)
        return walks

    def walks_round(self, goals: Iterable[Tile], blocked: Iterable[Tile] = ()) -> Walks:
        """Like `walks_to`, but never through a blocked tile, and not cached."""
        stride = self.width + 2
        free = ~sum(1 << y * stride + x for x, y in set(blocked))
        return Walks(goals, stride, {shift: ends & free for shift, ends in self.entries.items()})

    def walk(self, start: Tile, end: Tile) -> int:
        return self.walks_to(end)[start]

    def steps_towards(self, tile: Tile, goal: Tile) -> list[Tile]:
        """The first steps of all shortest walks from a tile to a goal. Read it, never change it."""
        steps = self._steps_towards.get((tile, goal))
        if steps is None:
            if len(self._steps_towards) >= _MOST_PAIRS:
                self._steps_towards.clear()
            walks = self.walks_to(goal)
            here = walks[tile]
            steps = self._steps_towards[tile, goal] = [step for step in self.steps(tile) if walks[step] < here]
        return steps

    def steps_away(self, tile: Tile, other: Tile) -> list[Tile]:
        """The steps that lead further from another tile, by distance or by walk. Read it, never change it."""
        steps = self._steps_away.get((tile, other))
        if steps is None:
            if len(self._steps_away) >= _MOST_PAIRS:
                self._steps_away.clear()
            gap, walks = distance(tile, other), self.walks_to(other)
            steps = self._steps_away[tile, other] = [
                step for step in self.steps(tile) if distance(step, other) > gap or walks[step] > walks[tile]
            ]
        return steps

    @cached_property
    def through_doors(self) -> "Board":
        """The board on which to plan a March, which may lead through shut doors. Ask it only for steps and walks."""
        return _ThroughDoors(self.rows) if any(Terrain.SHUT_DOOR in row for row in self.rows) else self

    def with_tiles(self, changes: Mapping[Tile, Terrain]) -> "Board":
        rows = list(self.rows)
        for (x, y), terrain in changes.items():
            rows[y] = rows[y][:x] + terrain + rows[y][x + 1 :]
        return board_of(tuple(rows))

    @cached_property
    def entries(self) -> dict[int, int]:
        """`steps` for the whole map at once, in the form that `Walks` takes."""
        stride = self.width + 2
        floor, barriers = self._bits(FLOORS), self._bits(BARRIERS)
        return {
            dy * stride + dx: floor & ~_shifted(barriers, dx) & ~_shifted(barriers, dy * stride) if dx and dy else floor
            for dx, dy in DIRECTIONS
        }

    def _bits(self, kinds: Iterable[str]) -> int:
        digits = str.maketrans(dict.fromkeys(map(str, Terrain), "0") | dict.fromkeys(map(str, kinds), "1"))
        return int("00".join(self.rows).translate(digits)[::-1] or "0", 2)


class _ThroughDoors(Board):
    """A shut door can be stepped into and out of, but only straight; it still has corners."""

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (board_of(self.rows), "through_doors")

    @cached_property
    def through_doors(self) -> Board:
        return self

    def is_floor(self, tile: Tile) -> bool:
        return super().is_floor(tile) or self.terrain(tile) is Terrain.SHUT_DOOR

    def cuts_corner(self, start: Tile, end: Tile) -> bool:
        if is_straight_beside(start, end):
            return False
        return super().cuts_corner(start, end) or self.is_barrier(start) or self.is_barrier(end)

    @cached_property
    def entries(self) -> dict[int, int]:
        doors, stride = self._bits({Terrain.SHUT_DOOR}), self.width + 2
        return {
            shift: ends | doors if abs(shift) in (1, stride) else ends & ~_shifted(doors, shift)
            for shift, ends in board_of(self.rows).entries.items()
        }


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


@lru_cache(maxsize=32)  # each set of open doors is a board of its own
def board_of(rows: tuple[str, ...]) -> Board:
    """The board of a map whose rows are of one length and hold only `Terrain` characters."""
    return Board(rows)
