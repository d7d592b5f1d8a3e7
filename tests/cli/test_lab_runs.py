"""A long run that is interrupted, or loses a worker."""

import csv
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import count
from json import loads
from pathlib import Path

import pytest

from game.files import replays
from game.lab import runner
from game.lab.runner import Runner
from game.odds.duel import clear_cache
from game.workers import command_pool


def test_workers_that_keep_dying_give_a_message_and_the_results_so_far(atbay, corridor, monkeypatch):
    def die(_):
        with command_pool(1) as pool:
            pool.submit(os._exit, 1).result()

    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda runner, *_: run(runner, 1, die))
    ran = atbay("sim", corridor, "--json")
    assert ran.code == 2 and "a worker process was ended" in ran.err
    assert (ran.json["battles"], ran.json["complete"]) == (1, False)


def test_the_slices_of_a_dead_worker_are_fought_again(atbay, corridor, monkeypatch):
    def wait(*args, **options):
        if next(calls) == 2:
            multiprocessing.active_children()[0].kill()
        return real(*args, **options)

    command, real, calls = ("sim", corridor, "--json", "--battles=40"), runner.wait, count()
    expected = atbay(*command, "--jobs=1").json
    monkeypatch.setattr(runner, "wait", wait)
    assert atbay(*command, "--jobs=2").json == expected and next(calls) > 2


def test_sigterm_writes_the_results_so_far_as_a_csv_file_that_excel_reads(atbay, corridor, monkeypatch):
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda it, *_: run(it, 1, lambda _: signal.raise_signal(signal.SIGTERM)))
    ran = atbay("sim", corridor, "--json", "--csv", "s.csv")
    assert (ran.code, ran.json["battles"], ran.json["complete"]) == (143, 1, False)
    assert Path("s.csv").read_bytes().startswith(b'\xef\xbb\xbf"level"')


def test_a_slow_duel_shows_its_progress_and_a_quick_one_does_not(atbay, monkeypatch):
    monkeypatch.setattr("game.cli.lab_runs._PATIENCE", 999)
    assert atbay("odds", "dagger", "mace", "--health=3", "--json").err == ""
    clear_cache()
    monkeypatch.setattr("game.cli.lab_runs._PATIENCE", 0)
    ran = atbay("odds", "dagger", "mace", "--health=3", "--json")
    assert "Solving the duel" in ran.err and "100/100" in ran.err and ran.json["grounds"]


def test_a_sweep_stopped_before_some_cells_began_still_reports(atbay, corridor, monkeypatch):
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda runner, *_: run(runner, 1, lambda _: signal.raise_signal(signal.SIGINT)))
    ran = atbay("sweep", corridor, "--vary", "width=1..3", "--html", "s.html", "--csv", "s.csv")
    assert ran.code == 130 and "stopped after 1 of 300 battles" in ran.out
    rows = csv.DictReader(Path("s.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["battles"] for row in rows] == [
        "1",
        "0",
        "0",
    ]
    assert "No battle was finished" in Path("s.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_prints_what_is_done_and_leaves_no_workers(corridor, stop):
    command = [sys.executable, "-m", "game", "sim", corridor, "--battles=1000000", "--jobs=2", "--json", "--record=r"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as sim:
        try:
            while sim.poll() is None and len(list(Path().glob(f"r/*{replays.SUFFIX}"))) < 12:
                time.sleep(0.05)
            children = Path(f"/proc/{sim.pid}/task/{sim.pid}/children").read_text().split()
            workers = [pid for pid in children if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes()]
            os.killpg(sim.pid, stop)  # as a terminal does
            out, err = sim.communicate(timeout=60)
        finally:
            sim.kill()
    data = loads(out)
    assert (sim.returncode, data["complete"]) == (128 + stop, False) and data["battles"] > 0
    assert b"Traceback" not in err and b"leaked" not in err
    assert len(workers) == 2 and not any(Path(f"/proc/{pid}").exists() for pid in workers)
