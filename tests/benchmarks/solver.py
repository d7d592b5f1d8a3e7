"""The duel solver's speed, beside scipy's linprog: `python -m tests.benchmarks.solver`.

Every figure is from an empty cache, and in CPU time but for the matrix's. It exits with 1 if a target is missed.
"""

import subprocess
import sys
import time
from itertools import product
from statistics import fmean, stdev

from game.ai.commanders import fight_out
from game.battle import Battle
from game.odds import chances
from game.odds.duel import clear_cache, solve
from game.odds.summary import duel_odds
from game.rules.arms import arms_of
from game.rules.ground import Ground
from tests.drawn import RULES, kit
from tests.odds.arena import arena, lane_commander
from tests.odds.oracles import linprog_duel

# The most places (both reach far, and one can get inside) and the most hits.
SINGLES = [("dagger", "halberd"), ("javelin", "spear"), ("scimitar", "javelin"), ("dagger", "rapier")]
KITS = [
    ("rapier+dagger", "short-sword", 0),
    ("halberd/dagger", "broadsword+shield", 0),
    ("broadsword+shield/javelin", "flail+shield/rapier", 0),
    ("broadsword+shield/javelin", "flail+shield/rapier", 2),
    ("javelin+shield/morning-star", "scimitar+shield/tulwar", 2),
]
BAND = ("dagger", "broadsword+shield", "spear", "rapier+dagger"), ("mace", "flail", "halberd/dagger", "greatsword")
BATTLES = 2000


def cold(work):
    clear_cache()
    for cached in (arms_of, chances._roll_caches, chances.level_counts, chances.level_chances):
        cached.cache_clear()
    started = time.process_time()
    answer = work()
    return time.process_time() - started, answer


def line(what, seconds, target=None):
    verdict = f"target {target} s: {'met' if seconds < target else 'MISSED'}" if target else ""
    print(f"{what:<78}{seconds:7.2f} s  {verdict}", flush=True)
    return not target or seconds < target


def duel(own, foe, armour, target):
    kits = kit(own, armour=armour), kit(foe, armour=armour)
    seconds, _ = cold(lambda: duel_odds(RULES, *kits, Ground.OPEN))
    return line(f"{own} against {foe}{f', armour {armour}' if armour else ''}, open", seconds, target)


def beside_linprog():
    kits = kit("dagger"), kit("halberd")
    ours, solved = cold(lambda: solve(RULES, *kits, Ground.OPEN))
    started = time.process_time()
    values = linprog_duel(RULES, *kits, Ground.OPEN, solved)
    theirs = time.process_time() - started
    apart = max(abs(solved.value(position) - value) for position, value in values.items())
    line("dagger against halberd, open: values alone", ours)
    line("  the same steps with one linprog call for each game", theirs)
    print(f"  {theirs / ours:.0f} times as long; the {len(values)} values differ by {apart:.0e} at most")
    return apart < 1e-5


def rough_band():
    duels = list(product(*BAND, Ground))
    seconds, _ = cold(lambda: [solve(RULES, kit(own), kit(foe), ground, rough=True) for own, foe, ground in duels])
    return line(f"{len(duels)} rough duels: 4 mixed kits against 4, on 3 grounds", seconds)


def matrix():
    started = time.perf_counter()
    command = [sys.executable, "-m", "game", "odds", "--matrix", "--csv", "--jobs", "2"]
    rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.count("\n") - 1
    return line(f"atbay odds --matrix --jobs 2 ({rows} cells)", time.perf_counter() - started, 60)


def real_battles(own, foe, ground):
    level, odds = arena(RULES, kit(own), kit(foe), ground), duel_odds(RULES, kit(own), kit(foe), ground)
    ends = (list(fight_out(Battle(level, seed), lane_commander, lane_commander))[-1] for seed in range(BATTLES))
    wins = [end.after.result.winner == "red" for end in ends]
    error = stdev(wins) / BATTLES**0.5
    fought = f"{BATTLES} real battles {fmean(wins):.3f} ± {1.96 * error:.3f}"
    print(f"{own} against {foe}, {ground}: solved {odds.win:.3f}, {fought}")
    return abs(fmean(wins) - odds.win) < 3 * error


def main():
    passed = [duel(own, foe, 0, 0.5) for own, foe in SINGLES] + [duel(*each, 5) for each in KITS]
    passed += [rough_band(), beside_linprog(), matrix()]
    passed += [
        real_battles("dagger", "halberd", Ground.OPEN),
        real_battles("rapier+dagger", "short-sword", Ground.TIGHT),
    ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
