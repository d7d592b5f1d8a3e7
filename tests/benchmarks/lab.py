"""How fast the lab fights, how it scales with cores and with the size of a battle, and whether its memory is flat.

python -m tests.benchmarks.lab [--scale 0.2] [--against CHECKOUT]

With --against, it only compares `sim` here with `sim` in that checkout, which must have its own `.venv`.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from game.design.bands import parse_band
from game.design.generate import generate_level
from game.design.templates import Design
from game.files import levels
from game.lab.batch import Batch
from game.lab.runner import Runner
from game.rules.ruleset import Ruleset
from game.workers import Workers

PAIRS = 5  # of runs on one core and on two, in turn: a single pair is too noisy to judge by
SCALING_FIGHTERS = 160  # in all the battles of one turn
COMPARED_LEVELS = ("doorway", "field", "ford", "postern", "tunnel", "wood")
RED = parse_band(Ruleset(), "broadsword+shield, short-sword, spear, halberd/dagger")
BLUE = parse_band(Ruleset(), "mace+shield, rapier+dagger, falchion, greatsword")


def report(what, figure, baseline, target, met):
    print(f"{what}: {figure} ({baseline}; target {target}): {'met' if met else 'MISSED'}", flush=True)


def sim(path, battles, jobs, *flags):
    """The real command, start-up and all: its JSON, its seconds, and the peak memory of its largest process in MB."""
    command = [sys.executable, "-m", "game", "sim", path, f"--battles={battles}", f"--jobs={jobs}", "--json", *flags]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        data = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return data, time.perf_counter() - start, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def throughput(path, battles):
    plain, plain_seconds, _ = sim(path, battles, 1, "--red=recruit", "--blue=recruit")
    pairs = [(sim(path, battles, 1), sim(path, battles, 2)) for _ in range(PAIRS)]
    (one, _, memory), (two, _, pool_memory) = pairs[0]
    assert two == one, "the result depends on --jobs"
    one_seconds, two_seconds = (median(pair[which][1] for pair in pairs) for which in (0, 1))
    rate = one["fighter_rounds"] / one_seconds
    baseline = f"recruits {plain['fighter_rounds'] / plain_seconds:,.0f}"
    report("fighter-rounds a second, one core", f"{rate:,.0f}", baseline, "5,000", rate >= 5000)

    ratios = sorted(single[1] / double[1] for single, double in pairs)
    figure = f"{median(ratios):.2f} times, the median of {' '.join(f'{ratio:.2f}' for ratio in ratios)}"
    baseline = f"{battles:,} battles of 4 against 4 in {one_seconds:.1f} s on one and {two_seconds:.1f} s on two"
    report("two cores against one", figure, baseline, "1.7", median(ratios) >= 1.7)

    short = {jobs: sim(path, battles // 10, jobs) for jobs in (1, 2)}
    for jobs, most in ((1, memory), (2, pool_memory)):
        least = short[jobs][2]
        baseline = f"{least:.1f} MB for {battles // 10:,} battles"
        report(
            f"memory at ten times the battles, --jobs {jobs}", f"{most:.1f} MB", baseline, "flat", most < 1.1 * least
        )


def cpu_seconds(python, checkout, path, battles, who):
    """Of the real command on one core, start-up and all; and the fighter-rounds that it fought."""
    command = [python, "-m", "game", "sim", path, f"--battles={battles}", "--jobs=1", "--json"]
    command += [f"--red={who}", f"--blue={who}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=checkout) as process:
        data = json.load(process.stdout)
        assert data["battles"] == battles
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, data["fighter_rounds"]


def against(checkout, battles, who):
    """Both fight the other checkout's own level files, at the same time, so that they share the machine's load."""
    pythons = {Path.cwd(): sys.executable, checkout: checkout / ".venv/bin/python"}
    for folder in pythons:  # or one of them might be timed compiling its source
        compileall.compile_dir(folder / "game", quiet=1)
    here = there = rounds_here = rounds_there = 0
    for name in COMPARED_LEVELS:
        path = checkout / "levels" / f"{name}.toml"
        with ThreadPoolExecutor() as pool:
            runs = [pool.submit(cpu_seconds, python, folder, path, battles, who) for folder, python in pythons.items()]
        (ours, our_rounds), (theirs, their_rounds) = (run.result() for run in runs)
        ratios = f"{theirs / ours:.2f} times as fast, {theirs / ours * our_rounds / their_rounds:.2f} by fighter-round"
        print(f"{name}: {ours:.2f} s here, {theirs:.2f} s there: {ratios}", flush=True)
        here, there = here + ours, there + theirs
        rounds_here, rounds_there = rounds_here + our_rounds, rounds_there + their_rounds
    print(f"a fighter-round: {here / rounds_here * 1e6:.0f} µs here, {there / rounds_there * 1e6:.0f} µs there")
    baseline = f"{here:.1f} s of CPU time against {there:.1f} s, {battles:,} battles a level"
    report(f"{who}s, against the other checkout", f"{there / here:.2f} times", baseline, "1.25", there >= 1.25 * here)


def costs_of_a_round(levels, seconds):
    """CPU seconds on each level, over whole battles run as `sim` runs them. They take turns, to share the noise."""
    spent, rounds, first = [0.0] * len(levels), [0.0] * len(levels), 1
    while sum(spent) < seconds:
        for index, level in enumerate(levels):
            battles, start = SCALING_FIGHTERS // len(level.fighters), time.process_time()
            rounds[index] += battles * Runner([Batch(level)], battles, first=first).run()[0].mean_rounds
            spent[index] += time.process_time() - start
        first += SCALING_FIGHTERS
    return [cpu / count for cpu, count in zip(spent, rounds, strict=True)]


def scaling(seconds):
    for kind in ("field", "ruin"):
        pair = generate_level(kind, 1, RED, BLUE, 24, 15), generate_level(kind, 1, RED * 10, BLUE * 10, 75, 48)
        small, large = costs_of_a_round(pair, 3 * seconds)
        baseline = f"{small * 1000:.2f} ms with 8 on 24×15, {large * 1000:.2f} ms with 80 on 75×48"
        what = f"a round of ten times the fighters on ten times the tiles, {kind}"
        report(what, f"{large / small:.1f} times", baseline, "15 at most", large <= 15 * small)


def first_estimate(where, maps):
    """As the editor asks for it: warm workers, a map that they have not seen, and a poll each frame."""
    workers, waits = Workers(2), []
    try:
        for level in maps:
            runner = Runner([Batch(level)], 1000)
            start, first = time.perf_counter(), None
            while runner.fought < 10:
                workers.pump()
                if runner.poll(workers, "live"):
                    first = first or time.perf_counter() - start
                time.sleep(1 / 60)
            waits.append((first, time.perf_counter() - start))
    finally:
        workers.close()
    first, ten = max(waits[1:])
    baseline = f"ten battles in {ten:.2f} s; {waits[0][0]:.2f} s with cold workers"
    report(f"a first estimate on {where}", f"{first:.2f} s", baseline, "1 s", first <= 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="fight this share of the battles")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare the speed with that checkout's")
    parser.add_argument("--who", default="veteran", help="who leads both sides in that comparison")
    arguments = parser.parse_args()
    scale = arguments.scale
    if arguments.against:
        against(arguments.against.resolve(), max(10, round(1000 * scale)), arguments.who)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corridor.toml")
        levels.save(path, Design("corridor", RED, BLUE).level())
        throughput(str(path), max(10, round(1000 * scale)))
    scaling(3 * scale)
    first_estimate("a 64×64 map", [generate_level("ruin", seed, RED, BLUE, 64, 64) for seed in range(3)])
    first_estimate("a small level with an attacker", [levels.load(name) for name in ("tunnel", "postern", "wood")])


if __name__ == "__main__":
    main()
