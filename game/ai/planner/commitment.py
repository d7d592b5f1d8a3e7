"""Keeping to a plan. Until somebody falls, a fighter turns back only for a real gain, and for a larger one each time.

All that this needs is in the state's `History`, so a plan survives a save.
"""

from collections.abc import Iterable

from game.ai.planner.costs import Costs
from game.rules.orders import Action, Order
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View

LONGEST_PATH = 30  # steps of a route that are written in the order, and so remembered
_FIRST_TURN = 6  # steps that turning back must save
_EACH_TURN = 30  # and this many more, for each time that he has turned back already
_MARCH = Action.MARCH  # quicker to look up than a member


def came_from(view: View, man: FighterState) -> Tile | None:
    """Where his last March began, if nobody has fallen since."""
    trail = view.state.history.trails.get(man.id)
    return trail[-1] if trail else None


def marched(view: View, man: FighterState) -> Order | None:
    """His last order, if it was a March."""
    orders = view.state.history.orders
    order = orders[-1].get(man.id) if orders else None
    return order if order and order.action is _MARCH else None


def is_on_the_march(view: View, man: FighterState) -> bool:
    """Whether his last order was a March, and he was not held up from its first step."""
    order = marched(view, man)
    return order is not None and (not order.path or man.at in order.path)


def path_left(view: View, man: FighterState) -> tuple[Tile, ...]:
    """The rest of the last path that he was given, if he is still on it."""
    for orders in reversed(view.state.history.orders):
        if man.id in orders and (path := orders[man.id].path):
            return path[path.index(man.at) + 1 :] if man.at in path else ()
    return ()


def goes_there_again(view: View, man: FighterState, path: Iterable[Tile]) -> bool:
    """Whether that path takes him over the same ground for a third time since anybody fell."""
    trail = view.state.history.trails.get(man.id, ())
    return len(trail) > 2 and any(trail.count(tile) > 1 for tile in path)


def turns_made(view: View, man: FighterState) -> int:
    """How many of his recent Marches ended nearer to where the one before began than that one had taken him."""
    trail = (*view.state.history.trails.get(man.id, ()), man.at)
    return sum(distance(a, c) < distance(a, b) for a, b, c in zip(trail, trail[1:], trail[2:], strict=False))


def turning_cost(view: View, man: FighterState, costs: Costs) -> int:
    """What he adds to those routes' cost, if they lead back the way that he came."""
    behind = came_from(view, man)
    if behind is None or costs[behind] >= costs[man.at]:
        return 0
    return _FIRST_TURN + _EACH_TURN * turns_made(view, man)


def kept_path(view: View, man: FighterState, costs: Costs) -> tuple[Tile, ...]:
    """The rest of his last March, if the cheapest route would now turn him back for too small a gain."""
    if not (turning := turning_cost(view, man, costs)):
        return ()
    rest = path_left(view, man)
    if not rest or costs[rest[-1]] >= costs[man.at]:
        return ()
    return rest if costs.along(rest) + costs[rest[-1]] <= costs[man.at] + turning else ()
