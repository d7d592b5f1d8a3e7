"""Questions put to the workers while orders are given: the odds of a duel, and the master's hints."""

from concurrent.futures import BrokenExecutor
from typing import TYPE_CHECKING

from game.errors import AtBayError
from game.modes.plan import advice_seed
from game.odds.summary import Summary, odds_from
from game.rules.level import Side
from game.rules.view import View
from game.workers import Job, Workers

if TYPE_CHECKING:
    from game.ai.hints import Hint

_DWELL = 0.2  # seconds that a pair must be looked at


class DuelOdds:
    """One question at a time, so that a wandering mouse never keeps the opponent from a worker."""

    def __init__(self, workers: Workers, view: View) -> None:
        self.workers, self.view = workers, view
        self._known: dict[tuple[str, str], Summary | None] = {}
        self._asked: tuple[tuple[str, str], Job[Summary]] | None = None
        self._looking: tuple[tuple[str, str], float] | None = None

    def pending(self, pair: tuple[str, str]) -> bool:
        return pair not in self._known

    def of(self, pair: tuple[str, str], now: float) -> Summary | None:
        """Ask in each frame. None until it is known, and for a duel too long to solve."""
        if self._asked and (self._asked[1].done or self._asked[1].dropped):
            (asked, job), self._asked = self._asked, None
            try:
                self._known |= {asked: job.result()} if job.done else {}
            except (AtBayError, BrokenExecutor):
                self._known[asked] = None
        if self._looking is None or self._looking[0] != pair:
            self._looking = pair, now
        if pair not in self._known and self._asked is None and now - self._looking[1] >= _DWELL:
            self._asked = pair, self.workers.submit("duel odds", odds_from, self.view, *pair)
        return self._known.get(pair)


def _hints(view: View, side: Side, seed: int) -> dict[str, "Hint"]:
    from game.ai.hints import hints  # in the worker, since the master is slow to import

    return hints(view, side, seed)


class Hints:
    def __init__(self, workers: Workers, view: View, side: Side, seed: int) -> None:
        self._ask = lambda: workers.submit("hints", _hints, view, side, advice_seed(seed), urgent=True)
        self._job: Job[dict[str, Hint]] | None = None
        self.shown = False

    def toggle(self) -> None:
        self.shown = not self.shown
        self._job = self._job or self._ask()

    @property
    def given(self) -> dict[str, "Hint"]:
        """Empty while they are hidden, or not yet thought of."""
        return self._job.result() if self.shown and self._job and self._job.done else {}
