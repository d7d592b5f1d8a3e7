"""How long the master thinks, and how he does in mirrored battles and duels that he was not tuned on.

python -m tests.benchmarks.master [PART ...] [--scale 0.1]
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product

from game.ai.commanders import commander, fight_out, give_orders
from game.ai.defaults import autopilot
from game.ai.master.command import master
from game.battle import Battle
from game.design.bands import parse_band
from game.design.generate import generate_level
from game.design.placement import place_bands
from game.files.fighters import NamedKit
from game.modes.duel.arenas import armed, shipped_arenas
from game.odds.board_round import solve_round
from game.odds.matrix_game import MIX_SIDES, pick
from game.rules.history import NO_HISTORY
from game.rules.level import OTHER, SIDES, Level
from game.rules.notation import parse_kit
from game.rules.ruleset import Ruleset
from game.workers import process_pool
from tests.benchmarks.mirrored_battles import FIRST_SEEDS, KINDS, maps, mixed_band
from tests.benchmarks.opponents import share_text, verdict

MIXED = "dagger, broadsword+shield, halberd/dagger, spear, rapier+dagger, greatsword, mace+shield, pike"
OTHERS = "short-sword, falchion, pike/short-sword, javelin, flail+shield, battle-axe, war-hammer, tulwar"


def first_of_each(count):
    return [", ".join(band.split(", ")[:count]) for band in (MIXED, OTHERS)]


BATTLES = (
    ("4 against 4, ruin", "ruin", *first_of_each(4)),
    ("8 against 8, field", "field", MIXED, OTHERS),
    ("8 against 8, ruin", "ruin", MIXED, OTHERS),
    ("8 against 8, cellar", "cellar", MIXED, OTHERS),
    ("4 attack 4, ruin", "ruin", *first_of_each(4), "blue"),  # with a defender, he rehearses
    ("7 attack 7, ruin", "ruin", *first_of_each(7), "blue"),
    ("7 attack 7, field", "field", *first_of_each(7), "blue"),
)
# He was tuned with none of these.
DUEL_KITS = ("dagger", "mace+shield", "falchion", "rapier+dagger", "bastard-sword", "halberd/dagger")
WINS_NEEDED = 3
HELD_OUT = FIRST_SEEDS["held-out"]
BANDS = 4  # few, since he solves the duels of each


def think(who, kind, red, blue, defender=None):
    """The CPU seconds taken over each round's orders, imports included."""
    level = generate_level(kind, 1, parse_band(Ruleset(), red), parse_band(Ruleset(), blue), 24, 15)
    battle = Battle(replace(level, defender=defender), 1)
    taken = []
    while battle.result is None:
        start = time.process_time()
        orders = give_orders(who, battle.view, "red", 1)
        taken.append(time.process_time() - start)
        battle.fight(orders, give_orders("veteran", battle.view, "blue", 1))
    return taken


def speed(_scale):
    print("seconds for one side's orders, in a fresh process (target for the master: first within 3, later within 0.5)")
    for name, *battle in BATTLES:
        for who in ("master", "veteran"):
            with process_pool(1) as pool:
                first, *later = pool.submit(think, who, *battle).result()
            met = "" if who == "veteran" else f": {verdict(first < 3 and max(later) < 0.5)}"
            mean = sum(later) / len(later)
            print(f"  {name:20} {who:8} first {first:.3f}, later {mean:.3f} and {max(later):.3f} at most{met}")


@lru_cache(maxsize=1)
def best_play(view, side):
    """That side's fighter in a duel, and his round solved; or None if he is not engaged."""
    (man,) = view.band(side)
    return next(((man.id, solve_round(view, man.id, foe, rough=True)) for foe in view.engagements[man.id]), None)


def solved_mix(view, side, dice):
    """Best play, which never leans. It marches as the autopilot does."""
    if best_play(view, side) is None:
        return autopilot(view, side, dice)
    id_, game = best_play(view, side)
    return {id_: game.orders[pick(game.mix, dice.roll(view.state.round, id_, "mix", MIX_SIDES))]}


def pairings(count):
    """About that many of (level, the master's side, seed), with every arena, kit and side as often as any other."""
    kits = [NamedKit(parse_kit(Ruleset(), text)) for text in DUEL_KITS]
    levels = [armed(arena, kit, kit) for kit in kits for arena in shipped_arenas()]
    cases = product(levels, SIDES, range(max(1, round(count / len(levels) / len(SIDES)))))
    return [(level, side, HELD_OUT + 100 * number) for number, (level, side, _) in enumerate(cases)]


def bout(level, side, foe, seed, history=NO_HISTORY, who=master):
    """Who won, "master", "foe" or None, and the history for the next bout."""
    battle, leaders = Battle(level, seed, history=history), {side: who, OTHER[side]: foe}
    *_, last = fight_out(battle, leaders["red"], leaders["blue"])
    return {side: "master", OTHER[side]: "foe"}.get(battle.result.winner), last.after.history.for_next_bout()


def match(level, side, foe, seed, who=master):
    """The winner of each bout of a best of five. The history is carried as a `Match` carries it."""
    winners, history = [], NO_HISTORY
    while max(winners.count("master"), winners.count("foe")) < WINS_NEEDED:
        winner, history = bout(level, side, foe, seed + len(winners), history, who)
        winners.append(winner)
    return winners


def battles(foe, count, target, scale):
    """Every band on every held-out map, from both sides. One band at a time, so that its solved duels stay cached."""
    print(f"the master beats the {foe}, mirrored 4 against 4 (target {target:.0%}, and 55% on each kind of map)")
    places = [(kind, rows) for kind, group in maps("held-out").items() for rows in group]
    each = max(1, round(count * scale / BANDS / len(places) / len(SIDES)))
    results = {kind: Counter() for kind in KINDS}
    for seed, (number, (kind, rows), side, _) in enumerate(product(range(BANDS), places, SIDES, range(each)), HELD_OUT):
        band = mixed_band(HELD_OUT + number)
        results[kind][bout(place_bands(Level(rows), band, band), side, commander(foe), seed)[0]] += 1
    for name, tally in (*results.items(), ("all", sum(results.values(), Counter()))):
        met = verdict(tally["master"] >= (target if name == "all" else 0.55) * tally.total())
        print(f"  {name:10}{share_text(tally['master'], tally.total())}, {tally[None]} draws: {met}")


def always_strike(scale):
    print(
        "Always Strike, which in a duel is the autopilot, beats the master (target: 35% of bouts, under 15% of matches)"
    )
    matches = [match(level, side, autopilot, seed) for level, side, seed in pairings(420 * scale)]
    first, whole = (sum(winners[place] == "foe" for winners in matches) for place in (0, -1))
    later = Counter(winner for winners in matches for winner in winners[1:])
    print(f"  single bouts {share_text(first, len(matches))}: {verdict(first <= 0.35 * len(matches))}")
    print(f"  later bouts  {share_text(later['foe'], later.total())}")
    print(f"  best of five {share_text(whole, len(matches))}: {verdict(whole < 0.15 * len(matches))}")


def against_solved_mix(scale):
    """The count of wins is noisy, so it also adds up what each of his orders was expected to lose to the solved mix."""
    losses = []

    def watched(view, side, dice):
        orders = master(view, side, dice)
        if solved := best_play(view, OTHER[side]):
            (order,), (_, game) = orders.values(), solved
            column = game.foe_orders.index(order)
            losses.append(
                sum(share * row[column] for share, row in zip(game.mix, game.payoffs, strict=True)) - game.value
            )
        return orders

    print("the master beats the solved mix, in every bout of best-of-five matches (baseline 50%, target 48%)")
    matches = (match(level, side, solved_mix, seed, watched) for level, side, seed in pairings(420 * scale))
    bouts = Counter(winner for winners in matches for winner in winners)
    met = verdict(bouts["master"] >= 0.48 * bouts.total())
    print(f"  {share_text(bouts['master'], bouts.total())}, {bouts[None]} draws: {met}")
    print(f"  leaning cost him {sum(losses) / 2 / bouts.total():.2%} of a win in each bout")  # values run from -1 to 1


PARTS = {
    "speed": speed,
    "veteran": partial(battles, "veteran", 480, 0.65),
    "recruit": partial(battles, "recruit", 120, 0.75),
    "always-strike": always_strike,
    "solved-mix": against_solved_mix,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="fight this share of the battles and duels")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in args.parts or PARTS:
        PARTS[part](args.scale)


if __name__ == "__main__":
    main()
