"""How good and how dear `advise` and `tune` are: `python -m tests.benchmarks.answers speed|racing|tuned`.

`speed` runs the real commands and the editor on all cores. The others use one.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.design.generate import KINDS, generate_level
from game.files import levels
from game.lab import advice, tuning
from game.lab.batch import Batch
from game.lab.changes import USUAL_KINDS, single_changes
from game.lab.race import Race, promise
from game.lab.triviality import Triviality
from game.rules.kit import Kit

GATEHOUSE = Path(__file__).with_name("gatehouse.toml")
FRESH = range(500_001, 1_000_000)
TARGETS = (0.7, 0.3, 0.6, 0.4, 0.8)
RED, BLUE = (Kit("spear"), Kit("broadsword")), (Kit("short-sword"),) * 2
SIZE = 16, 10


def finish(steps):
    """Run a part of a search here, and return its result."""
    try:
        while True:
            if runner := next(steps):
                runner.run()
    except StopIteration as stop:
        return stop.value


def megabytes(usage):
    return usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def timed(verb, *flags):
    """The real command on the gatehouse, start-up and all."""
    command, start = [sys.executable, "-m", "game", verb, GATEHOUSE, "--json", *flags], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        data = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(
        f"{' '.join([verb, *flags])}: {seconds:.0f} s, {cpu:.0f} s of CPU, "
        f"{data['battles']:,} battles, {megabytes(usage):.0f} MB in the largest process",
        *(f"{each['what']}: {each['rate']:.1%}" for each in data["changes"]),
        sep="\n  ",
        flush=True,
    )


def first_suggestions():
    """From a click on Balance, as soon as the editor is open, with frames at the window's own pace."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    from game.ui.screens.editor.scene import EditorScene
    from game.workers import Workers
    from tests.ui.driver import Driver

    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        driver = Driver(lambda app: EditorScene(app, GATEHOUSE), (1920, 1080), Workers())
        start, waits = time.perf_counter(), {}
        driver.click("Balance")
        driver.ui.canvas.audit = None
        while len(driver.scene.suggestions) < 3 and not driver.scene.search.complete:
            frame = time.perf_counter()
            driver.step(dt=1 / 60)
            waits.setdefault(len(driver.scene.suggestions), time.perf_counter() - start)
            time.sleep(max(0, frame + 1 / 60 - time.perf_counter()))
        driver.app.close()
    print("In the editor: " + ", ".join(f"{count} listed after {wait:.1f} s" for count, wait in waits.items() if count))


def racing(side, candidates, battles, fresh):
    """A race, beside a run in which every change fights all the winner's battles. Fresh seeds judge the two picks."""
    batch, numbers = Batch(levels.load(GATEHOUSE)), range(1_001, 1_001 + battles)
    scouted = batch.fight(range(1, 41))
    triviality = Triviality(batch.level, scouted)
    race = Race(batch, triviality, lambda trial, base: promise(trial, base, side))
    finish(race.enter(single_changes(batch.level, scouted, USUAL_KINDS, [side]), candidates))
    winner = finish(race.run(numbers))[0]
    raced = sum(each.tally.battles for each in (race.base, *race.entrants))
    tallies = {each: each.tally + each.batch.fight(numbers[each.tally.battles :]) for each in race.entrants}
    sound = [each for each in tallies if not triviality.in_battle(tallies[each])]
    best = max(sound, key=lambda each: tallies[each].rate(side))
    whole = battles * (len(race.entrants) + 1)
    print(f"{len(race.entrants)} changes: {raced:,} battles raced, {whole:,} exhaustive, {whole / raced:.1f} times")
    for name, each in (("racing", winner), ("exhaustive", best)):
        again = "" if best is winner else f", {each.batch.fight(FRESH[:fresh]).rate(side):.1%} on fresh seeds"
        print(f"{name}: {each.change.what}: {tallies[each].rate(side):.1%}{again}", flush=True)


def tuned(first, count, candidates, battles, fresh):
    """Generated levels, two against two, each tuned and then fought on other seeds."""
    misses = []
    for number in range(first, first + count):
        level = generate_level(KINDS[number % len(KINDS)], number, RED, BLUE, *SIZE)
        goal = tuning.Goal("red", TARGETS[number % len(TARGETS)])
        search = tuning.Tuning(Batch(level), goal, battles=battles, candidates=candidates)
        search.run()
        rate = search.result.batch.fight(FRESH[:fresh]).rate("red")
        misses.append(abs(rate - goal.rate))
        print(
            f"{level.name}: from {search.start.tally.rate('red'):.0%} to {rate:.1%} for {goal.rate:.0%}; "
            f"{len(search.steps)} changes, {search.fought:,} battles, {search.outcome}; "
            f"{megabytes(resource.getrusage(resource.RUSAGE_SELF)):.0f} MB at most so far",
            flush=True,
        )
    print(
        f"{sum(miss <= 0.05 for miss in misses)} of {count} within 5 points; the worst is {100 * max(misses):.1f} out"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "racing", "tuned"])
    parser.add_argument("--side", choices=["red", "blue"], default="red", help="whom the race helps")
    parser.add_argument("--candidates", type=int, help="as in the command, unless told")
    parser.add_argument("--battles", type=int, default=advice.BATTLES)
    parser.add_argument("--fresh", type=int, default=2_000, help="battles that judge a result")
    parser.add_argument("--levels", type=int, default=20)
    parser.add_argument("--first", type=int, default=200, help="the first level's number")
    args = parser.parse_args()
    if args.what == "speed":
        timed("advise", "--side=red")
        timed("tune", "--red-wins=60")
        first_suggestions()
    elif args.what == "racing":
        racing(args.side, args.candidates or advice.CANDIDATES, args.battles, args.fresh)
    else:
        tuned(args.first, args.levels, args.candidates or tuning.CANDIDATES, args.battles, args.fresh)
    print(f"{time.process_time():.0f} s of CPU in this process")


if __name__ == "__main__":
    main()
