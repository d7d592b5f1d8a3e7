"""Groups that start off the board: who is yet to come, when, and where he can stand."""

from collections.abc import Container
from typing import NamedTuple

from game.rules.board import Board
from game.rules.level import Fighter, Level
from game.rules.terrain import Tile


class Arrival(NamedTuple):
    """A group that is announced to both sides."""

    round: int  # it arrives as this one ends
    group: str
    fighters: dict[str, Fighter]


def yet_to_come(level: Level, arrived: Container[str]) -> dict[str, Fighter]:
    """By id. Of a view's level, these are only the announced ones."""
    if not (late := level.late_groups):
        return {}
    return {id_: man for id_, man in level.roster.items() if man.group in late and man.group not in arrived}


def arrivals_due(level: Level, arrived: Container[str]) -> list[Arrival]:
    """The groups still due by a round, the soonest first."""
    due = sorted((round_, group) for group, round_ in level.late_groups.items() if round_ and group not in arrived)
    return [Arrival(round_, group, members(level, group)) for round_, group in due]


def members(level: Level, group: str) -> dict[str, Fighter]:
    return {id_: man for id_, man in level.roster.items() if man.group == group}


def nearest_free(board: Board, tile: Tile, taken: Container[Tile]) -> list[Tile]:
    """The free tiles nearest to a taken one: by walk, then as the crow flies. If no walk leads to one, any will do."""
    ring, seen, free = [tile], {tile}, list[Tile]()
    while ring and not free:
        ring = list(dict.fromkeys(step for each in ring for step in board.steps(each) if step not in seen))
        seen.update(ring)
        free = [each for each in ring if each not in taken]
    squares = {(x, y): (x - tile[0]) ** 2 + (y - tile[1]) ** 2 for x, y in free or board.floor() if (x, y) not in taken}
    least = min(squares.values())
    return [each for each, square in squares.items() if square == least]
