"""The phases of the battle screen. It is in exactly one at a time."""

from dataclasses import dataclass

from game.rules.orders import Order
from game.ui.screens.battle.order_screen import OrderScreen
from game.ui.screens.battle.playback import Playback


@dataclass
class Waiting:
    """For the AI's orders, or for the next player to take over the screen."""

    paused: bool = False  # only a battle between two AIs can be paused here


@dataclass
class GivingOrders:
    screen: OrderScreen
    grace: float = 0.0  # seconds left in which the Fight key is ignored
    objection: tuple[dict[str, Order], str] | None = None  # orders that the coach refused, and why


@dataclass
class Watching:
    playback: Playback
    interrupted: GivingOrders | None = None  # the turn to go back to, when the last round is watched again


class Finished:
    """The result, or a lesson's verdict, is shown over the battle."""


BattlePhase = Waiting | GivingOrders | Watching | Finished
