"""How hard each battle of the campaign is, and how much the weapons matter, for an attentive and an idle player.

python -m tests.benchmarks.campaign [BATTLE ...] [--battles 100] [--weapons] [--jobs 1] [--seed 1]
"""

import argparse
import time
from itertools import pairwise
from statistics import fmean

from game.lab.batch import Batch
from game.lab.report.tables import rate_text
from game.lab.runner import Runner
from game.modes.campaign import deployment
from game.modes.campaign.definition import BAND
from game.text.chances import percent
from game.workers import cores
from tests.modes.campaign.autoplay import all_armed, bands_on_the_way, never_rearmed

OTHER_WEAPONS_DIVISOR = 4  # the weapons that are not advised get a quarter of the battles
MASTER_DIVISOR = 4  # a battle against the master, who is slow, gets a quarter
COLUMNS = "Battle", "Foe", "Rounds", "As advised", "Autopilot"
WEAPON_COLUMNS = "All short", "All middle", "All long", "Never re-armed"
LEAST_GAP = 0.15


def fought(progresses, chapter, battles, flags, who="reader"):
    batches = [Batch(deployment.battle_level(each, chapter), who, chapter.opponent, flags.seed) for each in progresses]
    return Runner(batches, max(1, battles)).run(flags.jobs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", type=int, metavar="BATTLE", help="its number; by default, all")
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--weapons", action="store_true", help="also fight with weapons that are not advised")
    flags, start, rates, gaps = parser.parse_args(), time.monotonic(), [], []
    columns = (*COLUMNS, *WEAPON_COLUMNS) if flags.weapons else COLUMNS
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for number, (chapter, progress) in enumerate(bands_on_the_way(), 1):
        if flags.only and number not in flags.only:
            continue
        battles = flags.battles // (MASTER_DIVISOR if chapter.opponent == "master" else 1)
        (right,) = fought([progress], chapter, battles, flags)
        (idle,) = fought([progress], chapter, battles, flags, "autopilot")
        rates.append(right.rate(BAND))
        wrong = []
        if flags.weapons:
            others = [*(all_armed(progress, length) for length in range(3)), never_rearmed(progress)]
            wrong = [tally.rate(BAND) for tally in fought(others, chapter, battles // OTHER_WEAPONS_DIVISOR, flags)]
            gaps.append(rates[-1] - min(wrong))
        cells = f"{number}. {chapter.level.name}", chapter.opponent, f"{right.mean_rounds:.0f}"
        print(
            "| "
            + " | ".join((*cells, rate_text(right.wins(BAND), right.battles), *map(percent, [idle.rate(BAND), *wrong])))
            + " |",
            flush=True,
        )
    if not flags.only:
        thirds = [fmean(rates[len(rates) * at // 3 : len(rates) * (at + 1) // 3]) for at in range(3)]
        falls = all(before > after for before, after in pairwise(thirds))
        verdict = "met" if falls else "MISSED"
        print(f"\nAs advised, by thirds: {', '.join(map(percent, thirds))} (target: falling; {verdict})")
    if gaps:
        print(
            f"Advised less the worst weapons: {100 * min(gaps):.0f} points at least, {100 * fmean(gaps):.0f} on "
            f"average (target: {100 * LEAST_GAP:.0f} in every battle; {'met' if min(gaps) >= LEAST_GAP else 'MISSED'})"
        )
    print(f"{time.monotonic() - start:.0f} s on {flags.jobs} processes")


if __name__ == "__main__":
    main()
