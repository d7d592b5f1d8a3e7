"""The veteran's score for each order: one exchange ahead, against the replies that he expects, in points of damage."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import accumulate
from math import exp
from typing import NamedTuple

from game.ai.heuristics import damage_lead, winning_chances
from game.ai.lazy import lazy
from game.odds.exchange_summary import summarise
from game.odds.intent import FACES, Intent
from game.odds.lane import LaneSpace
from game.rules.exchange import fends_off, hit_damages
from game.rules.footing import Footing
from game.rules.legality import aim_refusal
from game.rules.opposed import counter, modifiers
from game.rules.orders import ADVANCES, AIMED, FOOTWORK, Action
from game.rules.ruleset import Numbers, Ruleset

MANY_HITS = 4  # more than one test can land
_FALL_BONUS = 5.0  # for felling the foe, on top of the damage
_EDGE_VALUE = 0.05  # of one point of edge, as a share of both weapons' damage
_COUNTER_CHANCE = 0.2  # that the foe counters the obvious order instead of giving his own obvious one
_SCORED = tuple(action for action in AIMED if action is not Action.DRAW)
_SET_UP = Action.SET_UP  # quicker to look up than a member
_NO_LOSSES: dict[Action | None, float] = dict.fromkeys((*_SCORED, None), 0.0)


@dataclass(frozen=True, slots=True)
class Style:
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
    intents: dict[Hashable, Intent] = field(default_factory=dict)  # that have been made from these scores

    @lazy
    def mix(self) -> dict[Action, int]:
        """How often to give each order. It is needed only against the foe whom he picks."""
        best, temperature = max(self.scores.values()), self.style.temperature
        # Whole numbers, since `exp` may differ in its last bit from one machine to another.
        shares = {act: 1 + round(1e4 * exp(round((each - best) / temperature, 1))) for act, each in self.scores.items()}
        if Action.STRIKE in shares and self.foe_can_attack:  # a foe who has to Close is better met with a Fend
            shares[Action.STRIKE] += round(self.style.strike_share * sum(shares.values()))
        return shares

    @lazy
    def footwork(self) -> list[Action]:
        """Those of the orders that move him. Only they can be ruled out by the board or by his post."""
        return [action for action in self.scores if action in FOOTWORK]


def style_for(rules: Ruleset) -> Style:
    """A right guess is worth far more in the second edition, so there he mixes more."""
    return _FIRST_STYLE if rules.numbers.edition == 1 else _SECOND_STYLE


@lru_cache(maxsize=16_384)
def hits_to_fell(footing: Footing, foe_health: int) -> int:
    """How many of his hits in one exchange would do it, up to `MANY_HITS`."""
    totals = accumulate(hit_damages(footing.arms.rules.numbers, footing.damage, MANY_HITS))
    return next((hits for hits, total in enumerate(totals, 1) if total >= foe_health), MANY_HITS)


class _Fencer:
    """One of a pair, as the scores need him. Get one from `_fencer`: it keeps what has been worked out for him.

    What he wins does not turn on the foe's readiness or health, so each half of a score serves many positions.
    """

    __slots__ = (
        "_chances",
        "_payoffs",
        "_with_each",
        "_with_one",
        "edge",
        "footing",
        "hits_to_fell",
        "orders",
        "ready",
    )

    def __init__(self, footing: Footing, ready: bool, hits_to_fell: int) -> None:
        self.footing, self.ready, self.hits_to_fell = footing, ready, hits_to_fell
        self.orders = _open_orders(footing, ready)
        self.edge = footing.arms.rules.numbers.set_up_edge * edge_value(footing)  # what a Set up is worth
        self._chances = _chances_by_lead(footing.arms.rules.numbers)
        self._payoffs: dict[Action, list[tuple[float, bool]]] = {}
        self._with_each: dict[tuple[Action | None, bool], list[float]] = {}
        self._with_one: dict[tuple[Action, bool], dict[Action | None, float]] = {}

    def wins_against(self, foes: Footing, reply: Action | None, opening: bool) -> list[float]:
        """What he expects to win with each of his orders against that reply. `opening` is his own."""
        if (wins := self._with_each.get((reply, opening))) is None:
            leads = _leads(self.footing, foes, reply, opening)
            wins = self._with_each[reply, opening] = [self._won(each, reply, leads[each]) for each in self.orders]
        return wins

    def wins_replying(self, foes: Footing, reply: Action, opening: bool) -> dict[Action | None, float]:
        """What he expects to win with that reply against each order of the foe, whose `opening` it is."""
        if (wins := self._with_one.get((reply, opening))) is None:
            leads = _leads(foes, self.footing, reply, opening).items()
            wins = self._with_one[reply, opening] = {each: self._won(reply, each, -lead) for each, lead in leads}
        return wins

    def _won(self, action: Action, reply: Action | None, lead: int) -> float:
        total = 0.0
        shakes = reply in ADVANCES and fends_off(self.footing.arms.rules.numbers, action, self.ready, reply)
        shake = _shake_value(self.footing) if shakes else 0.0
        foe_edge = self.edge if reply is _SET_UP else 0.0
        payoffs = self._payoffs.get(action) or self._find_payoffs(action)
        for chance, (payoff, spoils) in zip(self._chances(lead), payoffs, strict=True):
            total += chance * (payoff + shake + (foe_edge if spoils else 0.0))
        return total

    def luck(self, action: Action, lead: int, levels: int) -> float:
        payoffs = self._payoffs.get(action) or self._find_payoffs(action)
        luck = payoffs[levels - 1][0] if levels else 0.0
        for chance, (payoff, _) in zip(self._chances(lead), payoffs, strict=True):
            luck -= chance * payoff
        return luck

    def _find_payoffs(self, action: Action) -> list[tuple[float, bool]]:
        """For each number of levels won with that order: its score, and whether it spoils the foe's Set up."""
        self._payoffs[action] = [
            (damage + effects, shaken or hits > 0) if hits < self.hits_to_fell else (self._felling(), True)
            for hits, damage, shaken, effects in _results(self.footing, self.ready, action)
        ]
        return self._payoffs[action]

    def _felling(self) -> float:
        return sum(hit_damages(self.footing.arms.rules.numbers, self.footing.damage, self.hits_to_fell)) + _FALL_BONUS


_fencer = lru_cache(maxsize=16_384)(_Fencer)


@lru_cache(maxsize=16)
def _chances_by_lead(numbers: Numbers) -> Callable[[int], tuple[float, ...]]:
    return cache(partial(winning_chances, numbers))


@lru_cache(maxsize=32_768)
def score_orders(
    own: Footing, foes: Footing, ready: bool, foe_ready: bool, hits: int, foe_hits: int, opening: bool, aim: float
) -> OrderScores:
    """For `hits`, see `hits_to_fell`. `aim` is the chance that the foe aims at him."""
    man, foe = _fencer(own, ready, hits), _fencer(foes, foe_ready, foe_hits)
    style = style_for(own.arms.rules)
    advance = next((action for action in foe.orders if action in ADVANCES), None) if style.advance_chance else None
    advance_chance = style.advance_chance if advance else 0.0
    replies = (
        (obvious_order(foes, foe.ready), aim * (1 - _COUNTER_CHANCE - advance_chance)),
        (advance, aim * advance_chance),
        (_counter_order(foes, own, foe.ready, man.ready) if aim else None, aim * _COUNTER_CHANCE),
        (None, 1 - aim),
    )
    totals = [0.0] * (len(man.orders) + 1)
    for reply, share in replies:
        if share:
            for index, score in enumerate(_scores_against(man, foe, reply, opening)):
                totals[index] += share * score
    scores = dict(zip(man.orders, totals, strict=False))
    return OrderScores(scores, round(max(scores.values()) - totals[-1], 6), style, foes.can_attack)


def luck_of_test(footing: Footing, ready: bool, foe_health: int, action: Action, lead: int, levels: int) -> float:
    """What winning by those levels, or by none, was worth to him, less what he could expect with that lead."""
    man = _fencer(footing, ready, hits_to_fell(footing, foe_health) if ready else MANY_HITS)
    return man.luck(action, lead, levels) if action in man.orders else 0.0


def obvious_order(footing: Footing, ready: bool) -> Action:
    """Close if out of range (Withdraw if too near), Strike if ready, and otherwise Set up."""
    if not footing.can_attack:
        return Action.CLOSE if footing.gap.distance > 1 else Action.WITHDRAW
    return Action.STRIKE if ready else _SET_UP


@lru_cache(maxsize=16_384)
def _counter_order(own: Footing, foes: Footing, ready: bool, foe_ready: bool) -> Action:
    """The best reply to the foe's `obvious_order`."""
    man, foe = _fencer(own, ready, MANY_HITS), _fencer(foes, foe_ready, MANY_HITS)
    scores = _scores_against(man, foe, obvious_order(foes, foe_ready), False)[:-1]
    return man.orders[scores.index(max(scores))]


@lru_cache(maxsize=16_384)
def _open_orders(footing: Footing, ready: bool) -> tuple[Action, ...]:
    """Those that open ground would allow, but for Draw."""
    space = LaneSpace(footing.gap)
    return tuple([each for each in _SCORED if not aim_refusal(each, footing, ready, space)])


def _scores_against(man: _Fencer, foe: _Fencer, reply: Action | None, opening: bool) -> list[float]:
    """The score of each of his `_open_orders` against that reply, and last that of None, which is aiming elsewhere."""
    foe_edge = man.edge if reply is _SET_UP else 0.0
    losses = foe.wins_replying(man.footing, reply, opening) if reply else _NO_LOSSES
    wins = zip((*man.orders, None), (*man.wins_against(foe.footing, reply, opening), 0.0), strict=True)
    return [(man.edge if action is _SET_UP else 0.0) - foe_edge + won - losses[action] for action, won in wins]


@lru_cache(maxsize=16_384)
def _leads(own: Footing, foes: Footing, reply: Action | None, opening: bool) -> dict[Action | None, int]:
    """By how much his modifiers exceed the foe's, with each order that he could give if ready, and with None."""
    numbers, replying = own.arms.rules.numbers, _uncountered(foes, False)[reply]
    bonuses, counters = _uncountered(own, opening), _counters(numbers, reply)
    return {each: bonuses[each] - replying + counters[each] for each in (*_open_orders(own, True), None)}


@lru_cache(maxsize=8_192)
def _uncountered(footing: Footing, opening: bool) -> dict[Action | None, int]:
    """His modifiers with each order, but for the counter: the one term that turns on the foe's order."""
    numbers = footing.arms.rules.numbers
    return {
        each: modifiers(footing, each, None, 0, opening)[0] - counter(numbers, each, None) for each in (*_SCORED, None)
    }


@lru_cache(maxsize=256)
def _counters(numbers: Numbers, reply: Action | None) -> dict[Action | None, int]:
    """For each order, its counter to that reply less the reply's to it."""
    return {each: counter(numbers, each, reply) - counter(numbers, reply, each) for each in (*_SCORED, None)}


def edge_value(footing: Footing) -> float:
    return _EDGE_VALUE * (footing.hand.weapon.damage + footing.foe_hand.weapon.damage)


def _shake_value(footing: Footing) -> float:
    return -footing.arms.rules.numbers.shaken_edge * edge_value(footing)


def side_effects(footing: Footing, ready: bool, action: Action) -> float:
    """What winning with that order by one level is worth, wounds aside: the new distance, and a shaken foe."""
    return _results(footing, ready, action)[0].side_effects if action in _open_orders(footing, ready) else 0.0


class _Result(NamedTuple):
    hits: int
    damage: int
    shaken: bool
    side_effects: float


@lru_cache(maxsize=32_768)
def _results(footing: Footing, ready: bool, action: Action) -> list[_Result]:
    """Of winning with that order by 1, 2, ... levels."""
    arms, foe_arms, space = footing.arms, footing.foe_arms, LaneSpace(footing.gap)
    results = []
    for levels in range(1, arms.rules.numbers.most_levels + 1):
        _path, after, hits, damage, shaken, _into_pit = summarise(action, levels, ready, footing, space)
        position = 0.0
        if after is not footing:
            gap, inside = (after.gap, after.inside) if after else (footing.gap, False)
            gain = damage_lead(arms, foe_arms, gap, inside) - damage_lead(arms, foe_arms, footing.gap, footing.inside)
            position = style_for(arms.rules).position_rounds * gain
        results.append(_Result(hits, damage, shaken, position + (_shake_value(footing) if shaken else 0.0)))
    return results
