"""The lines under the cards, which say what the order under the mouse would do, or why it cannot be given."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.battle.marches import march_effect
from game.modes.battle.plan import Plan
from game.modes.battle.poor_defaults import PoorDefault
from game.modes.battle.reading import Reading
from game.rules.orders import ACTION_NAMES, Action, Order
from game.text.chances import percent
from game.text.numbers import listed
from game.text.orders import effect
from game.text.standing import room_text
from game.ui.screens.battle import keys
from game.ui.screens.battle.danger_text import health_text, wounds_text
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.playback_view import fitted
from game.ui.widgets import Run, Text, Ui, centred, cut_right, theme

_PREPOSITIONS = {
    Action.MARCH: "at",
    Action.CLOSE: "on",
    Action.WITHDRAW: "from",
    Action.TRICK: "on",
    Action.FEND: "off",
}


def how_to(ui: Ui, turn: Ordering) -> str:
    cap = ui.keys.cap
    if len(turn.chosen) == 1 and turn.view.engagements[turn.fighter]:
        return "None of yours can be hurt this round. Click a card, or press its key, to give that order."
    if turn.by_keys:
        return (
            f"Arrows and {cap(keys.ACT)}: march to a tile, or at a foe.  {cap(keys.ADD)}: add a waypoint.  "
            f"{cap(keys.LAST_FIGHTER)} and {cap(keys.NEXT_FIGHTER)}: another fighter."
        )
    if len(turn.chosen) > 1:
        return "Click a tile and they gather round it, or a foe and they all go for that foe."
    return "Click a tile or a foe to march there. Shift-click adds a waypoint. Drag a box to choose several."


def draw_status(ui: Ui, rect: Rect, turn: Ordering, hints: Hints, text: Text) -> None:
    given = {id_: hints.given[id_].order for id_ in turn.chosen if id_ in hints.given}
    if any(turn.plan.orders[id_] != order for id_, order in given.items()):
        place = centred(cut_right(rect, 62, 6), 62, 32)
        if ui.button(place, "Follow", key=keys.FOLLOW, size=14, colour=theme.GOOD):
            turn.follow(given)
    fitted(ui, rect, text, (14, 13, 12, 11))


def status_text(
    turn: Ordering, hints: Hints, hovered: Action | None, reading: Reading, poor: PoorDefault | None
) -> Text:
    plan, view, fighter, names = turn.plan, turn.view, turn.fighter, reading.names
    if turn.notice:
        return Run(turn.notice, theme.WARN, True)
    if hints.shown and not hovered:
        if (hint := hints.given.get(fighter)) is None:
            return Run(hints.status, theme.GOOD)
        return [Run(f"Hint: {_named(hint.order, names)}.  ", theme.GOOD, True), hint.why]
    if len(turn.chosen) > 1:
        return [Run(f"{len(turn.chosen)} fighters chosen.  ", theme.SIDES[plan.side], True), _ground_text(turn)]
    given, (previewed, marches) = plan.orders[fighter], turn.preview()
    order = given if hovered is given.action else plan.order_for(fighter, hovered) if hovered else None
    order = order or previewed.get(fighter, given)
    if refusal := plan.why_not(fighter, order):
        return Run(str(refusal), theme.WARN)
    if order == given and (relief := next((pair for pair in plan.reliefs.items() if fighter in pair), None)):
        friend, front = relief
        head = Run(f"{names[friend]} relieves {names[front]}.  ", bold=True)
        return [head, Run(_relief_text(reading, front), theme.MUTED)]
    if poor and order == given:
        head = Run(f"{_named(order, names)} is only the default.  ", theme.WARN, True)
        return [head, Run(better_text(poor, names))]
    stopper = None
    if order.action is not Action.MARCH:
        outcome = (order == given and _lets_by(plan, fighter, names)) or effect(
            view, fighter, order, plan.orders, names
        )
    elif march := (plan.marches() if order == given else marches).get(fighter):
        stopper = reading.stopper(fighter, march)
        outcome = march_effect(view, fighter, march, names, stopper)
    else:
        outcome = "Goes only if no foe aims an order this way." if view.engagements[fighter] else ""
    if not order.aim and (danger := reading.outlook.danger(fighter, order)).wounds:
        lead = "At worst loses" if reading.outlook.worst_case else "Loses"
        outcome += f" {lead} {health_text(danger.wounds)}, falls {percent(danger.falls)}."
    if order == given:
        head = Run(f"{order_text(plan, fighter, order, names)}.  ", bold=True)
    else:
        head = Run(f"{_named(order, names)}?  ", theme.GOLD, True)
    if stopper:
        return [head, Run(outcome, theme.WARN)]
    return [head, Run(outcome, theme.MUTED), Run(f"  {_ground_text(turn)}", theme.MUTED)]


def better_text(poor: PoorDefault, names: Mapping[str, str]) -> str:
    """`Set up against Edda: falls 31%, not 75%; deals 1.9, not 1.2.`"""
    default, better = poor
    figures = (
        ("falls", percent, better.danger.falls, default.danger.falls, -1),
        ("deals", wounds_text, better.deals, default.deals, 1),
        ("takes", wounds_text, better.danger.wounds, default.danger.wounds, -1),
    )
    gains = [
        f"{name} {text(new)}, not {text(old)}"
        for name, text, new, old, sign in figures
        if sign * (new - old) > 0 and text(new) != text(old)
    ]
    same_foe = better.order.foe == default.order.foe
    name = ACTION_NAMES[better.order.action] if same_foe else _named(better.order, names)
    return f"{name}: {'; '.join(gains)}."


def origin_text(plan: Plan, fighter: str) -> str:
    """How much of his order the player chose."""
    if not plan.on_default(fighter):
        return "your order"
    if fighter in plan.posts:
        return "the default, on Hold"
    return "the default, on your target" if fighter in plan.chosen else "the default"


def order_text(plan: Plan, fighter: str, order: Order, names: Mapping[str, str]) -> str:
    """His order in a few words: `Strike Edda`, `Hold`."""
    if order.action is Action.WAIT and (front := plan.reliefs.get(fighter)):
        return f"Relieve {names[front]}"
    if fighter in plan.posts and not order.aim:
        return "Hold" if order.action is Action.WAIT else "Back to the post"
    return _named(order, names)


def _named(order: Order, names: Mapping[str, str]) -> str:
    name = ACTION_NAMES[order.action]
    if order.foe is None or order.action is Action.DRAW:
        return name
    if order.action is Action.STRIKE:
        return f"{name} {names[order.foe]}"
    return f"{name} {_PREPOSITIONS.get(order.action, 'against')} {names[order.foe]}"


def _relief_text(reading: Reading, front: str) -> str:
    order, names = reading.plan.orders[front], reading.names
    chance = "" if reading.outlook.worst_case else f" ({percent(reading.outlook.of(front, order).wins)})"
    test = f"wins the Withdrawal from {names[order.foe or front]}{chance}"
    return f"They trade places this round, after the blows, if {names[front]} {test}."


def _lets_by(plan: Plan, fighter: str, names: Mapping[str, str]) -> str:
    if plan.orders[fighter].action is not Action.WAIT or fighter not in plan.marches():
        return ""
    post = plan.view.fighters[fighter].at
    passing = [names[id_] for id_, march in plan.marches().items() if id_ != fighter and post in march.steps]
    return f"Lets {listed(passing)} through, and goes back."


def _ground_text(turn: Ordering) -> str:
    board = turn.view.board
    ground = board.ground(turn.cursor) if turn.cursor and not turn.pointed and board.is_floor(turn.cursor) else None
    if ground is None or not turn.view.level.rules.options.ranges:
        return ""
    return f"Room there to fight at {room_text(ground)}."
