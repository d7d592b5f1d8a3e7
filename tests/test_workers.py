"""The window's pool, with real processes."""

import os
import signal
import time
from types import SimpleNamespace

import pytest

from game import workers as module
from game.errors import AtBayError
from game.workers import Workers, process_pool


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


def test_a_job_that_keeps_killing_its_worker_fails_and_the_next_job_runs(workers):
    fatal = workers.submit("fatal", os._exit, 1)
    with pytest.raises(AtBayError, match="died 3 times"):
        finish(workers, fatal)
    assert fatal.attempts == 3 and fatal.value is None and "died" in fatal.error and not fatal.pending
    assert finish(workers, workers.submit("next", abs, -3)) == 3


def test_a_job_whose_worker_is_killed_is_run_again(workers):
    job = workers.submit("pid", os.getpid)
    workers.pump()
    (victim,) = workers.pids()
    os.kill(victim, signal.SIGTERM)  # while it is still starting
    assert job.pending and job.value is None
    assert finish(workers, job) != victim and job.attempts == 2 and not job.error


def test_a_job_survives_every_idle_worker_having_been_killed():
    workers = Workers(size=3)
    try:
        for job in [workers.submit(topic, os.getpid) for topic in "abc"]:
            finish(workers, job)
        victims = workers.pids()
        for pid in victims:
            os.kill(pid, signal.SIGTERM)
        assert len(victims) == 3 and finish(workers, workers.submit("a", os.getpid)) not in victims
    finally:
        workers.close()


def test_bad_input_is_a_jobs_error_but_a_bug_is_raised():
    def refuse():
        raise AtBayError("too long")

    inline = Workers(size=0)
    refused, faulty = inline.submit("refused", refuse), inline.submit("faulty", int, "x")
    inline.pump()
    assert (refused.value, refused.error, faulty.error) == (None, "too long", "")
    with pytest.raises(ValueError):
        _ = faulty.value


def test_with_no_processes_the_work_is_done_in_place():
    inline = Workers(size=0)
    assert finish(inline, inline.submit("pid", os.getpid)) == os.getpid()


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr("game.workers.ProcessPoolExecutor", lambda size, *_, **__: size)
    monkeypatch.setattr("game.workers.sys", SimpleNamespace(platform="win32"))
    assert process_pool(256) == 61
