"""A cache of drawn things that is bounded by their size in bytes."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

from pygame import Surface

T = TypeVar("T")
OVERHEAD = 1024


class Cache(Generic[T]):
    """Forgets what was used longest ago."""

    def __init__(self, megabytes: float) -> None:
        self.limit = int(megabytes * 2**20)
        self.used = 0
        self._kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        if (found := self._kept.get(key)) is None:
            return None
        self._kept.move_to_end(key)
        return found[0]

    def put(self, key: Hashable, value: T, *surfaces: Surface) -> T:
        """Keep a value that `get` did not find, and whose bulk is those surfaces."""
        size = OVERHEAD + sum(4 * surface.width * surface.height + OVERHEAD for surface in surfaces)
        self._kept[key] = value, size
        self.used += size
        while self.used > self.limit and len(self._kept) > 1:
            self.used -= self._kept.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        self._kept.clear()
        self.used = 0
