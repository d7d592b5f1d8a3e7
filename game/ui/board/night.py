"""Night: the terrain is dimmed to moonlight, except round torches and braziers. Figures are left bright."""

from collections.abc import Iterable

import pygame
from pygame import Rect, Surface

from game.ui.board.palette import colour
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import sprite

LIGHT_REACH = 4
"""No flame lights a tile further than this from its own."""

_MOONLIGHT = colour("terrain", "moonlight")
_PIXELS = 8  # a tile of the light map, which is then stretched


def darken(image: Surface, tiles: Rect, flames: Iterable[tuple[float, float]]) -> None:
    """Turn a picture of those tiles to night. Flames are placed in tiles from the map's top left corner."""
    light, glow = Surface((tiles.w * _PIXELS + 1, tiles.h * _PIXELS + 1), depth=32), sprite("terrain/glow", _PIXELS)
    light.fill(_MOONLIGHT)
    light.fblits([glow.at(round((x - tiles.x) * _PIXELS), round((y - tiles.y) * _PIXELS)) for x, y in flames])
    image.blit(pygame.transform.smoothscale(light, image.size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def dim(image: Surface) -> None:
    """To plain moonlight."""
    image.fill(_MOONLIGHT, special_flags=pygame.BLEND_RGB_MULT)


def moonlit(art: str, size: int) -> Sprite:
    def make() -> Sprite:
        lit = sprite(art, size)
        image = lit.image.copy()
        dim(image)
        return lit._replace(image=image)

    return SPRITES.get(("moonlit", art), size, make)
