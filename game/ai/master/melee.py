"""What an engaged master does: each pair's round is solved as a game, and he draws his order from the best mix.

In that game the foe gives the orders that the master foresees for part of the time, and his best reply for the rest.
The more the master trusts his reading, the larger that part, and the further his mix leans from the solved one.
"""

from collections.abc import Collection, Sequence
from math import fsum
from typing import NamedTuple

from game.ai.assignments import priority
from game.ai.hints import Hint
from game.ai.master.battle_values import battle_valuation
from game.ai.master.duel_values import DuelValues
from game.ai.master.guesses import aim_chances, awaited_aim, softmax
from game.ai.master.habits import Reading, read_foe
from game.ai.stances import Assignment
from game.ai.veteran.melee import assignment_allows, is_unreachable, melee_order, would_come_again
from game.ai.veteran.order_scores import obvious_order
from game.odds.board_round import BoardRound
from game.odds.matrix_game import MIX_SIDES, pick, solve_game
from game.rules.dice import Dice
from game.rules.orders import ACTION_NAMES, WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.text.chances import mix_text, percent

_FOCUS_BONUS = 0.1  # extra weight for a foe whom a friend has picked
_CROWD_LEAN = 0.85  # the least that he leans on his guess in a crowd, where no foe works out every pair's best reply
_SLIP = 0.7  # points of health: a foe gives an order that is this much worse about a third as often
_PLAIN_SHARE = 0.15  # of the orders of a foe in a crowd, given without a thought
_TELLING_TRUST = 0.5  # from here on, a hint speaks of the foe's habit

Payoffs = dict[Order, list[float]]
"""For each order of his, and for Wait, its payoff against each of the foe's replies."""


class OrderMix(NamedTuple):
    """How he would fight one foe this round."""

    mix: dict[Order, float]
    gain: float  # over leaving that foe alone
    reading: Reading | None  # None if that foe is expected to aim at another


def mix_against(
    view: View, duels: DuelValues, man: FighterState, foe: FighterState, assignment: Assignment
) -> OrderMix:
    footing, aimed_at = view.engagements[man.id][foe.id].footing, aim_chances(view, foe.id)[man.id]
    is_duel = len(view.fighters) == 2 and duels.can_solve(man.kit, foe.kit)
    pair = BoardRound(view, man.id, foe.id, True, None if is_duel else battle_valuation(view, man, foe))
    orders = [order for order in pair.orders(0) if assignment_allows(assignment, man, order.action, footing)]
    if len(view.fighters) > 2 and would_come_again(man, assignment, footing):
        orders = [order for order in orders if order.action is not Action.WITHDRAW]
    unopposed = {order: pair.payoff(order, WAIT) if aimed_at < 1 else 0.0 for order in (*orders, WAIT)}
    if not aimed_at:
        best = max(orders, key=unopposed.__getitem__)
        return OrderMix({best: 1.0}, round(unopposed[best] - unopposed[WAIT], 6), None)

    replies = pair.orders(1)
    payoffs = {order: [pair.payoff(order, reply) for reply in replies] for order in unopposed}
    if len(view.fighters) == 2:
        expected, least_lean = list(solve_game([payoffs[order] for order in orders])[2]), 0.0
    else:
        expected, least_lean = _sensible_replies(view, man, foe, replies, payoffs), _CROWD_LEAN
    reading = read_foe(view, foe.id, man.id, _by_action(replies, expected))
    lean = max(least_lean, reading.trust)
    # In a crowd he leans on his first guess for as much as he does not on the foe's habits.
    habit_share = reading.trust / lean if lean else 0.0
    guess = [
        habit_share * by_habit + (1 - habit_share) * first
        for by_habit, first in zip(_by_order(replies, expected, reading.chances), expected, strict=True)
    ]

    def row(order: Order) -> list[float]:
        foreseen = fsum(payoff * chance for payoff, chance in zip(payoffs[order], guess, strict=True))
        fixed = (1 - aimed_at) * unopposed[order] + aimed_at * lean * foreseen
        return [round(fixed + aimed_at * (1 - lean) * payoff, 9) for payoff in payoffs[order]]

    value, shares, _ = solve_game([row(order) for order in orders])
    mix = {order: share for order, share in zip(orders, shares, strict=True) if share}
    return OrderMix(mix, round(value - min(row(WAIT)), 6), reading)


def _sensible_replies(
    view: View, man: FighterState, foe: FighterState, replies: Sequence[Order], payoffs: Payoffs
) -> list[float]:
    """The chance of each reply, from a foe who mostly answers the plain order and now and then gives his own."""
    own, foes, roll, foe_roll = view.engagements[man.id][foe.id]
    plain, foes_plain = obvious_order(own, roll.ready), obvious_order(foes, foe_roll.ready)
    awaited = next((order for order in payoffs if order.action is plain), WAIT)
    aims = awaited_aim(view, man.id, foe.id)
    losses = zip(payoffs[awaited], payoffs[WAIT], strict=True)
    chances = softmax([-(aims * aimed + (1 - aims) * ignored) / _SLIP for aimed, ignored in losses])
    # An order that could go to several tiles is no likelier for that.
    actions = [reply.action for reply in replies]
    weights = [
        (chance + (_PLAIN_SHARE if action is foes_plain else 0.0)) / actions.count(action)
        for action, chance in zip(actions, chances, strict=True)
    ]
    return [weight / fsum(weights) for weight in weights]


def _by_action(orders: Collection[Order], chances: Collection[float]) -> dict[Action, float]:
    """Adds up the chances of the orders that differ only in their tile."""
    totals: dict[Action, float] = {}
    for order, chance in zip(orders, chances, strict=True):
        totals[order.action] = totals.get(order.action, 0.0) + chance
    return totals


def _by_order(orders: Sequence[Order], expected: Sequence[float], chances: dict[Action, float]) -> list[float]:
    """Gives each action's chance to its likeliest order."""
    likeliest = {orders[place].action: place for place in sorted(range(len(orders)), key=expected.__getitem__)}
    return [chances[order.action] if likeliest[order.action] == place else 0.0 for place, order in enumerate(orders)]


def fight(
    view: View, duels: DuelValues, man: FighterState, assignment: Assignment, targeted: Collection[str], dice: Dice
) -> Hint:
    foes = [view.fighters[foe] for foe in view.engagements[man.id]]
    if all(is_unreachable(view, man, foe.id) for foe in foes):  # his valuations assume that he can Close
        order = melee_order(view, man, assignment, targeted, dice)
        return Hint(order, "The weapon does not reach that foe, and there is no way across.")
    if assignment.tile not in (None, man.at):
        order = melee_order(view, man, assignment, targeted, dice)
        then = "this steps towards it" if order.towards else "fight on here until there is a way to it"
        return Hint(order, f"The post is elsewhere: {then}.")
    mixes = {foe: mix_against(view, duels, man, foe, assignment) for foe in foes}

    def score(foe: FighterState) -> float:
        return mixes[foe].gain * (1 + (_FOCUS_BONUS if foe.id in targeted else 0) + priority(view, foe) / 6)

    mix, _, reading = mixes[max(foes, key=score)]
    order = list(mix)[pick(list(mix.values()), dice.roll(view.state.round, man.id, "mix", MIX_SIDES))]
    return Hint(order, _explain(mix, order, reading, crowded=len(view.fighters) > 2))


def _explain(mix: dict[Order, float], drawn: Order, reading: Reading | None, crowded: bool) -> str:
    shares, name = _by_action(mix, mix.values()), ACTION_NAMES[drawn.action]
    if reading is None:
        return f"That foe is likely to be busy with another, and {name} makes the most of it."
    if reading.trust >= _TELLING_TRUST:
        habit = max(reading.chances, key=reading.chances.__getitem__)
        likely = f"{ACTION_NAMES[habit]} ({percent(reading.chances[habit])})"
        return f"By the habits seen so far, that foe is likeliest to {likely}. {name} allows for it."
    if len(shares) > 1:
        return f"No one order is safe here. The best mix is {mix_text(shares)}; this time it falls on {name}."
    return f"{name} holds up best against what this foe {'is likely to' if crowded else 'can'} do."
