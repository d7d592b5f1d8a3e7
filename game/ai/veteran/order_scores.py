"""How a veteran weighs his orders: one exchange ahead, against the order that he expects."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from game.ai.veteran.heuristics import upper_hand, winning_chances
from game.odds.exchange_summary import summarise
from game.odds.lane import LaneSpace
from game.rules.footing import Footing
from game.rules.legality import aim_refusal
from game.rules.opposed import modifiers
from game.rules.orders import AIMED, Action

PLENTY = 4  # hits: more than one test can land
_FELLING = 5.0  # wounds that a fall is worth, beyond those that cause it
_ROUNDS_A_PLACE_LASTS = 0.5
_EDGE_WORTH = 0.05  # of one point, as a share of both fighters' damage
_WARINESS = 0.2  # how often he expects a cunning order, and not the obvious one
_LOOSENESS = 0.12  # an order that is worse by so many wounds is chosen a third as often

_Prizes = dict[Action, list[tuple[float, bool]]]


class ScoredOrder(NamedTuple):
    mix: tuple[tuple[Action, int], ...]  # each order that open ground would allow, with how often to give it
    gain: float  # in wounds, of the best of them over leaving this foe alone


@lru_cache(maxsize=16_384)
def weigh(
    own: Footing, foes: Footing, ready: bool, foe_ready: bool, opening: bool, heed: float, hits_left: int
) -> ScoredOrder:
    """`heed` is the chance that the foe aims at him, and `hits_left` how many would fell the foe."""
    answers = (
        (obvious(foes, foe_ready), heed * (1 - _WARINESS)),
        (_cunning(foes, own, foe_ready, ready), heed * _WARINESS),
        (None, 1 - heed),
    )
    mine, theirs = _prizes(own, ready, hits_left), _prizes(foes, foe_ready, PLENTY)

    def worth(action: Action | None) -> float:
        return sum(
            share * _worth(own, foes, action, answer, opening, mine, theirs) for answer, share in answers if share
        )

    worths = {action: worth(action) for action in mine}
    best = max(worths.values())
    # Whole numbers, since `exp` may differ in its last bit from one machine to another.
    shares = [1 + round(1e4 * exp(round((each - best) / _LOOSENESS, 1))) for each in worths.values()]
    return ScoredOrder(tuple(zip(worths, shares, strict=True)), round(best - worth(None), 6))


def obvious(footing: Footing, ready: bool) -> Action:
    """A plain man closes if out of range, strikes if he can, and otherwise sets up."""
    if not footing.can_attack:
        return Action.CLOSE if footing.gap.distance > 1 else Action.WITHDRAW
    return Action.STRIKE if ready else Action.SET_UP


@lru_cache(maxsize=16_384)
def _cunning(own: Footing, foes: Footing, ready: bool, foe_ready: bool) -> Action:
    """The best answer to the obvious."""
    mine, theirs, answer = _prizes(own, ready, PLENTY), _prizes(foes, foe_ready, PLENTY), obvious(foes, foe_ready)
    return max(mine, key=lambda action: _worth(own, foes, action, answer, False, mine, theirs))


def _worth(
    own: Footing,
    foes: Footing,
    action: Action | None,
    answer: Action | None,
    opening: bool,
    mine: _Prizes,
    theirs: _Prizes,
) -> float:
    """Of one order against another, in wounds. None aims elsewhere."""
    numbers = own.arms.rules.numbers
    lead = modifiers(own, action, answer, 0, opening)[0] - modifiers(foes, answer, action, 0, False)[0]
    poise = numbers.set_up_edge * _edge_worth(own)
    own_poise, foe_poise = poise * (action is Action.SET_UP), poise * (answer is Action.SET_UP)
    worth = own_poise - foe_poise
    if action:
        for chance, (prize, spoils) in zip(winning_chances(numbers, lead), mine[action], strict=True):
            worth += chance * (prize + spoils * foe_poise)
    if answer:
        for chance, (prize, spoils) in zip(winning_chances(numbers, -lead), theirs[answer], strict=True):
            worth -= chance * (prize + spoils * own_poise)
    return worth


def _edge_worth(footing: Footing) -> float:
    return _EDGE_WORTH * (footing.hand.weapon.damage + footing.foe_hand.weapon.damage)


@lru_cache(maxsize=16_384)
def _prizes(footing: Footing, ready: bool, hits_left: int) -> _Prizes:
    """For each order and number of levels won: its worth in wounds, and whether it spoils the foe's Set up."""
    arms, foe_arms, space = footing.arms, footing.foe_arms, LaneSpace(footing.gap)
    numbers = arms.rules.numbers
    now = upper_hand(arms, foe_arms, footing.gap, footing.inside)

    def prize(action: Action, levels: int) -> tuple[float, bool]:
        _path, after, hits, damage, shaken, _into_pit = summarise(action, levels, ready, footing, space)
        if hits >= hits_left:
            return hits_left * footing.damage + _FELLING, True
        gap, inside = (after.gap, after.inside) if after else (footing.gap, False)
        place = _ROUNDS_A_PLACE_LASTS * (upper_hand(arms, foe_arms, gap, inside) - now)
        shake = -numbers.shaken_edge * _edge_worth(footing) if shaken else 0.0
        return damage + place + shake, shaken or hits > 0

    return {
        action: [prize(action, levels + 1) for levels in range(numbers.most_levels)]
        for action in AIMED
        if action is not Action.DRAW and aim_refusal(action, footing, ready, space) is None
    }
