"""Ways of looking at what the board draws."""

import pygame

from game.ui.board.view import BoardView


def pixels(image):
    return pygame.image.tobytes(image, "RGBA" if image.get_flags() & pygame.SRCALPHA else "RGB")


def greys(image):
    """The brightness of each pixel that is not see-through, from 0 to 255."""
    data = pygame.image.tobytes(image, "RGBA")
    quads = zip(data[::4], data[1::4], data[2::4], data[3::4], strict=True)
    return [0.299 * red + 0.587 * green + 0.114 * blue for red, green, blue, alpha in quads if alpha > 200]


def showing(shown, **given):
    board = BoardView(**given)
    board.unlimited_time = True
    board.show(shown)
    return board


def picture(board, marks=(), size=(480, 320)):
    surface = pygame.Surface(size, depth=32)
    board.draw(surface, surface.get_rect(), marks)
    return surface
