"""What beats what, as a small chart of arrows between the orders."""

from pygame import Rect, Vector2

from game.rules.opposed import counter
from game.rules.orders import Action
from game.rules.ruleset import Numbers
from game.text.counters import counter_text
from game.ui.screens.duel.scoreboard import draw_order
from game.ui.widgets import Ui, cut_top, theme

_NODE = 82, 26
_PLACES = {  # as shares of the room that the orders can move in
    Action.TRICK: (0.0, 1), Action.STRIKE: (0.25, 0), Action.SET_UP: (0.5, 1), Action.FEND: (0.75, 0),
    Action.CLOSE: (1.0, 1),
}  # fmt: skip
_ARROWS = (
    (Action.STRIKE, Action.TRICK), (Action.TRICK, Action.SET_UP), (Action.SET_UP, Action.STRIKE),
    (Action.SET_UP, Action.FEND), (Action.FEND, Action.CLOSE),
)  # fmt: skip
_ABOUT = (
    "An arrow runs from an order to one that it counters. Fend also counters a Shield rush. Fend and Dirty trick are "
    "poor against all else. Rest on an order for its numbers."
)


def counters_shown(numbers: Numbers) -> list[tuple[Action, Action]]:
    """The chart's arrows that hold under these rules."""
    return [(one, other) for one, other in _ARROWS if counter(numbers, one, other) > counter(numbers, other, one)]


def draw_counter_chart(ui: Ui, rect: Rect, numbers: Numbers) -> None:
    rect = rect.copy()
    withdraw = counter_text(numbers, Action.WITHDRAW)
    about = f"{_ABOUT}\nWithdraw has {withdraw}." if withdraw else _ABOUT
    ui.label(cut_top(rect, 20, 4), "WHAT BEATS WHAT", 13, theme.GOLD, bold=True, align="centre", tip=about)
    nodes = {
        action: Rect((rect.x + across * (rect.w - _NODE[0]), rect.y + down * (rect.h - _NODE[1])), _NODE)
        for action, (across, down) in _PLACES.items()
    }
    for one, other in counters_shown(numbers):
        _arrow(ui, nodes[one], nodes[other])
    for action, node in nodes.items():
        ui.box(node, theme.RAISED, radius=13)
        draw_order(ui, node, action, theme.TEXT, 15)
        ui.explain(node, action)


def _arrow(ui: Ui, start: Rect, end: Rect) -> None:
    _, tail, tip, _ = (
        Vector2(point) for node in (start, end) for point in node.inflate(8, 8).clipline(start.center, end.center)
    )
    way = (tip - tail).normalize()
    neck, wide = tip - way * 11, way.rotate(90)
    outline = tail + wide * 1.5, neck + wide * 1.5, neck + wide * 6, tip, neck - wide * 6, neck - wide * 1.5
    ui.polygon([(x, y) for x, y in (*outline, tail - wide * 1.5)], theme.GOLD)
