"""Small drawn battles with loaded dice: a test is a map, some orders and an expectation."""

from dataclasses import replace
from textwrap import dedent

from game.battle import Battle
from game.rules.dice import SeededDice
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.rules.notation import parse_kit
from game.rules.ruleset import Ruleset

RULES = Ruleset()
RED, BLUE = "abcdefgh", "12345678"


def kit(text, **changes):
    return replace(parse_kit(RULES, text), **changes)


def drawn(picture, *, floor=".", red="short-sword", blue="short-sword", kits=None, stances=None, groups=None, **level):
    """A level from a picture in which a, b, c... are red's r1, r2, r3... and 1, 2, 3... are blue's b1, b2, b3...

    They stand on `floor`. `red` and `blue` arm a side, and `kits` single fighters by id, with text or a Kit.
    `stances` and `groups` go by id too.
    """
    rows = dedent(picture).strip("\n").split("\n")
    where = {char: (x, y) for y, row in enumerate(rows) for x, char in enumerate(row)}
    fighters = []
    for side, marks, default in (("red", RED, red), ("blue", BLUE, blue)):
        for number, mark in enumerate((mark for mark in marks if mark in where), 1):
            id_ = f"{side[0]}{number}"
            arms = (kits or {}).get(id_, default)
            stance = (stances or {}).get(id_, "advance")
            arms, group = arms if isinstance(arms, Kit) else kit(arms), (groups or {}).get(id_, "")
            fighters.append(Fighter(side, where[mark], arms, id_, stance, group=group))
    clear = str.maketrans(dict.fromkeys(RED + BLUE, floor))
    return Level(tuple(row.translate(clear) for row in rows), tuple(fighters), **level)


class LoadedDice:
    """`speed` and `test` give a fighter's die by id, 6 if he has none there. Change them between rounds at will."""

    def __init__(self, speed=None, test=None, seed=0):
        self.speed, self.test, self.lots = speed or {}, test or {}, SeededDice(seed)

    def roll(self, round_, fighter, purpose, sides):
        if purpose in ("speed", "test"):
            return getattr(self, purpose).get(fighter, 6)
        return self.lots.roll(round_, fighter, purpose, sides)


def battle(picture, *, speed=None, test=None, **level):
    return Battle(drawn(picture, **level), dice=LoadedDice(speed, test))


def fight(battle, **orders):
    """Fight a round with orders given by id, and return its events."""
    red = {id_: order for id_, order in orders.items() if id_.startswith("r")}
    return battle.fight(red, {id_: order for id_, order in orders.items() if id_ not in red}).events


def only(events, kind):
    return [event for event in events if isinstance(event, kind)]
