"""What an engaged master does: each pair's round is solved as a game, and he draws his order from the best mix."""

from collections.abc import Collection
from typing import NamedTuple

from game.ai.assignments import priority
from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.stances import Assignment
from game.ai.veteran.melee import aim_chance, assignment_allows, is_unreachable, melee_order, pick_foe
from game.ai.veteran.order_scores import obvious_order
from game.odds.board_round import BoardRound
from game.odds.matrix_game import MIX_SIDES, pick, solve_game
from game.odds.position import LanePosition
from game.rules.dice import Dice
from game.rules.orders import ACTION_NAMES, WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.text.chances import mix_text

# With others on the board a duel is not the whole battle: health kept and foes felled count beside its odds.
_HEALTH_VALUE = 0.1  # for one point
_FALL_VALUE = 0.8
_FOCUS_BONUS = 0.1  # extra weight for a foe whom a friend has picked
_OBVIOUS_SHARE = 0.45  # with others on the board, the share of the foe's orders that he expects to be the obvious one


class OrderMix(NamedTuple):
    """How he would fight one foe this round."""

    mix: dict[Order, float]
    gain: float  # over leaving that foe alone


def mix_against(view: View, man: FighterState, foe: FighterState, assignment: Assignment) -> OrderMix:
    board_round, engagement = BoardRound(view, man.id, foe.id, rough=True), view.engagements[man.id][foe.id]
    aimed_at, crowded = aim_chance(view, foe.id, man.id), len(view.fighters) > 2

    def payoff(order: Order, reply: Order) -> float:
        return board_round.payoff(order, reply, _health_bonus if crowded else None)

    def row(order: Order) -> list[float]:
        """The order's payoff against each reply, blended with the cases that the foe aims elsewhere or is obvious."""
        payoffs = [payoff(order, reply) for reply in replies]
        fixed = (1 - aimed_at) * payoff(order, WAIT) if aimed_at < 1 else 0.0
        if not replies:
            return [round(fixed, 9)]
        fixed += aimed_at * obvious_share * payoffs[obvious_index]
        return [round(fixed + aimed_at * (1 - obvious_share) * each, 9) for each in payoffs]

    replies = board_round.orders(1) if aimed_at else ()
    obvious = Order(obvious_order(engagement.foe_footing, engagement.foe_roll.ready), man.id)
    obvious_share, obvious_index = (
        (_OBVIOUS_SHARE, replies.index(obvious)) if crowded and obvious in replies else (0.0, 0)
    )
    orders = [
        order for order in board_round.orders(0) if assignment_allows(assignment, man, order.action, engagement.footing)
    ]
    value, mix, _ = solve_game([row(order) for order in orders])
    gain = value - min(row(WAIT)) if len(view.engagements[man.id]) > 1 else 0.0
    return OrderMix({order: share for order, share in zip(orders, mix, strict=True) if share}, round(gain, 6))


def _health_bonus(after: LanePosition) -> float:
    own, foes = after.health
    return _HEALTH_VALUE * (own - foes) + _FALL_VALUE * ((own > 0) - (foes > 0))


def fight(
    view: View, duels: DuelValues, man: FighterState, assignment: Assignment, targeted: Collection[str], dice: Dice
) -> Hint:
    foes = [view.fighters[foe] for foe in view.engagements[man.id]]
    if all(is_unreachable(view, man, foe.id) for foe in foes):  # the solved duels assume that he can Close
        order = melee_order(view, man, pick_foe(view, man, targeted), assignment, dice)
        return Hint(order, "His weapon does not reach that foe, and there is no way across to him.")
    if assignment.tile not in (None, man.at) or not all(duels.can_solve(man, foe) for foe in foes):
        order = melee_order(view, man, pick_foe(view, man, targeted), assignment, dice)
        heads_on = order.towards is not None
        return Hint(
            order, "His place is elsewhere: he steps towards it." if heads_on else "It wounds most, for the least risk."
        )
    mixes = {foe: mix_against(view, man, foe, assignment) for foe in foes}

    def score(foe: FighterState) -> float:
        return mixes[foe].gain * (1 + (_FOCUS_BONUS if foe.id in targeted else 0) + priority(view, foe) / 6)

    foe = max(foes, key=score)
    mix = mixes[foe].mix
    order = list(mix)[pick(list(mix.values()), dice.roll(view.state.round, man.id, "mix", MIX_SIDES))]
    return Hint(order, _explain(mix, order, aim_chance(view, foe.id, man.id)))


def _explain(mix: dict[Order, float], drawn: Order, aimed_at: float) -> str:
    shares: dict[Action, float] = {}
    for order, share in mix.items():
        shares[order.action] = shares.get(order.action, 0.0) + share
    name = ACTION_NAMES[drawn.action]
    if not aimed_at:
        return f"That foe is likely to be busy with another, and {name} makes the most of it."
    if len(shares) == 1:
        return f"{name} holds up best against anything that this foe can do."
    return (
        f"No one order is safe here. The mix that cannot be read is {mix_text(shares)}; this time it falls on {name}."
    )
