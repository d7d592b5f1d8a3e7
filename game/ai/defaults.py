"""The orders that a player's fighters have until he changes them, and the autopilot, who never does."""

from game.ai.planner.side_plan import SidePlan
from game.ai.veteran.order_scores import obvious_order
from game.rules.dice import Dice
from game.rules.legality import refusal
from game.rules.level import Side
from game.rules.orders import Action, Order
from game.rules.view import View


def default_orders(view: View, side: Side) -> dict[str, Order]:
    """In a fight, the plain order on his standing target. Out of one he marches as the veteran would."""
    band = view.band(side)
    marches = {} if all(view.engagements[man.id] for man in band) else SidePlan(view, side).orders()
    return {
        man.id: plain_order(view, man.id, foe) if (foe := standing_target(view, man.id)) else marches[man.id].order
        for man in band
    }


def autopilot(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    """Stands in for a player who only presses Fight."""
    return default_orders(view, side)


def standing_target(view: View, fighter: str) -> str | None:
    """The foe he last went for, or else the nearest; but one whom he can attack before one whom he cannot."""
    engagements, last = view.engagements[fighter], view.state.history.last_target(fighter)

    def rank(foe: str) -> tuple[bool, bool, int]:
        footing = engagements[foe].footing
        return not footing.can_attack, foe != last, footing.gap.distance

    return min(engagements, key=rank, default=None)


def plain_order(view: View, fighter: str, foe: str) -> Order:
    """Strike if he can, step into range if he is out of it, and otherwise Set up."""
    pair = view.engagements[fighter][foe]
    order = Order(obvious_order(pair.footing, pair.roll.ready), foe)
    return Order(Action.SET_UP, foe) if refusal(view, fighter, order) else order
