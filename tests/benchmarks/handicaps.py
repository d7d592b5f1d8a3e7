"""Handicapped duels fought by the engine with best play, against their target: python -m tests.benchmarks.handicaps"""

import argparse
import time
from math import sqrt

from game.ai.commanders import fight_out
from game.battle import Battle
from game.files.fighters import NamedKit
from game.modes.duel import arenas
from game.odds.handicap import find_handicap
from game.odds.summary import duel_odds
from game.rules.level import SIDES
from game.rules.notation import parse_kit
from tests.benchmarks.master import solved_mix

CASES = (
    ("fencing-hall", "dagger", "halberd", 50),
    ("lists", "mace+shield", "pike", 50),
    ("catacomb", "broadsword", "short-sword", 70),
    ("glade", "falchion", "greatsword", 50),
    ("oubliette", "flail", "mace", 30),
)
MOST_MISS = 5


def measure(name, red, blue, target, bouts):
    arena = arenas.load_arena(name)
    rules, ground = arena.rules, arenas.ground_of(arena)
    kits = parse_kit(rules, red), parse_kit(rules, blue)
    start = time.process_time()
    found = find_handicap(rules, kits, ground, target)
    seconds = time.process_time() - start
    level = arenas.armed(arena, *map(NamedKit, found.applied(rules, kits)), {side: side for side in SIDES})
    levels, winners = [arenas.in_reach(level, side) for side in SIDES], []
    for seed in range(bouts):
        battle = Battle(levels[seed % 2], seed)
        list(fight_out(battle, solved_mix, solved_mix))
        winners.append(battle.result.winner)
    rate = 100 * (winners.count("red") + winners.count(None) / 2) / bouts
    print(
        f"{name:13} {red} against {blue}: {duel_odds(rules, *kits, ground).chance:.0%} without, target {target}, "
        f"solver {found.odds.chance:.1%}, fought {rate:.1f} ± {98 / sqrt(bouts):.1f}, found in {seconds:.1f} s: "
        f"{'met' if abs(rate - target) <= MOST_MISS else 'MISSED'}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bouts", type=int, default=1000)
    count = parser.parse_args().bouts
    for case in CASES:
        measure(*case, count)
