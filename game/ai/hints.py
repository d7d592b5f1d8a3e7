"""What the master would order, and why."""

from typing import NamedTuple

from game.rules.dice import SeededDice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.view import View


class Hint(NamedTuple):
    order: Order
    why: str


def hints(view: View, side: Side, seed: int) -> dict[str, Hint]:
    """It draws from its mixes with dice of its own, so a hint tells nothing of the battle's or the opponent's."""
    from game.ai.master import counsel  # brings numpy

    return counsel(view, side, SeededDice(f"{seed} {side} hint"))
