"""A trial: some batches fought side by side in short slices, to its end or a frame at a time."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from game.errors import AtBayError
from game.lab.batch import MOST_BATTLES, Batch
from game.lab.stats import Tally
from game.workers import Job, Workers, command_pool, interrupts_held

_SLICE_SECONDS = 0.2


class Slice(NamedTuple):
    cell: int  # which of the trial's batches
    batch: Batch
    numbers: range


class Fought(NamedTuple):
    cell: int
    tally: Tally
    seconds: float


def fight_slice(work: Slice) -> Fought:
    start = time.perf_counter()
    tally = work.batch.fight(work.numbers)
    return Fought(work.cell, tally, time.perf_counter() - start)


class Runner:
    """Fights battles 1 to `battles` of each batch, keeping them level with one another.

    Time decides only how the battles are cut into slices, and the sum of the slices does not depend on that.
    """

    def __init__(self, batches: Sequence[Batch], battles: int) -> None:
        if not 1 <= battles <= MOST_BATTLES:
            raise AtBayError(f"the number of battles is from 1 to {MOST_BATTLES:,}, not {battles}")
        self.batches = tuple(batches)
        self.battles = battles
        self.tallies = [Tally() for _ in batches]
        self.total = battles * len(batches)
        self._handed_out = [0] * len(batches)
        self._sizes = [1] * len(batches)
        self._jobs: dict[str, Job[Fought]] = {}

    @property
    def fought(self) -> int:
        return sum(tally.battles for tally in self.tallies)

    @property
    def done(self) -> bool:
        return self.fought == self.total

    def run(self, jobs: int = 1, progress: Callable[[int], object] = lambda fought: None) -> list[Tally]:
        """Fight to the end. After a KeyboardInterrupt no worker is left, and `tallies` hold what was done."""
        jobs = min(jobs, self.total)
        if jobs == 1:
            while work := self._next_slice():
                self._take(fight_slice(work))
                progress(self.fought)
            return self.tallies
        running: set[Future[Fought]] = set()
        with command_pool(jobs) as pool:
            while True:
                while len(running) < 2 * jobs and (work := self._next_slice(jobs)):
                    with interrupts_held():
                        running.add(pool.submit(fight_slice, work))
                if not running:
                    return self.tallies
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                for future in finished:
                    self._take(future.result())
                progress(self.fought)

    def poll(self, workers: Workers, topic: str, lanes: int | None = None) -> bool:
        """Call once a frame: takes in finished slices and hands out more. Says whether `tallies` have changed.

        A newer trial with the same topic takes over from this one. `lanes` is how many workers it may keep busy.
        """
        changed = False
        for lane in range(lanes or max(1, workers.size)):
            name = f"{topic} {lane}"
            if name in self._jobs and self._jobs[name].done:
                self._take(self._jobs.pop(name).result())
                changed = True
            if name not in self._jobs and (work := self._next_slice()):
                self._jobs[name] = workers.submit(name, fight_slice, work)
        return changed

    def drop(self) -> None:
        """Give up the slices that `poll` has handed out. The trial cannot go on afterwards."""
        for job in self._jobs.values():
            job.drop()

    def _next_slice(self, sharers: int = 1) -> Slice | None:
        first = min(self._handed_out, default=self.battles)
        if first == self.battles:
            return None
        cell = self._handed_out.index(first)
        fair_share = max(1, (self.total - sum(self._handed_out)) // (2 * sharers - 1))
        last = self._handed_out[cell] = min(self.battles, first + min(self._sizes[cell], fair_share))
        return Slice(cell, self.batches[cell], range(first + 1, last + 1))

    def _take(self, fought: Fought) -> None:
        battles = fought.tally.battles
        self._sizes[fought.cell] = max(1, min(4 * battles, int(battles * _SLICE_SECONDS / max(fought.seconds, 1e-4))))
        self.tallies[fought.cell] += fought.tally
