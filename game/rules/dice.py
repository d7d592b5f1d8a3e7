"""Dice. The rules never roll: whoever runs them passes these in."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Protocol

LOTS = 12
"""Sides of the die (the lot) that picks among equal steps. There are at most four, so each is equally likely."""

_EMPTY_HASH = blake2b(digest_size=8)  # quicker to copy than to set up


class Dice(Protocol):
    def roll(self, round_: int, fighter: str, purpose: str, sides: int) -> int:
        """A number from 1 to `sides`. The engine's purposes are `speed`, `test`, `order`, `step`, `arrive`
        and `march N`.
        """


@dataclass(frozen=True, slots=True)
class SeededDice:
    """Each roll is a stable hash of seed, round, fighter and purpose, so it does not depend on any other roll."""

    seed: int | str

    def roll(self, round_: int, fighter: str, purpose: str, sides: int) -> int:
        hash_ = _EMPTY_HASH.copy()
        hash_.update(f"{self.seed}|{round_}|{fighter}|{purpose}".encode())
        return int.from_bytes(hash_.digest()) % sides + 1
