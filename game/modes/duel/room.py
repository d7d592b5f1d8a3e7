"""The room that a duellist has behind him."""

from typing import NamedTuple

from game.rules.board import Board
from game.rules.terrain import Terrain, Tile
from game.text.numbers import plural

_MOST_STEPS = 6  # more room than this is not counted


class Room(NamedTuple):
    steps: tuple[Tile, ...]  # the free tiles straight behind him, the nearest first
    end: Tile
    obstacle: Terrain | None  # what is on `end`; None off the map, and a floor if he has plenty of room

    @property
    def text(self) -> str:
        """`2 steps to the wall`, or `Pit right behind`."""
        if len(self.steps) == _MOST_STEPS:
            return "Room to spare"
        noun = self.obstacle.noun if self.obstacle else "edge"
        return f"{plural(len(self.steps), 'step')} to the {noun}" if self.steps else f"{noun.capitalize()} right behind"


def room_behind(board: Board, at: Tile, foe_at: Tile) -> Room:
    """Straight away from the foe, which is the way that a Shield rush would drive him."""
    across, down = ((own > foes) - (own < foes) for own, foes in zip(at, foe_at, strict=True))
    steps: list[Tile] = []
    while (behind := (at[0] + across, at[1] + down)) in board.steps(at) and len(steps) < _MOST_STEPS:
        steps.append(at := behind)
    if len(steps) < _MOST_STEPS and board.is_floor(behind):  # a diagonal step past a corner
        behind = next(tile for tile in ((behind[0], at[1]), (at[0], behind[1])) if not board.is_floor(tile))
    return Room(tuple(steps), behind, board.terrain(behind))
