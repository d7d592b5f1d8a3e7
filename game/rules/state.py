"""A battle between rounds, as plain data: Speed is rolled and orders are awaited."""

from dataclasses import dataclass, field

from game.rules.events import Result
from game.rules.history import NO_HISTORY, History
from game.rules.kit import Kit
from game.rules.level import Level, Side
from game.rules.speed import SpeedRoll
from game.rules.terrain import Tile


@dataclass(frozen=True, slots=True)
class FighterState:
    """A fighter still on the board. His name, stance and starting tile are in `Level.roster`."""

    id: str
    side: Side
    at: Tile
    health: int
    kit: Kit  # as he is armed now; `kit.health` is his full health
    edge: int = 0
    die: int | None = None  # this round's Speed die; None with no Speed roll, and once the battle is over
    waypoints: int = 0  # how many of his route he has passed


@dataclass(frozen=True, slots=True)
class EngagementState:
    red: str
    blue: str
    inside: bool  # whether the shorter weapon is inside the longer
    rolls: tuple[SpeedRoll, SpeedRoll] | None  # red's and blue's; None once the battle is over


@dataclass(frozen=True, slots=True)
class Dropped:
    at: Tile
    weapon: str


@dataclass(frozen=True, slots=True)
class State:
    round: int  # the round to be fought, from 1; once the battle is over, the last one fought
    fighters: tuple[FighterState, ...]  # in the level's order
    engagements: tuple[EngagementState, ...] = ()
    step_order: tuple[str, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    held: int = 0  # rounds in a row that a hold objective has been met
    escaped: tuple[FighterState, ...] = ()
    result: Result | None = None
    history: History = field(default=NO_HISTORY, hash=False)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that is needed to go on with a battle, with the same dice to come."""

    level: Level
    seed: int
    state: State
