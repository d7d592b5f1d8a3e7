"""A round begins: the Speed roll, and the step order."""

import esper

from game.ecs.components import Engagement, Equipment, Identity, Speed
from game.ecs.engagements import set_inside
from game.ecs.world import World
from game.rules.speed import roll_speed, step_score

_LOT_SIDES = 2**48


class SpeedSystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.result:
            return
        options, roll = world.rules.options, world.dice.roll
        queue = []
        for _, (who, equipment, speed) in esper.get_components(Identity, Equipment, Speed):
            speed.die = roll(world.round, who.id, "speed", options.speed_die) if options.speed else None
            lot = roll(world.round, who.id, "order", _LOT_SIDES)
            queue.append((-step_score(equipment.arms, speed.die), lot, who.rank, speed))
        for place, (*_, speed) in enumerate(sorted(queue)):
            speed.place = place
        for _, pair in esper.get_component(Engagement):
            red, blue = world.bodies[pair.red].speed, world.bodies[pair.blue].speed
            pair.rolls, inside = roll_speed(pair.footings, (red.die or 0, blue.die or 0), (red.edge, blue.edge))
            set_inside(pair, inside)
