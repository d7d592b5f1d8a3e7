"""How a veteran weighs his orders: one exchange ahead, against the order that he expects."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from game.ai.veteran.sense import upper_hand, winning_chances
from game.odds.lane import LaneSpace
from game.rules.exchange import exchange
from game.rules.footing import Footing
from game.rules.legality import aim_refusal
from game.rules.opposed import modifiers
from game.rules.orders import AIMED, Action

PLENTY = 4  # hits: more than one test can land
_FELLING = 5.0  # wounds that a fall is worth, beyond those that cause it
_ROUNDS_A_PLACE_LASTS = 1.0
_EDGE_WORTH = 0.05  # of one point, as a share of both fighters' damage
_LOOSENESS = 0.12  # an order that is worse by so many wounds is chosen a third as often


class Weighed(NamedTuple):
    mix: tuple[tuple[Action, int], ...]  # each order that open ground would allow, with how often to give it
    gain: float  # in wounds, of the best of them over leaving this foe alone


@lru_cache(maxsize=16_384)
def weigh(
    own: Footing, foes: Footing, ready: bool, foe_ready: bool, opening: bool, heed: float, hits_left: int
) -> Weighed:
    """`heed` is the chance that the foe aims at him, and `hits_left` how many would fell the foe."""
    mine, theirs = _prizes(own, ready, hits_left), _prizes(foes, foe_ready, PLENTY)
    numbers = own.arms.rules.numbers
    poise = numbers.set_up_edge * _edge_worth(own)
    worths = dict.fromkeys(mine, 0.0)
    obvious = _expected(foes, foe_ready)
    for answer, likelihood in ((obvious, heed), (None, 1 - heed)):
        if not likelihood:
            continue
        for action in mine:
            lead = modifiers(own, action, answer, 0, opening)[0] - modifiers(foes, answer, action, 0, False)[0]
            own_poise, foe_poise = poise * (action is Action.SET_UP), poise * (answer is Action.SET_UP)
            worth = own_poise - foe_poise
            for chance, (prize, spoils) in zip(winning_chances(numbers, lead), mine[action], strict=True):
                worth += chance * (prize + spoils * foe_poise)
            for chance, (prize, spoils) in zip(
                winning_chances(numbers, -lead), theirs[answer] if answer else (), strict=False
            ):
                worth -= chance * (prize + spoils * own_poise)
            worths[action] += likelihood * worth
    best = max(worths.values())
    # Whole numbers, since `exp` may differ in its last bit from one machine to another.
    shares = [1 + round(1e4 * exp(round((worth - best) / _LOOSENESS, 1))) for worth in worths.values()]
    lead = modifiers(foes, obvious, None, 0, False)[0] - modifiers(own, None, obvious, 0, False)[0]
    risks = zip(winning_chances(numbers, lead), theirs[obvious], strict=True)
    exposed = sum(chance * prize for chance, (prize, _) in risks)
    return Weighed(tuple(zip(worths, shares, strict=True)), round(best + heed * exposed, 6))


def _expected(foes: Footing, foe_ready: bool) -> Action:
    """He expects the obvious: a foe closes if out of range, strikes if he can, and otherwise sets up."""
    if not foes.can_attack:
        return Action.CLOSE if foes.gap.distance > 1 else Action.WITHDRAW
    return Action.STRIKE if foe_ready else Action.SET_UP


def _edge_worth(footing: Footing) -> float:
    return _EDGE_WORTH * (footing.hand.weapon.damage + footing.foe_hand.weapon.damage)


@lru_cache(maxsize=16_384)
def _prizes(footing: Footing, ready: bool, hits_left: int) -> dict[Action, list[tuple[float, bool]]]:
    """For each order and number of levels won: its worth in wounds, and whether it spoils the foe's Set up."""
    arms, foe_arms, space = footing.arms, footing.foe_arms, LaneSpace(footing.gap)
    numbers = arms.rules.numbers
    now = upper_hand(arms, foe_arms, footing.gap, footing.inside)

    def prize(action: Action, levels: int) -> tuple[float, bool]:
        won = exchange(action, levels, ready, arms, foe_arms, footing.inside, space)
        if won.hits >= hits_left:
            return hits_left * footing.damage + _FELLING, True
        gap, inside = (won.footing.gap, won.footing.inside) if won.footing else (footing.gap, False)
        place = _ROUNDS_A_PLACE_LASTS * (upper_hand(arms, foe_arms, gap, inside) - now)
        shake = -numbers.shaken_edge * _edge_worth(footing) * won.shaken
        return won.damage + place + shake, won.shaken or won.hits > 0

    return {
        action: [prize(action, levels + 1) for levels in range(numbers.most_levels)]
        for action in AIMED
        if action is not Action.DRAW and aim_refusal(action, footing, ready, space) is None
    }
