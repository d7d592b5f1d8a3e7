"""The veteran's orders for a side: the engaged fight, and the rest follow the route planner."""

from game.ai.planner.side_plan import SidePlan
from game.ai.veteran.approach import approach_orders, before_contact
from game.ai.veteran.melee import melee_intent, pick_foe
from game.odds.intent import Intent, certain_intents, draw_orders
from game.rules.dice import Dice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.view import View


def veteran(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    if before_contact(view):
        return approach_orders(view, side)
    orders, intents = _decide(view, side)
    return orders | draw_orders(intents, dice, view.state.round)


def veteran_intents(view: View, side: Side) -> dict[str, Intent]:
    orders, intents = _decide(view, side)
    return certain_intents(orders) | intents


def _decide(view: View, side: Side) -> tuple[dict[str, Order], dict[str, Intent]]:
    """The planner's orders, and the intents of the rest, who fight."""
    plan = SidePlan(view, side)
    orders, intents = {id_: hint.order for id_, hint in plan.orders().items()}, {}
    targeted: set[str] = set()
    # Those with one foe choose first, so that those with a choice can join them.
    for man in sorted(plan.fighting, key=lambda man: len(view.engagements[man.id])):
        if man.id not in orders:
            temper = view.level.temper_of(man.id)
            foe = pick_foe(view, man, targeted, temper)
            targeted.add(foe)
            intents[man.id] = melee_intent(view, man, foe, plan.assignments[man.id], temper)
    return orders, intents
