"""Random small battles, to be caught at any moment."""

import random

from game.battle import Battle
from game.rules.faults import level_faults
from game.rules.legality import legal_aims
from game.rules.level import OTHER, SIDES, Fighter, Level
from game.rules.orders import WAIT, Action, Order
from tests.drawn import kit

KITS = "dagger halberd/dagger broadsword+shield rapier+dagger spear flail pike:10 mace+shield teeth greatsword".split()  # noqa: SIM905


def random_level(rng, a_side=3):
    while True:
        rows = tuple("".join(rng.choices(".,#T^~", (14, 3, 1, 1, 1, 1), k=7)) for _ in range(5))
        floor = [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char in ".,"]
        fighters = tuple(
            Fighter(
                SIDES[number % 2], at, kit(rng.choice(KITS), armour=rng.choice((0, 0, 2)), health=rng.randint(3, 15))
            )
            for number, at in enumerate(rng.sample(floor, 2 * a_side))
        )
        if not list(level_faults(level := Level(rows, fighters, round_limit=10))):
            return level


def random_orders(rng, view, side):
    orders = {}
    for man in view.band(side):
        aims = [Order(action, foe) for foe in view.engagements[man.id] for action in legal_aims(view, man.id, foe)]
        foe = rng.choice(view.band(OTHER[side]))
        march = Order(Action.MARCH, foe.id) if view.board.walk(man.at, foe.at) < 99 else WAIT
        orders[man.id] = rng.choice([*aims, march])
    return orders


def random_battles(count):
    """Each level with all its rounds."""
    for seed in range(count):
        rng = random.Random(seed)
        battle, rounds = Battle(random_level(rng), seed), []
        while not battle.result:
            rounds.append(battle.fight(*(random_orders(rng, battle.view, side) for side in SIDES)))
        yield battle.view.level, rounds
