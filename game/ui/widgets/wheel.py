"""Wheel and trackpad events, turned into each frame's scrolling, zooming and panning."""

from math import exp

import pygame
from pygame import Event, Vector2

from game.ui.shell.keys import MODIFIERS

GESTURE_GAP = 0.3  # seconds without an event that end a gesture
GLIDE = 0.04  # seconds; the time constant with which a trackpad's movement is spread over frames
_LEAST_GLIDE = 0.02  # notches; less than this is given out at once


class Wheel:
    """Amounts are in notches; x is positive to the right, and y away from the player.

    No system says whether an event came from a wheel or a trackpad, so both follow one rule. On a map, a gesture zooms
    if it starts up or down, and pans both ways if it starts sideways. Shift makes it pan, and Ctrl zoom.
    """

    def __init__(self) -> None:
        self.turned = Vector2()  # in this frame
        self.pans = False
        self._gliding = Vector2()  # still to be given out
        self._fractions = [0.0, 0.0]  # by axis: what has been counted beyond the events' whole notches
        self._sideways = False
        self._last_event = self._last_frame = -GESTURE_GAP

    @property
    def gliding(self) -> bool:
        return self._gliding != Vector2()

    def feed(self, event: Event, mods: int, now: float) -> None:
        moved = Vector2(self._amount(0, event.x, event.precise_x), self._amount(1, event.y, event.precise_y))
        if now - self._last_event >= GESTURE_GAP:
            self._sideways = abs(moved.x) > abs(moved.y)
        self._last_event = now
        self.pans = not mods & MODIFIERS["ctrl"] and (self._sideways or bool(mods & pygame.KMOD_SHIFT))
        if (event.precise_x, event.precise_y) == (event.x, event.y):
            self.turned += moved
        else:
            self._gliding += moved

    def _amount(self, axis: int, whole: int, precise: float) -> float:
        """The precise amount, plus what was lost before it.

        SDL sums fractions, and reports a whole notch when the sum passes one. pygame drops every event that has no
        whole notch, so the precise amounts alone would miss most of a slow movement.
        """
        if precise == whole:
            return whole
        before = self._fractions[axis] if self._fractions[axis] * precise > 0 else 0.0
        after = before + precise - whole
        self._fractions[axis] = after if after * precise > 0 else 0.0
        return whole + self._fractions[axis] - before

    def glide(self, now: float) -> None:
        """Add this frame's share of a trackpad's movement to `turned`."""
        seconds, self._last_frame = min(now - self._last_frame, GLIDE), now
        share = 1.0 if self._gliding.length() < _LEAST_GLIDE else 1 - exp(-seconds / GLIDE)
        self.turned += self._gliding * share
        self._gliding *= 1 - share

    def stop(self) -> None:
        self._gliding = Vector2()
