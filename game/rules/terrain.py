"""Tiles and what lies on them."""

from enum import StrEnum

Tile = tuple[int, int]
"""Column and row, from 0 at the top left."""


class Terrain(StrEnum):
    """What a tile is; the value is its character in a map."""

    WALL = "#"
    PILLAR = "O"
    TREE = "T"
    OUTDOORS = "."
    INDOORS = ","
    WATER = "~"
    PIT = "^"
    SHUT_DOOR = "+"
    OPEN_DOOR = "/"
    LOW_BARRIER = "="

    @property
    def noun(self) -> str:
        return self.name.lower().replace("_", " ")


BARRIERS = frozenset({Terrain.WALL, Terrain.PILLAR, Terrain.TREE, Terrain.SHUT_DOOR})
FLOORS = frozenset({Terrain.OUTDOORS, Terrain.INDOORS, Terrain.OPEN_DOOR})
DOORS = frozenset({Terrain.SHUT_DOOR, Terrain.OPEN_DOOR})


def distance(a: Tile, b: Tile) -> int:
    """King's moves between two tiles."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def is_straight_beside(a: Tile, b: Tile) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
