"""The reader: stands in for a player who answers what the screen shows, and takes the foe for a veteran."""

from collections.abc import Collection

from game.ai.assignments import priority
from game.ai.defaults import default_orders
from game.ai.planner.shutting_doors import break_the_line
from game.ai.planner.side_plan import SidePlan
from game.ai.stances import Assignment
from game.ai.veteran.command import veteran_intents
from game.ai.veteran.melee import assignment_allows, forced_order
from game.ai.veteran.order_scores import edge_value, side_effects
from game.odds.outlook import OrderOutlook, Outlook
from game.rules.dice import Dice
from game.rules.level import OTHER, Side
from game.rules.orders import Action, Order
from game.rules.state import FighterState
from game.rules.view import View

_FALL_VALUE = 8.0  # in points of health
_FOCUS_BONUS = 0.15  # extra weight for wounds to a foe whom a friend has picked
_WOUNDED_BONUS = 0.6  # extra weight for wounds to a foe with no health left, and in proportion for lesser wounds


def reader(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    """He leaves the marches as they are, and gives each engaged fighter the order with the best card."""
    orders = default_orders(view, side)
    engaged = [man for man in view.band(side) if view.engagements[man.id]]
    if not engaged:
        return orders
    outlook = Outlook(view, orders, veteran_intents(view, OTHER[side]))
    assignments = SidePlan(view, side).assignments
    targeted: set[str | None] = set()
    for man in sorted(engaged, key=lambda man: len(view.engagements[man.id])):
        shuts = break_the_line(view, man, assignments).get(man.id)
        orders[man.id] = shuts.order if shuts else _best_order(outlook, man, assignments[man.id], targeted)
        targeted.add(orders[man.id].aim)
    return orders


def _best_order(outlook: Outlook, man: FighterState, assignment: Assignment, targeted: Collection[str | None]) -> Order:
    view = outlook.view
    values = {
        choice.order: _value(view, man, foe, choice, foe in targeted)
        for foe, pair in view.engagements[man.id].items()
        for choice in outlook.choices(man.id, foe)
        if assignment_allows(assignment, man, choice.order.action, pair.footing)
    }
    best = max(values, key=values.__getitem__)
    assert best.aim
    # A card covers one round, so it cannot show that he must change weapon or make for the goal.
    return forced_order(view, man, best.aim, assignment) or best


def _value(view: View, man: FighterState, foe_id: str, choice: OrderOutlook, targeted: bool) -> float:
    """The card's numbers, and what its words promise for the next round, in points of health."""
    foe, pair, danger = view.fighters[foe_id], view.engagements[man.id][foe_id], choice.danger
    weight = 1 + _WOUNDED_BONUS * (1 - foe.health / foe.kit.health) + priority(view, foe) / 6
    value = (weight + _FOCUS_BONUS if targeted else weight) * choice.deals - danger.wounds
    value += _FALL_VALUE * (choice.fells - danger.falls)
    if choice.order.action is Action.SET_UP:
        value += (1 - danger.wounded) * view.level.rules.numbers.set_up_edge * edge_value(pair.footing)
    return round(value + choice.wins * side_effects(pair.footing, pair.roll.ready, choice.order.action), 6)
