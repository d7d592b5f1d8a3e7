"""Objectives, and who has won."""

from collections.abc import Collection, Mapping

from game.rules.events import Result
from game.rules.level import OTHER, SIDES, Level, Objective, Side
from game.rules.state import State
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK


def rounds_held(objective: Objective | None, sides: Mapping[Tile, Side], held: int) -> int:
    """The rounds in a row that a hold objective has been met, after a round that ends with fighters on `sides`."""
    if objective is None or objective.kind != "hold":
        return 0
    return held + 1 if {sides[tile] for tile in objective.goal if tile in sides} == {objective.side} else 0


def escape_tiles(objective: Objective | None, sides: Mapping[Tile, Side]) -> list[Tile]:
    """The tiles from which a fighter escapes as the round ends."""
    if objective is None or objective.kind != "escape":
        return []
    return [tile for tile in dict.fromkeys(objective.goal) if sides.get(tile) == objective.side]


def is_lost(level: Level, state: State) -> bool:
    """Whether the level's objective can no longer be met: too few can get to the goal, or too few rounds are left."""
    objective = level.objective
    if objective is None or objective.kind == "slay" or state.result:
        return False
    walks = level.board.walks_to(*objective.goal)
    able = sum(man.side == objective.side and walks[man.at] != NO_WALK for man in state.fighters)
    if objective.kind == "escape":
        return able + len(state.escaped) < objective.count
    return not able or state.held + level.last_round - state.round + 1 < objective.rounds


def judge(level: Level, round_: int, left: Collection[str], held: int, escaped: int) -> Result | None:
    """The result as that round ends, or None if the battle goes on. `left` are the ids still on the board.

    If each side has a win in the same round, it is a draw.
    """
    present = {level.roster[id_].side for id_ in left}
    achiever = None
    if (goal := level.objective) and {
        "hold": held >= goal.rounds,
        "escape": escaped >= goal.count,
        "slay": level.slay_target not in left,
    }[goal.kind]:
        achiever = goal.side
        if goal.kind == "escape":
            present.add(goal.side)
    winners = [side for side in SIDES if side == achiever or OTHER[side] not in present]
    if len(winners) == 2:
        return Result(None, "rout", round_)
    if winners:
        return Result(winners[0], "objective" if achiever else "rout", round_)
    return Result(level.defender, "round-limit", round_) if round_ >= level.last_round else None
