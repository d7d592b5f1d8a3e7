"""`atbay replay --verify` on all that `sim --record` wrote."""

import subprocess
import sys


def atbay(*words):
    return subprocess.run([sys.executable, "-m", "game", *map(str, words)], capture_output=True, text=True)


def test_several_replays_verify_at_once_and_a_damaged_one_stops_none(tmp_path):
    assert atbay("sim", "quarry", "--battles", 2, "--jobs", 1, "--record", tmp_path).returncode == 0
    files = sorted(tmp_path.iterdir())
    (cut := tmp_path / "cut").write_bytes(files[0].read_bytes()[:500])
    done = atbay("replay", cut, *files, "--verify")
    assert (done.returncode, done.stdout.count("plays out as recorded")) == (2, 2)
    assert done.stderr.startswith(str(cut))
