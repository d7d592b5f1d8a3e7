"""Remembers the planner's work. A fight goes on for rounds with nobody moving, and a batch repeats its positions.

A plan is known by all that the planner reads, so it is always the plan that would be made afresh.
"""

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from game.ai.planner.clock import rounds_left
from game.ai.planner.commitment import is_on_the_march, marched, path_left
from game.ai.planner.openings import Opening
from game.ai.planner.side_plan import SidePlan, can_clear_a_way
from game.ai.stances import Assignment
from game.rules.level import OTHER, Level, Side
from game.rules.orders import Order
from game.rules.state import State
from game.rules.view import View

_MOST_FIGHTERS = 32_000  # in all the positions that are kept for one level
_MOST_MEMORIES = 24  # different pasts with which one position is kept

_READ_IN_PART = ("round", "fighters", "engagements", "escaped", "history")
_UNREAD = ("dropped", "step_order")
_OF_STATE = attrgetter(*(each.name for each in fields(State) if each.name not in _UNREAD + _READ_IN_PART))
_HEALTH, _PLACE, _WAYPOINTS = attrgetter("health"), attrgetter("id", "at"), attrgetter("waypoints")


class KnownPlan(NamedTuple):
    """Read it, never change it."""

    orders: dict[str, Order]
    assignments: dict[str, Assignment]
    fewest: int  # rounds left, for it to hold good
    most: int
    compared_wounds: bool


def plan_for(view: View, side: Side, opening: Opening | None = None) -> KnownPlan:
    if view.doors and view.state.engagements:  # whether to shut a door in a fight turns on the Speed roll
        return _afresh(view, side, opening)
    if not view.level.objectives and all(view.engagements[man.id] for man in view.band(side)):
        return _afresh(view, side, opening)  # there is no route to find, so it is quicker to make than to look up
    plans, key = _plans_at(view), _memory(view, side)
    if opening and (sent := opening.sent(view)):
        key = key, opening.via, sent
    left, plan = rounds_left(view), plans.get(key)
    if plan and plan.fewest <= left <= plan.most:
        return plan
    with_wounds = key, *map(_HEALTH, view.band(OTHER[side]))
    plan = plans.get(with_wounds)
    if plan is None or not plan.fewest <= left <= plan.most:
        if len(plans) >= _MOST_MEMORIES:
            plans.clear()
        plan = _afresh(view, side, opening)
        plans[with_wounds if plan.compared_wounds else key] = plan
    return plan


def _afresh(view: View, side: Side, opening: Opening | None) -> KnownPlan:
    plan = SidePlan(view, side, opening=opening)
    orders = {id_: hint.order for id_, hint in plan.orders().items()}
    return KnownPlan(orders, plan.assignments, plan.clock.fewest, plan.clock.most, plan.compared_wounds)


@lru_cache(maxsize=4)
def _known(level: Level) -> Callable[[Hashable], dict[Hashable, KnownPlan]]:
    """Gives the plans that have been made in a position, of those that were met last."""
    return lru_cache(maxsize=_MOST_FIGHTERS // max(1, len(level.fighters)))(lambda position: {})


@lru_cache(maxsize=1)  # both sides ask
def _plans_at(view: View) -> dict[Hashable, KnownPlan]:
    state, level = view.state, view.level
    # In a fight nobody waits for the foe or for help, so beside the plan's `Clock` only a hold's count reads the round.
    longest_hold = max([each.rounds for each in level.objectives]) if level.objectives else 0
    position = (
        min(rounds_left(view), longest_hold) if state.engagements else -state.round,
        _OF_STATE(state),
        *map(_PLACE, state.escaped),
        *view.fighters,
        *view.sides,  # their tiles, in the same order
        *(map(_WAYPOINTS, state.fighters) if level.routes else ()),
        *view.arms.values(),
        *[pair.footing.can_attack for pairs in view.engagements.values() for pair in pairs.values()],
    )
    return _known(level)(position)


def _memory(view: View, side: Side) -> Hashable:
    """What that side's plan reads of the `History`, and of wounds unless it has `compared_wounds`."""
    history = view.state.history
    memory: list[Hashable] = [side, bool(history.orders)]
    for man in view.state.fighters:
        if view.engagements[man.id]:
            if view.level.objectives and man.side == side:  # he may be the nearest to a goal
                memory.append(history.trails.get(man.id))
        elif man.side == side:
            memory += history.trails.get(man.id), path_left(view, man), is_on_the_march(view, man)
        else:
            memory.append(marched(view, man) is None)
    if _minds_all_wounds(view.level):
        memory += map(_HEALTH, view.state.fighters)
    elif view.level.objectives:
        memory.append(can_clear_a_way(view, side))
    if view.doors:
        memory += [tuple(orders.items()) for orders in history.orders]
    return tuple(memory)


@lru_cache(maxsize=4)
def _minds_all_wounds(level: Level) -> bool:
    """Whether a side may have to weigh the help that is due, or to spare a hurt man."""
    stances = {man.stance for man in level.fighters}
    return bool(level.events or stances - {"advance", "hold", "guard"})
