"""Doors: the map as they leave it, and what a fighter can do to one."""

from collections.abc import Container, Iterable
from typing import Literal

from game.rules.arms import Arms
from game.rules.board import Board
from game.rules.level import DoorState, Level, Side
from game.rules.terrain import Tile

DoorUse = Literal["open", "shut", "strike"]


def doors_now(level: Level, changed: tuple[DoorState, ...]) -> dict[Tile, DoorState]:
    """Every door, given a state's `doors`. Read it, never change it."""
    return level.starting_doors | {door.at: door for door in changed} if changed else level.starting_doors


def board_now(level: Level, changed: Iterable[DoorState]) -> Board:
    """The map as it stands, given a state's `doors`."""
    return level.board.with_tiles({door.at: door.terrain for door in changed}) if changed else level.board


def door_use(door: DoorState, side: Side, arms: Arms) -> DoorUse:
    """What a Door order does to an unbroken door. A beast can work no latch."""
    if door.barred_by not in (None, side) or arms.main.weapon.natural:
        return "strike"
    return "shut" if door.open else "open"


def door_damage(arms: Arms) -> int:
    return max(1, arms.main.weapon.damage)


def doors_beside(doors: Container[Tile], tile: Tile) -> list[Tile]:
    """The doors that a fighter on that tile can give a Door order for."""
    x, y = tile
    return [each for each in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)) if each in doors]


def door_meant(doors: Container[Tile], tile: Tile, towards: Tile | None) -> Tile | None:
    """The door of a Door order given on that tile: the one that it names, or else the only one beside him."""
    beside = [each for each in doors_beside(doors, tile) if towards in (None, each)]
    return beside[0] if len(beside) == 1 else None


def pursuit_board(board: Board, start: Tile, end: Tile, move: int) -> Board:
    """The board that a March after a foe follows: through shut doors only if that saves more than a round's Move."""
    through = board.through_doors
    return board if through is board or board.walk(start, end) <= through.walk(start, end) + move else through
