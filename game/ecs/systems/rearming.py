"""Results, step 3: Draws, Pick-ups and Door orders."""

import esper

from game.ecs.doors import use_door
from game.ecs.engagements import rearmed
from game.ecs.world import Body, World
from game.rules.arms import arms_of
from game.rules.doors import door_meant, doors_now
from game.rules.events import DoorFoiled, Rearmed
from game.rules.kit import draw, pick_up
from game.rules.level import DoorState
from game.rules.orders import REARMING, Action
from game.rules.terrain import Tile


class RearmingSystem(esper.Processor):
    def process(self, world: World) -> None:
        changed_doors = world.changed_doors  # as the orders were given
        for body in world.ordered(REARMING):
            order, tile = body.status.order, body.position.tile
            if order.action is Action.DOOR:
                _door_order(world, body, doors_now(world.level, changed_doors))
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


def _door_order(world: World, body: Body, doors: dict[Tile, DoorState]) -> None:
    door = door_meant(doors, body.status.start, body.status.order.towards)
    assert door is not None
    if body.status.wounded:
        world.events.append(DoorFoiled(body.identity.id, door, "wounded"))
    elif body.position.tile != body.status.start:
        world.events.append(DoorFoiled(body.identity.id, door, "driven"))
    else:
        use_door(world, body, doors[door])


def _take(world: World, tile: Tile, wanted: str | None) -> str:
    there = [
        (entity, dropped)
        for entity, dropped, at in world.dropped_weapons()
        if at == tile and wanted in (None, dropped.weapon)
    ]
    entity, dropped = there[-1]
    world.pick_up(entity)
    return dropped.weapon
