"""The master's orders for a side, each with its reason."""

from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.master.joining import join
from game.ai.master.lookahead import best_manoeuvre
from game.ai.master.melee import fight
from game.ai.master.swap_front import swap_front
from game.ai.planner.side_plan import SidePlan
from game.ai.veteran.rehearsal import is_small_attack, opening_for
from game.rules.dice import Dice
from game.rules.level import Side
from game.rules.orders import Order
from game.rules.state import FighterState
from game.rules.view import View


def master(view: View, side: Side, dice: Dice, rehearses: bool = True) -> dict[str, Order]:
    return {id_: hint.order for id_, hint in explained_orders(view, side, dice, rehearses).items()}


def explained_orders(view: View, side: Side, dice: Dice, rehearses: bool = False) -> dict[str, Hint]:
    """In an attack that can be rehearsed, he marches as it was rehearsed, and studies openings in place of duels."""
    as_rehearsed = rehearses and is_small_attack(view.level, side)
    opening = opening_for(view, side, "master") if as_rehearsed else None
    plan, duels = SidePlan(view, side, opening=opening), DuelValues(view, studies=not as_rehearsed)
    hints = plan.breaks_off()
    targeted: set[str] = set()
    for man in sorted(plan.fighting, key=lambda man: len(view.engagements[man.id])):
        if man.id not in hints:
            # One who has a place of his own would only trade back again.
            idle = [each for each in plan.free if each.id not in hints and plan.assignments[each.id].tile is None]
            hints |= swap_front(view, duels, man, idle) or {
                man.id: fight(view, duels, man, plan.assignments[man.id], targeted, dice)
            }
            targeted.add(hints[man.id].order.foe or "")
    if any(man.id in hints for man in plan.free):
        plan = SidePlan(view, side, busy=hints, opening=opening)
    errands, attackers = plan.errands()
    hints |= errands
    if attackers:
        hints |= plan.attack(plan.share_out(attackers)) if as_rehearsed else _attack(plan, duels, attackers)
    return plan.completed(hints)


def _attack(plan: SidePlan, duels: DuelValues, attackers: list[FighterState]) -> dict[str, Hint]:
    """Before the fight he compares manoeuvres. Once it has begun, each joins it or keeps to the planner's route."""
    if not plan.fighting:
        return best_manoeuvre(plan, duels, attackers).orders(plan, attackers)
    view, shares = plan.view, plan.share_out(attackers)
    hints, sides = plan.attack(shares), dict(view.sides)
    for id_, share in shares.items():
        if not share.detour and (joins := join(view, duels, view.fighters[id_], plan.foes, sides)):
            hints[id_] = joins
    return hints
