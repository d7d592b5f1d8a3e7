"""Results, step 1: Strikes, Fends, ripostes and Tricks take effect together, and then the fallen leave."""

from operator import attrgetter

import esper

from game.ecs.exchanges import apply_order, fall
from game.ecs.world import World
from game.rules.orders import BLOWS

_RANK = attrgetter("identity.rank")


class BlowSystem(esper.Processor):
    def process(self, world: World) -> None:
        fallen = []
        for body in sorted(world.winners, key=_RANK):
            order = body.status.order
            if order.action in BLOWS and order.foe and (fell := apply_order(world, body, world.bodies[order.foe])):
                fallen.append(fell)
        if fallen:
            fall(world, fallen)
