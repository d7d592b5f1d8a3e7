"""What the board shows while orders are given. Only the side's own orders are ever among it."""

from collections.abc import Iterator, Mapping

from game.modes.battle.marches import March
from game.rules.exchange import first_step
from game.rules.orders import ACTION_NAMES, Action, Order
from game.rules.view import View
from game.ui.board import marks
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.ordering import Ordering

_FEW = 8  # in a larger band, only the chosen fighters' paths are bright


def order_marks(turn: Ordering, hints: Hints, names: Mapping[str, str]) -> Iterator[marks.Mark]:
    view, plan, (fighter, foe) = turn.view, turn.plan, turn.pair()
    previewed, marches = turn.preview()
    if turn.pointed:
        yield marks.ReachMark(turn.pointed)
    for id_ in dict.fromkeys((fighter, turn.pointed or fighter)):
        yield from (
            marks.Link(id_, other, strong=False) for other in view.engagements[id_] if {id_, other} != {fighter, foe}
        )
    for id_, order in plan.orders.items():
        faint = id_ not in turn.chosen or id_ in previewed
        if id_ in marches and id_ in previewed and order.action is Action.MARCH:
            continue
        if order.action is Action.MARCH:
            yield from _march(view, id_, plan.marches()[id_], faint and bool(previewed or len(plan.band) > _FEW))
        if order.action is not Action.MARCH or not plan.marches()[id_].steps:
            yield marks.OrderArrow(id_, order.action, order.aim, faint=faint)
    if len(turn.chosen) == 1:
        yield from _step(turn, turn.fighter, previewed.get(turn.fighter) or plan.orders[turn.fighter])
    for id_ in (id_ for id_ in previewed if id_ in marches):
        yield from _march(view, id_, marches[id_], False)
        if len(previewed) > 1 and previewed[id_].path:
            yield marks.Ghost(view.fighters[id_].kit, plan.side, previewed[id_].path[-1])
    if len(previewed) == 1 and (march := marches.get(turn.fighter)) and march.meets and march.steps:
        yield from (marks.ReachMark(met) for met in march.meets[:1] if met != turn.pointed)
        yield marks.Pill(march.steps[-1], f"Meets {names[march.meets[0]]}", marks.BAD)
    if foe in view.engagements[fighter]:
        yield marks.Link(fighter, foe, "" if hints.given else marks.link_label(view, fighter, foe))
        yield marks.Target(foe)
    for id_, hint in hints.given.items():
        goal = hint.order.towards or next(iter(hint.order.path[-1:]), None)
        if id_ in turn.chosen and goal:
            yield marks.Outline((goal,), marks.GOOD)
        if id_ == turn.fighter or hint.order.action is not plan.orders[id_].action:
            yield marks.Pill(view.fighters[id_].at, ACTION_NAMES[hint.order.action], marks.GOOD)
    yield marks.Tint(tuple(view.fighters[id_].at for id_ in turn.chosen), (*marks.GOLD[:3], 110))
    yield from (marks.Selected(id_) for id_ in turn.chosen)
    if turn.cursor:
        yield marks.Cursor(turn.cursor)


def _march(view: View, fighter: str, march: March, faint: bool) -> Iterator[marks.Mark]:
    start = view.fighters[fighter].at
    if steps := march.steps + march.rest:
        yield marks.Path(start, steps, march.steps[-1] if march.steps else start, bool(march.meets), faint)


def _step(turn: Ordering, fighter: str, order: Order) -> Iterator[marks.Mark]:
    """Where a Close or a Withdrawal would first take him."""
    if order.foe and order.action in (Action.CLOSE, Action.WITHDRAW):
        orders = turn.plan.orders if order.action is Action.WITHDRAW else None
        spaces = [turn.view.space(fighter, order.foe, order.towards, orders, lot) for lot in (1, 2)]
        if steps := {step.at for space in spaces if (step := first_step(order.action, space))}:
            yield marks.Outline(tuple(sorted(steps)), marks.GOLD)
