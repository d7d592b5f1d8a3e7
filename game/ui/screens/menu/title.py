"""The picture behind the main menu: a halberd holding a sword at bay before a gate."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from game.paths import ASSETS
from game.rules.kit import Kit
from game.rules.level import Side
from game.rules.ruleset import Ruleset
from game.ui.board import figures
from game.ui.board.kit_art import look_of
from game.ui.board.poses import stance
from game.ui.widgets import theme
from game.ui.widgets.canvas import svg

FIGURES: tuple[tuple[Kit, Side, tuple[int, int], int, int], ...] = (
    (Kit("spear"), "blue", (1176, 548), 78, -66),
    (Kit("dagger"), "red", (566, 578), 100, -30),
    (Kit("halberd", armour=2), "blue", (1092, 646), 186, -14),
    (Kit("broadsword", shield=True), "red", (684, 650), 190, -48),
)
"""From back to front: kit, side, position on the canvas, tile size and weapon angle."""

DUSK = (255, 228, 208)
SHADE = (240, 232, 222, 208, 180, 110, 40, 0)  # opacities across the left of the window, behind the menu


@lru_cache(maxsize=1)
def picture(size: tuple[int, int]) -> Surface:
    """The picture, scaled to cover a window of any shape and cropped at the top or sides."""
    fit, scale = sorted((size[0] / theme.CANVAS[0], size[1] / theme.CANVAS[1]))
    full = math.ceil(theme.CANVAS[0] * scale) + 2, math.ceil(theme.CANVAS[1] * scale) + 2
    left, top = (size[0] - full[0]) * 4 // 5, size[1] - full[1] + 1
    whole = Surface(size)
    whole.blit(pygame.image.load_sized_svg(ASSETS / "title" / "dusk.svg", full), (left, top))
    for kit, side, (x, y), tile, angle in FIGURES:
        _draw_figure(whole, kit, side, (left + x * scale, top + y * scale), max(1, round(tile * scale)), angle)
    shade = Surface((len(SHADE), 1), pygame.SRCALPHA)
    for index, opacity in enumerate(SHADE):
        shade.set_at((index, 0), theme.alpha(theme.INK, opacity))
    whole.blit(pygame.transform.smoothscale(shade, (round(640 * fit), size[1])))
    return whole


def _draw_figure(scenery: Surface, kit: Kit, side: Side, feet: tuple[float, float], tile: int, angle: int) -> None:
    oval = f'<ellipse cx="{tile / 2}" cy="{tile / 2}" rx="{tile * 0.36}" ry="{tile * 0.09}" opacity="0.4"/>'
    scenery.blit(svg(oval, (tile, tile)), (feet[0] - tile / 2, feet[1] - tile / 2))
    look = look_of(Ruleset(), kit, side)
    pose, facing = stance(look)._replace(angle=angle), 1 if side == "red" else -1
    figure = figures.flattened(figures.figure(look, pose, tile, facing))
    figure.image.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
    scenery.blit(*figure.at(*feet))
