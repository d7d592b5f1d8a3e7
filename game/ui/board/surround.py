"""What lies round the map: the dark table, the cut edge of the land, and treetops that overhang it."""

from pygame import Rect, Surface

from game.rules.board import Board
from game.ui.board.camera import Camera
from game.ui.board.palette import VOID
from game.ui.board.scenery import LEAST_DETAILED, STANDING, variant
from game.ui.board.sprites import sprite

_RIMS = {"#": "stone", ",": "stone", "O": "stone", "~": "water"}


def draw_surround(surface: Surface, camera: Camera, board: Board) -> None:
    """Call it before the map itself is drawn."""
    rect, size, visible = camera.rect, camera.size, camera.visible()
    land = Rect(camera.origin, (board.width * size, board.height * size)).clip(rect)
    if not land:
        surface.fill(VOID, rect)
        return
    surface.fill(VOID, (rect.x, rect.y, rect.width, land.y - rect.y))
    surface.fill(VOID, (rect.x, land.bottom, rect.width, rect.bottom - land.bottom))
    surface.fill(VOID, (rect.x, land.y, land.x - rect.x, land.height))
    surface.fill(VOID, (land.right, land.y, rect.right - land.right, land.height))
    if size < LEAST_DETAILED:
        return
    things = []
    for x in range(visible.left, visible.right):
        if land.top > rect.top and (stem := STANDING.get(board.rows[0][x])):
            things.append((variant(stem, (x, 0)), (x, 0)))
        if land.bottom < rect.bottom:
            under = x, board.height
            things.append((variant(f"terrain/rim-{_RIMS.get(board.rows[-1][x], 'earth')}", under), under))
    surface.fblits([sprite(art, size).at(*camera.rect_of(tile).topleft) for art, tile in things])
