"""Remembers the veteran's orders for the rounds before the first fight, which a batch repeats battle after battle."""

from collections.abc import Hashable
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter

from game.ai.planner.side_plan import SidePlan
from game.rules.level import Level, Side
from game.rules.orders import Order
from game.rules.state import FighterState, State
from game.rules.view import View

_MOST_FIGHTERS = 8_000  # in all the positions that are kept for one level

# A position is every field but those that the Speed roll fills, which the planner never reads.
_OF_FIGHTER = attrgetter(*(each.name for each in fields(FighterState) if each.name not in ("die", "kit")))
_OF_STATE = attrgetter(*(each.name for each in fields(State) if each.name not in ("step_order", "fighters", "history")))


def before_contact(view: View) -> bool:
    return not (view.state.engagements or view.state.history.choices)


@lru_cache(maxsize=4)
def _known(level: Level) -> dict[Hashable, dict[str, Order]]:
    return {}


def approach_orders(view: View, side: Side) -> dict[str, Order]:
    """The planner's orders, in a view that is `before_contact`."""
    known, key = _known(view.level), (side, _position(view))
    if (orders := known.get(key)) is None:
        if len(known) * len(view.fighters) > _MOST_FIGHTERS:
            known.clear()
        orders = known[key] = {id_: hint.order for id_, hint in SidePlan(view, side).orders().items()}
    return orders.copy()


def _position(view: View) -> Hashable:
    state, history = view.state, view.state.history
    return (
        _OF_STATE(state),
        *map(_OF_FIGHTER, state.fighters),
        *view.arms.values(),
        *[tuple(orders.items()) for orders in history.orders],
        frozenset(history.trails.items()),
    )
