"""A bounded store of finished pictures, with an allowance of time for making new ones."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import inf
from time import thread_time
from typing import NamedTuple

import pygame
from pygame import Surface

_OVERHEAD = 400  # bytes for a picture beside its pixels

Blit = tuple[Surface, tuple[int, int]]


class Sprite(NamedTuple):
    """A picture, and where its top left corner lies from the point that it is drawn at."""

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


class SpriteCache:
    """Keeps two generations: when the newer is full, whatever was not used during it is let go."""

    def __init__(self, most_bytes: int) -> None:
        self._generation_bytes = most_bytes // 2
        self._new: dict[Hashable, tuple[int, Sprite]] = {}
        self._old: dict[Hashable, tuple[int, Sprite]] = {}
        self._bytes = 0
        self._allowance = inf
        self.made = 0
        self.makeshifts = 0
        """Counts the stand-ins handed out. If it has moved, what was drawn meanwhile is not worth keeping."""

    @property
    def spent(self) -> bool:
        return self._allowance <= 0

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Once making has taken this long, stand-ins are handed out wherever there are any."""
        before, self._allowance = self._allowance, seconds
        try:
            yield
        finally:
            self._allowance = before

    def get(
        self, key: Hashable, size: int, make: Callable[[], Sprite], rough: Callable[[], Sprite] | None = None
    ) -> Sprite:
        """The picture for a key at a size. A stand-in is the same key's last size stretched, or else `rough()`."""
        found = self._new.get((key, size))
        if found:
            return found[1]
        if found := self._old.get((key, size)):
            return self._keep(key, size, found[1])
        if self.spent:
            if last := self._new.get((key, None)) or self._old.get((key, None)):
                self.makeshifts += 1
                return last[1].scaled(size / last[0])
            if rough:
                self.makeshifts += 1
                return rough()
        began, allowance = thread_time(), self._allowance
        with self.allowing(inf):
            made = make()
        self.made += 1
        self._allowance = allowance - (thread_time() - began)
        return self._keep(key, size, made)

    def _keep(self, key: Hashable, size: int, sprite: Sprite) -> Sprite:
        self._bytes += 4 * sprite.image.get_width() * sprite.image.get_height() + _OVERHEAD
        if self._bytes > self._generation_bytes:
            self._old, self._new, self._bytes = self._new, {}, 0
        self._new[key, size] = self._new[key, None] = size, sprite
        return sprite


STOCK = SpriteCache(32_000_000)


class Kept:
    """Remembers one list of sprites while its key stays the same, and betters any stand-ins when there is time."""

    __slots__ = ("_key", "_made", "_rough", "_size", "_sprites")

    def __init__(self) -> None:
        self._key: object = None
        self._size = 0
        self._rough = False
        self._sprites: list[Sprite] = []
        self._made = 0, self._sprites  # the last that were not merely stretched, with their size

    def get(self, key: object, size: int, make: Callable[[], list[Sprite]]) -> list[Sprite]:
        if key != self._key or ((self._rough or size != self._size) and not STOCK.spent):
            before = STOCK.makeshifts
            self._key, self._size, self._sprites = key, size, make()
            self._rough, self._made = STOCK.makeshifts != before, (size, self._sprites)
        elif size != self._size:
            was, sprites = self._made
            self._size, self._rough, self._sprites = size, True, [each.scaled(size / was) for each in sprites]
        STOCK.makeshifts += self._rough
        return self._sprites
