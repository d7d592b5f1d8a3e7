"""Cached sprites, with a time budget in each frame for rendering new ones."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import thread_time
from typing import NamedTuple
from weakref import WeakValueDictionary

import pygame
from pygame import Surface

from game.ui.widgets.cache import Cache, surface_bytes

Blit = tuple[Surface, tuple[int, int]]


class Sprite(NamedTuple):
    """An image, and the offset of its top left corner from the point that it is drawn at."""

    image: Surface
    x: int = 0
    y: int = 0

    def at(self, x: float, y: float) -> Blit:
        return self.image, (int(x) + self.x, int(y) + self.y)

    def moved(self, across: float, down: float) -> "Sprite":
        return Sprite(self.image, self.x + round(across), self.y + round(down))

    def scaled(self, by: float) -> "Sprite":
        return Sprite(pygame.transform.scale_by(self.image, by), round(self.x * by), round(self.y * by))


def centred(image: Surface) -> Sprite:
    return Sprite(image, -(image.get_width() // 2), -(image.get_height() // 2))


@dataclass(slots=True, weakref_slot=True)
class _SizedSprite:
    size: int
    sprite: Sprite


class SpriteCache:
    """Once the time budget is used up, a missing sprite is replaced by a quick placeholder if there is one."""

    def __init__(self, megabytes: float) -> None:
        self._cache: Cache[Hashable, _SizedSprite] = Cache(megabytes, lambda entry: surface_bytes(entry.sprite.image))
        self._latest: WeakValueDictionary[Hashable, _SizedSprite] = WeakValueDictionary()  # by key alone
        self._seconds_left = inf
        self.made = 0
        self.placeholders = 0
        """How many placeholders have been returned. Do not cache what was drawn while this rose."""

    @property
    def out_of_time(self) -> bool:
        return self._seconds_left <= 0

    @contextmanager
    def time_budget(self, seconds: float) -> Iterator[None]:
        """Allow this much CPU time for rendering sprites inside the block."""
        before, self._seconds_left = self._seconds_left, seconds
        try:
            yield
        finally:
            self._seconds_left = before

    @contextmanager
    def charged(self) -> Iterator[None]:
        """The time spent inside the block comes off the budget."""
        began, seconds_left = thread_time(), self._seconds_left
        yield
        self._seconds_left = seconds_left - (thread_time() - began)

    def get(
        self, key: Hashable, size: int, make: Callable[[], Sprite], placeholder: Callable[[], Sprite] | None = None
    ) -> Sprite:
        """The sprite for a key and size. Out of time, it is the key's latest size rescaled, or else `placeholder()`."""
        if found := self._cache.get((key, size)):
            return found.sprite
        if self.out_of_time:
            if latest := self._latest.get(key):
                self.placeholders += 1
                return latest.sprite.scaled(size / latest.size)
            if placeholder:
                self.placeholders += 1
                return placeholder()
        with self.charged(), self.time_budget(inf):
            sprite = make()
        self.made += 1
        self._latest[key] = self._cache.put((key, size), _SizedSprite(size, sprite))
        return sprite


SPRITES = SpriteCache(24)


class SpriteMemo:
    """Remembers one list of sprites until its key changes, and replaces any placeholders once there is time."""

    __slots__ = ("_has_placeholders", "_key", "_lagging", "_size", "_sprites", "_unscaled")

    def __init__(self) -> None:
        self._key: object = None
        self._size = 0
        self._has_placeholders = self._lagging = False
        self._sprites: list[Sprite] = []
        self._unscaled = 0, self._sprites  # the size and result of the last call to `make`

    def get(self, key: object, size: int, make: Callable[[], list[Sprite]], may_lag: bool = False) -> list[Sprite]:
        """If it `may_lag` and time has run out, it answers a new key with the old sprites, but never twice running."""
        self._lagging = (
            may_lag and key != self._key and size == self._size and SPRITES.out_of_time and not self._lagging
        )
        if self._lagging:
            SPRITES.placeholders += 1
            return self._sprites
        if key != self._key or ((self._has_placeholders or size != self._size) and not SPRITES.out_of_time):
            before = SPRITES.placeholders
            with SPRITES.charged():
                self._key, self._size, self._sprites = key, size, make()
            self._has_placeholders, self._unscaled = SPRITES.placeholders != before, (size, self._sprites)
        elif size != self._size:
            old_size, sprites = self._unscaled
            self._size, self._has_placeholders = size, True
            self._sprites = [each.scaled(size / old_size) for each in sprites]
        if self._has_placeholders:
            SPRITES.placeholders += 1
        return self._sprites
