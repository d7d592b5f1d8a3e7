"""One warm pool of worker processes, for work that the window must not wait for."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def process_pool(size: int) -> ProcessPoolExecutor:
    """`spawn` workers that leave Ctrl-C to their parent, and end when it does."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_settle_in)


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """End a pool now, without waiting for the jobs that it is running."""
    workers = list((pool._processes or {}).values())  # public only from Python 3.14, as `terminate_workers`
    for worker in workers:
        worker.terminate()
    pool.shutdown(wait=True, cancel_futures=True)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for threads in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[threads] = "1"
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent.sentinel,), daemon=True).start()


def _end_with(parent: int) -> None:
    multiprocessing.connection.wait([parent])
    os._exit(1)


@dataclass(eq=False)
class Job(Generic[T]):
    """Work handed to `Workers`. Ask `done` once a frame."""

    call: Callable[..., T]
    args: tuple[object, ...]
    future: Future[T] | None = None
    dropped: bool = False
    retried: bool = False

    @property
    def done(self) -> bool:
        return not self.dropped and self.future is not None and self.future.done() and not self.lost

    @property
    def lost(self) -> bool:
        """Its worker died, and it has one more try to come."""
        future = self.future
        return (
            not self.retried and future is not None and future.done() and isinstance(future.exception(), BrokenExecutor)
        )

    def result(self) -> T:
        """Once it is done. Raises what the work raised."""
        assert self.future is not None
        return self.future.result(timeout=0)

    def drop(self) -> None:
        """It is stale: it will not be started, and is never done."""
        self.dropped = True


class Workers:
    """Jobs wait here until a worker is free, so that a stale one costs nothing. Call `pump` once a frame.

    With `size=0` there are no processes and `pump` does the work itself, which suits tests.
    """

    def __init__(self, size: int | None = None) -> None:
        self.size = min(max(cores(), 2), 4) if size is None else size
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: list[Job[Any]] = []
        self._running: list[Job[Any]] = []
        self._latest: dict[str, Job[Any]] = {}

    def submit(self, topic: str, call: Callable[..., T], *args: object, urgent: bool = False) -> Job[T]:
        """Queue `call(*args)`, which must pickle. It makes the last job of the same topic stale."""
        if stale := self._latest.get(topic):
            stale.drop()
        job = self._latest[topic] = Job(call, args)
        self._waiting.insert(0 if urgent else len(self._waiting), job)
        return job

    def pump(self) -> None:
        self._retry_lost()
        self._running = [job for job in self._running if job.lost or not (job.future and job.future.done())]
        self._waiting = [job for job in self._waiting if not job.dropped]
        self._latest = {topic: job for topic, job in self._latest.items() if not job.dropped}
        while self._waiting and len(self._running) < max(self.size, 1):
            self._start(self._waiting.pop(0))

    def close(self) -> None:
        if self._pool:
            stop_pool(self._pool)
        self._pool, self._running = None, []

    def _retry_lost(self) -> None:
        if any(job.lost for job in self._running):
            unfinished = [job for job in self._running if not job.done]
            self.close()
            for job in unfinished:
                job.future, job.retried = None, True
            self._waiting[:0] = unfinished

    def _start(self, job: Job[T]) -> None:
        if not self.size:
            job.future = Future()
            try:
                job.future.set_result(job.call(*job.args))
            except Exception as error:
                job.future.set_exception(error)
            return
        self._pool = self._pool or process_pool(self.size)
        try:
            job.future = self._pool.submit(job.call, *job.args)
        except BrokenExecutor as error:
            job.future = Future()
            job.future.set_exception(error)
        self._running.append(job)
