"""Words and numbers on the board."""

from functools import lru_cache
from importlib.resources import files

import pygame
from pygame import Surface

from game.ui.board.palette import INK, PILL, Colour, with_alpha
from game.ui.board.stock import STOCK, Sprite, centred

_ROUND = ((-1, 0), (1, 0), (0, -1), (0, 1), (-0.7, -0.7), (0.7, -0.7), (-0.7, 0.7), (0.7, 0.7))


@lru_cache(maxsize=24)
def font(height: int, weight: str = "Bold") -> pygame.font.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    pygame.register_quit(font.cache_clear)
    return pygame.font.Font(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"), height)


def written(text: str, height: int, colour: Colour, weight: str = "Bold") -> Surface:
    printable = "".join(char if char.isprintable() else " " for char in text[:200])
    # The font refuses a text of no width, such as a lone accent.
    face = font(max(1, height), weight)
    return face.render(printable if face.size(printable)[0] else " ", True, colour[:3])


def outlined(text: str, height: int, colour: Colour) -> Sprite:
    """Centred, and edged so that it reads on any ground."""

    def make() -> Sprite:
        dark, edge = written(text, height, INK), max(1, round(height / 12))
        image = Surface((dark.get_width() + 2 * edge, dark.get_height() + 2 * edge), pygame.SRCALPHA)
        image.fblits([(dark, (edge + round(x * edge), edge + round(y * edge))) for x, y in _ROUND])
        image.blit(written(text, height, colour), (edge, edge))
        return centred(image)

    return STOCK.get(("outlined", text, colour), height, make)


def pill(text: str, height: int, colour: Colour) -> Sprite:
    """Centred on a dark lozenge."""

    def make() -> Sprite:
        words = written(text, height, colour, "Semibold")
        box = words.get_rect().inflate(height * 1.2, height * 0.3)
        large = Surface((box.width * 2, box.height * 2), pygame.SRCALPHA)
        large.fill(with_alpha(PILL, 0))
        pygame.draw.rect(large, with_alpha(PILL, 232), large.get_rect(), border_radius=box.height)
        pygame.draw.rect(large, with_alpha(colour, 150), large.get_rect(), 2, border_radius=box.height)
        image = pygame.transform.smoothscale(large, box.size)
        image.blit(words, words.get_rect(center=image.get_rect().center))
        return centred(image)

    return STOCK.get(("pill", text, colour), height, make)
