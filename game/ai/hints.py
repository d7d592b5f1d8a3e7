"""An order of the master's, with its reason in a player's words."""

from typing import NamedTuple

from game.rules.orders import Order


class Hint(NamedTuple):
    order: Order
    why: str
