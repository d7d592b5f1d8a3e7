"""Results, step 6: objectives are checked, and the battle ends or the next round begins."""

from dataclasses import replace

import esper

from game.ecs.components import Engagement, Speed
from game.ecs.engagements import leave
from game.ecs.world import World
from game.rules.events import Escaped
from game.rules.winning import escape_tiles, judge, rounds_held


class ObjectiveSystem(esper.Processor):
    def process(self, world: World) -> None:
        for index, objective in enumerate(world.level.objectives):
            world.held[index] = rounds_held(objective, world.sides, world.held[index])
        if tiles := world.level.objectives and escape_tiles(world.level, world.sides):
            away = [world.occupants[tile] for tile in tiles]
            world.escaped += tuple(replace(body.state(), edge=0, die=None) for body in away)
            world.events += [Escaped(body.identity.id, body.position.tile) for body in away]
            leave(world, away)
        world.result = judge(world.level, world.round, world.standing())
        if world.result is None:
            world.round += 1
            return
        world.events.append(world.result)
        for _, speed in esper.get_component(Speed):
            speed.die = None
        for _, pair in esper.get_component(Engagement):
            pair.rolls = None
