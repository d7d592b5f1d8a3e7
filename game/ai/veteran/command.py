"""The veteran's orders for a side: the engaged fight, and the rest follow the route planner."""

from game.ai.planner.side_plan import SidePlan
from game.ai.veteran.melee import melee_intent, pick_foe
from game.odds.intent import Intent, certain_intents, draw_orders
from game.rules.dice import Dice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.view import View


def veteran(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    return draw_orders(veteran_intents(view, side), dice, view.state.round)


def veteran_intents(view: View, side: Side) -> dict[str, Intent]:
    plan = SidePlan(view, side)
    intents = certain_intents({id_: hint.order for id_, hint in plan.orders().items()})
    targeted: set[str] = set()
    # Those with one foe choose first, so that those with a choice can join them.
    for man in sorted(plan.fighting, key=lambda man: len(view.engagements[man.id])):
        if man.id not in intents:
            temper = view.level.temper_of(man.id)
            foe = pick_foe(view, man, targeted, temper)
            targeted.add(foe)
            intents[man.id] = melee_intent(view, man, foe, plan.assignments[man.id], temper)
    return intents
