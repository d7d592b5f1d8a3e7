"""A built folder has no source files on disk. An archive of the package stands in for it."""

import subprocess
import sys
from pathlib import Path
from zipfile import PyZipFile

import game
from game.paths import ASSETS
from game.ui.shell.keys import every_action

PROGRAM = """
import multiprocessing, pathlib, runpy, sys
sys.path.insert(0, sys.argv[1])
import game.paths
assert game.paths.__file__.startswith(sys.argv[1])
game.paths.ASSETS = pathlib.Path(sys.argv[2])
from game.ui.shell.keys import every_action
print(len(every_action()))
multiprocessing.freeze_support = lambda: print("workers can start")
sys.argv = ["atbay", "sweep", "--help"]
runpy.run_module("game", run_name="__main__")
"""


def test_every_key_and_command_is_found_and_workers_can_start(tmp_path):
    archive = tmp_path / "game.zip"
    with PyZipFile(archive, "w") as packed:
        packed.writepy(Path(game.__file__).parent)
    ran = subprocess.run([sys.executable, "-c", PROGRAM, archive, ASSETS], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines()[:2] == [b"%d" % len(every_action()), b"workers can start"]
    assert b"--vary" in ran.stdout
