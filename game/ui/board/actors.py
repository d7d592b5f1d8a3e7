"""The fighters and loose weapons as they are shown, which lags behind the engine during an animation."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from game.battle import Round
from game.rules.arrivals import arrivals_due
from game.rules.kit import Kit
from game.rules.level import SIDES, Level, Side
from game.rules.state import Dropped
from game.rules.terrain import Tile
from game.rules.view import View
from game.text.names import names_of
from game.ui.board.bodies import Body, falls_in
from game.ui.board.doors import shown_door
from game.ui.board.faces import faces_of
from game.ui.board.figures import flattened, legs, upper_body
from game.ui.board.kit_art import Look, look_of
from game.ui.board.poses import Pose, stance
from game.ui.board.sprite_cache import Sprite, SpriteMemo

_NEARBY = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y]
_UNPOSED = Pose(0, 0, 0)
_LATE_ALPHA = 140


@dataclass(slots=True, eq=False)
class Actor:
    """A fighter as drawn on the board."""

    id: str
    side: Side
    at: Tile
    health: int
    kit: Kit
    look: Look
    edge: int = 0
    die: int | None = None
    ready: dict[str, bool] = field(default_factory=dict)  # against each foe, as rolled
    foes: set[str] = field(default_factory=set)  # whom he is engaged with
    foe: str | None = None  # whom he faces
    facing: int = 1
    pose: Pose = _UNPOSED
    late: bool = False  # in a level as it starts: he arrives later, and is drawn faintly
    # The remaining fields differ from these defaults only during an animation.
    shift: tuple[float, float] = (0, 0)  # in tiles; moves the figure and its base
    lift: tuple[float, float] = (0, 0)  # in tiles; moves the figure alone
    stride: int = 0
    opacity: float = 1
    flash: float = 0
    scale: float = 1
    _legs: SpriteMemo = field(default_factory=SpriteMemo)
    _upper_body: SpriteMemo = field(default_factory=SpriteMemo)

    @property
    def place(self) -> tuple[float, float]:
        return self.at[0] + self.shift[0], self.at[1] + self.shift[1]

    def face(self, tile: Tile) -> None:
        if tile[0] != self.at[0]:
            self.facing = 1 if tile[0] > self.at[0] else -1

    def parts(self, size: int, may_lag: bool = False) -> list[Sprite]:
        look, pose, facing, stride = self.look, self.pose, self.facing, self.stride
        parts = self._legs.get((pose.lean, facing, stride), size, lambda: legs(look, pose.lean, size, facing, stride))
        parts = parts + self._upper_body.get(
            (look, pose, facing), size, lambda: [flattened(upper_body(look, pose, size, facing))], may_lag
        )
        if self.opacity == 1 and self.scale == 1 and not (self.flash or self.late):
            return parts
        whole = flattened(parts) if self.scale == 1 else flattened(parts).scaled(self.scale)
        if self.flash:
            glare = pygame.Surface(whole.image.get_size(), pygame.SRCALPHA)
            glare.fill((*[round(200 * self.flash)] * 3, 0))
            whole.image.blit(glare, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
        whole.image.set_alpha(round((_LATE_ALPHA if self.late else 255) * self.opacity))
        return [whole]


class Due(NamedTuple):
    """A fighter whose arrival has been announced."""

    at: Tile
    look: Look
    facing: int
    rounds: int  # to be fought before he comes, this one included


class Actors:
    """Everybody on the board."""

    def __init__(self, shown: View | Level, rounds: Sequence[Round] = ()) -> None:
        """Those who fall in `rounds` and are not on the board lie where they fell."""
        self.level = level = shown.level if isinstance(shown, View) else shown
        self.board = shown.board if isinstance(shown, View) else level.board
        """The map as it is shown."""
        self.expect(level)
        doors = shown.doors if isinstance(shown, View) else level.starting_doors
        self.doors = {tile: shown_door(level, door) for tile, door in doors.items()}
        self.due: dict[str, Due] = {}
        self.by_id: dict[str, Actor] = {}
        self.dropped: list[Dropped] = []
        self.changes = 0
        """Incremented whenever any actor may look different."""
        self._focus: Mapping[str, str] = {}
        if isinstance(shown, View):
            self.dropped += shown.state.dropped
            for state in shown.state.fighters:
                ready = {foe: pair.roll.ready for foe, pair in shown.engagements[state.id].items()}
                look = self.look(state.id, state.kit, state.side)
                self.by_id[state.id] = Actor(
                    state.id,
                    state.side,
                    state.at,
                    state.health,
                    state.kit,
                    look,
                    state.edge,
                    state.die,
                    ready,
                    set(ready),
                )
            for arrival in () if shown.state.result else arrivals_due(level, shown.state.arrived):
                for id_, man in arrival.fighters.items():
                    look, rounds_left = self.look(id_, man.kit, man.side), arrival.round - shown.state.round + 1
                    self.due[id_] = Due(man.at, look, self._facing(man.side, man.at), rounds_left)
        else:
            for id_, fighter in level.roster.items():
                self.add(id_, fighter.at).late = fighter.group in level.late_groups
        self.bodies = [
            Body(fell.at, self.look(fell.fighter, kit, level.roster[fell.fighter].side), facing)
            for fell, kit, facing in falls_in(rounds)
            if fell.fighter in level.roster and fell.fighter not in self.by_id and fell.fighter not in self.due
        ]
        for side in SIDES:
            middle = self._middle_of_foes(side)
            for actor in self.by_id.values():
                if actor.side == side:
                    actor.facing = 1 if actor.at[0] <= middle else -1
        self._first_facings: dict[str, int] = {id_: actor.facing for id_, actor in self.by_id.items()}
        self.update_stances(self.by_id.values())

    def expect(self, level: Level) -> None:
        """Learn the names and looks of those who may arrive: the level as it is known once the round is over."""
        self.names, self._faces, self._roster = names_of(level), faces_of(level), level.roster

    def add(self, id_: str, at: Tile) -> Actor:
        """Put a fighter of the level on the board, unhurt."""
        man = self._roster[id_]
        actor = self.by_id[id_] = Actor(id_, man.side, at, man.kit.health, man.kit, self.look(id_, man.kit, man.side))
        return actor

    def bring_on(self, id_: str, at: Tile) -> Actor:
        """Add a fighter who arrives, facing his foes."""
        self.due.pop(id_, None)
        actor = self.add(id_, at)
        actor.facing = self._first_facings[id_] = self._facing(actor.side, at)
        self.update_stances([actor])
        return actor

    def _facing(self, side: Side, at: Tile) -> int:
        return 1 if at[0] <= self._middle_of_foes(side) else -1

    def _middle_of_foes(self, side: Side) -> float:
        columns = [actor.at[0] for actor in self.by_id.values() if actor.side != side]
        return sum(columns) / len(columns) if columns else self.board.width / 2

    def look(self, id_: str, kit: Kit, side: Side) -> Look:
        return look_of(self.level.rules, kit, side, self._faces.get(id_))

    def sides(self) -> dict[Tile, Side]:
        return {actor.at: actor.side for actor in self.by_id.values()}

    def focus(self, foes: Mapping[str, str]) -> None:
        """Make each of these fighters face the given foe. The others face their nearest foe."""
        if foes != self._focus:
            changed = [self.by_id[id_] for id_, _ in foes.items() ^ self._focus.items() if id_ in self.by_id]
            self._focus = foes
            for actor in changed:  # in a hot-seat game, how he stood must not betray the last player's orders
                actor.foe, actor.facing = None, self._first_facings[actor.id]
            self.update_stances(changed)

    def update_stances(self, actors: Iterable[Actor]) -> None:
        """Pose these actors on guard against their nearest engaged foe, or at ease if they have none."""
        occupied = self.sides()
        self.changes += 1
        for actor in actors:
            foes = [self.by_id[id_] for id_ in sorted(actor.foes) if id_ in self.by_id]
            foe = self.by_id.get(self._focus.get(actor.id, "")) or min(
                foes,
                key=lambda each: (
                    (each.at[0] - actor.at[0]) ** 2 + (each.at[1] - actor.at[1]) ** 2,
                    each.id != actor.foe,
                ),
                default=None,
            )
            actor.foe = foe.id if foe else None
            if foe:
                actor.face(foe.at)
            actor.pose = self.guard(actor, foe if foe in foes else None, occupied)

    def near(self, tiles: Collection[Tile]) -> list[Actor]:
        """Those whose stance may depend on who stands on these tiles."""
        around = {(x + dx, y + dy) for x, y in tiles for dx, dy in _NEARBY}.union(tiles)
        return [actor for actor in self.by_id.values() if actor.at in around]

    def guard(self, actor: Actor, foe: Actor | None, occupied: Mapping[Tile, Side] | None = None) -> Pose:
        occupied, (x, y) = occupied or self.sides(), actor.at
        crowd = frozenset((dx * actor.facing, dy) for dx, dy in _NEARBY if (x + dx, y + dy) in occupied)
        return stance(actor.look, (abs(foe.at[0] - x), foe.at[1] - y) if foe else None, crowd)
