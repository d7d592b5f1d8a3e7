"""The straight line between two tile centres."""

from functools import cache
from typing import NamedTuple

from game.rules.ground import Ground
from game.rules.terrain import Tile


class Line(NamedTuple):
    """A line that no barrier blocks."""

    distance: int
    ground: Ground  # the tightest on it
    between: tuple[Tile, ...]  # the tiles on it, less its two ends


@cache
def trace(across: int, down: int) -> tuple[tuple[Tile, ...], tuple[Tile, ...]]:
    """From (0, 0) to (across, down): the tiles that the line crosses, in order, and those it grazes at a corner."""
    crossed, grazed = [], []
    half_width = abs(across) + abs(down)
    for x in range(min(0, across), max(0, across) + 1):
        for y in range(min(0, down), max(0, down) + 1):
            offset = 2 * abs(x * down - y * across)
            if offset < half_width or not half_width:
                crossed.append((x, y))
            elif offset == half_width:
                grazed.append((x, y))
    return tuple(sorted(crossed, key=lambda tile: abs(tile[0]) + abs(tile[1]))), tuple(grazed)
