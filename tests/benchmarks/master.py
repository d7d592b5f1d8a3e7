"""How long the master thinks for 8 fighters, from an empty cache in a fresh process, beside the veteran.

python -m tests.benchmarks.master
"""

import time

from game.ai.commanders import give_orders
from game.battle import Battle
from game.design.bands import parse_band
from game.design.generate import generate_level
from game.rules.ruleset import Ruleset
from game.workers import process_pool

MIXED = "dagger, broadsword+shield, halberd/dagger, spear, rapier+dagger, greatsword, mace+shield, pike"
OTHERS = "short-sword, falchion, pike/short-sword, javelin, flail+shield, battle-axe, war-hammer, tulwar"
BATTLES = (
    ("4 against 4, ruin", "ruin", ", ".join(MIXED.split(", ")[:4]), ", ".join(OTHERS.split(", ")[:4])),
    ("8 against 8, field", "field", MIXED, OTHERS),
    ("8 against 8, ruin", "ruin", MIXED, OTHERS),
    ("8 against 8, cellar", "cellar", MIXED, OTHERS),
)


def think(who, kind, red, blue):
    """The seconds taken over each round's orders, imports included."""
    battle = Battle(generate_level(kind, 1, parse_band(Ruleset(), red), parse_band(Ruleset(), blue), 24, 15), 1)
    taken = []
    while battle.result is None:
        start = time.perf_counter()
        orders = give_orders(who, battle.view, "red", 1)
        taken.append(time.perf_counter() - start)
        battle.fight(orders, give_orders("veteran", battle.view, "blue", 1))
    return taken


def main():
    print("seconds for one side's orders (target for the master: first within 3, later within 0.5)")
    for name, *battle in BATTLES:
        for who in ("master", "veteran"):
            with process_pool(1) as pool:
                first, *later = pool.submit(think, who, *battle).result()
            verdict = "" if who == "veteran" else ": met" if first < 3 and max(later) < 0.5 else ": MISSED"
            mean = sum(later) / len(later)
            print(f"  {name:20} {who:8} first {first:.3f}, later {mean:.3f} and {max(later):.3f} at most{verdict}")


if __name__ == "__main__":
    main()
