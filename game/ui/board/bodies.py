"""The fallen, who stay where they fell. To the rules their tiles are empty."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.battle import Round
from game.rules.events import Fell
from game.rules.kit import Kit
from game.rules.terrain import Tile
from game.ui.board import figures
from game.ui.board.kit_art import Look
from game.ui.board.poses import Pose, stance
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import UNITS, box_of, sprite

_COLOUR_LEFT = 110  # of 255
_SHADE = 185, 185, 195


class Body(NamedTuple):
    at: Tile
    look: Look
    facing: int


def falls_in(rounds: Sequence[Round]) -> Iterator[tuple[Fell, Kit, int]]:
    """Each fall that leaves a body, with the kit that he had and the way that he faced."""
    for fought in rounds:
        for event in fought.events:
            if isinstance(event, Fell) and not event.pit:
                before = {man.id: man for man in fought.before.fighters}
                yield event, before[event.fighter].kit, facing_killer(event.at, before[event.by].at)


def facing_killer(at: Tile, killer: Tile) -> int:
    return 1 if killer[0] >= at[0] else -1


def lying(look: Look, facing: int) -> tuple[Pose, Vector2]:
    """A body's pose, and its offset in tiles. A man lies on his back, and a beast with its legs in the air."""
    if look.arm:
        return stance(look)._replace(lean=-84, angle=78), Vector2(facing * 0.36, -0.08) * look.bulk
    back = box_of(look.body)[1] * 0.7 / UNITS
    return stance(look)._replace(lean=-174, angle=0), Vector2(0, back) * look.bulk


def body_sprite(body: Body, size: int) -> Sprite:
    """Placed from the middle of his tile. It is dull and dark, so that nobody takes it for a fighter."""

    def make() -> Sprite:
        pose, offset = lying(body.look, body.facing)
        whole = figures.flattened(figures.figure(body.look, pose, size, body.facing))
        dull = pygame.transform.grayscale(whole.image)
        whole.image.set_alpha(_COLOUR_LEFT)
        dull.blit(whole.image, (0, 0))
        dull.fill(_SHADE, special_flags=pygame.BLEND_RGB_MULT)
        placed = whole._replace(image=dull).moved(offset.x * size, (offset.y + figures.FEET) * size)
        return figures.flattened([sprite("effects/stain", size), placed])

    return SPRITES.get(("body", body.look, body.facing), size, make)
