"""Whole campaigns on the default difficulty, led by `reader` with simple ways of spending.

python -m tests.benchmarks.campaign_runs [--campaigns 100] [--jobs 2] [--seed 1] [--veteran]

Each seed is played once with each way of spending, by the same road and with the same dice.
"""

import argparse
import time
from collections import Counter
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from game.lab.batch import Batch
from game.modes.campaign import deployment, results, road
from game.modes.campaign.outfit import new_progress
from game.modes.campaign.reading import shipped_campaign
from game.rules.dice import SeededDice
from game.workers import command_pool, cores
from tests.modes.campaign.autoplay import SPENDING, made_ready

PATIENCE = 5  # defeats in one battle, after which the player has given up
STUCK = 25  # the same, after which no player would go on
WAYS = (*SPENDING, "nothing")


class Played(NamedTuple):
    attempts: dict[str, int]  # by battle
    finished: bool
    pay: int
    bonuses: int

    @property
    def defeats(self):
        return sum(self.attempts.values()) - len(self.attempts) + (not self.finished)


def play(seed, spending, veteran=False):
    """He rests before a battle at three injuries, and after a defeat until all are whole. He never goes back."""
    campaign, dice = shipped_campaign(), Random(seed)
    progress, attempts = new_progress(campaign, run=str(seed)), Counter()
    while ways := road.ways(campaign, progress):
        chapter = dice.choice(ways)
        while chapter in road.ways(campaign, progress) and progress.setbacks < STUCK:
            progress = made_ready(campaign, progress, chapter, spending, rest_at=1 if progress.setbacks else 3)
            level = deployment.battle_level(progress, chapter)
            foe = "veteran" if veteran and chapter.opponent == "master" else chapter.opponent
            battle_seed = (seed * 100 + len(progress.victories)) * 100 + progress.setbacks
            report = results.report_of(progress, chapter, level, list(Batch(level, "reader", foe).rounds(battle_seed)))
            progress = results.after_battle(campaign, progress, chapter, report, SeededDice(battle_seed))
            attempts[chapter.id] += 1
        if progress.setbacks:
            break
    won = progress.victories
    return Played(attempts, not ways, sum(each.pay for each in won), sum(each.bonus for each in won))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=100, help="with spending; a fifth as many more spend nothing")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--veteran", action="store_true", help="the veteran stands in for the master, to save time")
    flags, start = parser.parse_args(), time.monotonic()
    seeds = range(1000 * flags.seed, 1000 * flags.seed + max(2, flags.campaigns // len(SPENDING)))
    with command_pool(flags.jobs) as pool:
        jobs = {way: [pool.submit(play, seed, way, flags.veteran) for seed in seeds] for way in WAYS}
        played = {way: [job.result() for job in each] for way, each in jobs.items()}
    fewest = [min(played[way][at].defeats for way in SPENDING) for at in range(len(seeds))]
    print(f"| Spending | Finish within {PATIENCE} tries a battle | Stuck | Defeats | Fewest defeats | Pay | Bonuses |")
    print("|---" * 7 + "|")
    for way, runs in played.items():
        defeats = [run.defeats for run in runs]
        cells = (
            way,
            f"{sum(run.finished and max(run.attempts.values()) <= PATIENCE for run in runs)} of {len(runs)}",
            sum(not run.finished for run in runs),
            f"{fmean(defeats):.1f} ± {1.96 * stdev(defeats) / len(runs) ** 0.5:.1f}",
            f"{sum(map(int.__le__, defeats, fewest))} seeds",
            f"{fmean(run.pay for run in runs):.0f}",
            f"{fmean(run.bonuses for run in runs):.1f}",
        )
        print("| " + " | ".join(map(str, cells)) + " |")
    spenders = [run for way in SPENDING for run in played[way]]
    print("\nWon at the first try, and the most tries, with spending:")
    for chapter in shipped_campaign().chapters:
        if tries := [run.attempts[chapter.id] for run in spenders if chapter.id in run.attempts]:
            print(f"  {chapter.id:16} {tries.count(1) / len(tries):4.0%} of {len(tries):3}  {max(tries)}")
    print("Targets: most finish, none is stuck, and no way of spending has the fewest defeats on every seed.")
    print(f"{time.monotonic() - start:.0f} s on {flags.jobs} processes")


if __name__ == "__main__":
    main()
