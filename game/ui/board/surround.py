"""What lies round the map: the dark table, the cut edge of the land, and treetops that overhang it."""

from functools import cache, lru_cache

from pygame import Rect, Surface

from game.rules.board import Board
from game.ui.board.camera import Camera
from game.ui.board.palette import VOID
from game.ui.board.scenery import LEAST_DETAILED, STANDING, variant
from game.ui.board.sprites import sprite

_CLOTH = 256
_RIMS = {"#": "stone", ",": "stone", "O": "stone", "~": "water"}


def draw_surround(surface: Surface, camera: Camera, board: Board) -> None:
    """Call it before the map itself is drawn."""
    rect, size, (left, top), visible = camera.rect, camera.size, camera.origin, camera.visible()
    land = Rect(left, top, board.width * size, board.height * size).clip(rect)
    _darken(surface, Rect(rect.x, rect.y, rect.width, land.y - rect.y if land else rect.height))
    if not land:
        return
    _darken(surface, Rect(rect.x, land.bottom, rect.width, rect.bottom - land.bottom))
    _darken(surface, Rect(rect.x, land.y, land.x - rect.x, land.height))
    _darken(surface, Rect(land.right, land.y, rect.right - land.right, land.height))
    if size >= LEAST_DETAILED:
        trimmings = _trimmings(board.rows[0], board.rows[-1], board.height)
        showing = [each for each in trimmings if visible.left <= each[1] < visible.right]
        sprites = {art: sprite(art, size) for art in {art for art, _, _ in showing}}
        surface.fblits([sprites[art].at(left + x * size, top + y * size) for art, x, y in showing])


@lru_cache(maxsize=8)
def _trimmings(first_row: str, last_row: str, height: int) -> list[tuple[str, int, int]]:
    tops = [(variant(STANDING[char], (x, 0)), x, 0) for x, char in enumerate(first_row) if char in STANDING]
    rims = [f"terrain/rim-{_RIMS.get(char, 'earth')}" for char in last_row]
    return tops + [(variant(rim, (x, height)), x, height) for x, rim in enumerate(rims)]


@cache
def _cloth() -> Surface:
    cloth = Surface((_CLOTH, _CLOTH), depth=32)
    cloth.fill(VOID)
    return cloth


def _darken(surface: Surface, area: Rect) -> None:
    """SDL fills a tall, narrow rectangle ten times more slowly than it copies one."""
    for y in range(area.top, area.bottom, _CLOTH):
        for x in range(area.left, area.right, _CLOTH):
            surface.blit(_cloth(), (x, y), (0, 0, area.right - x, area.bottom - y))
