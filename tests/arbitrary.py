"""Random faultless levels and random legal orders, from a seeded `random.Random`."""

from dataclasses import replace

from game.rules.board import board_of
from game.rules.doors import doors_beside
from game.rules.kit import Kit, kit_faults
from game.rules.legality import legal_aims, refusal
from game.rules.level import OTHER, SIDES, TEMPERS, Door, Enters, Fighter, Level, LevelEvent, NewStance, Objective
from game.rules.orders import WAIT, Action, Order
from game.rules.ruleset import Options, Ruleset
from game.rules.skills import Skill
from game.rules.terrain import Terrain
from game.rules.weapons import family


def random_map(rng):
    width, height = rng.randint(4, 11), rng.randint(3, 9)
    clutter = rng.choice([0, 1, 2, 4])
    weights = [rng.choice([2, 20]), rng.choice([0, 0, 20]), 2 * clutter, clutter / 2, clutter / 2, clutter / 2, clutter]
    while True:
        rows = tuple("".join(rng.choices(".,#OT~^", weights, k=width)) for _ in range(height))
        if len(list(board_of(rows).floor())) >= 8:
            return rows


def random_kit(rng, rules):
    names = list(rules.by_id)
    while True:
        extra = rng.choice([{}, {"shield": True}, {"sidearm": rng.choice(names)}, {"off_hand": rng.choice(names[:3])}])
        kit = Kit(rng.choice(names), **extra)
        if rng.random() < 0.3:
            skill = Skill(family(kit.weapon), rng.randint(-2, 5), rng.randint(0, 4), rng.randint(0, 3))
            body = {"armour": rng.randint(0, 2), "dexterity": rng.randint(0, 2), "health": rng.randint(1, 25)}
            kit = replace(kit, skills=(skill,), **body)
        if not any(kit_faults(rules, kit)):
            return kit


def random_level(rng):
    rows = random_map(rng)
    options = Options(rng.random() > 0.1, rng.choice([12, 12, 10]), rng.random() > 0.1, rng.random() > 0.1)
    rules = Ruleset(options)
    floor = list(board_of(rows).floor())
    stances = ["advance", "advance", "hold", "guard"]
    fighters = tuple(
        Fighter(
            SIDES[number % 2],
            tile,
            random_kit(rng, rules),
            f"Man {number}",
            rng.choice(stances),
            rng.choice((None, *TEMPERS)),
        )
        for number, tile in enumerate(rng.sample(floor, rng.randint(2, 8)))
    )
    side, goal = rng.choice(SIDES), tuple(rng.sample(floor, rng.randint(1, 3)))
    objectives = [
        Objective(side, "hold", goal, rounds=rng.randint(1, 4)),
        Objective(side, "escape", goal, count=rng.randint(1, len(fighters) // 2)),
        Objective(side, "slay", target="Man 1" if side == "red" else "Man 0"),
    ]
    objective = rng.choice([None, None, None, *objectives])
    limit, defender = rng.choice([None, 8, 20]), rng.choice([None, *SIDES])
    level = Level(rows, fighters, "Arbitrary", "", limit, defender, objective, rules)
    return level.in_edition(1) if len(fighters) % 3 == 0 else level


def random_living_level(rng):
    """A random level with doors, low barriers, groups, events and several objectives."""
    level = random_level(rng)
    taken = {man.at for man in level.fighters}.union(*(objective.goal for objective in level.objectives))
    spare = [tile for tile in level.board.floor() if tile not in taken]
    tiles = rng.sample(spare, min(len(spare), rng.randint(1, 8)))
    changes = {tile: Terrain(rng.choice("+++//=")) for tile in tiles}
    level = replace(level, map=level.board.with_tiles(changes).rows)
    doors, floor = list(level.starting_doors), list(level.board.floor())
    barred = tuple(Door(tile, rng.choice((None, *SIDES)), rng.randint(1, 12)) for tile in doors if rng.random() < 0.5)
    fighters = tuple(
        replace(man, group=rng.choice("AB" if number > 1 else "C"), kit=replace(man.kit, move=rng.choice((None, 2, 7))))
        for number, man in enumerate(level.fighters)
    )
    events = tuple(_random_event(rng, fighters, doors, floor) for _ in range(rng.randint(1, 5)))
    more = Objective(rng.choice(SIDES), rng.choice(("hold", "escape")), (rng.choice(floor),), bonus=rng.random() < 0.7)
    return replace(level, fighters=fighters, doors=barred, events=events).with_objectives(*level.objectives, more)


def _random_event(rng, fighters, doors, floor):
    conditions = [
        {"round": rng.randint(1, 6)},
        {"enters": Enters(rng.choice(SIDES), tuple(rng.sample(floor, 2)))},
        {"falls": rng.choice(fighters).name},
        *({"opened": door} for door in doors[:1]),
    ]
    moved = rng.sample(doors, min(len(doors), rng.randint(0, 3)))
    return LevelEvent(
        **rng.choice(conditions),
        message="Hark!",
        arrive=rng.choice(["", *(man.group for man in fighters[2:])]),
        open=tuple(moved[:1]),
        shut=tuple(moved[1:]),
        stance=rng.choice([None, NewStance(rng.choice(fighters).group, rng.choice(("advance", "hold")))]),
    )


def random_orders(view, side, rng):
    orders = {}
    band = view.band(side)
    for man in band:
        orders[man.id] = WAIT if rng.random() < 0.1 else Order(Action.MARCH)
    for man in band:
        if orders[man.id] is not WAIT:
            orders[man.id] = _random_order(view, man, orders, rng)
    return orders


def _random_order(view, man, orders, rng):
    doors = [door for door in doors_beside(view.doors, man.at) if not view.doors[door].broken]
    if doors and rng.random() < 0.4:
        return Order(Action.DOOR, towards=rng.choice(doors))
    if view.engagements[man.id] and rng.random() < 0.85:
        foe = rng.choice(sorted(view.engagements[man.id]))
        action = rng.choice(legal_aims(view, man.id, foe, orders))
        heads = action in (Action.CLOSE, Action.WITHDRAW) and rng.random() < 0.3
        return Order(action, foe, rng.choice(list(view.board.floor())) if heads else None)
    path, steps, foes = [man.at], view.board.through_doors.steps, view.band(OTHER[man.side])
    while len(path) < 8 and steps(path[-1]):
        path.append(rng.choice(steps(path[-1])))
    chase = Order(Action.MARCH, rng.choice(foes).id) if foes else WAIT
    wishes = [chase, chase, Order(Action.MARCH, path=tuple(path[1:])), Order(Action.DRAW), Order(Action.PICK_UP)]
    return rng.choice([order for order in wishes if refusal(view, man.id, order) is None] or [WAIT])
