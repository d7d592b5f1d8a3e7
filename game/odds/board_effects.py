"""What winning a test does to a pair on the real board. A fight repeats its positions, so the answers are kept."""

from functools import lru_cache
from typing import NamedTuple

from game.odds.exchange_summary import ExchangeSummary, summarise, summarise_by_lot
from game.odds.position import meeting_ground
from game.rules.board import Board
from game.rules.footing import Footing
from game.rules.ground import Ground
from game.rules.level import Side
from game.rules.orders import FOOTWORK, Action, Order
from game.rules.space import BoardSpace
from game.rules.terrain import Tile, distance
from game.rules.view import View

_FATAL = 10**9  # the damage of a fall into a pit


class BoardEffect(NamedTuple):
    """The result of a test, before any Draw takes effect."""

    ground: Ground
    distance: int | None  # None if there is no line between them
    engaged: bool
    inside: bool
    damage: int = 0  # to the loser
    shaken: bool = False


Effects = tuple[tuple[BoardEffect, ...], ...]
"""For 1, 2, ... levels: the equally likely effects, which differ by the lot that picks among equal steps."""


class Stand(NamedTuple):
    """All that the effects of one fighter's order against one foe depend on."""

    board: Board
    at: Tile
    foe_at: Tile
    sides: frozenset[tuple[Tile, Side]]  # of those who are near enough to be in the way, these two included
    footing: Footing
    ready: bool


def stand_of(view: View, fighter: str, foe: str) -> Stand:
    at, (footing, _, roll, _) = view.fighters[fighter].at, view.engagements[fighter][foe]
    reach = max(view.level.rules.numbers.most_levels, footing.gap.distance + 1)
    sides = frozenset([each for each in view.sides.items() if distance(at, each[0]) <= reach])
    return Stand(view.board, at, view.fighters[foe].at, sides, footing, roll.ready)


def no_effect(footing: Footing) -> BoardEffect:
    return BoardEffect(footing.gap.ground, footing.gap.distance, True, footing.inside)


def effects_of(stand: Stand, order: Order, rough: bool) -> Effects:
    """A `rough` answer takes one lot for all."""
    if order.action in FOOTWORK:
        return _on_board(stand, order.action, order.towards, rough)
    known, key = _in_place(stand.footing), (order.action, stand.ready)
    if key not in known:
        known[key] = _on_board(stand, order.action, None, True)
    return known[key]


@lru_cache(maxsize=2048)
def _in_place(footing: Footing) -> dict[tuple[Action, bool], Effects]:
    """The effects found so far of the orders that move nobody, which are the same wherever the pair stands."""
    return {}


@lru_cache(maxsize=4096)
def _on_board(stand: Stand, action: Action, towards: Tile | None, rough: bool) -> Effects:
    space, by_levels = BoardSpace(stand.board, dict(stand.sides), stand.at, stand.foe_at, towards), []
    for levels in range(1, stand.footing.arms.rules.numbers.most_levels + 1):
        won = action, levels, stand.ready, stand.footing, space
        effects = tuple([_effect(stand, each) for each in ([summarise(*won)] if rough else summarise_by_lot(*won))])
        by_levels.append(effects if len(set(effects)) > 1 else effects[:1])
    return tuple(by_levels)


def _effect(stand: Stand, summary: ExchangeSummary[BoardSpace]) -> BoardEffect:
    path, after, _hits, damage, shaken, into_pit = summary
    if into_pit:
        return no_effect(stand.footing)._replace(damage=_FATAL)
    end, gap = path[-1], path[-1].gap
    ground = gap.ground if gap else meeting_ground(stand.board, end.at, end.foe_at)
    inside = after is not None and after.inside
    return BoardEffect(ground, gap.distance if gap else None, after is not None, inside, damage, shaken)
