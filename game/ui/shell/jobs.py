"""A cache of background jobs, for a screen that asks for many results while it draws."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar

from game.workers import Job, Workers

T = TypeVar("T")
_MOST_KEPT = 4096
_TOPICS = count()


class Answers:
    """`get` never waits. Call `sweep` once a frame: it drops the unfinished jobs that nobody has asked about since."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._asked: set[Hashable] = set()
        self._asked_before: set[Hashable] = set()
        self._closed = False

    def get(self, call: Callable[..., T], *args: Hashable, urgent: bool = False) -> T | None:
        """`call(*args)`, or None until it is known. It stays None if the job fails."""
        key = call, args
        self._asked.add(key)
        if key not in self._jobs and not self._closed:
            self._jobs[key] = self._workers.submit(f"answer {next(_TOPICS)}", call, *args, urgent=urgent)
        return self._jobs[key].value if key in self._jobs else None

    def sweep(self) -> None:
        for key in self._asked_before - self._asked:
            if key in self._jobs and not self._jobs[key].done:
                self._jobs.pop(key).drop()
        if len(self._jobs) > _MOST_KEPT:
            self._jobs = {key: job for key, job in self._jobs.items() if key in self._asked}
        self._asked_before, self._asked = self._asked, set()

    def close(self) -> None:
        """Drop the unfinished jobs and submit no more: a screen that has been left may still finish its frame."""
        self._closed = True
        for job in self._jobs.values():
            if job.pending:
                job.drop()
