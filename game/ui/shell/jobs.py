"""Answers from the workers, asked for in the frame that wants them."""

from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor
from itertools import count
from typing import Any, TypeVar

from game.errors import AtBayError
from game.workers import Job, Workers

T = TypeVar("T")
_MOST_KEPT = 4096
_TOPICS = count()


class Answers:
    """`get` never waits. Call `sweep` once a frame: it drops the work that nobody has asked about since."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._known: dict[Hashable, Any] = {}
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._asked: set[Hashable] = set()
        self._closed = False

    def get(self, call: Callable[..., T], *args: Hashable, urgent: bool = False) -> T | None:
        """`call(*args)`, or None until it is known. A question that the solver refuses stays None."""
        key = call, args
        self._asked.add(key)
        if key not in self._known and key not in self._jobs and not self._closed:
            self._jobs[key] = self._workers.submit(f"answer {next(_TOPICS)}", call, *args, urgent=urgent)
        return self._known.get(key)

    def sweep(self) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known = {key: answer for key, answer in self._known.items() if key in self._asked}
        for key, job in list(self._jobs.items()):
            if job.done:
                try:
                    self._known[key] = job.result()
                except (AtBayError, BrokenExecutor):
                    self._known[key] = None
            if job.done or key not in self._asked:
                self._jobs.pop(key).drop()
        self._asked = set()

    def close(self) -> None:
        """For good: a screen that has been left may still finish drawing its frame."""
        self._closed, self._asked = True, set()
        self.sweep()
