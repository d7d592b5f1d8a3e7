"""What is written beside a figure: health, the Speed die, edge, and an order's token."""

import pygame
from pygame import Rect, Surface

from game.rules.orders import Action
from game.ui.board.figures import flattened
from game.ui.board.lettering import render_text
from game.ui.board.palette import INK, WHITE, Colour, colour, mix
from game.ui.board.sprite_cache import SPRITES, Sprite, centred
from game.ui.board.sprites import sprite

_LEAST_NUMBERED = 44  # pixels a tile, below which health is a bar alone


def health_bar(health: int, full: int, size: int) -> Sprite:
    def make() -> Sprite:
        share = max(0.0, min(1.0, health / max(1, full)))
        fill = colour("board", "health" if share > 2 / 3 else "hurt" if share > 1 / 3 else "dying")
        edge = max(1, size // 44)
        box = Rect(0, 0, round(size * (0.72 if health != full else 0.6)), max(2, round(size * 0.075)) + 2 * edge)
        number = (
            render_text(str(health), round(size * 0.2), WHITE) if size >= _LEAST_NUMBERED and health != full else None
        )
        image = Surface((box.width, max(box.height, round(size * 0.21))), pygame.SRCALPHA)
        box.centery = image.get_height() // 2
        pygame.draw.rect(image, INK, box, border_radius=2 * edge)
        bar = box.inflate(-2 * edge, -2 * edge)
        if number:
            plate = Rect(0, 0, max(round(size * 0.26), number.get_width() + 2 * edge), image.get_height())
            pygame.draw.rect(image, INK, plate, border_radius=3 * edge)
            image.blit(number, number.get_rect(center=plate.center))
            bar.update(plate.right, bar.y, bar.right - plate.right, bar.height)
        image.fill(mix(INK, WHITE, 0.16), bar)
        bar.width = max(1 if health > 0 else 0, round(bar.width * share))
        image.fill(fill, bar)
        image.fill(mix(fill, WHITE, 0.45), (bar.topleft, (bar.width, bar.height // 3)))
        return centred(image)

    return SPRITES.get(("health", health, full), size, make)


def die(number: int, ready: bool, size: int) -> Sprite:
    """Bright with a dark number if he is ready, and dark with a pale one if not. It is 0.46 of `size` across."""

    def make() -> Sprite:
        face = sprite("marks/die-ready" if ready else "marks/die-unready", size)
        digits = centred(render_text(str(number), round(size * 0.235), INK if ready else mix(WHITE, INK, 0.15)))
        return flattened([face, digits._replace(y=digits.y + size // 60)])

    return SPRITES.get(("die", number, ready), size, make)


def token(action: Action, size: int, tint: Colour, faint: bool = False) -> Sprite:
    def make() -> Sprite:
        whole = flattened([sprite("marks/token", size, tint), sprite(f"orders/{action}", round(size * 0.86), tint)])
        if faint:
            whole.image.fill((255, 255, 255, 215), special_flags=pygame.BLEND_RGBA_MULT)
        return whole

    return SPRITES.get(("token", action, tint, faint), size, make)
