"""Mirrored battles of 4 against 4 with mixed weapons, on five kinds of map.

Tune an opponent on the `tuning` part only. The `held-out` part has other maps, bands and seeds, and is for reporting.
"""

from random import Random

from game.design.generate import generate_map
from game.design.placement import place_bands
from game.rules.level import Level
from game.rules.notation import parse_kit
from game.rules.ruleset import LATEST_EDITION, Ruleset

KINDS = ("field", "wood", "corridor", "doorway", "tunnel")
FIRST_SEEDS = {"tuning": 0, "held-out": 1_000_000}

# A band has one of each class, so that every ground suits some of it and not the rest.
CLASSES = (
    ("dagger", "short-sword", "mace+shield", "war-hammer"),
    ("broadsword+shield", "falchion", "scimitar", "rapier+dagger", "flail"),
    ("greatsword", "bastard-sword", "battle-axe", "tulwar", "javelin"),
    ("spear", "halberd/dagger", "pike/short-sword", "halberd"),
)


def mixed_band(number):
    rng = Random(f"band {number}")
    return rng.sample([parse_kit(Ruleset(), rng.choice(kits)) for kits in CLASSES], len(CLASSES))


def mirrored(*west):
    return tuple(row + row[-2::-1] for row in west)


def passage(width, length, yard=7, wall=3):
    """Two yards, and one roofed way between them."""
    walls = ["." * yard + "#" * (length // 2 + 1)] * wall
    return mirrored(*walls, *["." * yard + "," * (length // 2 + 1)] * width, *walls)


def tunnel(half):
    return mirrored("#" * (half + 1), "#" + "," * half, "#" * (half + 1))


def maps(part):
    """Three maps of each kind. The two parts share none."""
    steps = (0, 2, 4) if part == "tuning" else (1, 3, 5)
    return {
        "field": [mirrored(*["." * (9 + step)] * (13 - step)) for step in steps],
        "wood": [generate_map("wood", 1 + step, 21, 13, mirrored=True) for step in steps],
        "corridor": [passage(2, 5 + 2 * step, 8 - step // 2) for step in steps],
        "doorway": [passage(1, 1, 6 + step, 3 + step % 3) for step in steps],
        "tunnel": [tunnel(9 + step) for step in steps],
    }


def mirrored_levels(part, bands=10, edition=LATEST_EDITION):
    """For each kind of map, a level for each of `bands` bands, which take its maps in turn."""
    rules, first = Ruleset().in_edition(edition), FIRST_SEEDS[part]

    def level(rows, number):
        band = mixed_band(first + number)
        return place_bands(Level(rows, rules=rules), band, band)

    return {
        kind: [level(group[n % len(group)], 1000 * KINDS.index(kind) + n) for n in range(bands)]
        for kind, group in maps(part).items()
    }
