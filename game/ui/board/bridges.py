"""Finds the narrow ways across water and pits, which are drawn as plank bridges. To the rules they are plain floor."""

import re
from functools import lru_cache

from game.rules.terrain import Tile

# Up to three tiles of floor, with at least two water tiles, or two pit tiles, on each side.
_SPAN = re.compile(r"(?<=(~~|\^\^))[.,]{1,3}(?=\1)")


@lru_cache(maxsize=8)
def bridges(rows: tuple[str, ...]) -> dict[Tile, tuple[str, bool]]:
    """For each tile of a bridge: what lies under it, and whether it is crossed from west to east."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    eastward = {(x, y): under for x, column in enumerate(columns) for y, under in _spans(column)}
    southward = {(x, y): under for y, row in enumerate(rows) for x, under in _spans(row)}
    found = {tile: (under, True) for tile, under in eastward.items() if tile not in southward}
    return found | {tile: (under, False) for tile, under in southward.items() if tile not in eastward}


def _spans(line: str) -> list[tuple[int, str]]:
    if "~" not in line and "^" not in line:
        return []
    padded = line[0] + line + line[-1]  # water or a pit is assumed to continue beyond the edge
    return [(index - 1, span[1][0]) for span in _SPAN.finditer(padded) for index in range(*span.span())]
