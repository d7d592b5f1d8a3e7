"""Finding a player's marches a way: outside enemy reach, round those who stand still, and past a posted friend.

The engine walks the path that it is given and no other, so all of this is done by rewriting the orders.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from game.battle import Battle
from game.modes.battle.marches import March, preview
from game.modes.battle.threats import foes_met_at
from game.rules.doors import door_damage, door_use
from game.rules.level import Side
from game.rules.orders import Action, Order, Orders
from game.rules.steps import route
from game.rules.terrain import Tile, distance
from game.rules.view import View

# What a tile costs on top of its step, and so how many steps a march goes out of its way to avoid it.
_REACH_TOLL = 12
_POST_TOLL = 3


class Ways(NamedTuple):
    orders: dict[str, Order]  # as they are handed to the engine
    marches: dict[str, March]  # how they would go, if the foe stood still


def posted_tiles(view: View, orders: Orders) -> dict[Tile, str]:
    """Those of a side who can let a friend by: they Wait, out of a fight, and no Withdrawal may need them."""
    withdrawing = [view.fighters[id_].at for id_, order in orders.items() if order.action is Action.WITHDRAW]
    waiting = (view.fighters[id_] for id_, order in orders.items() if order.action is Action.WAIT)
    return {
        man.at: man.id
        for man in waiting
        if not view.engagements[man.id] and all(distance(man.at, at) > 1 for at in withdrawing)
    }


def path_through(
    view: View, fighter: str, stops: Sequence[Tile], standing: Collection[Tile], posted: Collection[Tile]
) -> tuple[Tile, ...] | None:
    """A path by each of `stops` in turn, never by a `standing` tile that is not `posted`. None if there is none."""
    blocked = set(standing).difference(posted)

    @cache
    def toll(tile: Tile) -> int:
        if tile in view.doors and not view.doors[tile].open:
            return _door_toll(view, fighter, tile)
        if not foes_met_at(view, fighter, tile) <= view.engagements[fighter].keys():
            return _REACH_TOLL
        return _POST_TOLL if tile in posted else 0

    path = [view.fighters[fighter].at]
    for stop in stops:
        if (leg := route(view.board.through_doors, path[-1], stop, blocked, toll)) is None:
            return None
        path += leg
    return tuple(path[1:])


def _door_toll(view: View, fighter: str, tile: Tile) -> int:
    """The steps that he could have marched in the rounds that a shut door costs him."""
    door, arms = view.doors[tile], view.arms[fighter]
    strikes = door_use(door, view.fighters[fighter].side, arms) == "strike"
    return arms.move * (ceil(door.strength / door_damage(arms)) if strikes else 1)


def clear_ways(
    view: View, side: Side, orders: Orders, waypoints: Mapping[str, Sequence[Tile]], scratch: Battle | None = None
) -> Ways:
    """Find another way for each fighter in `waypoints` whose March is blocked, and have posted friends let him by."""
    ways = Ways(dict(orders), preview(view, side, orders, scratch))
    blocked = [id_ for id_ in waypoints if id_ in ways.marches and _is_blocked(view, id_, ways)]
    if not blocked:
        return ways
    posted, standing = posted_tiles(view, orders), _standing_tiles(view, ways)
    detours = {id_: _detour(view, id_, orders[id_], waypoints[id_], standing, posted) for id_ in blocked}
    if (rerouted := ways.orders | detours) != ways.orders:
        ways = Ways(rerouted, preview(view, side, rerouted))
    for post, friend in posted.items():
        if passing := [id_ for id_ in blocked if post in ways.orders[id_].path[:-1][: view.allowance(id_) - 1]]:
            ways = _let_through(view, ways, friend, passing)
    return ways


def _is_blocked(view: View, fighter: str, ways: Ways) -> bool:
    order, march = ways.orders[fighter], ways.marches[fighter]
    arrived = order.foe in view.engagements[fighter] if order.foe else not march.rest
    return not (march.meets or march.door or arrived) and len(march.steps) < view.allowance(fighter)


def _standing_tiles(view: View, ways: Ways) -> set[Tile]:
    """Where fighters will stay: all but those whose March goes on in a later round."""
    standing = set()
    for man in view.state.fighters:
        march = ways.marches.get(man.id)
        if march is None or march.meets or march.door or not (march.rest or ways.orders[man.id].foe):
            standing.add(march.steps[-1] if march and march.steps else man.at)
    return standing


def _detour(
    view: View, fighter: str, order: Order, waypoints: Sequence[Tile], standing: set[Tile], posted: Collection[Tile]
) -> Order:
    """The same order if there is no other way."""
    if order.foe:
        start, goal = view.fighters[fighter].at, view.fighters[order.foe].at
        path = route(view.board, start, goal, standing.difference(posted), lambda at: _POST_TOLL if at in posted else 0)
    else:
        path = path_through(view, fighter, (*waypoints, order.path[-1]), standing, posted)
    return Order(Action.MARCH, path=path) if path else order


def _let_through(view: View, ways: Ways, friend: str, passing: Sequence[str]) -> Ways:
    """Two marchers who meet head on trade places, so he walks to meet them, and then back to his post."""
    man = view.fighters[friend]
    last = max(passing, key=lambda id_: ways.orders[id_].path.index(man.at))
    path = view.fighters[last].at, *ways.orders[last].path
    towards = path[path.index(man.at) :: -1]
    tries = [ways]
    for steps in range(1, len(towards)):
        there_and_back = *towards[1:steps], *towards[steps::-1]
        orders = ways.orders | {friend: Order(Action.MARCH, path=there_and_back)}
        tries.append(Ways(orders, preview(view, man.side, orders)))
    return max(tries, key=lambda tried: sum(man.at in tried.marches[id_].steps for id_ in passing))
