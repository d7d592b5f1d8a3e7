"""Reading a foe: what he is likely to order, by the public history alone, and how far that can be trusted."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from game.rules.history import Choice, Readiness, readiness
from game.rules.orders import Action
from game.rules.view import View

_MEMORY = 0.9  # what is left of a choice's weight after each later one of the same fighter
_FRIENDS_WEIGHT = 0.5  # of the choices of the foe's friends, who have the same commander
_USUAL_PLAIN_SHARE = 0.3  # about this share of anybody's orders are the plain one
# How many choices the broader guess counts for, at each step from the plain order down to the very situation.
_PLAIN_PRIOR, _READINESS_PRIOR, _SITUATION_PRIOR = 2.0, 3.0, 2.0
_UNREADABLE_CHANCE = 0.35  # the chance that a solved mix gives to the order drawn from it, as a geometric mean
_FIRST_ODDS = 0.5  # that a foe has habits, before he has shown any
_MOST_TRUST = 0.9
_EVIDENCE_LIMITS = 0.08, 40.0  # so that a foe who changes his ways is soon judged afresh

_PLAIN: dict[Readiness, Action] = {"ready": Action.STRIKE, "unready": Action.SET_UP, "out-of-range": Action.CLOSE}
_OUT_OF_RANGE = Action.SET_UP, Action.CLOSE, Action.WITHDRAW
_COMMON: dict[Readiness, tuple[Action, ...]] = {
    "ready": (*_OUT_OF_RANGE, Action.FEND, Action.TRICK, Action.STRIKE),
    "unready": (*_OUT_OF_RANGE, Action.FEND, Action.TRICK),
    "out-of-range": _OUT_OF_RANGE,
}


class Reading(NamedTuple):
    chances: dict[Action, float]
    trust: float  # from 0 to 1: the chance that he goes by habit, and not by a mix that cannot be read


class _Tally:
    """Weighted counts of choices."""

    def __init__(self) -> None:
        self.counts: defaultdict[Choice, float] = defaultdict(float)

    def add(self, other: "_Tally", weight: float) -> None:
        for choice, count in other.counts.items():
            self.counts[choice] += weight * count

    def guess(self, own: Readiness, foe: Readiness, expected: Mapping[Action, float]) -> dict[Action, float]:
        """`expected`, corrected by his liking for the plain order, and then by his choices in like situations."""
        total = plain = 0.0
        alike, same = dict.fromkeys(expected, 0.0), dict.fromkeys(expected, 0.0)
        for choice, count in self.counts.items():
            total += count
            if choice.action is _PLAIN[choice.own]:
                plain += count
            if choice.own == own and choice.action in expected:
                (same if choice.foe == foe else alike)[choice.action] += count
        chances = dict(expected)
        if _PLAIN[own] in expected:
            liking = max(0.0, plain - _USUAL_PLAIN_SHARE * total) / ((1 - _USUAL_PLAIN_SHARE) * total + _PLAIN_PRIOR)
            chances = {action: (1 - liking) * chance for action, chance in expected.items()}
            chances[_PLAIN[own]] += liking
        for counts, prior in ((alike, _READINESS_PRIOR), (same, _SITUATION_PRIOR)):
            seen = sum(counts.values())
            chances = {action: (counts[action] + prior * chance) / (seen + prior) for action, chance in chances.items()}
        return chances


@lru_cache(maxsize=256)
def _study(choices: tuple[Choice, ...]) -> tuple[_Tally, float]:
    """One fighter's counts, and the factor by which they raise the odds that he has habits.

    Each choice is first foretold from the earlier ones. It is evidence of habit if that gave it a better chance than a
    solved mix usually would, and evidence against if not.
    """
    tally, evidence = _Tally(), 1.0
    for choice in choices:
        actions = dict.fromkeys((*_COMMON[choice.own], choice.action))
        guess = tally.guess(choice.own, choice.foe, dict.fromkeys(actions, 1 / len(actions)))
        if tally.counts:
            least, most = _EVIDENCE_LIMITS
            evidence = min(max(evidence * guess[choice.action] / _UNREADABLE_CHANCE, least), most)
        for earlier in tally.counts:
            tally.counts[earlier] *= _MEMORY
        tally.counts[choice] += 1
    return tally, evidence


def read_foe(view: View, foe: str, fighter: str, expected: Mapping[Action, float]) -> Reading:
    """What that foe will order if he aims at the fighter. `expected` is the guess before anything is known of him."""
    roster, seen = view.level.roster, view.state.history.choices
    pair, tally, odds = view.engagements[foe][fighter], _Tally(), _FIRST_ODDS
    for id_ in sorted(seen):
        if roster[id_].side == roster[foe].side:
            counts, evidence = _study(seen[id_])
            tally.add(counts, 1.0 if id_ == foe else _FRIENDS_WEIGHT)
            odds *= evidence if id_ == foe else sqrt(evidence)
    own = readiness(pair.footing.can_attack, pair.roll.ready)
    chances = tally.guess(own, readiness(pair.foe_footing.can_attack, pair.foe_roll.ready), expected)
    return Reading(chances, min(_MOST_TRUST, odds / (1 + odds)) if tally.counts else 0.0)
