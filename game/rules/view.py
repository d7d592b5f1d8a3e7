"""The View: all that a player or an AI may know. It holds no seed and nobody's orders for the coming round."""

import pickle
from functools import lru_cache
from typing import NamedTuple

from game.rules.arms import Arms, arms_of
from game.rules.doors import board_now, doors_now
from game.rules.footing import Footing, footings, gap_between
from game.rules.level import Level, Side
from game.rules.orders import WAIT, Action, Orders
from game.rules.secrecy import known_level
from game.rules.space import BoardSpace
from game.rules.speed import UNROLLED, SpeedRoll
from game.rules.state import FighterState, State
from game.rules.terrain import Tile

_NOBODY: frozenset[Tile] = frozenset()
_new_tuple = tuple.__new__  # builds a named tuple in half the time


class EngagementView(NamedTuple):
    """One Engagement, as one of its two fighters sees it."""

    footing: Footing
    foe_footing: Footing
    roll: SpeedRoll
    foe_roll: SpeedRoll


class View:
    """A level and a state, indexed for queries. Read it, never change it. Both sides get the same one.

    Its `level` is the `known_level`, so it holds no event or fighter that is still secret.
    """

    __slots__ = ("_bands", "_packed", "arms", "board", "doors", "engagements", "fighters", "level", "sides", "state")

    def __init__(
        self,
        level: Level,
        state: State,
        arms: dict[str, Arms] | None = None,
        pairs: list[tuple[Footing, Footing]] | None = None,
    ) -> None:
        """`arms` and each Engagement's footings follow from the state. The engine has them at hand, and gives them."""
        self._packed = b""
        self.level = known_level(level, state)
        self.state = state
        self.board = board_now(level, state.doors)
        self.doors = doors_now(level, state.doors)
        self.fighters: dict[str, FighterState] = {}
        self.sides: dict[Tile, Side] = {}
        self._bands: dict[Side, list[FighterState]] = {"red": [], "blue": []}
        self.arms: dict[str, Arms] = arms or {man.id: arms_of(level.rules, man.kit) for man in state.fighters}
        self.engagements: dict[str, dict[str, EngagementView]] = {}
        """`engagements[fighter][foe]`, for each foe that he is engaged with."""
        fighters, sides, engagements = self.fighters, self.sides, self.engagements
        for man in state.fighters:
            fighters[man.id], sides[man.at], engagements[man.id] = man, man.side, {}
            self._bands[man.side].append(man)
        for index, engagement in enumerate(state.engagements):
            red, blue = engagement.red, engagement.blue
            # A state stored under other rules may hold a pair that today's would not engage.
            if pair := pairs[index] if pairs else self.footings(red, blue, engagement.inside):
                red_roll, blue_roll = engagement.rolls or (UNROLLED, UNROLLED)
                engagements[red][blue] = _new_tuple(EngagementView, (pair[0], pair[1], red_roll, blue_roll))
                engagements[blue][red] = _new_tuple(EngagementView, (pair[1], pair[0], blue_roll, red_roll))

    def __reduce__(self) -> tuple[object, ...]:
        """Packed once, since the window sends one view to its workers many times, in the middle of a frame."""
        self._packed = self._packed or pickle.dumps((self.level, self.state))
        return _unpacked, (self._packed,)

    def band(self, side: Side) -> list[FighterState]:
        return self._bands[side].copy()

    def footings(self, fighter: str, foe: str, inside: bool = False) -> tuple[Footing, Footing] | None:
        man = self.fighters[fighter]
        gap = gap_between(self.board, self.sides, man.side, man.at, self.fighters[foe].at)
        return footings(self.arms[fighter], self.arms[foe], gap, inside)

    def allowance(self, fighter: str) -> int:
        """How many tiles he may march this round."""
        move = self.arms[fighter].move
        return min(move, self.level.rules.numbers.engaged_move) if self.engagements[fighter] else move

    def weapons_at(self, tile: Tile) -> list[str]:
        """The dropped weapons on a tile, in the order in which they fell."""
        return [dropped.weapon for dropped in self.state.dropped if dropped.at == tile]

    def space(
        self, fighter: str, foe: str, towards: Tile | None = None, orders: Orders | None = None, lot: int = 0
    ) -> BoardSpace:
        """Where his steps would go. `orders` are his own side's; without them, no friend is assumed to Wait."""
        man = self.fighters[fighter]
        waiting = _NOBODY
        if orders is not None:
            waiting = frozenset(
                friend.at
                for friend in self.state.fighters
                if friend.side == man.side and friend is not man and orders.get(friend.id, WAIT).action is Action.WAIT
            )
        return BoardSpace(self.board, self.sides, man.at, self.fighters[foe].at, towards, waiting, lot)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> View:
    return View(*pickle.loads(packed))
