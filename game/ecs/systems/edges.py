"""This round's edges lapse, and the next round's are earned."""

from functools import lru_cache

import esper

from game.ecs.world import World
from game.rules.events import SetUp
from game.rules.opposed import next_edge
from game.rules.orders import Action

_set_up = lru_cache(maxsize=1024)(SetUp)  # quicker to look up than to build


class EdgeSystem(esper.Processor):
    def process(self, world: World) -> None:
        numbers, set_up = world.rules.numbers, Action.SET_UP
        for id_, body in world.bodies.items():
            status = body.status
            body.speed.edge = edge = next_edge(numbers, status.order.action is set_up, status.wounded, status.shaken)
            if edge > 0:
                world.events.append(_set_up(id_))
