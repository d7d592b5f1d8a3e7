"""Generated levels with loops, doorways and chokepoints, for every objective and stance.

Tune the planner on the `tuning` part only. The `held-out` part has other seeds, and is for reporting.
"""

from itertools import pairwise, product
from random import Random

from game.design.generate import KINDS, generate_map
from game.rules.board import board_of
from game.rules.level import Fighter, Level, Objective
from game.rules.notation import parse_kit
from game.rules.ruleset import Ruleset

FIRST_NUMBERS = {"tuning": 0, "held-out": 6_000_000}  # the five millions before were tuned on too
KITS = ("short-sword", "broadsword+shield", "greatsword", "halberd/dagger", "spear")  # one for each kind of ground
OBJECTIVES = ("rout", "hold", "escape", "slay")


def rooms(rng):
    """A grid of rooms and yards. Doors 1 to 3 tiles wide join them all, and extra ones make loops."""
    spans = []
    for count in (rng.randint(3, 4), rng.randint(2, 3)):
        at, axis = 1, []
        for _ in range(count):
            size = rng.randint(3, 6)
            axis.append(range(at, at + size))
            at += size + rng.choice((1, 1, 2, 4))
        spans.append(axis)
    columns, rows = spans
    tiles = [["#"] * (columns[-1].stop + 1) for _ in range(rows[-1].stop + 1)]
    cells = list(product(range(len(columns)), range(len(rows))))
    for column, row in cells:
        floor = rng.choice(",,.")
        for x, y in product(columns[column], rows[row]):
            tiles[y][x] = floor
        if min(len(columns[column]), len(rows[row])) >= 5 and rng.random() < 0.4:
            tiles[rows[row][2]][columns[column][2]] = rng.choice("O~^")
    links = [((a, row), (b, row)) for a, b in pairwise(range(len(columns))) for row in range(len(rows))]
    links += [((column, a), (column, b)) for a, b in pairwise(range(len(rows))) for column in range(len(columns))]
    group = {cell: cell for cell in cells}
    for a, b in rng.sample(links, len(links)):
        if group[a] == group[b] and rng.random() < 0.35:
            continue
        group = {cell: group[a] if each == group[b] else each for cell, each in group.items()}
        across = a[1] == b[1]
        wall = rows[a[1]] if across else columns[a[0]]
        width = rng.choice((1, 1, 1, 2, 3))
        door = wall[(first := rng.randint(0, len(wall) - width)) : first + width]
        xs = range(columns[a[0]].stop, columns[b[0]].start) if across else door
        ys = door if across else range(rows[a[1]].stop, rows[b[1]].start)
        for x, y in product(xs, ys):
            tiles[y][x] = ","
    return tuple("".join(row) for row in tiles)


def route_level(number):
    """Red attacks from the west. Two levels in three are rooms; the rest come from the game's own generators."""
    rng = Random(f"routes {number}")
    rows = rooms(rng) if number % 3 else generate_map(rng.choice(KINDS), number, 24, 15)
    board, rules = board_of(rows), Ruleset()
    floor = list(board.floor())
    start = rng.choice(sorted(floor)[: len(floor) // 8])
    from_start = board.walks_to(start)
    by_walk = sorted(floor, key=from_start.__getitem__)
    keep = rng.choice(by_walk[-len(floor) // 4 :])
    from_keep = board.walks_to(keep)
    defenders = rng.randint(2, 4)
    red_tiles = by_walk[: defenders + rng.randint(0, 1)]
    near_keep = [tile for tile in sorted(floor, key=from_keep.__getitem__) if from_start[tile] > 8][:40]
    doors = [tile for tile in near_keep if len(board.steps(tile)) <= 4 and from_start[tile] < from_start[keep]]
    posts = list(dict.fromkeys([*rng.sample(doors, min(len(doors), 1)), *rng.sample(near_keep[:25], defenders)]))
    stances = rng.choice((["hold"], ["hold", "guard"], ["guard"], ["advance"], ["hold", "hold", "reserve", "advance"]))

    def kit():
        return parse_kit(rules, rng.choice(KITS))

    red = [Fighter("red", at, kit()) for at in red_tiles]
    blue = [
        Fighter("blue", at, kit(), "Chief" if place == defenders - 1 else "", stances[place % len(stances)])
        for place, at in enumerate(posts[:defenders])
    ]
    goal = tuple(near_keep[:2])
    objective = {
        "rout": None,
        "hold": Objective("red", "hold", goal, rounds=3),
        "escape": Objective("red", "escape", goal, count=2),
        "slay": Objective("red", "slay", target="Chief"),
    }[OBJECTIVES[number % len(OBJECTIVES)]]
    limit = from_start[keep] // 5 + rng.randint(14, 24)
    return Level(rows, (*red, *blue), f"Routes {number}", round_limit=limit, defender="blue", objective=objective)


def route_levels(part, count):
    return [route_level(FIRST_NUMBERS[part] + number) for number in range(count)]
