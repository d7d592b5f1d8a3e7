"""Running several batches together in short slices, either to completion or polled once a frame."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import NamedTuple

from game.errors import AtBayError
from game.lab.batch import MOST_BATTLES, Batch
from game.lab.paired import Wins
from game.lab.stats import Tally
from game.threads import ENGINE_LOCK
from game.workers import MOST_ATTEMPTS, Job, Workers, command_pool, interrupts_held

_SLICE_SECONDS = 0.2
_COLLECTION_THRESHOLDS = 3_000_000, 100  # new objects, and collections of them before older ones are looked at again


class Slice(NamedTuple):
    cell: int  # index into the runner's batches
    batch: Batch
    numbers: range


class SliceResult(NamedTuple):
    cell: int
    tally: Tally
    wins: Wins
    seconds: float


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Battles leave no cycles, and each collection would walk all the caches of the rules and the opponents."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def fight_slice(work: Slice) -> SliceResult:
    start = time.perf_counter()
    with ENGINE_LOCK, _seldom_collecting():  # a cluster's worker may have several threads
        tally, wins = work.batch.fight_each(work.numbers)
    return SliceResult(work.cell, tally, wins, time.perf_counter() - start)


def in_pool(jobs: int, work: Callable[[Executor], None]) -> None:
    """Call `work` with a pool of processes, and again with a new one if a worker dies."""
    with _seldom_collecting():  # a forked worker inherits the thresholds
        for _ in range(MOST_ATTEMPTS - 1):
            with suppress(BrokenExecutor), command_pool(jobs) as pool:
                return work(pool)
        with command_pool(jobs) as pool:
            return work(pool)


class Runner:
    """Fights `battles` battles of each batch, numbered from `first`, advancing all batches at the same pace.

    Timing affects only how the battles are divided into slices, never the totals.
    """

    def __init__(self, batches: Sequence[Batch], battles: int, *, first: int = 1, first_slice: int = 1) -> None:
        if not 1 <= battles <= MOST_BATTLES:
            raise AtBayError(f"the number of battles is from 1 to {MOST_BATTLES:,}, not {battles}")
        self.batches = tuple(batches)
        self.battles = battles
        self.tallies = [Tally() for _ in batches]
        self.wins = [Wins() for _ in batches]
        self.total = battles * len(batches)
        self._assigned = [0] * len(batches)
        self.on_result: Callable[[int], object] = lambda cell: None  # called when a batch's results have grown
        self._first = first
        self._slice_sizes = [first_slice] * len(batches)
        self._unfinished: list[Slice] = []  # from when each is cut until it is counted, so it outlives a broken pool
        self._jobs: dict[str, Job[SliceResult]] = {}

    @property
    def fought(self) -> int:
        return sum(tally.battles for tally in self.tallies)

    @property
    def done(self) -> bool:
        return self.fought == self.total

    def run(self, jobs: int = 1, progress: Callable[[int], object] = lambda fought: None) -> list[Tally]:
        """Fight every battle. After a KeyboardInterrupt no worker remains, and `tallies` hold the results so far.

        If a worker dies, the unfinished slices go to new ones. BrokenExecutor is raised if that keeps happening.
        """
        jobs = min(jobs, self.total)
        if jobs == 1:
            self.run_here(progress)
        else:
            in_pool(jobs, lambda pool: self.run_on(pool, jobs, progress))
        return self.tallies

    def run_here(self, progress: Callable[[int], object]) -> None:
        with _seldom_collecting():
            while work := self._next_slice():
                self._add_result(fight_slice(work))
                progress(self.fought)
            if not gc.get_freeze_count():  # makes the caches old at once, which spares two collections of them
                gc.freeze()
                gc.unfreeze()

    def run_on(self, pool: Executor, jobs: int, progress: Callable[[int], object]) -> None:
        """Keep `jobs` of the pool's workers busy. If the pool breaks, this may be called again with another."""
        running: dict[Future[SliceResult], Slice] = {}
        while True:
            while len(self._unfinished) < 2 * jobs and (work := self._next_slice(jobs)):
                self._unfinished.append(work)
            if not self._unfinished:
                return
            for work in self._unfinished[len(running) :]:
                with interrupts_held():
                    running[pool.submit(fight_slice, work)] = work
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                self._add_result(future.result())
                self._unfinished.remove(running.pop(future))
            progress(self.fought)

    def poll(self, workers: Workers, topic: str, lanes: int | None = None) -> bool:
        """Call once a frame: collects finished slices and submits more. Returns whether `tallies` changed.

        A newer runner with the same topic supersedes this one. `lanes` is how many workers it may keep busy.
        """
        changed = False
        for lane in range(lanes or max(1, workers.size)):
            name = f"{topic} {lane}"
            if name in self._jobs and self._jobs[name].done:
                self._add_result(self._jobs.pop(name).result())
                changed = True
            if name not in self._jobs and (work := self._next_slice()):
                self._jobs[name] = workers.submit(name, fight_slice, work)
        return changed

    def drop(self) -> None:
        """Cancel the slices that `poll` submitted. The runner cannot be used afterwards."""
        for job in self._jobs.values():
            job.drop()

    def _next_slice(self, worker_count: int = 1) -> Slice | None:
        first = min(self._assigned, default=self.battles)
        if first == self.battles:
            return None
        cell = self._assigned.index(first)
        fair_share = max(1, (self.total - sum(self._assigned)) // (2 * worker_count - 1))
        last = self._assigned[cell] = min(self.battles, first + min(self._slice_sizes[cell], fair_share))
        return Slice(cell, self.batches[cell], range(self._first + first, self._first + last))

    def _add_result(self, result: SliceResult) -> None:
        battles = result.tally.battles
        self._slice_sizes[result.cell] = max(
            1, min(4 * battles, int(battles * _SLICE_SECONDS / max(result.seconds, 1e-4)))
        )
        self.tallies[result.cell] += result.tally
        self.wins[result.cell] |= result.wins
        self.on_result(result.cell)
