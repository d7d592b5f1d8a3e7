"""What is written by a figure: his plate, the tags for his danger or intent, and an order's token."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from game.rules.level import Side
from game.rules.orders import Action
from game.text.names import shorter_names
from game.ui.board.figures import flattened
from game.ui.board.lettering import render_text
from game.ui.board.palette import GOLD, GOOD, INK, PILL, SIDE_COLOURS, WHITE, Colour, colour, mix
from game.ui.board.sprite_cache import SPRITES, Sprite, centred
from game.ui.board.sprites import UNITS, sprite
from game.ui.widgets import fonts

TagStyle = Literal["danger", "slight", "deadly", "intent", "quiet", "own", "hint"]

DANGER = colour("board", "danger")
_PALE = mix(WHITE, (255, 255, 255), 0.6)
_TAG_COLOURS: dict[TagStyle, tuple[Colour, Colour, Colour]] = {  # fill, rim and ink
    "danger": (DANGER, _PALE, _PALE),
    "slight": (mix(DANGER, INK, 0.55), DANGER, _PALE),
    "deadly": (_PALE, DANGER, INK),
    "intent": (_PALE, INK, INK),
    "quiet": (mix(PILL, WHITE, 0.08), mix(PILL, WHITE, 0.5), mix(WHITE, INK, 0.12)),
    "own": (mix(PILL, GOLD, 0.1), mix(GOLD, INK, 0.4), GOLD),
    "hint": (PILL, GOOD, GOOD),
}
_ICON_UNITS = 32
_LEAST_NUMBERED, _LEAST_NAMED = 40, 60  # pixels a tile, below which a plate has no number, and no name
_LEAST_TEXT = 11


@lru_cache(maxsize=64)
def _rounded(size: tuple[int, int], fill: Colour, rim: Colour, radius: int, width: float) -> Surface:
    large = Surface((size[0] * 3, size[1] * 3), pygame.SRCALPHA)
    large.fill((*rim[:3], 0))
    pygame.draw.rect(large, fill, large.get_rect(), border_radius=radius * 3)
    pygame.draw.rect(large, rim, large.get_rect(), round(width * 3), border_radius=radius * 3)
    return pygame.transform.smoothscale(large, size)


def health_bar(health: int, full: int, wounds: float, size: tuple[int, int]) -> Surface:
    """The health that he is expected to lose this round is hatched."""
    (width, height), share = size, max(0.0, min(1.0, health / max(1, full)))
    image = Surface(size, pygame.SRCALPHA)
    image.fill(mix(INK, WHITE, 0.14))
    filled = max(1 if health > 0 else 0, round(width * share))
    fill = colour("board", "health" if share > 2 / 3 else "hurt" if share > 1 / 3 else "dying")
    image.fill(fill, (0, 0, filled, height))
    if lost := min(filled, round(width * wounds / max(1, full))):
        hatched = image.subsurface(filled - lost, 0, lost, height)
        hatched.fill(mix(DANGER, INK, 0.2))
        for x in range(0, lost + height, max(4, height)):
            pygame.draw.line(hatched, _PALE, (x, 0), (x - height, height), max(1, height // 4))
    return image


def plate_size(size: int, slim: bool = False) -> tuple[int, int]:
    """Less than a tile wide, so that neighbours' plates never meet."""
    if size < _LEAST_NUMBERED:
        return round(size * 0.8), max(5, round(size * 0.16))
    return size - 2, round(size * (0.27 if size < _LEAST_NAMED else 0.26 if slim else 0.33))


def plate(
    name: str, side: Side, health: int, full: int, wounds: float, ready: bool, size: int, slim: bool = False
) -> Sprite:
    """His health, and his name if it fits. A gold rim says that he is ready."""

    def make() -> Sprite:
        box, rim = Rect((0, 0), plate_size(size, slim)), max(1.0, size / (36 if ready else 70))
        image = _rounded(box.size, PILL, GOLD if ready else INK, size // 16, rim).copy()
        inside = box.inflate(-2 * max(1, size // 16), -2 * max(1, size // (32 if slim else 22)))
        if size >= _LEAST_NUMBERED:
            height = max(_LEAST_TEXT, round(size * (0.16 if slim else 0.18)))
            number = render_text(str(health), height, WHITE)
            if size >= _LEAST_NAMED:
                line, inside.top = inside.copy(), inside.bottom - max(3, size // (20 if slim else 15))
                inside.height, line.height = line.bottom - inside.top, inside.top - line.top
                image.blit(number, number.get_rect(midright=line.midright).move(0, 0 if slim else -1))
                if words := _name(name, side, height, line.width - number.get_width() - 2):
                    image.blit(words, words.get_rect(midleft=line.midleft).move(0, 0 if slim else -1))
            else:
                taken = image.blit(number, number.get_rect(midright=inside.midright)).width + 2
                inside = Rect(inside.x, inside.centery - size // 20, max(1, inside.width - taken), size // 10)
        image.blit(health_bar(health, full, wounds, inside.size), inside)
        return centred(image)

    return SPRITES.get(("plate", name, side, health, full, wounds, ready, slim), size, make)


def door_plate(barred_by: Side | None, strength: int, full: int, size: int) -> Sprite:
    """The emblem of the side that has barred a door, and the strength that it has left."""

    def make() -> Sprite:
        height = max(_LEAST_TEXT + 4, round(size * 0.26))
        number = render_text(str(strength), round(height * 0.72), WHITE)
        box = Rect(0, 0, max(size - 2, 2 * height + number.get_width() + 4), height)
        image = _rounded(box.size, PILL, SIDE_COLOURS[barred_by] if barred_by else INK, height // 4, 1.5).copy()
        inside = box.inflate(-8, -height * 0.6)
        right = image.blit(number, number.get_rect(midright=inside.midright)).left - 3
        if barred_by:
            emblem = sprite(f"marks/emblem-{barred_by}", round(height * 0.85), barred_by)
            image.blit(*emblem.at(height * 0.55, height / 2))
            inside.left = height
        image.blit(health_bar(strength, full, 0, (right - inside.left, inside.height)), inside)
        return centred(image)

    return SPRITES.get(("door plate", barred_by, strength, full), size, make)


def _name(name: str, side: Side, height: int, room: int) -> Surface | None:
    """The whole name, or else a shorter form, as large as fits."""
    ink = mix(SIDE_COLOURS[side], WHITE, 0.35)
    for text in shorter_names(name):
        for pixels in dict.fromkeys((height, max(_LEAST_TEXT, round(height * 0.82)))):
            if (words := render_text(text, pixels, ink, fonts.BOLD)).get_width() <= room:
                return words
    return None


def icon(art: str, size: int, tint: Colour) -> Sprite:
    """One of the order icons, or of the marks drawn like them, `size` pixels across."""
    return sprite(art, size * UNITS // _ICON_UNITS, tint)


def tag_tail(style: TagStyle, height: int, angle: int) -> Sprite:
    """To be drawn under the edge of a tag. It points right, turned clockwise by `angle`."""
    return sprite("marks/tail", height * 4, _TAG_COLOURS[style][1], angle)


def tag(art: str, text: str, style: TagStyle, height: int) -> Sprite:
    """An icon and a few words, on a pill `height` pixels high."""

    def make() -> Sprite:
        fill, rim, ink = _TAG_COLOURS[style]
        words, side, pad = render_text(text, round(height * 0.63), ink), round(height * 0.66), round(height * 0.26)
        width = 2 * pad + side + (words.get_width() + pad // 2 if text else 0)
        thickness = max(1.0, height / (10 if style == "deadly" else 16))
        image = _rounded((width, height), fill, rim, height // 2, thickness).copy()
        image.blit(*icon(art, side, ink).at(pad + side / 2, height / 2))
        image.blit(words, words.get_rect(midright=(width - pad, height // 2)))
        return centred(image)

    return SPRITES.get(("tag", art, text, style), height, make)


def die(number: int, ready: bool, size: int) -> Sprite:
    """Bright with a dark number if he is ready, and dark with a pale one if not. It is 0.46 of `size` across."""

    def make() -> Sprite:
        face = sprite("marks/die-ready" if ready else "marks/die-unready", size)
        digits = centred(render_text(str(number), round(size * 0.235), INK if ready else mix(WHITE, INK, 0.15)))
        return flattened([face, digits._replace(y=digits.y + size // 60)])

    return SPRITES.get(("die", number, ready), size, make)


def token(action: Action, size: int, tint: Colour) -> Sprite:
    def make() -> Sprite:
        return flattened([sprite("marks/token", size, tint), sprite(f"orders/{action}", round(size * 0.86), tint)])

    return SPRITES.get(("token", action, tint), size, make)
