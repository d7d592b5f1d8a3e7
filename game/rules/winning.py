"""Objectives, and who has won."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from game.rules.arrivals import yet_to_come
from game.rules.events import Result
from game.rules.level import OTHER, SIDES, Level, Objective, Side
from game.rules.state import FighterState, State
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK


@dataclass(slots=True)
class Standing:
    """What objectives and events are judged by."""

    on_board: Collection[str]
    escaped: Sequence[FighterState]
    arrived: Container[str]  # groups
    held: Sequence[int]  # for each objective

    @classmethod
    def of(cls, state: State) -> "Standing":
        return cls({man.id for man in state.fighters}, state.escaped, state.arrived, (state.held, *state.more_held))

    def has_fallen(self, level: Level, fighter: str | None) -> bool:
        if fighter is None or fighter in self.on_board or any(man.id == fighter for man in self.escaped):
            return False
        return fighter not in yet_to_come(level, self.arrived)


def defending_side(level: Level) -> Side | None:
    """The level's defender, or else the side that must stop the other's objective."""
    seekers = {objective.side for objective in level.objectives if not objective.bonus}
    return level.defender or (OTHER[seekers.pop()] if len(seekers) == 1 else None)


def rounds_held(objective: Objective, sides: Mapping[Tile, Side], held: int) -> int:
    """The rounds in a row that a hold has been met, after a round that ends with fighters on `sides`.

    A full count stays, so that a bonus once gained is kept.
    """
    if objective.kind != "hold" or held >= objective.rounds:
        return held
    return held + 1 if {sides[tile] for tile in objective.goal if tile in sides} == {objective.side} else 0


def escape_tiles(level: Level, sides: Mapping[Tile, Side]) -> list[Tile]:
    """The tiles from which a fighter escapes as the round ends."""
    ways_out = (goal for goal in level.objectives if goal.kind == "escape")
    return list(dict.fromkeys(tile for goal in ways_out for tile in goal.goal if sides.get(tile) == goal.side))


def escaped_by(objective: Objective, escaped: Sequence[FighterState]) -> int:
    """How many have left by that objective's goal."""
    return sum(man.side == objective.side and man.at in objective.goal for man in escaped)


def is_met(level: Level, standing: Standing, index: int = 0) -> bool:
    """Whether `level.objectives[index]` has been met."""
    objective = level.objectives[index]
    match objective.kind:
        case "hold":
            return standing.held[index] >= objective.rounds
        case "escape":
            return escaped_by(objective, standing.escaped) >= objective.count
        case "slay":
            return standing.has_fallen(level, level.target_of(objective))
        case _:
            assert_never(objective.kind)


def objectives_met(level: Level, state: State) -> list[Objective]:
    """Those met so far, bonuses included."""
    standing = Standing.of(state)
    return [objective for index, objective in enumerate(level.objectives) if is_met(level, standing, index)]


def is_lost(level: Level, state: State, index: int = 0) -> bool:
    """Whether `level.objectives[index]` can no longer be met.

    Too few can get to its goal, too few rounds are left, or its target has escaped. Any door may yet be opened.
    """
    if not level.objectives or state.result:
        return False
    objective = level.objectives[index]
    if objective.kind == "slay":
        return any(man.id == level.target_of(objective) for man in state.escaped)
    if objective.kind == "hold" and state.held_for(index) >= objective.rounds:
        return False
    walks = level.open_board.walks_to(*objective.goal)
    able = sum(man.side == objective.side and walks[man.at] != NO_WALK for man in state.fighters)
    able += sum(man.side == objective.side for man in yet_to_come(level, state.arrived).values())
    if objective.kind == "escape":
        return able + escaped_by(objective, state.escaped) < objective.count
    return not able or state.held_for(index) + level.last_round - state.round + 1 < objective.rounds


def newly_lost(level: Level, before: State, after: State) -> list[Objective]:
    """The objectives that a round has put out of reach."""
    objectives = enumerate(level.objectives)
    return [goal for index, goal in objectives if is_lost(level, after, index) and not is_lost(level, before, index)]


def judge(level: Level, round_: int, standing: Standing) -> Result | None:
    """The result as that round ends, or None if the battle goes on.

    If each side has a win in the same round, it is a draw.
    """
    roster = level.roster
    present = {roster[id_].side for id_ in standing.on_board}
    if len(present) < 2:
        present.update(man.side for man in yet_to_come(level, standing.arrived).values() if not level.is_hidden(man))
    achievers = set()
    for index, goal in enumerate(level.objectives):
        if not goal.bonus and is_met(level, standing, index):
            achievers.add(goal.side)
            if goal.kind == "escape":
                present.add(goal.side)
    if len(present) == 2 and not achievers:
        return Result(level.defender, "round-limit", round_) if round_ >= level.last_round else None
    winners = [side for side in SIDES if side in achievers or OTHER[side] not in present]
    if len(winners) == 2:
        return Result(None, "rout", round_)
    return Result(winners[0], "objective" if achievers else "rout", round_)
