"""Turns destinations and targets into March orders that do not pile up behind friends."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from game.ai.assignments import Assignment
from game.rules.arms import Arms, with_sidearm
from game.rules.board import Board
from game.rules.footing import Gap, footings, hindrance
from game.rules.ground import EXTENDED, Ground
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Action, Order, Orders
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK, Walks

LONGEST_DETOUR = 20
_ADJACENT = Gap(1, Ground.TIGHT)


class Movement:
    """One side's marching for one round. `standing` are the tiles of its fighters who will not move."""

    def __init__(self, view: View, side: Side, standing: set[Tile]) -> None:
        self.view = view
        self.foes = view.band(OTHER[side])
        self.standing = standing
        self._ranges: dict[Arms, tuple[Walks, set[Tile]]] = {}
        self._avoiding: dict[frozenset[Tile], Walks] = {}

    @cached_property
    def to_foes(self) -> Walks:
        return self.view.board.walks_to(*[foe.at for foe in self.foes])

    @cached_property
    def around_friends(self) -> Walks:
        return self.view.board.walks_round([foe.at for foe in self.foes], self.standing)

    def to_foes_avoiding(self, tiles: frozenset[Tile]) -> Walks:
        if tiles not in self._avoiding:
            self._avoiding[tiles] = self.view.board.walks_round([foe.at for foe in self.foes], tiles)
        return self._avoiding[tiles]

    def follow(self, man: FighterState, walks: Walks, most: int | None = None) -> Order:
        """A March of up to `most` steps (by default his allowance) along a shortest walk to the goals of `walks`."""
        view = self.view
        path = descend(view.board, walks, man.at, view.allowance(man.id) if most is None else most, view.sides)
        return Order(Action.MARCH, path=path) if path else WAIT

    def go_to(self, man: FighterState, tile: Tile) -> Order:
        """A March to a tile, around foes and standing friends if the detour is short enough."""
        if man.at == tile:
            return WAIT
        board = self.view.board
        direct = self.follow(man, board.walks_to(tile))
        blocked = (self.standing | {foe.at for foe in self.foes}) - {man.at, tile}
        if blocked.isdisjoint(direct.path):
            return direct
        around = board.walks_round([tile], blocked)
        return self.follow(man, around) if around[man.at] <= board.walk(man.at, tile) + LONGEST_DETOUR else direct

    def chase(self, man: FighterState, foe: FighterState, walk: int) -> Order:
        """Follow that foe, `walk` steps away, unless standing friends bar the way and there is another to some foe."""
        if self.standing and man.at not in self.standing:
            around = self.around_friends[man.at]
            if around <= walk + LONGEST_DETOUR and (around > walk or self._stuck(man, foe)):
                return self.follow(man, self.around_friends)
        return WAIT if walk == NO_WALK else Order(Action.MARCH, foe.id)

    def chase_nearest(self, man: FighterState) -> Order:
        walks = self.view.board.walks_to(man.at)
        foe = min(self.foes, key=lambda foe: (walks[foe.at], abs(foe.at[0] - man.at[0]) + abs(foe.at[1] - man.at[1])))
        return self.chase(man, foe, walks[foe.at])

    def advance(self, man: FighterState) -> Order:
        """With no foe near: head for the slay target, or else for the nearest foe."""
        view = self.view
        target = view.fighters.get(view.level.slay_target or "")
        if target and target.side != man.side and (walks := view.board.walks_to(target.at))[man.at] != NO_WALK:
            return self.follow(man, walks)
        return self.follow(man, self.to_foes)

    def go_in_range(self, man: FighterState) -> Order | None:
        """An order to get within range, if he cannot walk up to a foe or cannot attack at 1 tile. Otherwise None."""
        arms, cut_off = self.view.arms[man.id], self.to_foes[man.at] == NO_WALK
        if not (cut_off or needs_room(arms)):
            return None
        walks, exposed = self._to_range(arms)
        if walks[man.at] != NO_WALK:
            return self.follow(man, walks)
        if man.kit.sidearm and self._to_range(with_sidearm(arms))[0][man.at] != NO_WALK:
            return Order(Action.DRAW)
        return self._to_obstacle(man, exposed) if cut_off else None

    def _to_range(self, arms: Arms) -> tuple[Walks, set[Tile]]:
        """Walks to the tiles from which those arms can attack, and the tiles that they avoid.

        Those are exposed: a foe whom he can neither hit nor walk up to could attack him there.
        """
        if arms not in self._ranges:
            view, goals, exposed = self.view, set(), set()
            for foe in self.foes:
                for tile, gap in _gaps_around(view.board, foe.at):
                    if pair := footings(arms, view.arms[foe.id], gap):
                        if pair[0].can_attack:
                            goals.add(tile)
                        elif view.board.walk(tile, foe.at) == NO_WALK:
                            exposed.add(tile)
            walks = view.board.walks_round(goals - view.sides.keys(), self.standing | (exposed - goals))
            self._ranges[arms] = walks, exposed
        return self._ranges[arms]

    def _to_obstacle(self, man: FighterState, exposed: set[Tile]) -> Order:
        """Straight towards the nearest foe for as far as he can go, so that two sides meet across a moat."""
        view, path = self.view, [man.at]
        x, y = min((foe.at for foe in self.foes), key=lambda tile: distance(man.at, tile))
        while len(path) <= view.allowance(man.id):
            free = (step for step in view.board.steps(path[-1]) if step not in exposed and step not in view.sides)
            step = min((path[-1], *free), key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2)
            if step == path[-1]:
                break
            path.append(step)
        return Order(Action.MARCH, path=tuple(path[1:])) if len(path) > 1 else WAIT

    def make_way(self, orders: Orders, assignments: Mapping[str, Assignment]) -> dict[str, Order]:
        """New orders for fighters whose post blocks a friend's way: each trades places with him, and steps back."""
        view, swaps = self.view, {}
        posts = {
            assignments[id_].tile: id_
            for id_, order in orders.items()
            if order is WAIT and assignments[id_].kind == "keep"
        }
        for id_, order in orders.items() if posts else ():
            man = view.fighters[id_]
            if order.action is not Action.MARCH or posts.keys().isdisjoint(view.board.steps(man.at)):
                continue
            walks = view.board.walks_to(view.fighters[order.foe].at if order.foe else order.path[-1])
            way = order.path or descend(view.board, walks, man.at, LONGEST_DETOUR, view.sides)
            stops = way[0] == assignments[id_].tile or len(way) < min(2, view.allowance(id_))
            # Behind a friend who is fighting he would only stand on the other's post.
            queues = any(tile in self.standing and tile not in posts for tile in way)
            if way[0] in posts and view.sides.get(way[0]) and not (stops or queues):
                swaps[posts[way[0]]] = Order(Action.MARCH, path=(man.at, way[0]))
        return swaps

    def _stuck(self, man: FighterState, foe: FighterState) -> bool:
        return self.standing.issuperset(self.view.board.steps_towards(man.at, foe.at))


def needs_room(arms: Arms) -> bool:
    """Whether the main weapon cannot attack at 1 tile. Only a weapon defined by a level can be like that."""
    return hindrance(arms.rules.options, arms.main.weapon, _ADJACENT) is not None


@lru_cache(maxsize=512)
def _gaps_around(board: Board, at: Tile) -> list[tuple[Tile, Gap]]:
    span = range(-EXTENDED, EXTENDED + 1)
    around = ((at[0] + dx, at[1] + dy) for dx in span for dy in span if dx or dy)
    lines = ((tile, board.line(tile, at)) for tile in around if board.is_floor(tile))
    return [(tile, Gap(line.distance, line.ground)) for tile, line in lines if line]


@lru_cache(maxsize=24)
def walks_to_ground(board: Board, ground: Ground) -> Walks:
    return board.walks_round(tile for tile in board.floor() if board.ground(tile) is ground)
