"""One battle's esper world. esper's current world is global to the process, and only this file switches it.

`Battle` holds `ENGINE_LOCK` for as long as it uses a world, so another thread cannot switch it meanwhile.
"""

import weakref
from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from operator import attrgetter, itemgetter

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
from game.rules.orders import Action
from game.rules.records import builder
from game.rules.state import Dropped, EngagementState, FighterState, State
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.winning import Standing

_CELL = 2 * EXTENDED  # so that everything in range of a tile lies in 2×2 cells
_FEW = 16  # fighters, among whom looking at each is quicker than keeping cells
_RANKS, _ID, _COMPONENT = attrgetter("ranks"), attrgetter("identity.id"), itemgetter(1)
_fighter_state, _engagement_state, _state = builder(FighterState), builder(EngagementState), builder(State)
_names = (f"battle {number}" for number in count())
_abandoned: list[str] = []


@dataclass(slots=True, eq=False)
class Body:
    """A fighter's entity and its components, for when he is found by id or by tile and not by a query."""

    entity: int
    identity: Identity
    position: Position
    health: Health
    equipment: Equipment
    speed: Speed
    status: RoundStatus
    engagements: dict[str, Engagement]  # by foe

    def state(self) -> FighterState:
        who, place, health, speed = self.identity, self.position, self.health, self.speed
        kit = self.equipment.arms.kit
        return _fighter_state(who.id, who.side, place.tile, health.left, kit, speed.edge, speed.die, place.waypoints)


Pairs = dict[tuple[int, int], tuple[Body, Body]]
"""Red and blue, by their ranks."""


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
        self.actions: set[Action] = set()  # all that are ordered this round, so that a system with no work can skip it
        self.winners: list[Body] = []  # of this round's tests
        self.bodies: dict[str, Body] = {}  # in the level's order
        self.occupants: dict[Tile, Body] = {}
        self.sides: dict[Tile, Side] = {}
        self.lines_over: defaultdict[Tile, Pairs] = defaultdict(dict)
        """The pairs who are engaged or screened across each tile, among others who once were."""
        self._cells: dict[Side, defaultdict[Tile, dict[Tile, Body]]] = {
            "red": defaultdict(dict),
            "blue": defaultdict(dict),
        }
        self._bands: dict[Side, dict[Tile, Body]] = {"red": {}, "blue": {}}  # kept instead, if they are few
        self._crowded = len(level.fighters) > _FEW
        self._engagements: list[Engagement] | None = None  # None when they have to be read from the entities again
        self._drops = count()
        self._name = next(_names)
        self.enter()
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        # Garbage collection may run during another battle's round, so it only queues this world for deletion.
        weakref.finalize(self, _abandoned.append, self._name)
        self._ranks = {id_: rank for rank, id_ in enumerate(level.roster)}
        for fighter in state.fighters:
            self.spawn(fighter)
        self.sort_bodies()
        self.step_order = [self.bodies[id_] for id_ in state.step_order]
        """Everyone who began the round on the board, even if he has left it since."""
        self._dropped: tuple[Dropped, ...] | None = ()  # None when it has to be read from the entities again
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

    def spawn(self, fighter: FighterState) -> Body:
        parts = (
            Identity(fighter.id, fighter.side, self._ranks[fighter.id]),
            Position(fighter.at, fighter.waypoints),
            Health(fighter.health),
            Equipment(arms_of(self.rules, fighter.kit)),
            Speed(fighter.edge, fighter.die),
            RoundStatus(),
        )
        body = self.bodies[fighter.id] = Body(esper.create_entity(*parts), *parts, {})
        self.put(body, fighter.at)
        return body

    def sort_bodies(self) -> None:
        """Call it after `spawn`."""
        self.bodies = dict(sorted(self.bodies.items(), key=lambda item: item[1].identity.rank))

    def put(self, body: Body, tile: Tile) -> None:
        body.position.tile = tile
        self.occupants[tile] = body
        self.sides[tile] = body.identity.side
        if self._crowded:
            self._cells[body.identity.side][tile[0] // _CELL, tile[1] // _CELL][tile] = body
        else:
            self._bands[body.identity.side][tile] = body

    def move(self, body: Body, tile: Tile) -> None:
        """`lift` and `put` in one."""
        if self._crowded:
            self.lift(body)
            self.put(body, tile)
            return
        position, side = body.position, body.identity.side
        start, band = position.tile, self._bands[side]
        del self.occupants[start], self.sides[start], band[start]
        position.tile, self.occupants[tile], self.sides[tile], band[tile] = tile, body, side, body

    def lift(self, body: Body) -> None:
        tile = body.position.tile
        del self.occupants[tile], self.sides[tile]
        if self._crowded:
            del self._cells[body.identity.side][tile[0] // _CELL, tile[1] // _CELL][tile]
        else:
            del self._bands[body.identity.side][tile]

    def near(self, side: Side, tile: Tile) -> list[Body]:
        """That side's fighters within the longest range of a tile, in no fixed order."""
        x, y = tile
        west, east, north, south = x - EXTENDED, x + EXTENDED, y - EXTENDED, y + EXTENDED
        found = []
        if not self._crowded:
            for (column, row), body in self._bands[side].items():
                if west <= column <= east and north <= row <= south:
                    found.append(body)
            return found
        left, top, cells = west // _CELL, north // _CELL, self._cells[side]
        for cell in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)):
            if cell in cells:
                for (column, row), body in cells[cell].items():
                    if west <= column <= east and north <= row <= south:
                        found.append(body)
        return found

    def drop(self, weapon: str, tile: Tile) -> None:
        esper.create_entity(DroppedWeapon(weapon, next(self._drops)), Position(tile))
        self._dropped = None

    def pick_up(self, entity: int) -> None:
        esper.delete_entity(entity, immediate=True)
        self._dropped = None

    def dropped_weapons(self) -> list[tuple[int, DroppedWeapon, Tile]]:
        """The dropped weapons, the last to drop last."""
        found = [
            (entity, dropped, position.tile)
            for entity, (dropped, position) in esper.get_components(DroppedWeapon, Position)
        ]
        return sorted(found, key=lambda each: each[1].rank)

    def engagements(self) -> list[Engagement]:
        """In the level's order. Read it, never change it."""
        if self._engagements is None:
            self._engagements = sorted(map(_COMPONENT, esper.get_component(Engagement)), key=_RANKS)
        return self._engagements

    def engage(self, red: Body, blue: Body, engagement: Engagement) -> None:
        red.engagements[engagement.blue] = blue.engagements[engagement.red] = engagement
        engagement.entity, self._engagements = esper.create_entity(engagement), None

    def part(self, body: Body, foe: Body) -> None:
        del foe.engagements[body.identity.id]
        esper.delete_entity(body.engagements.pop(foe.identity.id).entity, immediate=True)
        self._engagements = None

    def ordered(self, actions: frozenset[Action]) -> list[Body]:
        """Those on the board who have one of these orders, in step order."""
        if actions.isdisjoint(self.actions):
            return []
        return [
            body for body in self.step_order if body.status.order.action in actions and body.identity.id in self.bodies
        ]

    def view(self) -> View:
        """It takes the arms and footings that the entities hold, rather than work them out again from the state."""
        arms, fighters, pairs, engagements = {}, [], [], []
        for id_, body in self.bodies.items():
            arms[id_] = body.equipment.arms
            fighters.append(body.state())
        for pair in self.engagements():
            pairs.append(pair.footings)
            engagements.append(_engagement_state(pair.red, pair.blue, pair.footings[0].inside, pair.rolls))
        return View(self.level, self._state(tuple(fighters), tuple(engagements)), arms, pairs)

    def standing(self) -> Standing:
        return Standing(self.bodies, self.escaped, self.arrived, self.held)

    def _state(self, fighters: tuple[FighterState, ...], engagements: tuple[EngagementState, ...]) -> State:
        if self._dropped is None:
            self._dropped = tuple([Dropped(tile, dropped.weapon) for _, dropped, tile in self.dropped_weapons()])
        return _state(
            self.round,
            fighters,
            engagements,
            () if self.result else tuple(map(_ID, self.step_order)),
            self._dropped,
            self.held[0],
            self.escaped,
            self.result,
            self.history,
            tuple(self.held[1:]),
            self.changed_doors,
            self.fired,
            self.arrived,
            self.stances,
        )
