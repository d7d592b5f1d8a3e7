"""The veteran's score for each order: one exchange ahead, against the replies that he expects, in points of damage."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from math import exp
from typing import NamedTuple

from game.ai.heuristics import damage_lead, winning_chances
from game.odds.exchange_summary import summarise
from game.odds.intent import FACES
from game.odds.lane import LaneSpace
from game.rules.exchange import fends_off, hit_damages
from game.rules.footing import Footing
from game.rules.legality import aim_refusal
from game.rules.opposed import modifiers
from game.rules.orders import ADVANCES, AIMED, Action
from game.rules.ruleset import Ruleset

MANY_HITS = 4  # more than one test can land
_FALL_BONUS = 5.0  # for felling the foe, on top of the damage
_EDGE_VALUE = 0.05  # of one point of edge, as a share of both weapons' damage
_COUNTER_CHANCE = 0.2  # that the foe counters the obvious order instead of giving his own obvious one


class Style(NamedTuple):
    temperature: float  # of the softmax: an order that scores this much less is given about a third as often
    position_rounds: float  # for which he expects a change of distance or reach to last
    persistence: float = 0.0  # the chance that he gives to a foe keeping to the man he last went for
    advance_chance: float = 0.0  # that he gives to a Close or Rush by a foe who need not make one
    strike_share: float = 0.0  # of all the weights, added to a Strike; without it he would hardly give one
    parts: int = FACES  # chances are whole numbers of these parts of a certainty
    minds_wounds: bool = False  # whether he counts his own fall as worse than the damage


_FIRST_STYLE = Style(temperature=0.12, position_rounds=0.5)
_SECOND_STYLE = Style(
    temperature=0.6,
    position_rounds=0.8,
    persistence=0.75,
    advance_chance=0.12,
    strike_share=0.3,
    parts=20,
    minds_wounds=True,
)


@dataclass
class OrderScores:
    scores: dict[Action, float]  # of each order that open ground would allow
    gain: float  # the best score, less that of leaving this foe alone
    style: Style
    foe_can_attack: bool

    @cached_property
    def mix(self) -> tuple[tuple[Action, int], ...]:
        """How often to give each order. It is needed only against the foe whom he picks."""
        best, temperature = max(self.scores.values()), self.style.temperature
        # Whole numbers, since `exp` may differ in its last bit from one machine to another.
        shares = {act: 1 + round(1e4 * exp(round((each - best) / temperature, 1))) for act, each in self.scores.items()}
        if Action.STRIKE in shares and self.foe_can_attack:  # a foe who has to Close is better met with a Fend
            shares[Action.STRIKE] += round(self.style.strike_share * sum(shares.values()))
        return tuple(shares.items())


def style_for(rules: Ruleset) -> Style:
    """A right guess is worth far more in the second edition, so there he mixes more."""
    return _FIRST_STYLE if rules.edition == 1 else _SECOND_STYLE


@lru_cache(maxsize=16_384)
def hits_to_fell(footing: Footing, foe_health: int) -> int:
    """How many of his hits in one exchange would do it, up to `MANY_HITS`."""
    totals = accumulate(hit_damages(footing.arms.rules.numbers, footing.damage, MANY_HITS))
    return next((hits for hits, total in enumerate(totals, 1) if total >= foe_health), MANY_HITS)


class _Fencer(NamedTuple):
    """One of a pair, as the scores need him."""

    footing: Footing
    ready: bool
    hits_to_fell: int = MANY_HITS


@lru_cache(maxsize=16_384)
def score_orders(
    own: Footing, foes: Footing, ready: tuple[bool, bool], hits: tuple[int, int], opening: bool, aim_chance: float
) -> OrderScores:
    """`ready` and `hits` (see `hits_to_fell`) are his and the foe's. `aim_chance` is that the foe aims at him."""
    man, foe = _Fencer(own, ready[0], hits[0]), _Fencer(foes, ready[1], hits[1])
    style = style_for(own.arms.rules)
    advance = next((action for action in _open_orders(foes, foe.ready) if action in ADVANCES), None)
    advance_chance = style.advance_chance if advance else 0.0
    counter = _counter_order(_Fencer(foes, foe.ready), _Fencer(own, man.ready)) if aim_chance else None
    replies = (
        (obvious_order(foes, foe.ready), aim_chance * (1 - _COUNTER_CHANCE - advance_chance)),
        (advance, aim_chance * advance_chance),
        (counter, aim_chance * _COUNTER_CHANCE),
        (None, 1 - aim_chance),
    )
    totals = [0.0] * (len(_open_orders(own, man.ready)) + 1)
    for reply, share in replies:
        if share:
            against = _scores_against(man, foe, reply, opening)
            totals = [total + share * score for total, score in zip(totals, against, strict=True)]
    scores = dict(zip(_open_orders(own, man.ready), totals, strict=False))
    return OrderScores(scores, round(max(scores.values()) - totals[-1], 6), style, foes.can_attack)


def obvious_order(footing: Footing, ready: bool) -> Action:
    """Close if out of range (Withdraw if too near), Strike if ready, and otherwise Set up."""
    if not footing.can_attack:
        return Action.CLOSE if footing.gap.distance > 1 else Action.WITHDRAW
    return Action.STRIKE if ready else Action.SET_UP


@lru_cache(maxsize=16_384)
def _counter_order(man: _Fencer, foe: _Fencer) -> Action:
    """The best reply to the foe's `obvious_order`."""
    scores = _scores_against(man, foe, obvious_order(foe.footing, foe.ready), False)[:-1]
    return _open_orders(man.footing, man.ready)[scores.index(max(scores))]


@lru_cache(maxsize=16_384)
def _open_orders(footing: Footing, ready: bool) -> tuple[Action, ...]:
    """Those that open ground would allow, but for Draw."""
    space = LaneSpace(footing.gap)
    return tuple(each for each in AIMED if each is not Action.DRAW and not aim_refusal(each, footing, ready, space))


@lru_cache(maxsize=32_768)
def _scores_against(man: _Fencer, foe: _Fencer, reply: Action | None, opening: bool) -> tuple[float, ...]:
    """The score of each of his `_open_orders` against that reply, and last that of None, which is aiming elsewhere."""
    own, foes, set_up = man.footing, foe.footing, Action.SET_UP
    numbers = own.arms.rules.numbers
    edge = numbers.set_up_edge * edge_value(own)
    foe_edge, scores = edge if reply is set_up else 0.0, []
    for action in (*_open_orders(own, man.ready), None):
        lead = modifiers(own, action, reply, 0, opening)[0] - modifiers(foes, reply, action, 0, False)[0]
        own_edge = edge if action is set_up else 0.0
        won = _won(man, action, fends_off(numbers, action, man.ready, reply), lead, foe_edge) if action else 0.0
        lost = _won(foe, reply, fends_off(numbers, reply, foe.ready, action), -lead, own_edge) if reply else 0.0
        scores.append(own_edge - foe_edge + won - lost)
    return tuple(scores)


@lru_cache(maxsize=32_768)
def _won(man: _Fencer, action: Action, shakes: bool, lead: int, foe_edge: float) -> float:
    """What he expects from the tests that he wins. `foe_edge` is the worth of a Set up that he may spoil."""
    chances = winning_chances(man.footing.arms.rules.numbers, lead)
    shake, total = _shake_value(man.footing) if shakes else 0.0, 0.0
    for chance, (payoff, spoils) in zip(chances, _payoffs(man, action), strict=True):
        total += chance * (payoff + shake + (foe_edge if spoils else 0.0))
    return total


def edge_value(footing: Footing) -> float:
    return _EDGE_VALUE * (footing.hand.weapon.damage + footing.foe_hand.weapon.damage)


def _shake_value(footing: Footing) -> float:
    return -footing.arms.rules.numbers.shaken_edge * edge_value(footing)


def side_effects(footing: Footing, ready: bool, action: Action) -> float:
    """What winning with that order by one level is worth, wounds aside: the new distance, and a shaken foe."""
    return _result(footing, ready, action, 1).side_effects if action in _open_orders(footing, ready) else 0.0


class _Result(NamedTuple):
    hits: int
    damage: int
    shaken: bool
    side_effects: float


@lru_cache(maxsize=32_768)
def _result(footing: Footing, ready: bool, action: Action, levels: int) -> _Result:
    arms, foe_arms = footing.arms, footing.foe_arms
    _path, after, hits, damage, shaken, _into_pit = summarise(action, levels, ready, footing, LaneSpace(footing.gap))
    gap, inside = (after.gap, after.inside) if after else (footing.gap, False)
    change = damage_lead(arms, foe_arms, gap, inside) - damage_lead(arms, foe_arms, footing.gap, footing.inside)
    position = style_for(arms.rules).position_rounds * change
    return _Result(hits, damage, shaken, position + (_shake_value(footing) if shaken else 0.0))


@lru_cache(maxsize=32_768)
def _payoffs(man: _Fencer, action: Action) -> list[tuple[float, bool]]:
    """For each number of levels won with that order: its score, and whether it spoils the foe's Set up."""
    footing, numbers = man.footing, man.footing.arms.rules.numbers

    def payoff(levels: int) -> "tuple[float, bool]":
        result = _result(footing, man.ready, action, levels)
        if result.hits >= man.hits_to_fell:
            return sum(hit_damages(numbers, footing.damage, man.hits_to_fell)) + _FALL_BONUS, True
        return result.damage + result.side_effects, result.shaken or result.hits > 0

    return [payoff(levels + 1) for levels in range(numbers.most_levels)]
