"""Finding the best opening in few scratch battles. Each battle goes to the leader, or to whichever may yet beat it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt

from game.ai.planner.openings import Opening
from game.ai.veteran.scratch_battle import Trial

_FIRST_BATTLES, _LEAST_FIRST_BATTLES = 10, 4  # of the planner's own plan
_GOOD_ENOUGH = 0.93  # if it wins them all with that mean score, nothing else is tried
_HEAD_START = 0.05  # of its mean score, so that luck seldom replaces it
_MARGIN = 0.25  # of doubt about the score of one battle. It shrinks with the root of the battles.
_NEAR_ENOUGH = 0.04  # a rival that can gain no more than this is not worth another battle
_BEST_SCORE = 1.0  # that any opening can hope to average
_FIRST_SHARE = 0.5  # of the budget, after which no more openings are entered
_MOST_BATTLES = 300


@dataclass(slots=True, eq=False)
class _Entry:
    opening: Opening | None
    battles: int = 0
    total: float = 0.0

    def bound(self, usual: float, margins: float) -> float:
        """Its mean score, give or take that many margins. A `usual` score counts as one more battle."""
        count, head_start = self.battles + 1, 0.0 if self.opening else _HEAD_START
        return (self.total + usual) / count + head_start + margins * _MARGIN / sqrt(count)


def best_opening(
    openings: Sequence[Opening], trial: Callable[[Opening | None, int], Trial], budget: int
) -> Opening | None:
    """None for the planner's own plan. The budget is in fighter-rounds, and the openings get a first battle in turn."""
    own = _Entry(None)
    entries, spent = [own], 0

    def fight(entry: _Entry) -> bool:
        nonlocal spent
        won, score, fighter_rounds = trial(entry.opening, entry.battles)
        entry.battles, entry.total, spent = entry.battles + 1, entry.total + score, spent + fighter_rounds
        return won

    if not openings or (all(fight(own) for _ in range(_FIRST_BATTLES)) and own.total > _GOOD_ENOUGH * own.battles):
        return None
    while own.battles < _LEAST_FIRST_BATTLES:
        fight(own)
    for opening in openings:
        if spent < _FIRST_SHARE * budget:
            entries.append(_Entry(opening))
            fight(entries[-1])
    usual = sum(entry.total / entry.battles for entry in entries) / len(entries)
    for _ in range(_MOST_BATTLES):
        leader = max(entries, key=lambda entry: entry.bound(usual, -0.5))
        rival = max(entries, key=lambda entry: -1 if entry is leader else entry.bound(usual, 1))
        may_gain = min(rival.bound(usual, 1), _BEST_SCORE) - leader.bound(usual, -1)
        if spent >= budget or rival is leader or may_gain < _NEAR_ENOUGH:
            break
        fight(leader if leader.battles <= rival.battles else rival)
    return leader.opening
