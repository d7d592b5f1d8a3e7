"""Results, step 2: Closes, Withdrawals and Rushes, one fighter at a time, on the board as it then stands."""

import esper

from game.ecs.exchanges import apply_order, fall
from game.ecs.world import World
from game.rules.events import Foiled
from game.rules.orders import FOOTWORK


class FootworkSystem(esper.Processor):
    def process(self, world: World) -> None:
        for body in world.ordered(FOOTWORK):
            status, who = body.status, body.identity.id
            if not status.levels or who not in world.bodies:
                continue
            foe = world.bodies.get(status.order.foe or "")
            if foe is None:
                world.events.append(Foiled(who, status.order.action, "fallen", status.order.foe))
            elif fell := apply_order(world, body, foe):
                fall(world, [fell])
            status.levels = 0
