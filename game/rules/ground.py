"""Ground: how much room the barriers round a tile leave for a swing."""

from enum import StrEnum

from game.rules.terrain import BARRIERS, Terrain


class Ground(StrEnum):
    TIGHT = "tight"
    RESTRICTED = "restricted"
    OPEN = "open"


LONGEST_RANGE = {Ground.TIGHT: 1, Ground.RESTRICTED: 2, Ground.OPEN: 4}
GROUNDS = tuple(sorted(Ground, key=LONGEST_RANGE.__getitem__))
"""From the tightest to the most open. Loop over this, not the enum, wherever the order matters."""

RANGE_NAMES = {1: "Tight", 2: "Restricted", 3: "Open", 4: "Extended"}
EXTENDED = 4


def derive_ground(rows: tuple[str, ...]) -> tuple[tuple[Ground | None, ...], ...]:
    """The ground of every tile, row by row: None on a barrier. Beyond the map's edge there are no barriers."""
    # Each row of barriers is a bit mask, with column x at bit x + 1 and an empty border all round.
    walls = [0, *(sum(2 << x for x, char in enumerate(row) if char in BARRIERS) for row in rows), 0]
    tight, restricted, open_ = Ground.TIGHT, Ground.RESTRICTED, Ground.OPEN
    indoors = Terrain.INDOORS + Terrain.OPEN_DOOR
    grid = []
    for row, above, here, below in zip(rows, walls, walls[1:], walls[2:], strict=False):
        roomy = _in_free_square(above | here) | _in_free_square(here | below)
        column = above | here | below
        flanked = column | column << 1 | column >> 1
        grid.append(
            tuple(
                None
                if here >> bit & 1
                else tight
                if not roomy >> bit & 1
                else restricted
                if char in indoors or flanked >> bit & 1
                else open_
                for bit, char in enumerate(row, 1)
            )
        )
    return tuple(grid)


def _in_free_square(barriers: int) -> int:
    """The columns that lie in a free 2×2 square, given the barriers of two rows laid over each other."""
    left_halves = ~barriers & ~barriers >> 1
    return left_halves | left_halves << 1
