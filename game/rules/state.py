"""A battle between rounds, as plain data: Speed is rolled and orders are awaited."""

from dataclasses import dataclass, field
from functools import lru_cache

from game.rules.events import Result
from game.rules.history import NO_HISTORY, History
from game.rules.kit import Kit
from game.rules.level import DoorState, Level, NewStance, Side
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
    held: int = 0  # rounds in a row that the first objective has been met, if it is a hold
    escaped: tuple[FighterState, ...] = ()
    result: Result | None = None
    history: History = field(default=NO_HISTORY, hash=False)
    more_held: tuple[int, ...] = ()  # the same for each of `Level.more_objectives`
    doors: tuple[DoorState, ...] = ()  # only those that have changed, in reading order. `View.doors` has all.
    fired: tuple[int, ...] = ()  # indexes in `Level.events`, but for events by round, which the round implies
    arrived: tuple[str, ...] = ()  # groups
    stances: tuple[NewStance, ...] = ()  # the last that each group was given

    def engaged(self) -> set[str]:
        """The ids of the fighters who are in a fight."""
        ids = set()
        for pair in self.engagements:
            ids.add(pair.red)
            ids.add(pair.blue)
        return ids

    def held_for(self, index: int) -> int:
        """Rounds in a row that `Level.objectives[index]` has been held."""
        return self.more_held[index - 1] if index else self.held


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that is needed to go on with a battle, with the same dice to come."""

    level: Level
    seed: int
    state: State


def starting_state(level: Level, history: History = NO_HISTORY) -> State:
    """Before the first Speed roll."""
    return State(1, _starters(level), history=history, more_held=(0,) * len(level.more_objectives))


@lru_cache(maxsize=4)  # a batch starts one level many times
def _starters(level: Level) -> tuple[FighterState, ...]:
    return tuple(
        FighterState(id_, man.side, man.at, man.kit.health, man.kit)
        for id_, man in level.roster.items()
        if man.group not in level.late_groups
    )
