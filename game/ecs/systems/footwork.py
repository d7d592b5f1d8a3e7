"""Results, step 2: Closes, Withdrawals and Rushes, one fighter at a time, on the board as it then stands."""

import esper

from game.ecs.exchanges import carry_out, fall
from game.ecs.world import World
from game.rules.events import Foiled
from game.rules.orders import FOOTWORK


class FootworkSystem(esper.Processor):
    def process(self, world: World) -> None:
        for body in world.in_step_order():
            turn, who = body.turn, body.identity.id
            if not turn.levels or turn.order.action not in FOOTWORK or who not in world.bodies:
                continue
            foe = world.bodies.get(turn.order.foe or "")
            if foe is None:
                world.events.append(Foiled(who, turn.order.action, "fallen", turn.order.foe))
            elif fell := carry_out(world, body, foe):
                fall(world, [fell])
            turn.levels = 0
