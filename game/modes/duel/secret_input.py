"""Secret input: both players choose at once, and only the number of keys that each has pressed can be seen."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from game.rules.level import Side

T = TypeVar("T")


class SecretInput(Generic[T]):
    """A choice is `length` presses, and a later choice replaces an earlier one.

    The choices are revealed `delay` seconds after everyone has chosen. Any press restarts that countdown.
    """

    def __init__(self, sides: Iterable[Side], length: int, delay: float) -> None:
        self.length, self.delay = length, delay
        self._presses: dict[Side, list[T]] = {side: [] for side in sides}
        self._elapsed = 0.0

    def press(self, side: Side, key: T) -> bool:
        """Record a press. False if that side takes no part in this input."""
        if side not in self._presses:
            return False
        self._presses[side] = [key] if self.chosen(side) else [*self._presses[side], key]
        self._elapsed = 0.0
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
        """How much of the delay has passed, from 0 to 1."""
        return min(1.0, self._elapsed / self.delay)

    def update(self, seconds: float) -> None:
        if self.all_chosen:
            self._elapsed += seconds

    def restart_countdown(self) -> None:
        self._elapsed = 0.0

    def revealed(self) -> dict[Side, list[T]] | None:
        """The choices once the countdown is over, and None until then. Nothing else exposes them."""
        return dict(self._presses) if self.countdown >= 1 else None
