"""The board as a `Space`: where one fighter's steps against one foe would go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.rules.board import Board
from game.rules.footing import Gap, gap_between
from game.rules.level import Side
from game.rules.steps import nearest_to, straightest
from game.rules.terrain import Terrain, Tile


@dataclass(slots=True)
class BoardSpace:
    """Never changed: a step gives a new one."""

    board: Board
    sides: Mapping[Tile, Side]  # who stands where, these two included
    at: Tile
    foe_at: Tile
    towards: Tile | None = None
    waiting: frozenset[Tile] = frozenset()  # friends who Wait, with whom a Withdrawal may trade places
    lot: int = 0  # picks among equal steps: a roll of a die with LOTS sides

    @property
    def gap(self) -> Gap | None:
        return gap_between(self.board, self.sides, self.sides[self.at], self.at, self.foe_at)

    @property
    def pit_behind_foe(self) -> bool:
        return self.board.terrain(self._behind_foe) is Terrain.PIT

    def steps_in(self) -> list[Tile]:
        """Every tile that a Close could step to."""
        return [step for step in self.board.steps_towards(self.at, self.foe_at) if step not in self.sides]

    def steps_out(self) -> list[Tile]:
        """Every tile that a Withdrawal could step to."""
        away = self.board.steps_away(self.at, self.foe_at)
        return [step for step in away if step not in self.sides or step in self.waiting]

    def can_close(self) -> bool:
        return not all(map(self.sides.__contains__, self.board.steps_towards(self.at, self.foe_at)))

    def can_withdraw(self) -> bool:
        away = self.board.steps_away(self.at, self.foe_at)
        return not (all(map(self.sides.__contains__, away)) and self.waiting.isdisjoint(away))

    def closer(self) -> "BoardSpace | None":
        return self._step(self.steps_in(), 1)

    def further(self) -> "BoardSpace | None":
        return self._step(self.steps_out(), -1)

    def shoved(self) -> "BoardSpace | None":
        behind = self._behind_foe
        if behind in self.sides or self.board.cuts_corner(self.foe_at, behind):
            return None
        if not (self.board.is_floor(behind) or self.pit_behind_foe):
            return None
        sides = dict(self.sides)
        sides[behind], sides[self.foe_at] = sides[self.foe_at], sides.pop(self.at)
        return BoardSpace(self.board, sides, self.foe_at, behind, self.towards, self.waiting, self.lot)

    @property
    def _behind_foe(self) -> Tile:
        return 2 * self.foe_at[0] - self.at[0], 2 * self.foe_at[1] - self.at[1]

    def _step(self, steps: Sequence[Tile], sign: int) -> "BoardSpace | None":
        if not steps:
            return None
        if self.towards is not None:
            steps = nearest_to(self.board, steps, self.towards)
        steps = straightest(self.at, steps, sign * (self.foe_at[0] - self.at[0]), sign * (self.foe_at[1] - self.at[1]))
        step = steps[self.lot % len(steps)]
        sides, waiting = dict(self.sides), self.waiting
        if step in waiting:
            waiting = waiting - {step} | {self.at}
        else:
            sides[step] = sides.pop(self.at)
        return BoardSpace(self.board, sides, step, self.foe_at, self.towards, waiting, self.lot)
