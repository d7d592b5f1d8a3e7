"""How well the danger shown agrees with real battles, how the veteran mixes, and what a change of order costs.

python -m tests.benchmarks.outlook [--bands 20]
"""

import argparse
import time
from collections import Counter
from math import sqrt
from statistics import median

from game.ai.commanders import commander, fight_out
from game.ai.intents import intents_of
from game.battle import Battle
from game.design.placement import place_bands
from game.odds.order_reasons import reason_for
from game.odds.outlook import Outlook
from game.rules.level import Level
from game.rules.orders import ACTION_NAMES
from game.rules.view import View
from tests.benchmarks.mirrored_battles import FIRST_SEEDS, mirrored_levels, mixed_band

BRACKETS = (0.0, 0.1, 0.3, 0.6, 1.0)


def rounds(level, seed):
    """Each round between veterans: its view, red's orders, blue's intents, and everyone's health after it."""
    for fought in fight_out(Battle(level, seed), commander("veteran"), commander("veteran")):
        view = View(level, fought.before)
        orders = {man.id: fought.orders[man.id] for man in view.band("red")}
        yield view, orders, intents_of("veteran", view, "blue"), {man.id: man.health for man in fought.after.fighters}


def agreement(bands):
    falls, wounds, used, guesses = {top: Counter() for top in BRACKETS}, Counter(), Counter(), Counter()
    levels = (level for group in mirrored_levels("held-out", bands).values() for level in group)
    for seed, level in enumerate(levels, FIRST_SEEDS["held-out"]):
        for view, orders, intents, after in rounds(level, seed):
            outlook = Outlook(view, orders, intents)
            for id_ in orders:
                danger = outlook.danger(id_)
                falls[next(top for top in BRACKETS if danger.falls <= top)].update(
                    rounds=1, shown=danger.falls, real=id_ not in after, variance=danger.falls * (1 - danger.falls)
                )
                wounds.update(shown=danger.wounds, real=view.fighters[id_].health - after.get(id_, 0))
            for intent in (each for each in intents.values() if each.eyes):
                used.update({order.action: chance for order, chance in intent.chances.items()})
                guesses[max(intent.chances.values()) <= 0.8] += 1
    print("falls foretold and real, by the chance shown (target: within the interval)")
    for top, count in falls.items():
        shown = f"{count['shown']:.0f} ± {1.96 * sqrt(count['variance']):.0f}"
        print(f"  up to {top:4.0%}: {shown} and {count['real']}, in {count['rounds']} fighter-rounds")
    print(f"wounds foretold and real: {wounds['shown']:.0f} and {wounds['real']}")
    print(
        "the veteran's orders:", ", ".join(f"{ACTION_NAMES[a]} {n / used.total():.0%}" for a, n in used.most_common())
    )
    print(f"his likeliest order has at most 80% in {guesses[True] / guesses.total():.0%} of rounds (target: most)")


def change_of_order(view, orders, intents):
    """The CPU time for every fighter's danger, and the cards of the one with the most foes."""
    start, outlook = time.process_time(), Outlook(view, orders, intents)
    for id_ in orders:
        outlook.danger(id_)
    chosen = max(orders, key=lambda id_: len(view.engagements[id_]))
    for choice in outlook.choices(chosen, next(iter(view.engagements[chosen]))):
        reason_for(outlook, chosen, choice)
    return 1000 * (time.process_time() - start)


def speed():
    band = [kit for number in range(5) for kit in mixed_band(number)]
    fights = [each for each in rounds(place_bands(Level(("." * 24,) * 16), band, band), 1) if each[0].state.engagements]
    print("milliseconds for all dangers and one fighter's cards, 20 against 20: median and worst")
    for name, readable in (("with intents", True), ("worst case", False)):
        times = [
            [change_of_order(view, orders, intents if readable else None) for _ in range(2)]
            for view, orders, intents, _ in fights
        ]
        for when, column in zip(("first in a round", "each change"), zip(*times, strict=True), strict=True):
            print(f"  {name}, {when}: {median(column):.1f}, {max(column):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bands", type=int, default=20, help="battles on each kind of map")
    speed()
    agreement(parser.parse_args().bands)
