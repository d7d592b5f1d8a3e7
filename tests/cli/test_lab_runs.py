"""A long run that is interrupted, or loses a worker."""

import csv
import os
import signal
import subprocess
import sys
import time
from json import loads
from pathlib import Path

import pytest

from game.files import replays
from game.lab.runner import Runner
from game.workers import command_pool


def test_a_worker_that_dies_gives_a_message(atbay, corridor, monkeypatch):
    def die(*_):
        with command_pool(1) as pool:
            pool.submit(os._exit, 1).result()

    monkeypatch.setattr(Runner, "run", die)
    ran = atbay("sim", corridor)
    assert ran.code == 2 and "a worker process was ended" in ran.err


def test_a_sweep_stopped_before_some_cells_began_still_reports(atbay, corridor, monkeypatch):
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda runner, *_: run(runner, 1, lambda _: signal.raise_signal(signal.SIGINT)))
    ran = atbay("sweep", corridor, "--vary", "width=1..3", "--html", "s.html", "--csv", "s.csv")
    assert ran.code == 130 and "stopped after 1 of 300 battles" in ran.out
    assert [row["battles"] for row in csv.DictReader(Path("s.csv").read_text().splitlines())] == ["1", "0", "0"]
    assert "No battle was finished" in Path("s.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_ctrl_c_prints_what_is_done_and_leaves_no_workers(corridor):
    command = [sys.executable, "-m", "game", "sim", corridor, "--battles=1000000", "--jobs=2", "--json", "--record=r"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as sim:
        try:
            while sim.poll() is None and len(list(Path().glob(f"r/*{replays.SUFFIX}"))) < 12:
                time.sleep(0.05)
            children = Path(f"/proc/{sim.pid}/task/{sim.pid}/children").read_text().split()
            workers = [pid for pid in children if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes()]
            os.killpg(sim.pid, signal.SIGINT)  # as a terminal does
            out, err = sim.communicate(timeout=60)
        finally:
            sim.kill()
    data = loads(out)
    assert (sim.returncode, data["complete"]) == (130, False) and data["battles"] > 0
    assert b"Traceback" not in err and b"leaked" not in err
    assert len(workers) == 2 and not any(Path(f"/proc/{pid}").exists() for pid in workers)
