"""Puts a figure together from its parts, in a pose."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface, Vector2

from game.ui.board.kit_art import Look
from game.ui.board.poses import Pose, stance
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import UNITS, Art, sprite

FEET = 0.28
"""How far below the middle of his tile a figure stands, in tiles."""

_FAR_SHOULDER, _NEAR_SHOULDER = Vector2(10, -47), Vector2(-13, -47)
_ARM = 22
_ANGLE_STEP = 6  # angles are rounded, so that few pictures are needed


def figure(look: Look, pose: Pose, size: int, facing: int = 1) -> list[Sprite]:
    """His parts from back to front, each placed from between his feet."""
    return legs(look, pose.lean, size, facing, 0) + upper_body(look, pose, size, facing)


def legs(look: Look, lean: float, size: int, facing: int, stride: int) -> list[Sprite]:
    """Standing, or in one of two strides. A beast's are part of its body."""
    return [sprite(f"{look.legs}-{stride}", round(size * look.bulk), None, _stepped(lean), facing)] if look.arm else []


def ghost(look: Look, size: int, facing: int = 1, based: bool = True) -> Sprite:
    """A see-through figure, with or without its base."""

    def make() -> Sprite:
        base = [sprite(f"figures/base-{look.side}", size, look.side)] if based else []
        whole = flattened([*base, *figure(look, stance(look), size, facing)])
        whole.image.set_alpha(150 if based else 120)
        return whole

    return SPRITES.get(("ghost", look, facing, based), size, make)


def _stepped(angle: float) -> int:
    return round(angle / _ANGLE_STEP) * _ANGLE_STEP


def upper_body(look: Look, pose: Pose, size: int, facing: int) -> list[Sprite]:
    """All but the legs."""
    parts: list[Sprite] = []
    lean, angle, size = _stepped(pose.lean), _stepped(pose.angle), round(size * look.bulk)

    def put(art: Art, at: Vector2, turn: int | None = 0, stretch: float = 1.0) -> None:
        image, x, y = sprite(art, size, look.side, 0 if turn is None else turn + lean, facing, stretch)
        at = at.rotate(lean) * size / UNITS
        parts.append(Sprite(image, x + round(at.x) * facing, y + round(at.y)))

    def reach_out(arm: str, shoulder: Vector2, to: Vector2) -> None:
        length, turn = (to - shoulder).as_polar()
        put(arm, shoulder, round(turn / 12) * 12, max(0.5, round(length / _ARM * 4) / 4))

    hand, along, weapon = Vector2(pose.x, pose.y), Vector2(1, 0).rotate(angle), look.weapon
    if look.arm:
        reach_out(look.arm, _FAR_SHOULDER, hand)
    put(look.body, Vector2())
    if look.arm is None:
        put(weapon.art, hand, angle, weapon.stretch)
        return parts
    put(look.head, Vector2())
    other = hand - along * weapon.grip if weapon.grip else Vector2(-17 + 40 * pose.guard, -27 - 10 * pose.guard)
    reach_out(look.arm, _NEAR_SHOULDER, other)
    put(weapon.art, hand - along * pose.choke, angle, weapon.stretch)
    put(look.hand, hand, None)
    if look.off_hand:
        put(look.off_hand.art, other, round(4 - 5 * pose.guard) * _ANGLE_STEP, look.off_hand.stretch)
    if look.shield:
        put(look.shield, other + Vector2(2, -4))
    else:
        put(look.hand, other, None)
    return parts


def flattened(parts: Sequence[Sprite]) -> Sprite:
    """The parts merged into one new sprite, which the caller may modify."""
    boxes = [Rect((part.x, part.y), part.image.get_size()) for part in parts]
    whole = boxes[0].unionall(boxes)
    image = Surface(whole.size, pygame.SRCALPHA)
    image.fblits([part.at(-whole.x, -whole.y) for part in parts])
    return Sprite(image, whole.x, whole.y)
