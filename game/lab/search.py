"""Work whose next battles depend on the results so far, run to its end or polled once a frame."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import TypeVar

from game.lab.batch import Batch
from game.lab.paired import Wins
from game.lab.runner import Runner, in_pool
from game.lab.stats import Tally
from game.rules.level import Level
from game.workers import Workers

_POLL_SECONDS = 0.006  # of a frame, for the work between battles
_FIRST_SLICE = 12  # battles; a worker's caches are cold for each new level

T = TypeVar("T")
Steps = Generator[Runner | None, None, T]
"""Yields each runner that must finish before it goes on, or None where it may be paused until the next frame."""


@dataclass(eq=False)
class Trial:
    """A batch, and its results so far."""

    batch: Batch
    tally: Tally = field(default_factory=Tally)
    wins: Wins = field(default_factory=Wins)


def fight(trials: Sequence[Trial], numbers: range, opens_like: Level | None = None) -> Steps[None]:
    """Fight those battles in each trial. The trials are kept up to date as results come in.

    See `Batch` for `opens_like`.
    """
    slow = any("master" in (trial.batch.red, trial.batch.blue) for trial in trials)
    batches = [replace(trial.batch, opens_like=opens_like) for trial in trials]
    runner = Runner(batches, len(numbers), first=numbers.start, first_slice=1 if slow else _FIRST_SLICE)
    before = [(trial.tally, trial.wins) for trial in trials]

    def record(cell: int) -> None:
        tally, wins = before[cell]
        trials[cell].tally, trials[cell].wins = tally + runner.tallies[cell], wins | runner.wins[cell]

    runner.on_result = record
    yield runner


class Search(ABC):
    """Each decision waits for all the battles before it, so the result never depends on who fought them, or when."""

    def __init__(self, expected: int) -> None:
        self.complete = False
        self.expected = expected  # battles in all, as far as is known
        self._steps = self._search()
        self._runner: Runner | None = None
        self._fought_before = 0
        self._next_number = 1

    @abstractmethod
    def _search(self) -> Steps[None]: ...

    @property
    def fought(self) -> int:
        return self._fought_before + (self._runner.fought if self._runner else 0)

    @property
    def total(self) -> int:
        return self.fought if self.complete else max(self.expected, self.fought + 1)

    def run(self, jobs: int = 1, progress: Callable[[], object] = lambda: None) -> None:
        """Search to the end. After a KeyboardInterrupt, the results are those so far."""
        if jobs == 1:
            self.run_on(None, jobs, progress)
        else:
            in_pool(jobs, lambda pool: self.run_on(pool, jobs, progress))

    def run_on(self, pool: Executor | None, jobs: int, progress: Callable[[], object] = lambda: None) -> None:
        """Search to the end on `jobs` workers of a pool, or with None in this process."""
        while not self.complete:
            if self._runner and pool:
                self._runner.run_on(pool, jobs, lambda _: progress())
            elif self._runner:
                self._runner.run_here(lambda _: progress())
            self._advance()
        progress()

    def poll(self, workers: Workers, topic: str, lanes: int | None = None) -> None:
        """Call once a frame, until `complete`. The arguments are those of `Runner.poll`."""
        if self._runner:
            self._runner.poll(workers, topic, lanes)
        until = time.perf_counter() + _POLL_SECONDS
        while not self.complete and (self._runner is None or self._runner.done) and time.perf_counter() < until:
            self._advance()

    def stop(self) -> None:
        """Cancel the battles that are still to be fought. It cannot be run again."""
        if self._runner:
            self._runner.drop()
        self._steps.close()

    def _fresh(self, battles: int) -> range:
        """Battle numbers that this search has not used yet."""
        self._next_number += battles
        return range(self._next_number - battles, self._next_number)

    def _advance(self) -> None:
        self._fought_before, self._runner = self.fought, None
        try:
            self._runner = next(self._steps)
        except StopIteration:
            self.complete = True
