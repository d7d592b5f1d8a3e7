"""How a level looks: its light and its props. No rule reads any of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game.rules.board import Board
from game.rules.terrain import BARRIERS, DOORS, FLOORS, Terrain, Tile

Light = Literal["day", "night"]
PropKind = Literal["barrels", "crates", "stall", "tent", "cart", "hay", "brazier", "torch", "straw"]

LIGHTS: tuple[Light, ...] = ("day", "night")
_FIXED_BARRIERS = BARRIERS - DOORS
PROP_TERRAIN: dict[PropKind, frozenset[Terrain]] = {
    "barrels": _FIXED_BARRIERS,
    "crates": _FIXED_BARRIERS,
    "stall": _FIXED_BARRIERS,
    "tent": _FIXED_BARRIERS,
    "cart": _FIXED_BARRIERS,
    "hay": _FIXED_BARRIERS,
    "brazier": _FIXED_BARRIERS,
    "torch": frozenset({Terrain.WALL}),
    "straw": FLOORS,
}
"""What each prop may be a look for. One that seems to block the way is only ever on a tile that does."""


@dataclass(frozen=True, slots=True, order=True)
class Prop:
    kind: PropKind
    at: Tile

    def suits(self, board: Board) -> bool:
        return self.at in board and board.rows[self.at[1]][self.at[0]] in PROP_TERRAIN[self.kind]


@dataclass(frozen=True)
class Decor:
    light: Light = "day"
    props: tuple[Prop, ...] = ()  # sorted

    @cached_property
    def by_tile(self) -> dict[Tile, Prop]:
        return {prop.at: prop for prop in self.props}


PLAIN = Decor()


def suited_terrain(kind: PropKind) -> str:
    """`a wall, a pillar or a tree`"""
    terrain = PROP_TERRAIN[kind]
    return (
        "a wall, a pillar or a tree"
        if terrain == _FIXED_BARRIERS
        else "a floor tile"
        if terrain == FLOORS
        else "a wall"
    )
