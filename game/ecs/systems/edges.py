"""This round's edges lapse, and the next round's are earned."""

import esper

from game.ecs.components import Identity, RoundStatus, Speed
from game.ecs.world import World
from game.rules.events import SetUp
from game.rules.opposed import next_edge
from game.rules.orders import Action


class EdgeSystem(esper.Processor):
    def process(self, world: World) -> None:
        numbers, set_up, set_up_fighters = world.rules.numbers, Action.SET_UP, []
        for _, (who, speed, status) in esper.get_components(Identity, Speed, RoundStatus):
            speed.edge = next_edge(numbers, status.order.action is set_up, status.wounded, status.shaken)
            if speed.edge > 0:
                set_up_fighters.append((who.rank, who.id))
        world.events += [SetUp(id_) for _, id_ in sorted(set_up_fighters)]
