"""The system's window: opening it, its size and full screen."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import pygame
from pygame import Rect

from game.errors import AtBayError
from game.paths import ASSETS
from game.ui.shell import sdl
from game.ui.widgets.theme import CANVAS

HEADLESS_DRIVERS = ("dummy", "offscreen", "evdev")
"""Drivers that SDL falls back on, silently, when there is no screen."""

_LEAST_TITLE_BAR, _TITLE_BAR_SHARE = 40, 0.05  # room for it, which cannot be measured before the window is shown
_BORDER = 4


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
        sdl.set_hints()
        try:
            with stderr_silenced():
                pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in HEADLESS_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
                raise NoDisplay("no screen was found")
            if driver == "x11":  # it takes pixels as they are; through OpenGL they cost 100 MB and much CPU
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            place = Rect((0, 0), size) if size else first_place(sdl.work_area())
            self.window = pygame.Window("At Bay", place.size, place.topleft, resizable=True, allow_high_dpi=True)
            self.window.position = place.topleft  # again: on X11 the first position is taken for the frame's
            self.window.get_surface()
        except pygame.error as error:
            raise NoDisplay(str(error)) from None
        pygame.font.init()
        self.window.minimum_size = min(CANVAS[0] * 3 // 4, place.w), min(CANVAS[1] * 3 // 4, place.h)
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

    @property
    def density(self) -> float:
        """Pixels of the surface to one point of the window and the mouse: 2 on a Retina screen, and mostly 1."""
        return self.window.get_surface().width / self.window.size[0]

    def keep_awake(self, awake: bool) -> None:
        """Hold the screensaver off, or let it run."""
        if awake == pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(not awake)

    def flip(self) -> None:
        with suppress(pygame.error):  # resized since the frame began; the next one will fit
            self.window.flip()

    def close(self) -> None:
        self.window.destroy()


def first_place(work_area: Rect) -> Rect:
    """Most of the work area, in the canvas's shape, with room left for the window's frame."""
    title_bar = max(_LEAST_TITLE_BAR, round(work_area.h * _TITLE_BAR_SHARE))
    room = Rect(work_area.x, work_area.y + title_bar, work_area.w, work_area.h - title_bar)
    room.inflate_ip(-2 * _BORDER, -2 * _BORDER)
    most = min(room.w / CANVAS[0], room.h / CANVAS[1])
    scale = max(int(most * 4) / 4, min(most, 1))  # in quarters, unless that would shrink the canvas
    place = Rect(0, 0, int(CANVAS[0] * scale), int(CANVAS[1] * scale))
    place.center = room.center
    return place
