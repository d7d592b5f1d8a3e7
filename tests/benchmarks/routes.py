"""Whether the opponents pace, and how much a scripted opening gains on their own choice of route.

python -m tests.benchmarks.routes [--who master] [--levels 200] [--part tuning] [--no-search] [--defence]

An opening sends the k attackers nearest a waypoint through it, and then leaves them to their commander. The openings
of a level race on common seeds, and the worse ones drop out at each stage. The winner is then compared with the
commander's own play on fresh seeds, for longer the closer its gain is to the target. Only that gain is reported.
The waypoints are not those that the commander rehearses, and nor are the dice.
"""

import argparse
import time
from dataclasses import replace
from math import sqrt
from statistics import mean, median, pstdev

from game.ai.commanders import OPPONENTS
from game.lab.batch import Batch
from game.lab.stats import Tally
from game.rules.ground import Ground
from tests.benchmarks.route_levels import FIRST_NUMBERS, route_levels

TARGET = 0.10
WAYPOINTS = 4
RACE = ((3, 4), (4, 2), (6, 1))  # battles for each opening still in the race, and how many of them go on
CONFIRM = (20, 30, 50, 100, 200)  # fresh battles at each stage
FRESH = 1


def waypoints(level):
    """Tiles spread over the map, narrow places first, none of them a detour of more than 20 steps."""
    board = level.board
    red, blue = ([man.at for man in level.fighters if man.side == side] for side in ("red", "blue"))
    from_red, from_blue = board.walks_to(*red), board.walks_to(*blue)
    direct = min(from_red[tile] for tile in blue)
    tiles = [
        tile
        for tile in board.floor()
        if from_red[tile] + from_blue[tile] <= direct + 20 and min(from_red[tile], from_blue[tile]) > 3
    ]
    chosen = []
    while tiles and len(chosen) < WAYPOINTS:
        apart = board.walks_to(*red, *blue, *chosen)
        chosen.append(max(tiles, key=lambda tile: apart[tile] + (3 if board.ground(tile) is Ground.TIGHT else 0)))
        tiles.remove(chosen[-1])
    return chosen


def openings(level):
    red = [index for index, man in enumerate(level.fighters) if man.side == "red"]
    for waypoint in waypoints(level):
        walks = level.board.walks_to(waypoint)
        nearest = sorted(red, key=lambda index: walks[level.fighters[index].at])
        for count in sorted({len(red) // 2, len(red)}):
            fighters = [
                replace(man, route=(waypoint,)) if index in nearest[:count] else man
                for index, man in enumerate(level.fighters)
            ]
            yield f"{count} through {list(waypoint)}", replace(level, fighters=tuple(fighters))


def tallies(level, who, seed, numbers):
    return [Batch(level, who, "veteran", seed).fight(range(number, number + 1)) for number in numbers]


def score(tally):
    """A win, and a little for each survivor, which separates the openings sooner than wins alone."""
    return tally.wins("red") + 0.1 * (tally.survivors("red") - tally.survivors("blue"))


def best_opening(level, who):
    racing, first = [[0.0, name, scripted] for name, scripted in openings(level)], 1
    for battles, go_on in RACE:
        for entry in racing:
            entry[0] += sum(map(score, tallies(entry[2], who, 0, range(first, first + battles))))
        racing, first = sorted(racing, key=lambda entry: -entry[0])[:go_on], first + battles
    return racing[0][1:] if racing else None


def confirmed_gain(level, scripted, who, own):
    """`own` are the commander's own battles on the first fresh seeds, and are added to."""
    gains = []
    for battles in CONFIRM:
        numbers = range(len(gains) + 1, len(gains) + 1 + battles)
        own += tallies(level, who, FRESH, numbers[len(own) - len(gains) :])
        pairs = zip(tallies(scripted, who, FRESH, numbers), own[len(gains) :], strict=True)
        gains += [theirs.wins("red") - ours.wins("red") for theirs, ours in pairs]
        error = pstdev(gains) / sqrt(len(gains))
        if mean(gains) + error < TARGET or mean(gains) - 2 * error > TARGET:
            break
    return mean(gains), error


def defence(levels, battles):
    """Each opponent in turn defends every level against a veteran, on the same seeds."""
    for who in OPPONENTS:
        tally = sum((Batch(level, "veteran", who, FRESH).fight(range(1, 1 + battles)) for level in levels), Tally())
        low, high = tally.interval("blue")
        print(f"the {who} holds {tally.rate('blue'):.1%} ({low:.1%} to {high:.1%}) of {tally.battles:,}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--who", choices=("veteran", "master"), default="veteran", help="who attacks")
    parser.add_argument("--levels", type=int, default=200)
    parser.add_argument("--part", choices=FIRST_NUMBERS, default="held-out")
    parser.add_argument("--no-search", action="store_true", help="only look for pacing")
    parser.add_argument("--battles", type=int, default=CONFIRM[0], help="on each level, with --no-search or --defence")
    parser.add_argument("--defence", action="store_true", help="only compare the three opponents as defenders")
    args = parser.parse_args()
    if args.defence:
        defence(route_levels(args.part, args.levels), args.battles)
        return
    total, found, beyond_doubt = Tally(), [], 0
    for level in route_levels(args.part, args.levels):
        own = tallies(level, args.who, FRESH, range(1, 1 + (args.battles if args.no_search else CONFIRM[0])))
        kind = level.objective.kind if level.objective else "rout"
        # A commander who has won over 90% of those battles leaves no ten points to gain.
        searched = not args.no_search and mean(each.wins("red") for each in own) <= 1 - TARGET
        if searched and (best := best_opening(level, args.who)):
            gain, error = confirmed_gain(level, best[1], args.who, own)
            beyond_doubt += gain - 2 * error > TARGET
            found.append((gain, f"{level.name} ({kind}): {best[0]} gains {100 * gain:.0f} ± {100 * error:.0f}"))
        else:
            found.append((0.0, f"{level.name} ({kind}): not searched"))
        if not args.no_search:
            print(found[-1][1], flush=True)
        tally = sum(own, Tally())
        if tally.doubts["pacing"]:
            seed = tally.doubt_seeds["pacing", ""]
            print(f"{level.name} ({kind}): pacing in {tally.doubts['pacing']} of {len(own)}, seed {seed}", flush=True)
        total += tally
    pacing = total.doubts["pacing"]
    print(f"the {args.who} wins {total.rate('red'):.1%} as the attacker")
    print(f"pacing: {pacing} of {total.battles:,} battles (target 0): {'MISSED' if pacing else 'met'}")
    if not args.no_search:
        share = sum(gain < TARGET for gain, _ in found) / len(found)
        verdict = "met" if share >= 0.95 else "MISSED"
        print(f"gain under 10 points: {share:.1%} of {len(found)} levels (target 95%): {verdict}")
        print(f"gain over 10 points by two standard errors or more: {beyond_doubt} levels")
        gains = [100 * gain for gain, _ in found]
        print(f"gain: mean {mean(gains):.1f}, median {median(gains):.1f}; the worst is {max(found)[1]}")
    print(f"{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
