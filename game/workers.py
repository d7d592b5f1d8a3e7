"""Worker processes: a pool for one long command, and a warm one for work that the window must not wait for."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from game.errors import AtBayError

T = TypeVar("T")

_MOST_WORKERS = 3  # each holds numpy and its own solved duels
_STALE_SECONDS = 1.0  # a stale job that has run so long loses its worker to a waiting one
_TOPICS_REMEMBERED = 32
MOST_ATTEMPTS = 3  # a job fails once so many workers have died under it
_NICENESS = 5
_MOST_ON_WINDOWS = 61  # it cannot wait for more processes at once
_STOPS = {signal.SIGINT, signal.SIGTERM}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def process_pool(size: int, start: str = "spawn", *, yielding: bool = False) -> ProcessPoolExecutor:
    """Workers that leave Ctrl-C to their parent, and end when it does. Submit under `interrupts_held`.

    `yielding` ones run at a lower priority, so that the window comes first when the cores are all in use.
    """
    if sys.platform == "win32":
        size = min(size, _MOST_ON_WINDOWS)
    return ProcessPoolExecutor(size, multiprocessing.get_context(start), initializer=_initialise, initargs=(yielding,))


@contextmanager
def command_pool(size: int) -> Iterator[ProcessPoolExecutor]:
    """For one long run. No worker outlives the block.

    Where it is safe the workers are forked, which spares each of them importing the game again.
    """
    pool = process_pool(size, "fork" if _can_fork() else "spawn")
    try:
        yield pool
    finally:
        stop_pool(pool)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A worker started meanwhile never runs its parent's signal handlers, even before its initialiser has run."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """End a pool now, without waiting for the jobs that it is running."""
    workers = list((pool._processes or {}).values())  # public only from Python 3.14, as `terminate_workers`
    for worker in workers:
        worker.kill()
    pool.shutdown(wait=True, cancel_futures=True)


def _can_fork() -> bool:
    """On Linux, with no window and no second thread, not even a library's, whose locks a copy would wait on."""
    try:
        return sys.platform == "linux" and "pygame" not in sys.modules and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def _initialise(yielding: bool) -> None:
    if yielding:
        with suppress(AttributeError, OSError):  # Windows has neither, and macOS only the first
            os.nice(_NICENESS)
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # waking up never interrupts a frame
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    for threads in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[threads] = "1"
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with_parent, args=(parent.sentinel,), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    multiprocessing.connection.wait([parent])
    os._exit(1)


@dataclass(eq=False)
class Job(Generic[T]):
    """A call that runs in the background. Read `value`, `error` or `pending` in any frame: none of them waits.

    If its worker dies it is run again on a new one. If that keeps happening it fails, as if with an AtBayError.
    """

    topic: str
    call: Callable[..., T]
    args: tuple[object, ...]
    outcome: Future[T] | None = None
    dropped: bool = False
    attempts: int = 0

    @property
    def pending(self) -> bool:
        return not self.dropped and self.outcome is None

    @property
    def done(self) -> bool:
        return not self.dropped and self.outcome is not None

    @property
    def value(self) -> T | None:
        """What the call returned; None until then, or if there is an `error`. Any other exception is raised here."""
        return self.result() if self.done and not self.error else None

    @property
    def error(self) -> str:
        """The message of the AtBayError that the job failed with, or an empty string."""
        error = self.outcome.exception() if self.outcome else None
        return str(error) if isinstance(error, AtBayError) else ""

    def result(self) -> T:
        """For a job that is `done`: what the call returned. Raises the error if it failed."""
        assert self.outcome is not None
        return self.outcome.result(timeout=0)

    def drop(self) -> None:
        """Mark it stale: it will not be started, and is never done."""
        self.dropped = True


class _Worker:
    """One process, started when it is first needed."""

    def __init__(self) -> None:
        self.pool: ProcessPoolExecutor | None = None
        self.running: tuple[Job[Any], Future[Any], float] | None = None
        self.topics: deque[str] = deque(maxlen=_TOPICS_REMEMBERED)

    def start(self, job: Job[Any]) -> None:
        job.attempts += 1
        if job.topic not in self.topics:
            self.topics.append(job.topic)
        try:
            self.pool = self.pool or process_pool(1, yielding=True)
            with interrupts_held():
                future = self.pool.submit(job.call, *job.args)
        except (BrokenExecutor, OSError) as error:
            future = Future()
            future.set_exception(BrokenExecutor(error))
        self.running = job, future, time.monotonic()

    def stop(self) -> None:
        if self.pool:
            stop_pool(self.pool)
        self.pool = self.running = None
        self.topics.clear()


class Workers:
    """Jobs wait here until a worker is free, so that a stale one costs nothing. Call `pump` once a frame.

    A topic goes back to the worker that had it last, if that one is free, since its caches are warm.
    With `size=0` there are no processes and `pump` does the work itself, which suits tests.
    """

    def __init__(self, size: int | None = None) -> None:
        self.size = min(max(cores(), 2), _MOST_WORKERS) if size is None else size
        self._workers = [_Worker() for _ in range(self.size)]
        self._waiting: list[Job[Any]] = []

    def submit(self, topic: str, call: Callable[..., T], *args: object, urgent: bool = False) -> Job[T]:
        """Queue `call(*args)`, which must pickle. An unfinished job of the same topic becomes stale."""
        for other in self._waiting + [worker.running[0] for worker in self._workers if worker.running]:
            if other.topic == topic:
                other.drop()
        job = Job(topic, call, args)
        self._waiting.insert(0 if urgent else len(self._waiting), job)
        return job

    def pump(self) -> None:
        self._waiting = [job for job in self._waiting if not job.dropped]
        for worker in self._workers:
            self._collect(worker)
        while self._waiting and not self._workers:
            _run_inline(self._waiting.pop(0))
        while self._waiting and (free := [worker for worker in self._workers if not worker.running]):
            job = self._waiting.pop(0)
            max(free, key=lambda worker: (job.topic in worker.topics, worker.pool is not None)).start(job)

    @property
    def busy(self) -> bool:
        return bool(self._waiting) or any(worker.running for worker in self._workers)

    def pids(self) -> list[int]:
        return [pid for worker in self._workers if worker.pool for pid in worker.pool._processes or ()]

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _collect(self, worker: _Worker) -> None:
        if worker.running is None:
            return
        job, future, started = worker.running
        if not future.done():
            if job.dropped and self._waiting and time.monotonic() - started > _STALE_SECONDS:
                worker.stop()
            return
        worker.running = None
        if isinstance(future.exception(), BrokenExecutor):
            worker.stop()
            if job.pending and job.attempts < MOST_ATTEMPTS:
                worker.start(job)  # on a new process, since the other workers may be dead too
                return
            future = Future()
            future.set_exception(AtBayError(f"A background process died {job.attempts} times on the same job."))
        job.outcome = future


def _run_inline(job: Job[Any]) -> None:
    job.outcome = Future()
    try:
        job.outcome.set_result(job.call(*job.args))
    except Exception as error:
        job.outcome.set_exception(error)
