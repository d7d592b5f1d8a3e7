"""Positions of the lane duel, and where a pair on a real board stands in it. Pairs are (his, the foe's)."""

from typing import NamedTuple

from game.errors import AtBayError
from game.rules.board import Board
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.kit import Kit
from game.rules.reach import Reach
from game.rules.speed import SpeedRoll
from game.rules.terrain import Tile
from game.rules.view import View

DISCOUNT = 0.999
"""What a win is worth for each round that it is put off."""


class TooLong(AtBayError):
    """The duel has too many positions to solve."""


class LanePosition(NamedTuple):
    """A duel between rounds, before the Speed roll."""

    health: tuple[int, int]
    distance: int | None = None  # None: they are apart, and meet afresh
    inside: bool = False
    edges: tuple[int, int] = (0, 0)
    drawn: tuple[bool, bool] = (False, False)  # who has changed to his sidearm

    def flipped(self) -> "LanePosition":
        return LanePosition(self.health[::-1], self.distance, self.inside, self.edges[::-1], self.drawn[::-1])


class Roll(NamedTuple):
    """The parts of a Speed roll that affect the round."""

    ready: tuple[bool, bool]
    inside: bool = False  # after the roll
    opening: tuple[bool, bool] = (False, False)

    @classmethod
    def of(cls, own: SpeedRoll, foes: SpeedRoll, inside: bool) -> "Roll":
        return cls((own.ready, foes.ready), inside, (own.gain == "opening", foes.gain == "opening"))

    def flipped(self) -> "Roll":
        return Roll(self.ready[::-1], self.inside, self.opening[::-1])


class Odds(NamedTuple):
    """How a duel ends with best play on both sides."""

    win: float
    loss: float
    rounds: float  # expected, from here; infinite if it may never end

    @property
    def draw(self) -> float:
        """The chance that it never ends."""
        return max(0.0, round(1 - self.win - self.loss, 5))

    @property
    def chance(self) -> float:
        """Of winning, with a draw as half a win: his and the foe's add up to 1."""
        return (1 + self.win - self.loss) / 2

    def flipped(self) -> "Odds":
        return Odds(self.loss, self.win, self.rounds)


class Situation(NamedTuple):
    """Which lane duel a real pair is in, and where in it."""

    kits: tuple[Kit, Kit]  # as they are armed now
    ground: Ground
    position: LanePosition  # as it stood before this round's Speed roll
    roll: Roll | None  # None if they are not engaged


def locate(view: View, fighter: str, foe: str) -> Situation:
    """Where two fighters on the board would stand if they were alone on a lane of their present ground."""
    man, other = view.fighters[fighter], view.fighters[foe]
    kits, health = (man.kit, other.kit), (man.health, other.health)
    pair = view.engagements[fighter].get(foe)
    if pair is None:
        return Situation(kits, meeting_ground(view.board, man.at, other.at), LanePosition(health), None)
    gap, was_inside = pair.footing.gap, pair.roll.reach in (Reach.INSIDE, Reach.CROWDED)
    position = LanePosition(health, gap.distance, was_inside, (man.edge, other.edge))
    return Situation(kits, gap.ground, position, Roll.of(pair.roll, pair.foe_roll, pair.footing.inside))


def meeting_ground(board: Board, at: Tile, foe_at: Tile) -> Ground:
    """The ground of the line between two tiles, or with no line the tighter of the two tiles' own."""
    if line := board.line(at, foe_at):
        return line.ground
    return min(filter(None, (board.ground(at), board.ground(foe_at))), key=LONGEST_RANGE.__getitem__)
