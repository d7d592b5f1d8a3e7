"""What lies round the map: the dark background, the rim along its lower edge, and treetops that overhang it."""

from collections.abc import Callable
from functools import cache

from pygame import Rect, Surface

from game.rules.board import Board
from game.rules.decor import Decor
from game.ui.board.camera import Camera
from game.ui.board.night import moonlit
from game.ui.board.palette import VOID
from game.ui.board.scenery import LEAST_DETAILED, standing, variant
from game.ui.board.sprite_cache import Sprite
from game.ui.board.sprites import sprite
from game.ui.widgets.cache import opaque_surface

_BACKGROUND_TILE = 256
_RIMS = {"#": "stone", ",": "stone", "O": "stone", "~": "water", "^": "pit"}


def surround(camera: Camera, board: Board, decor: Decor) -> list[Sprite]:
    """Placed in the surface's own pixels, and to be drawn before the map itself."""
    rect, size, (left, top), visible = camera.rect, camera.size, camera.origin, camera.visible()
    land = Rect(left, top, board.width * size, board.height * size).clip(rect)
    if not land:
        return _background(*rect)
    parts = [
        *_background(rect.x, rect.y, rect.width, land.y - rect.y),
        *_background(rect.x, land.bottom, rect.width, rect.bottom - land.bottom),
        *_background(rect.x, land.y, land.x - rect.x, land.height),
        *_background(land.right, land.y, rect.right - land.right, land.height),
    ]
    lit: Callable[[str, int], Sprite] = moonlit if decor.light == "night" else sprite
    for x in range(visible.left, visible.right) if size >= LEAST_DETAILED else ():
        if land.top > rect.top and (stem := standing(board, decor, (x, 0))):
            parts.append(lit(variant(stem, (x, 0)), size).moved(left + x * size, top))
        if land.bottom < rect.bottom:
            rim = variant(f"terrain/rim-{_RIMS.get(board.rows[-1][x], 'earth')}", (x, board.height))
            parts.append(lit(rim, size).moved(left + x * size, land.bottom))
    return parts


@cache
def _background_tile() -> Surface:
    tile = opaque_surface((_BACKGROUND_TILE, _BACKGROUND_TILE))
    tile.fill(VOID)
    return tile


def _background(left: int, top: int, width: int, height: int) -> list[Sprite]:
    """It is blitted, because SDL's fills bypass the CPU cache, which is ten times slower for a narrow strip."""
    return [
        Sprite(
            _background_tile().subsurface(0, 0, min(_BACKGROUND_TILE, width - x), min(_BACKGROUND_TILE, height - y)),
            left + x,
            top + y,
        )
        for y in range(0, height, _BACKGROUND_TILE)
        for x in range(0, width, _BACKGROUND_TILE)
    ]
