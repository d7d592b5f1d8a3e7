"""The cache of rendered surfaces that widgets, sprites and terrain chunks all use."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pygame import Surface

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
OVERHEAD = 1024  # bytes charged for each entry, on top of its pixels


def surface_bytes(surface: Surface) -> int:
    return 4 * surface.width * surface.height


def opaque_surface(size: tuple[int, int]) -> Surface:
    """A surface that is quick to copy to and from, because its rows are not aligned in memory.

    SDL's copies between aligned rows bypass the CPU cache, which is up to ten times slower.
    """
    return Surface((size[0] | 1, size[1]), depth=32).subsurface((0, 0), size)


class Cache(Generic[K, V]):
    """Evicts the least recently used entries once their `size_of` adds up to more than `limit` bytes."""

    def __init__(self, megabytes: float, size_of: Callable[[V], int]) -> None:
        self.limit = int(megabytes * 2**20)
        self.used = 0
        self._size_of = size_of
        self._entries: OrderedDict[K, V] = OrderedDict()

    def __contains__(self, key: K) -> bool:
        return key in self._entries

    def items(self) -> list[tuple[K, V]]:
        return list(self._entries.items())

    def get(self, key: K) -> V | None:
        if (value := self._entries.get(key)) is not None:
            self._entries.move_to_end(key)
        return value

    def put(self, key: K, value: V) -> V:
        """Store and return a value that `get` did not find."""
        self._entries[key] = value
        self.used += OVERHEAD + self._size_of(value)
        while self.used > self.limit and len(self._entries) > 1:
            self.used -= OVERHEAD + self._size_of(self._entries.popitem(last=False)[1])
        return value

    def clear(self) -> None:
        self._entries.clear()
        self.used = 0
