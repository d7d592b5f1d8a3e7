"""Opens, shuts and breaks the door entities, and keeps the board and the Engagements in step with them."""

from dataclasses import replace

import esper

from game.ecs.components import Doorway
from game.ecs.engagements import terrain_changed
from game.ecs.world import Body, World
from game.rules.doors import board_now, door_damage, door_use
from game.rules.events import DoorFoiled, DoorMoved, DoorStruck
from game.rules.level import DoorState
from game.rules.terrain import Tile


def use_door(world: World, body: Body, seen: DoorState) -> None:
    """Carry out his order for a door, as it was when he chose. If another has done it since, nothing happens."""
    who, arms, door = body.identity.id, body.equipment.arms, world.doorways[seen.at].door
    use = door_use(seen, body.identity.side, arms)
    if use == "shut" and door.at in world.occupants and not door.broken:
        world.events.append(DoorFoiled(who, door.at, "blocked"))
    elif use != "strike":
        move_door(world, door.at, use == "open", body)
    elif not door.broken:
        damage = door_damage(arms)
        left = max(0, door.strength - damage)
        world.events.append(DoorStruck(who, door.at, arms.main.weapon.id, damage, left))
        after = replace(door, strength=left) if left else replace(door, strength=0, open=True, was_opened=True)
        _change(world, after, body)


def move_door(world: World, tile: Tile, open_: bool, by: Body | None = None) -> None:
    """Open or shut it, unless it is broken or somebody stands in it."""
    door = world.doorways[tile].door
    if door.open != open_ and not door.broken and tile not in world.occupants:
        world.events.append(DoorMoved(tile, open_, by.identity.id if by else None))
        _change(world, replace(door, open=open_, was_opened=door.was_opened or open_), by)


def _change(world: World, door: DoorState, by: Body | None) -> None:
    doorway, start = world.doorways[door.at], world.level.starting_doors
    moved, doorway.door = doorway.door.open != door.open, door
    changed = (each.door for _, each in esper.get_component(Doorway) if each.door != start[each.door.at])
    world.changed_doors = tuple(sorted(changed, key=lambda each: each.at[::-1]))
    if moved:
        world.board = board_now(world.level, world.changed_doors)
        terrain_changed(world, door.at, by)
