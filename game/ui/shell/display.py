"""The system's window: opening it, its size and full screen."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import pygame

from game.errors import AtBayError
from game.paths import ASSETS
from game.ui.widgets.theme import CANVAS

HEADLESS_DRIVERS = ("dummy", "offscreen", "evdev")
"""Drivers that SDL falls back on, silently, when there is no screen."""


class NoDisplay(AtBayError):
    pass


@contextmanager
def stderr_silenced() -> Iterator[None]:
    """Keep what the system's libraries print, while SDL tries each in turn, off standard error."""
    with ExitStack() as undo:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            undo.callback(os.close, kept := os.dup(2))
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


class Display:
    def __init__(self, size: tuple[int, int] | None) -> None:
        try:
            with stderr_silenced():
                pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in HEADLESS_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
                raise NoDisplay("no screen was found")
            if driver == "x11":  # it takes pixels as they are; through OpenGL they cost 100 MB and much CPU
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            self.window = pygame.Window("At Bay", size or _first_size(), resizable=True)
            self.window.get_surface()
        except pygame.error as error:
            raise NoDisplay(str(error)) from None
        pygame.font.init()
        self.window.minimum_size = CANVAS[0] * 3 // 4, CANVAS[1] * 3 // 4
        self.window.set_icon(pygame.image.load_sized_svg(ASSETS / "icons" / "atbay.svg", (64, 64)))
        self._full = False

    def surface(self, full_screen: bool) -> pygame.Surface:
        if full_screen != self._full:
            self._full = full_screen
            with suppress(pygame.error):
                if full_screen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()
        return self.window.get_surface()

    def flip(self) -> None:
        with suppress(pygame.error):  # resized since the frame began; the next one will fit
            self.window.flip()

    def close(self) -> None:
        self.window.destroy()


def _first_size() -> tuple[int, int]:
    """Most of the desktop, in the canvas's shape."""
    width, height = pygame.display.get_desktop_sizes()[0]
    most = min(width / CANVAS[0], height / CANVAS[1])
    scale = max(int(most * 0.85 * 4) / 4, min(most, 1))
    return round(CANVAS[0] * scale), round(CANVAS[1] * scale)
