"""Drops the second half of a double click or a double key press, where it would land on the next screen."""

import pygame
from pygame import Event

from game.ui.shell import pads

_INTERVAL = 0.5  # seconds; the double-click time of Windows and macOS


class DoublePressGuard:
    """Once armed, it drops repeats of the last press, until there is a pause or a different press."""

    def __init__(self) -> None:
        self._last: tuple[int, object] | None = None
        self._until = 0.0

    def arm(self, now: float) -> None:
        self._until = now + _INTERVAL

    def drops(self, event: Event, now: float) -> bool:
        """Call it for every event."""
        if event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pads.PAD):
            return False
        press = event.type, event.scancode if event.type == pygame.KEYDOWN else event.button
        dropped = press == self._last and now < self._until
        self._last, self._until = press, now + _INTERVAL if dropped else 0.0
        return dropped
