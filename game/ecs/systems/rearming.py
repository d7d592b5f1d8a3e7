"""Results, step 3: Draws and Pick-ups."""

import esper

from game.ecs.engagements import rearmed
from game.ecs.world import World
from game.rules.arms import arms_of
from game.rules.events import Rearmed
from game.rules.kit import draw, pick_up
from game.rules.orders import REARMING, Action
from game.rules.terrain import Tile


class RearmingSystem(esper.Processor):
    def process(self, world: World) -> None:
        for body in world.in_step_order():
            order, tile = body.status.order, body.position.tile
            if order.action not in REARMING:
                continue
            if order.action is Action.DRAW:
                kit, dropped = draw(world.rules, body.equipment.arms.kit, in_a_fight=order.foe is not None)
            else:
                kit, dropped = pick_up(world.rules, body.equipment.arms.kit, _take(world, tile, order.weapon))
            if dropped:
                world.drop(dropped, tile)
            body.equipment.arms = arms_of(world.rules, kit)
            world.events.append(Rearmed(body.identity.id, order.action, kit.weapon, dropped, tile))
            rearmed(world, body)


def _take(world: World, tile: Tile, wanted: str | None) -> str:
    there = [
        (entity, dropped)
        for entity, dropped, at in world.dropped_weapons()
        if at == tile and wanted in (None, dropped.weapon)
    ]
    entity, dropped = there[-1]
    esper.delete_entity(entity, immediate=True)
    return dropped.weapon
