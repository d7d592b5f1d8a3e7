"""The window's pool, with real processes."""

import os
import time
from concurrent.futures import BrokenExecutor

import pytest

from game import workers as module
from game.workers import Workers


@pytest.fixture
def workers():
    pool = Workers(size=1)
    yield pool
    pool.close()


def finish(workers, job):
    for _ in range(6000):
        workers.pump()
        if job.done:
            return job.result()
        time.sleep(0.01)
    raise AssertionError("the job never finished")


def test_a_newer_job_of_a_topic_replaces_the_older_even_while_it_runs(workers, monkeypatch):
    monkeypatch.setattr(module, "_STALE_SECONDS", 0)
    stale = workers.submit("sum", time.sleep, 600)
    workers.pump()
    assert finish(workers, workers.submit("sum", os.getpid)) in workers.pids()
    assert not stale.done


def test_a_dead_worker_is_replaced_and_its_job_tried_once_more(workers):
    fatal = workers.submit("fatal", os._exit, 1)
    with pytest.raises(BrokenExecutor):
        finish(workers, fatal)
    assert fatal.retried
    assert finish(workers, workers.submit("next", abs, -3)) == 3


def test_with_no_processes_the_work_is_done_in_place():
    inline = Workers(size=0)
    assert finish(inline, inline.submit("pid", os.getpid)) == os.getpid()
