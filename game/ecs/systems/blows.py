"""Results, step 1: Strikes, Fends, ripostes and Tricks take effect together, and then the fallen leave."""

import esper

from game.ecs.components import Identity, RoundStatus
from game.ecs.exchanges import apply_order, fall
from game.ecs.world import World
from game.rules.orders import BLOWS


class BlowSystem(esper.Processor):
    def process(self, world: World) -> None:
        winners = sorted(
            (who.rank, who.id, status.order.foe)
            for _, (who, status) in esper.get_components(Identity, RoundStatus)
            if status.levels and status.order.action in BLOWS and status.order.foe
        )
        blows = [apply_order(world, world.bodies[id_], world.bodies[foe]) for _, id_, foe in winners]
        if fallen := [fell for fell in blows if fell]:
            fall(world, fallen)
