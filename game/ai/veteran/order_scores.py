"""The veteran's score for each order: one exchange ahead, against the replies that he expects, in points of damage."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from game.ai.veteran.heuristics import damage_lead, winning_chances
from game.odds.exchange_summary import summarise
from game.odds.lane import LaneSpace
from game.rules.footing import Footing
from game.rules.legality import aim_refusal
from game.rules.opposed import modifiers
from game.rules.orders import AIMED, Action

MANY_HITS = 4  # more than one test can land
_FALL_BONUS = 5.0  # for felling the foe, on top of the damage
_POSITION_WEIGHT = 0.5  # rounds for which a change of distance or reach is expected to last
_EDGE_VALUE = 0.05  # of one point of edge, as a share of both weapons' damage
_COUNTER_CHANCE = 0.2  # that the foe counters the obvious order instead of giving his own obvious one
_TEMPERATURE = 0.12  # of the softmax: an order that scores this much less is given about a third as often

_Payoffs = dict[Action, list[tuple[float, bool]]]


class OrderScores(NamedTuple):
    mix: tuple[tuple[Action, int], ...]  # each order that open ground would allow, with how often to give it
    gain: float  # the best score, less that of leaving this foe alone


@lru_cache(maxsize=16_384)
def score_orders(
    own: Footing, foes: Footing, ready: bool, foe_ready: bool, opening: bool, aim_chance: float, hits_left: int
) -> OrderScores:
    """`aim_chance` is the chance that the foe aims at him, and `hits_left` how many would fell the foe."""
    replies = (
        (obvious_order(foes, foe_ready), aim_chance * (1 - _COUNTER_CHANCE)),
        (_counter_order(foes, own, foe_ready, ready), aim_chance * _COUNTER_CHANCE),
        (None, 1 - aim_chance),
    )
    payoffs, foe_payoffs = _payoffs(own, ready, hits_left), _payoffs(foes, foe_ready, MANY_HITS)

    def score(action: Action | None) -> float:
        return sum(
            share * _expected_score(own, foes, action, reply, opening, payoffs, foe_payoffs)
            for reply, share in replies
            if share
        )

    scores = {action: score(action) for action in payoffs}
    best = max(scores.values())
    # Whole numbers, since `exp` may differ in its last bit from one machine to another.
    shares = [1 + round(1e4 * exp(round((each - best) / _TEMPERATURE, 1))) for each in scores.values()]
    return OrderScores(tuple(zip(scores, shares, strict=True)), round(best - score(None), 6))


def obvious_order(footing: Footing, ready: bool) -> Action:
    """Close if out of range (Withdraw if too near), Strike if ready, and otherwise Set up."""
    if not footing.can_attack:
        return Action.CLOSE if footing.gap.distance > 1 else Action.WITHDRAW
    return Action.STRIKE if ready else Action.SET_UP


@lru_cache(maxsize=16_384)
def _counter_order(own: Footing, foes: Footing, ready: bool, foe_ready: bool) -> Action:
    """The best reply to the foe's `obvious_order`."""
    payoffs, foe_payoffs, reply = (
        _payoffs(own, ready, MANY_HITS),
        _payoffs(foes, foe_ready, MANY_HITS),
        obvious_order(foes, foe_ready),
    )
    return max(payoffs, key=lambda action: _expected_score(own, foes, action, reply, False, payoffs, foe_payoffs))


def _expected_score(
    own: Footing,
    foes: Footing,
    action: Action | None,
    reply: Action | None,
    opening: bool,
    payoffs: _Payoffs,
    foe_payoffs: _Payoffs,
) -> float:
    """The score of one order against another. None stands for aiming elsewhere."""
    numbers = own.arms.rules.numbers
    lead = modifiers(own, action, reply, 0, opening)[0] - modifiers(foes, reply, action, 0, False)[0]
    edge = numbers.set_up_edge * _edge_value(own)
    own_edge, foe_edge = edge if action is Action.SET_UP else 0.0, edge if reply is Action.SET_UP else 0.0
    score = own_edge - foe_edge
    if action:
        for chance, (payoff, spoils) in zip(winning_chances(numbers, lead), payoffs[action], strict=True):
            score += chance * (payoff + foe_edge if spoils else payoff)
    if reply:
        for chance, (payoff, spoils) in zip(winning_chances(numbers, -lead), foe_payoffs[reply], strict=True):
            score -= chance * (payoff + own_edge if spoils else payoff)
    return score


def _edge_value(footing: Footing) -> float:
    return _EDGE_VALUE * (footing.hand.weapon.damage + footing.foe_hand.weapon.damage)


@lru_cache(maxsize=16_384)
def _payoffs(footing: Footing, ready: bool, hits_left: int) -> _Payoffs:
    """For each order and number of levels won: its score, and whether it spoils the foe's Set up."""
    arms, foe_arms, space = footing.arms, footing.foe_arms, LaneSpace(footing.gap)
    numbers = arms.rules.numbers
    now = damage_lead(arms, foe_arms, footing.gap, footing.inside)

    def payoff(action: Action, levels: int) -> tuple[float, bool]:
        _path, after, hits, damage, shaken, _into_pit = summarise(action, levels, ready, footing, space)
        if hits >= hits_left:
            return hits_left * footing.damage + _FALL_BONUS, True
        gap, inside = (after.gap, after.inside) if after else (footing.gap, False)
        position = _POSITION_WEIGHT * (damage_lead(arms, foe_arms, gap, inside) - now)
        shake = -numbers.shaken_edge * _edge_value(footing) if shaken else 0.0
        return damage + position + shake, shaken or hits > 0

    return {
        action: [payoff(action, levels + 1) for levels in range(numbers.most_levels)]
        for action in AIMED
        if action is not Action.DRAW and aim_refusal(action, footing, ready, space) is None
    }
