"""Walks: steps round the terrain, ignoring fighters."""

from collections.abc import Iterable, Mapping

from game.rules.terrain import Tile

NO_WALK = 1_000_000
"""The length of a walk that cannot be made."""


class Walks:
    """The length of the walk from any tile to the nearest of some goals.

    It is a breadth-first search on sets of tiles held as the bits of an integer, and it spreads only as far as it is
    asked. Lengths are kept in Gray code, one integer for each binary digit, so a ring of the search changes just one.
    """

    __slots__ = ("_digits", "_entries", "_frontier", "_known", "_length", "_reached", "_stride")

    def __init__(self, goals: Iterable[Tile], stride: int, entries: Mapping[int, int]) -> None:
        """Tile (x, y) is bit `y * stride + x`. `entries` gives, for each step's change of bit, where it may end."""
        self._stride = stride
        self._entries = entries
        self._known = dict.fromkeys(goals, 0)
        self._reached = self._frontier = sum(1 << y * stride + x for x, y in self._known)
        self._length = 0
        self._digits: list[int] = []

    def __getitem__(self, tile: Tile) -> int:
        length = self._known.get(tile)
        if length is None:
            length = self._known[tile] = self._measure(1 << tile[1] * self._stride + tile[0])
        return length

    def _measure(self, bit: int) -> int:
        while not self._reached & bit:
            if not self._frontier:
                return NO_WALK
            self._spread()
        length = 0
        for digit in reversed(self._digits):
            length = length << 1 | (length & 1) ^ (digit & bit != 0)
        return length

    def _spread(self) -> None:
        frontier, ring = self._frontier, 0
        for shift, ends in self._entries.items():
            ring |= (frontier << shift if shift > 0 else frontier >> -shift) & ends
        unreached = ~self._reached
        self._length += 1
        place = (self._length & -self._length).bit_length() - 1
        if place == len(self._digits):
            self._digits.append(0)
        self._digits[place] ^= unreached
        self._frontier = ring & unreached
        self._reached |= ring
