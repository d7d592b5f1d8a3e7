"""Legwork: turning "go there" and "get at him" into Marches that do not pile up behind friends."""

from functools import cached_property, lru_cache

from game.rules.board import Board
from game.rules.ground import Ground
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK, Walks

LONGEST_DETOUR = 20


class Legwork:
    """One side's marching for one round. `standing` are the tiles of its fighters who will not move."""

    def __init__(self, view: View, side: Side, standing: set[Tile]) -> None:
        self.view = view
        self.foes = view.band(OTHER[side])
        self.standing = standing
        self._avoiding: dict[frozenset[Tile], Walks] = {}

    @cached_property
    def to_foes(self) -> Walks:
        return self.view.board.walks_to(*[foe.at for foe in self.foes])

    @cached_property
    def round_friends(self) -> Walks:
        return self.view.board.walks_round([foe.at for foe in self.foes], self.standing)

    def to_foes_avoiding(self, tiles: frozenset[Tile]) -> Walks:
        if tiles not in self._avoiding:
            self._avoiding[tiles] = self.view.board.walks_round([foe.at for foe in self.foes], tiles)
        return self._avoiding[tiles]

    def follow(self, man: FighterState, walks: Walks, most: int | None = None) -> Order:
        view = self.view
        path = descend(view.board, walks, man.at, view.allowance(man.id) if most is None else most, view.sides)
        return Order(Action.MARCH, path=path) if path else WAIT

    def go_to(self, man: FighterState, tile: Tile) -> Order:
        """Round foes and standing friends, if there is a way round."""
        if man.at == tile:
            return WAIT
        board = self.view.board
        direct = self.follow(man, board.walks_to(tile))
        blocked = (self.standing | {foe.at for foe in self.foes}) - {man.at, tile}
        if blocked.isdisjoint(direct.path):
            return direct
        around = board.walks_round([tile], blocked)
        return self.follow(man, around) if around[man.at] <= board.walk(man.at, tile) + LONGEST_DETOUR else direct

    def go_at(self, man: FighterState, foe: FighterState, walk: int) -> Order:
        """Follow that foe, `walk` steps away, unless standing friends bar the way and there is another to some foe."""
        if self.standing and man.at not in self.standing:
            around = self.round_friends[man.at]
            if around <= walk + LONGEST_DETOUR and (around > walk or self._stuck(man, foe)):
                return self.follow(man, self.round_friends)
        return WAIT if walk == NO_WALK else Order(Action.MARCH, foe.id)

    def go_for_nearest(self, man: FighterState) -> Order:
        walks = self.view.board.walks_to(man.at)
        foe = min(self.foes, key=lambda foe: (walks[foe.at], abs(foe.at[0] - man.at[0]) + abs(foe.at[1] - man.at[1])))
        return self.go_at(man, foe, walks[foe.at])

    def _stuck(self, man: FighterState, foe: FighterState) -> bool:
        return self.standing.issuperset(self.view.board.steps_towards(man.at, foe.at))


@lru_cache(maxsize=24)
def walks_to_ground(board: Board, ground: Ground) -> Walks:
    return board.walks_round(tile for tile in board.floor() if board.ground(tile) is ground)
