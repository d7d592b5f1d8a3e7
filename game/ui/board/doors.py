"""Doors as they are drawn: a leaf that swings between two posts, and a plate with the strength that it has left."""

from collections.abc import Iterator
from dataclasses import dataclass

from pygame import Surface, Vector2

from game.rules.board import Board
from game.rules.level import DoorState, Level, Side
from game.rules.terrain import DOORS, Terrain, Tile
from game.ui.board.figures import flattened
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import UNITS, skewed, sprite

_SWING_STEPS = 8
_IN_A_LINE = {*DOORS, Terrain.WALL, Terrain.PILLAR, Terrain.TREE, Terrain.LOW_BARRIER}
# In units from the middle of the tile, by whether the wall runs across the screen: the feet of the two posts, and
# where the leaf's free end stands when it is open. A door in the other wall is slanted, or only its edge would show.
_POSTS = {True: ((-46, 44), (46, 44)), False: ((-24, -12), (24, 58))}
_OPEN_END = {True: (-24, -14), False: (46, -40)}
_THICKNESS = {True: (0, -5), False: (7, -3)}


@dataclass(slots=True)
class ShownDoor:
    at: Tile
    across: bool  # its wall runs from left to right
    flipped: bool  # it hangs on the right, as the second leaf of a gate does
    barred_by: Side | None
    strength: int
    full: int
    swing: float  # from 0, shut, to 1, open
    shudder: float = 0  # in tiles; only during an animation


def shown_door(level: Level, door: DoorState) -> ShownDoor:
    (x, y), board = door.at, level.board
    across = runs_across(board, door.at)
    flipped = across and (x - 1, y) in level.starting_doors and (x + 1, y) not in level.starting_doors
    full = level.starting_doors[door.at].strength
    return ShownDoor(door.at, across, flipped, door.barred_by, door.strength, full, float(door.open))


def runs_across(board: Board, tile: Tile) -> bool:
    """Whether a door or a low barrier is part of a line that runs from left to right."""
    (x, y), own = tile, board.rows[tile[1]][tile[0]]

    def joins(*tiles: Tile) -> int:
        found = [board.rows[row][column] for column, row in tiles if (column, row) in board]
        return sum(char in _IN_A_LINE for char in found) + 2 * found.count(own if own not in DOORS else "")

    return joins((x - 1, y), (x + 1, y)) >= joins((x, y - 1), (x, y + 1))


def door_sprite(door: ShownDoor, size: int) -> Sprite:
    """Placed from the middle of its tile."""
    swing, share = round(door.swing * _SWING_STEPS) / _SWING_STEPS, door.strength / max(1, door.full)
    cracks = 0 if share == 1 else 1 if share > 0.4 else 2
    shudder = round(door.shudder * size)
    key = "door", door.across, door.flipped, door.barred_by, swing, cracks, door.strength > 0, shudder
    return SPRITES.get(key, size, lambda: flattened(list(_parts(door, swing, cracks, shudder, size))))


def _parts(door: ShownDoor, swing: float, cracks: int, shudder: int, size: int) -> Iterator[Sprite]:
    """From back to front."""
    scale, mirror = size / UNITS, Vector2(-1 if door.flipped else 1, 1)
    hinge, latch, open_end = (
        Vector2(place).elementwise() * mirror for place in (*_POSTS[door.across], _OPEN_END[door.across])
    )
    post = sprite("doors/post", size)
    if not door.across:
        yield post.moved(*hinge * scale)
    if door.strength > 0:
        span = latch.lerp(open_end, swing) - hinge
        face = [
            "doors/leaf",
            *([f"doors/cracks-{cracks}"] if cracks else []),
            *(["doors/bar"] if door.barred_by else []),
        ]
        at, slant = hinge * scale + ((0, shudder) if door.across else (shudder, 0)), (span.x / UNITS, span.y / UNITS)
        yield skewed("doors/edge", size, None, slant).moved(*(at + Vector2(_THICKNESS[door.across]) * scale))
        yield skewed(tuple((art, 0, 0) for art in face), size, door.barred_by, slant).moved(*at)
    else:
        yield sprite("doors/wreck", size)
    if door.across:
        yield from (post.moved(*foot * scale) for foot in (hinge, latch))


def paint_doors(image: Surface, level: Level, size: int) -> None:
    """Add the doors, as they start, to a picture of the whole map."""
    for (x, y), door in level.starting_doors.items():
        image.blit(*door_sprite(shown_door(level, door), size).at((x + 0.5) * size, (y + 0.5) * size))
