"""How fair the rules are and how strong the opponents, measured with the batches that `atbay sim` fights.

python -m tests.benchmarks.opponents [PART ...] [--scale 0.1] [--jobs 1] [--seed 1] [--maps tuning]
"""

import argparse
import time
from dataclasses import replace

from game.design.generate import KINDS, generate_map
from game.design.placement import place_bands
from game.lab.batch import Batch
from game.lab.runner import Runner
from game.lab.stats import Tally, interval
from game.rules.kit import Kit
from game.rules.level import Level
from game.workers import cores
from tests.benchmarks.mirrored_battles import FIRST_SEEDS, mirrored, mirrored_levels, mixed_band, passage

MAPS = {
    "field": mirrored(*["." * 10] * 11),
    "wood": generate_map("wood", 1, 21, 13, mirrored=True),
    "corridor": passage(2, 9),
    "doorway": passage(1, 1),
    "tunnel": mirrored("#" * 11, "#" + "," * 10, "#" * 11),
}


def mirror_match(rows, band):
    return place_bands(Level(rows), band, band)


def share_text(count, total):
    low, high = interval(count, total)
    return f"{count / max(1, total):6.1%} ({low:.1%} to {high:.1%}) of {total}"


def verdict(met):
    return "met" if met else "MISSED"


class Benchmarks:
    def __init__(self, scale, jobs, seed, maps="held-out"):
        self.scale, self.jobs, self.seed, self.maps = scale, jobs, FIRST_SEEDS[maps] + seed, maps

    def levels(self):
        return mirrored_levels(self.maps, bands=20)

    def fight(self, groups, battles):
        """The tallies of each group's batches, with about `battles` in all, and a different seed for each batch."""
        batches = [batch for group in groups.values() for batch in group]
        batches = [replace(batch, seed=self.seed * 1000 + number) for number, batch in enumerate(batches)]
        each = max(1, -(-round(battles * self.scale) // len(batches)))
        tallies = iter(Runner(batches, each).run(self.jobs))
        return {name: [(batch, next(tallies)) for batch in group] for name, group in groups.items()}

    def contest(self, levels, who, foe, battles, target, at_most=False):
        """`who` leads each colour in half of the battles. A draw is not a win."""
        groups = {
            name: [Batch(level, *pair) for level in group for pair in ((who, foe), (foe, who))]
            for name, group in levels.items()
        }
        bound = f"{target:.0%} or {'less' if at_most else 'more'}"
        print(f"{who} beats {foe}, mirrored 4 against 4 (baseline 50%, target {bound})")
        won = total = 0
        for name, results in self.fight(groups, battles).items():
            wins = sum(tally.wins("red" if batch.red == who else "blue") for batch, tally in results)
            summed = sum((tally for _, tally in results), Tally())
            print(
                f"  {name:10}{share_text(wins, summed.battles)}, {summed.draws} draws, {summed.mean_rounds:.0f} rounds"
            )
            won, total = won + wins, total + summed.battles
        met = won <= target * total if at_most else won >= target * total
        print(f"  {'all':10}{share_text(won, total)}: {verdict(met)}")

    def colours(self):
        level = mirror_match(mirrored(*["." * 7] * 2, "....T..", *["." * 7] * 4), mixed_band(0)[:3])
        (tally,) = Runner([Batch(level, seed=self.seed)], round(4100 * self.scale)).run(self.jobs)
        red, decided = tally.wins("red"), tally.battles - tally.draws
        print("red's share of the decided battles on a mirrored level (baseline 50%, target 47% to 53% of 4,000)")
        print(f"  {share_text(red, decided)}: {verdict(0.47 <= red / decided <= 0.53)}")

    def veteran(self):
        self.contest(self.levels(), "veteran", "recruit", 400, 0.65)

    def reader(self):
        self.contest(self.levels(), "reader", "veteran", 400, 0.80)

    def autopilot(self):
        self.contest(self.levels(), "autopilot", "veteran", 600, 0.25, at_most=True)

    def timeouts(self):
        maps = MAPS | {f"{kind} map": generate_map(kind, 2) for kind in KINDS}
        pairs = ("veteran", "veteran"), ("veteran", "recruit"), ("recruit", "recruit")
        groups = {
            name: [
                Batch(place_bands(Level(rows), mixed_band(n), mixed_band(n + 5)), *pair)
                for n in range(5)
                for pair in pairs
            ]
            for name, rows in maps.items()
        }
        print("battles that end by the round limit, on levels with no defender (target under 2%)")
        results = self.fight(groups, 900)
        for name, group in results.items():
            tally = sum((tally for _, tally in group), Tally())
            if tally.timeouts:
                print(f"  {name:20}{share_text(tally.timeouts, tally.battles)}")
        for pair in (*pairs, None):
            chosen = (t for group in results.values() for b, t in group if pair in (None, (b.red, b.blue)))
            tally = sum(chosen, Tally())
            name = ", ".join(pair or ["all"])
            met = tally.timeouts < 0.02 * tally.battles
            print(f"  {name:20}{share_text(tally.timeouts, tally.battles)}: {verdict(met)}")

    def daggers(self):
        bands = [Kit("dagger")] * 3, [Kit("halberd")] * 3
        groups = {name: [Batch(place_bands(Level(MAPS[name]), *bands))] for name in ("tunnel", "field")}
        print("three daggers beat three halberds (target: over 50% in a tunnel, under 50% in a field)")
        for name, ((_, tally),) in self.fight(groups, 600).items():
            met = tally.rate("red" if name == "tunnel" else "blue") > 0.5
            print(f"  {name:10}{share_text(tally.wins('red'), tally.battles)}: {verdict(met)}")


PARTS = (
    "colours",
    "veteran",
    "timeouts",
    "daggers",
    "reader",
    "autopilot",
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="fight this share of the battles")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--maps", choices=FIRST_SEEDS, default="held-out", help="which of the mirrored battles")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    benchmarks = Benchmarks(args.scale, args.jobs, args.seed, args.maps)
    for part in args.parts or PARTS:
        start = time.perf_counter()
        getattr(benchmarks, part)()
        print(f"  ({time.perf_counter() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
