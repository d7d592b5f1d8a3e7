"""The fighters and loose weapons as they are shown, which during an animation is behind the engine."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import pygame

from game.rules.kit import Kit
from game.rules.level import SIDES, Level, Side
from game.rules.state import Dropped
from game.rules.terrain import Tile
from game.rules.view import View
from game.ui.board.figures import flattened, legs, trunk
from game.ui.board.kit_art import Look, look_of
from game.ui.board.poses import Pose, stance
from game.ui.board.sprite_cache import Kept, Sprite

_AROUND = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y]
_UNPOSED = Pose(0, 0, 0)


@dataclass(slots=True, eq=False)
class Actor:
    """One shown fighter."""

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
    # The rest is at these values except in the middle of a movement.
    shift: tuple[float, float] = (0, 0)  # in tiles, base and all
    lift: tuple[float, float] = (0, 0)  # in tiles, off his base
    stride: int = 0
    opacity: float = 1
    flash: float = 0
    scale: float = 1
    badges: Kept = field(default_factory=Kept)
    _legs: Kept = field(default_factory=Kept)
    _trunk: Kept = field(default_factory=Kept)

    @property
    def place(self) -> tuple[float, float]:
        return self.at[0] + self.shift[0], self.at[1] + self.shift[1]

    def face(self, tile: Tile) -> None:
        if tile[0] != self.at[0]:
            self.facing = 1 if tile[0] > self.at[0] else -1

    def parts(self, size: int) -> list[Sprite]:
        look, pose, facing, stride = self.look, self.pose, self.facing, self.stride
        parts = self._legs.get((pose.lean, facing, stride), size, lambda: legs(look, pose.lean, size, facing, stride))
        parts = parts + self._trunk.get(
            (look, pose, facing), size, lambda: [flattened(trunk(look, pose, size, facing))]
        )
        if self.opacity == 1 and self.scale == 1 and not self.flash:
            return parts
        whole = flattened(parts) if self.scale == 1 else flattened(parts).scaled(self.scale)
        if self.flash:
            glare = pygame.Surface(whole.image.get_size(), pygame.SRCALPHA)
            glare.fill((*[round(200 * self.flash)] * 3, 0))
            whole.image.blit(glare, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
        whole.image.set_alpha(round(255 * self.opacity))
        return [whole]


class Actors:
    """Everybody on the board."""

    def __init__(self, shown: View | Level) -> None:
        self.level = level = shown.level if isinstance(shown, View) else shown
        self.puppets: dict[str, Actor] = {}
        self.dropped: list[Dropped] = []
        self.changes = 0
        """Goes up whenever anybody may look different."""
        self._focus: Mapping[str, str] = {}
        if isinstance(shown, View):
            self.dropped += shown.state.dropped
            for man in shown.state.fighters:
                ready = {foe: pair.roll.ready for foe, pair in shown.engagements[man.id].items()}
                look = self.look(man.id, man.kit, man.side)
                self.puppets[man.id] = Actor(
                    man.id, man.side, man.at, man.health, man.kit, look, man.edge, man.die, ready, set(ready)
                )
        else:
            for id_, fighter in level.roster.items():
                look = self.look(id_, fighter.kit, fighter.side)
                self.puppets[id_] = Actor(id_, fighter.side, fighter.at, fighter.kit.health, fighter.kit, look)
        for side in SIDES:
            columns = [man.at[0] for man in self.puppets.values() if man.side != side]
            middle = sum(columns) / len(columns) if columns else len(level.map[0]) / 2 if level.map else 0
            for puppet in self.puppets.values():
                if puppet.side == side:
                    puppet.facing = 1 if puppet.at[0] <= middle else -1
        self._first_facings = {id_: man.facing for id_, man in self.puppets.items()}
        self.stand(self.puppets.values())

    def look(self, id_: str, kit: Kit, side: Side) -> Look:
        came = self.level.roster.get(id_)
        return look_of(self.level.rules, kit, side, came.kit.weapon if came else None)

    def sides(self) -> dict[Tile, Side]:
        return {man.at: man.side for man in self.puppets.values()}

    def focus(self, foes: Mapping[str, str]) -> None:
        """Have these fighters face these foes, and the others whom they like."""
        if foes != self._focus:
            changed = [self.puppets[id_] for id_, _ in foes.items() ^ self._focus.items() if id_ in self.puppets]
            self._focus = foes
            for man in changed:  # in a hot-seat game, how he stood must not betray the last player's orders
                man.foe, man.facing = None, self._first_facings[man.id]
            self.stand(changed)

    def stand(self, puppets: Iterable[Actor]) -> None:
        """Put them on guard against their nearest foes, or at ease."""
        taken = self.sides()
        self.changes += 1
        for man in puppets:
            foes = [self.puppets[id_] for id_ in sorted(man.foes) if id_ in self.puppets]
            foe = self.puppets.get(self._focus.get(man.id, "")) or min(
                foes,
                key=lambda each: ((each.at[0] - man.at[0]) ** 2 + (each.at[1] - man.at[1]) ** 2, each.id != man.foe),
                default=None,
            )
            man.foe = foe.id if foe else None
            if foe:
                man.face(foe.at)
            man.pose = self.guard(man, foe if foe in foes else None, taken)

    def near(self, tiles: Collection[Tile]) -> list[Actor]:
        """Those whose stance may depend on who stands on these tiles."""
        around = {(x + dx, y + dy) for x, y in tiles for dx, dy in _AROUND}.union(tiles)
        return [man for man in self.puppets.values() if man.at in around]

    def guard(self, man: Actor, foe: Actor | None, taken: Mapping[Tile, Side] | None = None) -> Pose:
        taken, (x, y) = taken or self.sides(), man.at
        crowd = frozenset((dx * man.facing, dy) for dx, dy in _AROUND if (x + dx, y + dy) in taken)
        return stance(man.look, (abs(foe.at[0] - x), foe.at[1] - y) if foe else None, crowd)
