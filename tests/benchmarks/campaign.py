"""How hard each battle of Back Pay is for an attentive and an idle player, and what the right arms are worth.

python -m tests.benchmarks.campaign [BATTLE ...] [--battles 100] [--jobs 1] [--seed 1]
"""

import argparse
from statistics import fmean
from typing import NamedTuple

from game.lab.batch import Batch
from game.lab.runner import Runner
from game.modes.campaign import deployment
from game.modes.campaign.definition import BAND
from game.modes.campaign.reading import shipped_campaign
from game.rules.winning import objectives_met
from game.text.chances import percent
from game.workers import cores
from tests.modes.campaign.autoplay import typical_camps, with_starting_arms

COLUMNS = "Battle", "Rounds", "Reader", "Autopilot", "Starting arms", "Bonus"
MASTER_DIVISOR = 2  # a battle against the master, who is slow, gets this much fewer
FIRST_HARD, LAST = 3, 12
FIRST_RATE, LAST_RATE = 0.85, 0.55
MOST_FOR_AUTOPILOT = 0.30
ARMS_WORTH = 0.15


class Row(NamedTuple):
    number: int  # on the road
    name: str
    rounds: float
    reader: float
    autopilot: float
    starting_arms: float
    bonus: float  # the share of the reader's wins

    @property
    def target(self):
        return FIRST_RATE + (LAST_RATE - FIRST_RATE) * (self.number - FIRST_HARD) / (LAST - FIRST_HARD)


def measured(campaign, chapter, progress, flags):
    battles = max(1, flags.battles // (MASTER_DIVISOR if chapter.opponent == "master" else 1))
    level = deployment.battle_level(progress, chapter)
    unchanged = deployment.battle_level(with_starting_arms(campaign, progress), chapter)
    sides = (level, "reader"), (level, "autopilot"), (unchanged, "reader")
    read, *others = (Batch(each, who, chapter.opponent, flags.seed) for each, who in sides)
    # A tally does not count bonuses, so the reader's battles are fought here.
    ends = [[*read.rounds(read.battle_seed(number))][-1].after for number in range(1, battles + 1)]
    wins = [end for end in ends if end.result.winner == BAND]
    bonuses = sum(set(chapter.bonuses) <= set(objectives_met(level, end)) for end in wins)
    return Row(
        len(progress.victories) + 1,
        chapter.level.name,
        fmean(end.result.rounds for end in ends),
        len(wins) / battles,
        *(tally.rate(BAND) for tally in Runner(others, battles).run(flags.jobs)),
        bonuses / max(1, len(wins)),
    )


def print_verdicts(rows):
    hard = [row for row in rows if row.number >= FIRST_HARD]
    idle = max(hard, key=lambda row: row.autopilot)
    off = max(hard, key=lambda row: abs(row.reader - row.target))
    worth = sum(round(row.reader - row.starting_arms, 6) >= ARMS_WORTH for row in rows)
    print(
        f"\nAutopilot from battle {FIRST_HARD} on: at most {percent(idle.autopilot)}, in {idle.name} "
        f"(target: {percent(MOST_FOR_AUTOPILOT)}; {verdict(idle.autopilot <= MOST_FOR_AUTOPILOT)})\n"
        f"Reader, against a line from {percent(FIRST_RATE)} to {percent(LAST_RATE)}: furthest off in {off.name}, "
        f"{percent(off.reader)} for {percent(off.target)}\n"
        f"The advised arms are worth {100 * ARMS_WORTH:.0f} points in {worth} of {len(rows)} battles "
        f"(target: two thirds; {verdict(3 * worth >= 2 * len(rows))})"
    )


def verdict(met):
    return "met" if met else "MISSED"


def main():
    campaign = shipped_campaign()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", metavar="BATTLE", help="its id, such as snail; by default, all")
    parser.add_argument("--battles", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--seed", type=int, default=1)
    flags, rows = parser.parse_args(), []
    if unknown := set(flags.only) - set(campaign.by_id):
        parser.error(f"there is no battle {min(unknown)!r}")
    print("| " + " | ".join(COLUMNS) + " |\n" + "|---" * len(COLUMNS) + "|")
    for id_, progress in typical_camps(campaign).items():
        if id_ in (flags.only or campaign.by_id):
            rows.append(row := measured(campaign, campaign.by_id[id_], progress, flags))
            rates = map(percent, (row.reader, row.autopilot, row.starting_arms, row.bonus))
            print(f"| {row.number}. {row.name} | {row.rounds:.0f} | {' | '.join(rates)} |", flush=True)
    if not flags.only:
        print_verdicts(rows)


if __name__ == "__main__":
    main()
