"""Who won each battle, so that two levels fought on the same seeds can be compared battle by battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from game.lab.stats import Z95
from game.rules.level import Side


@dataclass(frozen=True, slots=True)
class Wins:
    """Sets of battle numbers, each held as the bits of an integer."""

    fought: int = 0
    red: int = 0
    blue: int = 0

    @staticmethod
    def of(numbers: range, winners: Sequence[Side | None]) -> "Wins":
        def bits(*wanted: Side | None) -> int:
            won = (number for number, winner in zip(numbers, winners, strict=True) if winner in wanted)
            return sum(1 << number - numbers.start for number in won) << numbers.start

        return Wins(bits("red", "blue", None), bits("red"), bits("blue"))

    def __or__(self, other: "Wins") -> "Wins":
        return Wins(self.fought | other.fought, self.red | other.red, self.blue | other.blue)

    def by(self, side: Side) -> int:
        return self.red if side == "red" else self.blue


class Difference(NamedTuple):
    """A change in a win rate, with its 95% interval, over the battles that both levels fought."""

    value: float
    low: float
    high: float
    battles: int

    @property
    def is_clear(self) -> bool:
        """Whether chance alone is unlikely to account for it."""
        return self.low > 0 or self.high < 0


def difference(before: Wins, after: Wins, side: Side) -> Difference:
    """Bonett and Price's interval for paired rates. Only battles whose winner changed widen it."""
    both = before.fought & after.fought
    battles = both.bit_count()
    if not battles:
        return Difference(0.0, -1.0, 1.0, 0)
    gained = (both & after.by(side) & ~before.by(side)).bit_count()
    lost = (both & before.by(side) & ~after.by(side)).bit_count()
    value = (gained - lost) / battles
    up, down = (gained + 1) / (battles + 2), (lost + 1) / (battles + 2)
    spread = Z95 * sqrt((up + down - (up - down) ** 2) / (battles + 2))
    return Difference(value, max(-1.0, up - down - spread), min(1.0, up - down + spread), battles)
