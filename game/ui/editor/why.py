"""Why a tile has the ground that it has, in words, with the barriers to blame."""

from typing import NamedTuple

from game.rules.board import DIRECTIONS, Board
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.terrain import Terrain, Tile

_NO_GROUND = "It stops feet and lines, and cramps a swing beside it."
_NO_FOOTING = {
    Terrain.WATER: " Nobody can stand in water, but a long weapon reaches across.",
    Terrain.PIT: " Nobody can stand here, and a shield rush can drive a man in.",
}


class Why(NamedTuple):
    title: str
    reason: str
    blamed: tuple[Tile, ...] = ()


def why(board: Board, tile: Tile) -> Why | None:
    """None beyond the map's edge."""
    terrain, ground = board.terrain(tile), board.ground(tile)
    if terrain is None:
        return None
    if ground is None:
        return Why(terrain.name.capitalize(), _NO_GROUND)
    beside = tuple(near for dx, dy in DIRECTIONS if board.is_barrier(near := (tile[0] + dx, tile[1] + dy)))
    if ground is Ground.TIGHT:
        reason = f"Every 2×2 square that it lies in holds a {_kinds(board, beside)}."
    elif terrain is Terrain.INDOORS:
        reason, beside = "It is indoors, where no ground is Open.", ()
    elif ground is Ground.RESTRICTED:
        reason = f"A {_kinds(board, beside)} is next to it, in the way of a full swing."
    else:
        reason = "It is outdoors, with no barrier next to it."
    longest = LONGEST_RANGE[ground]
    title = f"{ground.capitalize()}: fights at {'1 tile' if longest == 1 else f'up to {longest} tiles'}"
    return Why(title, reason + _NO_FOOTING.get(terrain, ""), beside)


def _kinds(board: Board, barriers: tuple[Tile, ...]) -> str:
    found = {board.terrain(tile) for tile in barriers}
    return " or ".join(terrain.name.lower() for terrain in Terrain if terrain in found)
