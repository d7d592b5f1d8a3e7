"""The solved duels that the master may consult for one decision.

Which those are follows from the level and the view alone. What happens to be solved already only makes it quicker.
"""

from functools import lru_cache
from itertools import product
from math import isqrt

from game.ai.heuristics import ground_lead
from game.odds.duel import ROUGH_LAYERS, Duel, solve
from game.odds.position import LanePosition
from game.rules.arms import Arms, arms_of
from game.rules.footing import Footing, hit_damage
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.level import Level
from game.rules.ruleset import Ruleset
from game.rules.state import FighterState
from game.rules.terrain import distance
from game.rules.view import View

# A unit of work is one duel of standard kits; a sidearm doubles it, and a long duel multiplies it.
_UPFRONT_BUDGET = 12  # for pairs solved on every ground before the first orders
_DUEL_BUDGET = 4  # for any other pair, if they are the last two on the board
_HITS_PER_UNIT = 12  # the hits that would fell both of a standard pair
_LEAD_SCALE = 4.0  # in an unsolved duel, a lead of this much damage a round counts as a 75% chance

KitPair = frozenset[Kit]


def _both(pair: KitPair) -> tuple[Kit, Kit]:
    """The two kits. A pair of equal kits is a set of one."""
    kits = list(pair)
    return kits[0], kits[-1]


def _work(rules: Ruleset, pair: KitPair) -> int:
    first, second = _both(pair)
    own, foes = _hits_to_fell(rules, first, second), _hits_to_fell(rules, second, first)
    hits = (own + foes) // max(1, isqrt(own * foes // ROUGH_LAYERS))
    return max(1, hits // _HITS_PER_UNIT) << sum(kit.sidearm is not None for kit in (first, second))


def _hits_to_fell(rules: Ruleset, kit: Kit, foe_kit: Kit) -> int:
    weapons = (rules.by_id[id_] for id_ in (foe_kit.weapon, foe_kit.second) if id_)
    return -(-kit.health // min(hit_damage(weapon, kit.armour) for weapon in weapons))


def _affordable(rules: Ruleset, pairs: list[KitPair], budget: int) -> list[KitPair]:
    chosen = []
    for pair in dict.fromkeys(pairs):
        if budget and (work := _work(rules, pair)) <= budget:
            chosen.append(pair)
            budget -= work
    return chosen


@lru_cache(maxsize=8)
def _upfront_pairs(level: Level) -> frozenset[KitPair]:
    """The pairs to solve before the first orders. Those who start nearest each other come first."""
    reds, blues = ([man for man in level.fighters if man.side == side] for side in ("red", "blue"))
    meetings = sorted(product(reds, blues), key=lambda pair: distance(pair[0].at, pair[1].at))
    return frozenset(
        _affordable(level.rules, [frozenset((red.kit, blue.kit)) for red, blue in meetings], _UPFRONT_BUDGET)
    )


class DuelValues:
    def __init__(self, view: View, studies: bool = True) -> None:
        """Unless he `studies`, he solves no duel before his first orders."""
        self._rules = view.level.rules
        self._upfront = _upfront_pairs(view.level) if studies else frozenset()
        self._duels: dict[tuple[Arms, Arms, Ground], Duel | None] = {}
        if view.state.round == 1 and len(view.fighters) > 2:
            for pair, ground in product(self._upfront, Ground):
                solve(self._rules, *_both(pair), ground, rough=True)

    def can_solve(self, kit: Kit, foe_kit: Kit) -> bool:
        """Whether the budget covers the duel of the last two fighters."""
        pair = frozenset((kit, foe_kit))
        return pair in self._upfront or _work(self._rules, pair) <= _DUEL_BUDGET

    def chance(self, man: FighterState, foe: FighterState, where: Ground | Footing) -> float:
        """His chance of beating that foe alone, if they meet on that ground or go on from that footing."""
        if isinstance(where, Ground):
            arms, foe_arms, ground = arms_of(self._rules, man.kit), arms_of(self._rules, foe.kit), where
            position = LanePosition((man.health, foe.health))
        else:
            arms, foe_arms, ground = where.arms, where.foe_arms, where.gap.ground
            position = LanePosition((man.health, foe.health), where.gap.distance, where.inside)
        key = arms, foe_arms, ground
        if key not in self._duels:
            is_upfront = frozenset((arms.kit, foe_arms.kit)) in self._upfront
            self._duels[key] = solve(self._rules, arms.kit, foe_arms.kit, ground, rough=True) if is_upfront else None
        if duel := self._duels[key]:
            return (1 + duel.value(position)) / 2
        health_lead = 2 * (man.health - foe.health) / (man.health + foe.health)
        lead = ground_lead(arms, foe_arms, ground) / _LEAD_SCALE + health_lead
        return (1 + lead / (1 + abs(lead))) / 2
