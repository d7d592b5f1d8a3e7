"""Results, step 5: the level's events whose conditions hold fire, in the file's order."""

import esper

from game.ecs.doors import move_door
from game.ecs.engagements import join
from game.ecs.world import World
from game.rules.arrivals import members, nearest_free
from game.rules.dice import LOTS
from game.rules.events import Announced, Arrived, Stepped
from game.rules.level import Enters, LevelEvent
from game.rules.state import FighterState


class EventSystem(esper.Processor):
    def process(self, world: World) -> None:
        for index, event in enumerate(world.level.events):
            if event.round is not None:
                if event.round == world.round:
                    _fire(world, event)
            elif index not in world.fired and _holds(world, event):
                world.fired += (index,)
                _fire(world, event)


def _holds(world: World, event: LevelEvent) -> bool:
    if event.enters:
        return _has_entered(world, event.enters)
    if event.opened:
        return world.doorways[event.opened].door.was_opened
    return world.standing().has_fallen(world.level, world.level.named(event.falls or ""))


def _has_entered(world: World, enters: Enters) -> bool:
    """A step this round counts too, or a March would carry a fighter over the tiles unnoticed."""
    roster = world.level.roster
    trodden = {step.end for step in world.events if type(step) is Stepped and roster[step.fighter].side == enters.side}
    return any(tile in trodden or world.sides.get(tile) == enters.side for tile in enters.tiles)


def _fire(world: World, event: LevelEvent) -> None:
    if event.message:
        world.events.append(Announced(event.message))
    for tile in event.open:
        move_door(world, tile, True)
    if event.arrive and event.arrive not in world.arrived:
        _bring_in(world, event.arrive)
    for tile in event.shut:
        move_door(world, tile, False)
    if stance := event.stance:
        world.stances = (*(each for each in world.stances if each.group != stance.group), stance)


def _bring_in(world: World, group: str) -> None:
    """Those whose tiles are free take them first, so that one who is displaced displaces nobody else."""
    world.arrived += (group,)
    waiting, bodies = members(world.level, group), []
    for displaced in (False, True):
        for id_, man in list(waiting.items()):
            tile = man.at
            if displaced:
                free = nearest_free(world.board, tile, world.occupants)
                tile = free[world.dice.roll(world.round, id_, "arrive", LOTS) % len(free)]
            elif tile in world.occupants or not world.board.is_floor(tile):
                continue
            del waiting[id_]
            bodies.append(world.spawn(FighterState(id_, man.side, tile, man.kit.health, man.kit)))
            world.events.append(Arrived(id_, tile))
    world.sort_bodies()
    join(world, bodies)
