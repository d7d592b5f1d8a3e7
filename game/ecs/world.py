"""One battle's esper world. esper's current world is global to the process, and only this file switches it.

`Battle` holds `ENGINE_LOCK` for as long as it uses a world, so another thread cannot switch it meanwhile.
"""

import weakref
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import esper

from game.ecs.components import (
    Doorway,
    DroppedWeapon,
    Engagement,
    Equipment,
    Health,
    Identity,
    Position,
    RoundStatus,
    Speed,
)
from game.rules.arms import arms_of
from game.rules.dice import Dice
from game.rules.doors import board_now, doors_now
from game.rules.events import Event, Result
from game.rules.ground import EXTENDED
from game.rules.level import Level, Side
from game.rules.state import Dropped, EngagementState, FighterState, State
from game.rules.terrain import Tile
from game.rules.winning import Standing

_CELL = 2 * EXTENDED  # so that everything in range of a tile lies in 2×2 cells
_names = (f"battle {number}" for number in count())
_abandoned: list[str] = []


class Body(NamedTuple):
    """A fighter's entity and its components, for when he is found by id or by tile and not by a query."""

    entity: int
    identity: Identity
    position: Position
    health: Health
    equipment: Equipment
    speed: Speed
    status: RoundStatus
    engagements: dict[str, tuple[int, Engagement]]  # by foe

    def state(self) -> FighterState:
        who, speed, place = self.identity, self.speed, self.position
        kit = self.equipment.arms.kit
        return FighterState(who.id, who.side, place.tile, self.health.left, kit, speed.edge, speed.die, place.waypoints)


class World:
    """The entities of one battle, their indexes, and what its systems share."""

    def __init__(self, level: Level, state: State, dice: Dice) -> None:
        self.level = level
        self.board = board_now(level, state.doors)
        self.rules = level.rules
        self.dice = dice
        self.round = state.round
        self.held = [state.held, *state.more_held]
        self.fired, self.arrived, self.stances = state.fired, state.arrived, state.stances
        self.escaped = state.escaped
        self.result: Result | None = state.result
        self.history = state.history
        self.events: list[Event] = []
        self.bodies: dict[str, Body] = {}
        self.occupants: dict[Tile, Body] = {}
        self.sides: dict[Tile, Side] = {}
        self._cells: dict[Side, defaultdict[Tile, dict[str, Body]]] = {
            "red": defaultdict(dict),
            "blue": defaultdict(dict),
        }
        self._drops = count()
        self._name = next(_names)
        self.enter()
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        # Garbage collection may run during another battle's round, so it only queues this world for deletion.
        weakref.finalize(self, _abandoned.append, self._name)
        self._ranks = {id_: rank for rank, id_ in enumerate(level.roster)}
        places = {id_: place for place, id_ in enumerate(state.step_order)}
        for fighter in state.fighters:
            self.spawn(fighter, places.get(fighter.id, 0))
        for dropped in state.dropped:
            self.drop(dropped.weapon, dropped.at)
        self.doorways = {tile: Doorway(door) for tile, door in doors_now(level, state.doors).items()}
        for tile, doorway in self.doorways.items():
            esper.create_entity(doorway, Position(tile))
        self.changed_doors = state.doors

    def enter(self) -> None:
        """Make this the world that esper's functions act on."""
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def spawn(self, fighter: FighterState, place: int = 0) -> Body:
        parts = (
            Identity(fighter.id, fighter.side, self._ranks[fighter.id]),
            Position(fighter.at, fighter.waypoints),
            Health(fighter.health),
            Equipment(arms_of(self.rules, fighter.kit)),
            Speed(fighter.edge, fighter.die, place),
            RoundStatus(),
        )
        body = self.bodies[fighter.id] = Body(esper.create_entity(*parts), *parts, {})
        self.put(body, fighter.at)
        return body

    def put(self, body: Body, tile: Tile) -> None:
        body.position.tile = tile
        self.occupants[tile] = body
        self.sides[tile] = body.identity.side
        self._cells[body.identity.side][tile[0] // _CELL, tile[1] // _CELL][body.identity.id] = body

    def lift(self, body: Body) -> None:
        tile = body.position.tile
        del self.occupants[tile], self.sides[tile]
        del self._cells[body.identity.side][tile[0] // _CELL, tile[1] // _CELL][body.identity.id]

    def near(self, side: Side, tile: Tile) -> list[Body]:
        """That side's fighters within the longest range of a tile, in no fixed order."""
        x, y = tile
        left, top, cells = (x - EXTENDED) // _CELL, (y - EXTENDED) // _CELL, self._cells[side]
        return [
            body
            for cell in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1))
            for body in cells[cell].values()
            if abs(body.position.tile[0] - x) <= EXTENDED and abs(body.position.tile[1] - y) <= EXTENDED
        ]

    def drop(self, weapon: str, tile: Tile) -> None:
        esper.create_entity(DroppedWeapon(weapon, next(self._drops)), Position(tile))

    def dropped_weapons(self) -> list[tuple[int, DroppedWeapon, Tile]]:
        """The dropped weapons, the last to drop last."""
        found = [
            (entity, dropped, position.tile)
            for entity, (dropped, position) in esper.get_components(DroppedWeapon, Position)
        ]
        return sorted(found, key=lambda each: each[1].rank)

    def engagements(self) -> list[Engagement]:
        return sorted((pair for _, pair in esper.get_component(Engagement)), key=lambda pair: pair.ranks)

    def in_step_order(self) -> Iterator[Body]:
        """Everyone on the board now, even if he has left it by his turn."""
        order = sorted((speed.place, who.id) for _, (who, speed) in esper.get_components(Identity, Speed))
        return iter([self.bodies[id_] for _, id_ in order])

    def standing(self) -> Standing:
        return Standing(self.bodies, self.escaped, self.arrived, self.held)

    def state(self) -> State:
        bodies = sorted(self.bodies.values(), key=lambda body: body.identity.rank)
        return State(
            round=self.round,
            fighters=tuple([body.state() for body in bodies]),
            engagements=tuple(
                [EngagementState(e.red, e.blue, e.footings[0].inside, e.rolls) for e in self.engagements()]
            ),
            step_order=() if self.result else tuple([body.identity.id for body in self.in_step_order()]),
            dropped=tuple([Dropped(tile, dropped.weapon) for _, dropped, tile in self.dropped_weapons()]),
            held=self.held[0],
            escaped=self.escaped,
            result=self.result,
            history=self.history,
            more_held=tuple(self.held[1:]),
            doors=self.changed_doors,
            fired=self.fired,
            arrived=self.arrived,
            stances=self.stances,
        )
