"""Sealed entry: both players choose at once, and all that can be seen is how far each has got."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from game.rules.level import Side

T = TypeVar("T")


class SecretInput(Generic[T]):
    """A choice is `length` presses, and a later choice replaces an earlier one.

    Once everyone has chosen, a fuse burns for `moment` seconds before the choices are opened. Any press lights it anew.
    """

    def __init__(self, sides: Iterable[Side], length: int, moment: float) -> None:
        self.length, self.moment = length, moment
        self._presses: dict[Side, list[T]] = {side: [] for side in sides}
        self._burnt = 0.0

    def press(self, side: Side, key: T) -> bool:
        """False if that side does not choose here."""
        if side not in self._presses:
            return False
        self._presses[side] = [key] if self.chosen(side) else [*self._presses[side], key]
        self._burnt = 0.0
        return True

    def presses(self, side: Side) -> int:
        return len(self._presses.get(side, ()))

    def chosen(self, side: Side) -> bool:
        return self.presses(side) == self.length

    @property
    def all_chosen(self) -> bool:
        return all(map(self.chosen, self._presses))

    @property
    def countdown(self) -> float:
        """How much of it has burnt, from 0 to 1."""
        return min(1.0, self._burnt / self.moment)

    def update(self, seconds: float) -> None:
        if self.all_chosen:
            self._burnt += seconds

    def restart_countdown(self) -> None:
        self._burnt = 0.0

    def revealed(self) -> dict[Side, list[T]] | None:
        """The choices, once the fuse has burnt. There is no other way to them."""
        return dict(self._presses) if self.countdown >= 1 else None
