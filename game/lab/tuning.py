"""Bringing a side's win rate to a target, one change at a time."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from game.lab.batch import Batch
from game.lab.changes import USUAL_KINDS, Change, Kind, single_changes
from game.lab.race import Entrant, Race, cost, lead, promise
from game.lab.search import Search, Steps, Trial, fight
from game.lab.triviality import Triviality
from game.rules.level import SIDES, Side

BATTLES, CANDIDATES, MOST_CHANGES, TOLERANCE = 200, 80, 5, 0.03
ARMING_KINDS: tuple[Kind, ...] = ("weapon", "post", "stance")
_USUAL_CHECK, _LONGEST_CHECK = 10, 20  # a level is measured with so many times the battles of a race
_SLACK = 0.01  # beyond the tolerance, the interval of a rate that is accepted may reach this far
_NEAR = 0.04  # beyond the tolerance, a race's figure may be this far out by chance
_LEAST_GAIN = 0.02
_LOPSIDED = 0.1  # within this of 0 or 1, a rate hardly shows progress

Outcome = Literal["reached", "no-change-helps", "out-of-changes"]


class Goal(NamedTuple):
    side: Side
    rate: float
    tolerance: float = TOLERANCE

    def miss(self, trial: Trial) -> float:
        return round(abs(trial.tally.rate(self.side) - self.rate), 9)

    def is_settled(self, trial: Trial) -> bool:
        """Whether more battles would hardly change the answer to "is it near enough?"."""
        low, high = trial.tally.interval(self.side)
        if self.miss(trial) <= self.tolerance:
            return max(self.rate - low, high - self.rate) <= self.tolerance + _SLACK
        return self.miss(trial) - self.tolerance > (high - low) / 8


class Tuning(Search):
    """Each step races single changes and takes the one that comes nearest, so it stops as soon as one is enough."""

    def __init__(
        self,
        batch: Batch,
        goal: Goal,
        kinds: Collection[Kind] = USUAL_KINDS,
        sides: Collection[Side] = SIDES,
        battles: int = BATTLES,
        candidates: int = CANDIDATES,
        most_changes: int = MOST_CHANGES,
    ) -> None:
        self.goal, self.kinds, self.sides = goal, kinds, sides
        self.battles, self.candidates, self.most_changes = battles, candidates, most_changes
        self.start = Trial(batch)
        self.steps: list[tuple[Change, float]] = []  # each with the side's rate after it
        self.result = self.start  # the level with all the steps made
        self.confirmed = True  # whether `result` was fought on seeds that had no part in choosing it
        self.outcome: Outcome | None = None
        self._check = _USUAL_CHECK * battles
        super().__init__(battles + cost(candidates, battles) + self._check)

    def _search(self) -> Steps[None]:
        yield from fight([self.start], self._fresh(self.battles))
        if self._is_near(self.start):
            yield from self._measure(self.start)
        triviality = Triviality(self.start.batch.level, self.start.tally)
        short: Outcome = "out-of-changes"
        while not self._is_reached() and len(self.steps) < self.most_changes:
            self.expected = self.fought + cost(self.candidates, self.battles) + self._check
            if not (yield from self._step(triviality)):
                short = "no-change-helps"
                break
        if not self.confirmed:
            trial = yield from self._measure(Trial(self.result.batch))
            self._take(self.steps.pop()[0], trial, confirmed=True)
        self.outcome = "reached" if self._is_reached() else short

    def _step(self, triviality: Triviality) -> Steps[bool]:
        """Make one more change, if any helps."""
        goal, now = self.goal, self.result
        race = Race(now.batch, triviality, lambda trial, base: -abs(promise(trial, base, goal.side) - goal.rate))
        changed = {change.subject for change, _ in self.steps}
        changes = single_changes(now.batch.level, now.tally, self.kinds, self.sides)
        yield from race.enter((each for each in changes if each.subject not in changed), self.candidates)
        if not race.entrants:
            return False
        leaders = yield from race.run(self._fresh(self.battles))
        measured = []
        for each in filter(self._is_near, leaders):
            measured.append((each.change, (yield from self._measure(Trial(each.batch)))))
            if goal.miss(measured[-1][1]) <= goal.tolerance:
                break
        if measured:
            change, trial = min(measured, key=lambda each: goal.miss(each[1]))
            if goal.miss(trial) >= goal.miss(now) and goal.miss(trial) > goal.tolerance:
                return False
            self._take(change, trial, confirmed=True)
        elif leaders and self._helps(leaders[0], race.base):
            self._take(leaders[0].change, leaders[0], confirmed=False)
        else:
            return False
        return True

    def _measure(self, trial: Trial) -> Steps[Trial]:
        """Fight fresh battles until it is settled whether the level is near enough."""
        while trial.tally.battles < _LONGEST_CHECK * self.battles:
            self.expected = self.fought + max(self._check - trial.tally.battles, 2 * self.battles)
            yield from fight([trial], self._fresh(2 * self.battles))
            if self.goal.is_settled(trial):
                break
        return trial

    def _take(self, change: Change, trial: Trial, confirmed: bool) -> None:
        self.steps.append((change, trial.tally.rate(self.goal.side)))
        self.result, self.confirmed = trial, confirmed

    def _helps(self, entrant: Entrant, base: Trial) -> bool:
        side = self.goal.side
        rate, gain = base.tally.rate(side), self.goal.miss(base) - self.goal.miss(entrant)
        more_left = lead(entrant, side) - lead(base, side)
        if rate < min(_LOPSIDED, self.goal.rate) and gain >= 0:
            return max(gain, more_left) >= _LEAST_GAIN
        if rate > max(1 - _LOPSIDED, self.goal.rate) and gain >= 0:
            return max(gain, -more_left) >= _LEAST_GAIN
        return gain >= _LEAST_GAIN

    def _is_near(self, trial: Trial) -> bool:
        return self.goal.miss(trial) <= self.goal.tolerance + _NEAR

    def _is_reached(self) -> bool:
        return self.confirmed and self.goal.miss(self.result) <= self.goal.tolerance
