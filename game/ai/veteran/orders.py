"""The veteran's orders for a side: the engaged fight, and the rest follow the route planner."""

from game.ai.planner.openings import Opening
from game.ai.veteran.known_plans import KnownPlan, plan_for
from game.ai.veteran.melee import melee_intent
from game.odds.intent import Intent, certain_intents
from game.rules.dice import Dice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.view import View


def orders_for(view: View, side: Side, dice: Dice, opening: Opening | None) -> dict[str, Order]:
    plan = plan_for(view, side, opening)
    orders = plan.orders.copy()
    for id_, intent in _fights(view, side, plan).items() if view.state.engagements else ():
        orders[id_] = intent.draw(dice, view.state.round, id_)
    return orders


def intents_for(view: View, side: Side) -> dict[str, Intent]:
    plan = plan_for(view, side)
    return certain_intents(plan.orders) | _fights(view, side, plan)


def _fights(view: View, side: Side, plan: KnownPlan) -> dict[str, Intent]:
    """The intents of the engaged to whom the planner has given no order."""
    targeted: set[str] = set()
    engagements, intents = view.engagements, {}
    fighting = [man for man in view.band(side) if engagements[man.id] and man.id not in plan.orders]
    if len(fighting) > 1:  # those with one foe choose first, so that those with a choice can join them
        fighting.sort(key=lambda man: len(engagements[man.id]))
    for man in fighting:
        id_ = man.id
        foe, intents[id_] = melee_intent(view, man, plan.assignments[id_], targeted, view.level.temper_of(id_))
        targeted.add(foe)
    return intents
