"""What SDL can do and pygame does not offer: its hints, and two of its functions."""

import ctypes
import os
import sys
from functools import cache

import pygame
from pygame import Rect

HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches a small picture over a scaled screen
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",  # face buttons by position, on Nintendo's pads too
}
_NINTENDO_TYPES = (5, 11, 12, 13)  # of SDL_GameControllerType: the Switch Pro pad, each Joy-Con, and a pair


def set_hints() -> None:
    """Call it before SDL starts. A hint that the player has set in the environment stands."""
    for name, value in HINTS.items():
        os.environ.setdefault(name, value)


def work_area() -> Rect:
    """The main screen less its task bar, dock or menu bar, in the units of a window's size and position."""
    bounds = (ctypes.c_int * 4)()
    if _library().SDL_GetDisplayUsableBounds(0, bounds) != 0:
        raise pygame.error(pygame.get_error())
    return Rect(*bounds)


def is_nintendo(device_index: int) -> bool:
    return _library().SDL_GameControllerTypeForIndex(device_index) in _NINTENDO_TYPES


@cache
def _library() -> ctypes.CDLL:
    """The very copy that pygame has loaded and started. A built folder holds a second one of the same name."""
    if sys.platform == "win32":
        loaded = ctypes.WinDLL("kernel32").GetModuleHandleW
        loaded.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2", handle=loaded("SDL2.dll"))
    return ctypes.CDLL(pygame.display.__file__)  # a module's symbols include those of the libraries linked to it
