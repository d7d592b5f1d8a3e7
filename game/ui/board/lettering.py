"""Words and numbers on the board."""

import pygame
from pygame import Surface

from game.ui.board.palette import INK, PILL, Colour, with_alpha
from game.ui.board.sprite_cache import SPRITES, Sprite, centred
from game.ui.widgets import fonts

LEAST_LABELLED = 18
"""Tiles smaller than this many pixels carry no writing."""

_HEAVY = fonts.BOLD.replace("-Semibold.ttf", "-Bold.ttf")
_MOST_LETTERS = 200
_ROUND = ((-1, 0), (1, 0), (0, -1), (0, 1), (-0.7, -0.7), (0.7, -0.7), (-0.7, 0.7), (0.7, 0.7))


def render_text(text: str, height: int, colour: Colour, face: str = _HEAVY) -> Surface:
    """One line, in any script."""
    pieces = fonts.render(fonts.printable(text[:_MOST_LETTERS]).replace("\n", " "), face, height, colour[:3])
    if len(pieces) == 1:
        return pieces[0][0]
    baseline = max((ascent for _, ascent in pieces), default=0)
    depth = max((piece.get_height() - ascent for piece, ascent in pieces), default=1)
    line, x = Surface((sum(piece.get_width() for piece, _ in pieces), baseline + depth), pygame.SRCALPHA), 0
    for piece, ascent in pieces:
        x += line.blit(piece, (x, baseline - ascent)).width
    return line


def outlined(text: str, height: int, colour: Colour) -> Sprite:
    """Centred text with a dark outline, legible on any background."""

    def make() -> Sprite:
        dark, edge = render_text(text, height, INK), max(1, round(height / 12))
        image = Surface((dark.get_width() + 2 * edge, dark.get_height() + 2 * edge), pygame.SRCALPHA)
        image.fblits([(dark, (edge + round(x * edge), edge + round(y * edge))) for x, y in _ROUND])
        image.blit(render_text(text, height, colour), (edge, edge))
        return centred(image)

    return SPRITES.get(("outlined", text, colour), height, make)


def pill(text: str, height: int, colour: Colour) -> Sprite:
    """Centred text on a dark rounded background."""

    def make() -> Sprite:
        words = render_text(text, height, colour, fonts.BOLD)
        box = words.get_rect().inflate(height * 1.2, height * 0.3)
        large = Surface((box.width * 2, box.height * 2), pygame.SRCALPHA)
        large.fill(with_alpha(PILL, 0))
        pygame.draw.rect(large, with_alpha(PILL, 232), large.get_rect(), border_radius=box.height)
        pygame.draw.rect(large, with_alpha(colour, 150), large.get_rect(), 2, border_radius=box.height)
        image = pygame.transform.smoothscale(large, box.size)
        image.blit(words, words.get_rect(center=image.get_rect().center))
        return centred(image)

    return SPRITES.get(("pill", text, colour), height, make)
