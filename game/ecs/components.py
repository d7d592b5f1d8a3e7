"""Components. A fighter is an entity with all of the first six; each Engagement and door is an entity of its own."""

from dataclasses import dataclass

from game.rules.arms import Arms
from game.rules.footing import Footing
from game.rules.level import DoorState, Side
from game.rules.orders import WAIT, Order
from game.rules.speed import SpeedRoll
from game.rules.terrain import Tile


@dataclass(slots=True)
class Identity:
    id: str
    side: Side
    rank: int  # his place in the level. Systems sort by it, since the order of a query depends on history.


@dataclass(slots=True)
class Position:
    tile: Tile
    waypoints: int = 0  # how many of his route a fighter has passed


@dataclass(slots=True)
class Health:
    left: int


@dataclass(slots=True)
class Equipment:
    arms: Arms


@dataclass(slots=True)
class Speed:
    edge: int
    die: int | None


@dataclass(slots=True)
class RoundStatus:
    """His order, and what has happened to him, this round."""

    order: Order = WAIT
    start: Tile = (0, 0)  # where he stood when it was given
    allowance: int = 0  # tiles that he may still march
    levels: int = 0  # won against the foe he aims at
    ready: bool = False  # against that foe
    pinned: bool = False  # a foe aims an order at him
    halted: bool = False  # his March has ended, at a door or a new Engagement
    wounded: bool = False
    shaken: bool = False

    def begin(self, order: Order, start: Tile, allowance: int) -> None:
        self.order, self.start, self.allowance, self.levels = order, start, allowance, 0
        self.ready = self.pinned = self.halted = self.wounded = self.shaken = False


@dataclass(slots=True)
class Engagement:
    red: str
    blue: str
    ranks: tuple[int, int]
    footings: tuple[Footing, Footing]  # red's and blue's; they carry the range, and whether the shorter is inside
    rolls: tuple[SpeedRoll, SpeedRoll] | None = None
    entity: int = 0


@dataclass(slots=True)
class DroppedWeapon:
    """A dropped weapon: an entity with this and a Position."""

    weapon: str
    rank: int


@dataclass(slots=True)
class Doorway:
    """A door: an entity with this and a Position."""

    door: DoorState
