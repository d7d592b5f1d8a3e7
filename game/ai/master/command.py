"""The master's orders for a side, each with its reason."""

from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.master.joining import join
from game.ai.master.lookahead import best_manoeuvre
from game.ai.master.melee import fight
from game.ai.master.swap_front import swap_front
from game.ai.planner.side_plan import SidePlan
from game.ai.veteran.rehearsal import opening_for
from game.rules.dice import Dice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.state import FighterState
from game.rules.view import View


def master(view: View, side: Side, dice: Dice, rehearses: bool = True) -> dict[str, Order]:
    return {id_: hint.order for id_, hint in explained_orders(view, side, dice, rehearses).items()}


def explained_orders(view: View, side: Side, dice: Dice, rehearses: bool = True) -> dict[str, Hint]:
    opening = opening_for(view, side) if rehearses else None
    plan, duels = SidePlan(view, side, opening=opening), DuelValues(view)
    hints = plan.breaks_off()
    targeted: set[str] = set()
    for man in sorted(plan.fighting, key=lambda man: len(view.engagements[man.id])):
        if man.id not in hints:
            # One who has a place of his own would only trade back again.
            idle = [each for each in plan.free if each.id not in hints and plan.assignments[each.id].tile is None]
            hints |= swap_front(view, duels, man, idle) or {
                man.id: fight(view, man, plan.assignments[man.id], targeted, dice)
            }
            targeted.add(hints[man.id].order.foe or "")
    if any(man.id in hints for man in plan.free):
        plan = SidePlan(view, side, busy=hints, opening=opening)
    errands, attackers = plan.errands()
    hints |= errands | _attack(plan, duels, attackers)
    return plan.completed(hints)


def _attack(plan: SidePlan, duels: DuelValues, attackers: list[FighterState]) -> dict[str, Hint]:
    """Before the fight he compares manoeuvres. Once it has begun, each joins it or keeps to the planner's route."""
    if not attackers:
        return {}
    if not plan.fighting:
        return best_manoeuvre(plan, duels, attackers).orders(plan, attackers)
    view, shares = plan.view, plan.share_out(attackers)
    hints, sides = plan.attack(shares), dict(view.sides)
    for id_, share in shares.items():
        if not share.detour and (joins := join(view, duels, view.fighters[id_], plan.foes, sides)):
            hints[id_] = joins
    return hints
