"""The opposed tests: one for each pair in which somebody aims at the other."""

import esper

from game.ecs.world import Body, World
from game.rules.events import Tested, Throw
from game.rules.footing import Footing
from game.rules.opposed import modifiers, success_levels
from game.rules.orders import AIMED, Action
from game.rules.records import builder
from game.rules.ruleset import TEST_DIE
from game.rules.speed import SpeedRoll

_AIMED = frozenset(AIMED)
_new_throw, _tested = builder(Throw), builder(Tested)


class OpposedTestSystem(esper.Processor):
    def process(self, world: World) -> None:
        if _AIMED.isdisjoint(world.actions):
            return
        for pair in world.engagements():
            red, blue = world.bodies[pair.red], world.bodies[pair.blue]
            reds, blues = red.status.order, blue.status.order
            red_action = reds.action if reds.foe == pair.blue and reds.action in _AIMED else None
            blue_action = blues.action if blues.foe == pair.red and blues.action in _AIMED else None
            if red_action is None and blue_action is None:
                continue
            assert pair.rolls is not None
            first = _throw(world, red, pair.footings[0], pair.rolls[0], red_action, blue_action)
            second = _throw(world, blue, pair.footings[1], pair.rolls[1], blue_action, red_action)
            red.status.pinned |= blue_action is not None
            blue.status.pinned |= red_action is not None
            margin = first.total - second.total
            levels = success_levels(world.rules.numbers, margin, red_action is not None, blue_action is not None)
            winner = None
            if levels:
                body, throw = (red, first) if levels > 0 else (blue, second)
                body.status.levels, body.status.ready, winner = abs(levels), throw.ready, throw.fighter
                world.winners.append(body)
            world.events.append(_tested(first, second, pair.footings[0].gap.distance, winner, abs(levels)))


def _throw(
    world: World, body: Body, footing: Footing, roll: SpeedRoll, action: Action | None, foe_action: Action | None
) -> Throw:
    who = body.identity.id
    die = world.dice.roll(world.round, who, "test", TEST_DIE)
    bonus, terms = modifiers(footing, action, foe_action, body.speed.edge, roll.gain == "opening")
    return _new_throw(who, action, footing.hand.weapon.id, die, terms, die + bonus, roll.ready, footing.can_attack)
