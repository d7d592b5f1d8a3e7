"""The veteran as a commander: his orders, with the opening that he has rehearsed, and his intents."""

from game.ai.veteran.orders import intents_for, orders_for
from game.ai.veteran.rehearsal import opening_for
from game.odds.intent import Intent
from game.rules.dice import Dice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.view import View


def veteran(view: View, side: Side, dice: Dice, rehearses: bool = True) -> dict[str, Order]:
    return orders_for(view, side, dice, opening_for(view, side) if rehearses else None)


def veteran_intents(view: View, side: Side) -> dict[str, Intent]:
    """As he fights a player, against whom he rehearses nothing."""
    return intents_for(view, side)
