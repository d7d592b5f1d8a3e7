"""Results, step 1: Strikes, Fends and Tricks take effect together, and then the fallen leave."""

import esper

from game.ecs.components import Identity, RoundStatus
from game.ecs.exchanges import carry_out, fall
from game.ecs.world import World
from game.rules.orders import BLOWS


class BlowSystem(esper.Processor):
    def process(self, world: World) -> None:
        winners = sorted(
            (who.rank, who.id, turn.order.foe)
            for _, (who, turn) in esper.get_components(Identity, RoundStatus)
            if turn.levels and turn.order.action in BLOWS and turn.order.foe
        )
        blows = [carry_out(world, world.bodies[id_], world.bodies[foe]) for _, id_, foe in winners]
        if fallen := [fell for fell in blows if fell]:
            fall(world, fallen)
