"""The odds of each order against each of the foe's: a grid to take in at a glance, and one cell spelt out."""

from collections.abc import Sequence
from fractions import Fraction

from pygame import Rect

from game.odds.forecast import Forecast, Table, odds_table
from game.rules.orders import ACTION_NAMES, WAIT, Action, Orders
from game.rules.view import View
from game.text.chances import percent
from game.text.orders import order_name
from game.ui.board import pictures
from game.ui.screens.battle import keys
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

_SHORT = {Action.TRICK: "Trick", Action.RUSH: "Rush"}
MEASURES = {"Test": "The chance of winning the test.", "Wounds": "The chance of drawing blood."}
_ELSEWHERE = "The foe aims at somebody else, or at nobody, and so is distracted."
_NAME_SIZES, _NAME_GAP = (12, 11), 4  # names that fit at neither size give way to the orders' icons
_COLUMNS = (
    "Each column is an order that the foe may give. Neither side sees the other's orders until the round is fought."
)
_OUTCOMES = {
    "wins": "Each fighter's chance of winning the test. What is left over is a tie, or nothing.",
    "wounds": "Each fighter's chance of hitting the other at least once.",
    "fells": "Each fighter's chance of putting the other out of the battle in this round.",
}
_DETAIL_HEIGHT, _NAMES_WIDTH = 80, 72


class OddsGrid:
    def __init__(self) -> None:
        self.measure = "Test"
        self.framed: str | None = None
        """The column that a lesson points at: an Action, or `other`."""
        self._reply = -1  # the column that the keyboard has stepped to; none below 0
        self._key: object = None
        self._table: Table = {}

    def draw(
        self,
        ui: Ui,
        room: Rect,
        view: View,
        fighter: str,
        foe: str,
        orders: Orders | None,
        hovered_order: Action | None,
    ) -> Action | None:
        """Cut what it needs off the top of `room`. Returns an order that was clicked on."""
        table, given = self.table_for(view, fighter, foe, orders), (orders or {}).get(fighter, WAIT)
        colours = theme.SIDES[view.fighters[fighter].side], theme.SIDES[view.fighters[foe].side]
        replies = list(next(iter(table.values())))
        chosen = given.action if given.aim == foe else None
        self._heading(ui, cut_top(room, 26, 2), replies, orders is not None)
        shares = _column_names(ui, room, replies, colours[1])
        height = max(15, min(28, (room.h - (0 if orders is None else _DETAIL_HEIGHT)) // len(table)))
        clicked, row_shown = None, hovered_order if hovered_order in table and hovered_order else chosen
        framed = next((at for at, reply in enumerate(replies) if (reply or "other") == self.framed), None)
        column = self._reply % len(replies) if self._reply >= 0 else framed
        cells = {}
        for action, row in table.items():
            line = cut_top(room, height)
            pointer = ui.area(line, f"odds {action}")
            if orders is not None and action is chosen:
                ui.box(line.inflate(8, 0), theme.mix(theme.PANEL, theme.GOLD, 0.14), theme.GOLD, 4)
            name = order_name(view, fighter, action, foe) if action else "Distracted"
            ui.label(cut_left(line, _NAMES_WIDTH), name, 14, colours[0], bold=True, terms=action is None)
            for index, (reply, cell) in enumerate(zip(replies, columns(inset(line, 0, 2), shares, 2), strict=True)):
                cells[action, reply] = cell
                self._cell(ui, cell, row[reply], colours)
                if orders is None:
                    ui.tip(cell, spelt_out(row[reply]))
                elif pointer.hovered and cell.left - 1 <= ui.input.mouse[0] <= cell.right + 1:
                    column = index
            if pointer.hovered:
                row_shown = action
            if pointer.clicked:
                clicked = action
        if framed is not None:
            down = [cells[action, replies[framed]] for action in table]
            ui.box(down[0].unionall(down).inflate(4, 4), None, theme.WHITE, 4, 2)
        if orders is not None and row_shown in table:
            row = table[row_shown]
            reply = min(row, key=lambda reply: _lead(row[reply])) if column is None else replies[column]
            ui.box(cells[row_shown, reply], None, theme.WHITE, 3)
            _detail(ui, cut_top(room, _DETAIL_HEIGHT), row_shown, reply, row[reply], colours, worst=column is None)
        return clicked

    @property
    def options(self) -> object:
        """The display options, for a cache to compare."""
        return self.measure, self._reply

    def has_table(self, view: View, fighter: str, foe: str, orders: Orders | None) -> bool:
        return self._key == (view, fighter, foe, orders)

    def table_for(self, view: View, fighter: str, foe: str, orders: Orders | None) -> Table:
        if not self.has_table(view, fighter, foe, orders):
            self._key = view, fighter, foe, None if orders is None else dict(orders)
            self._table, self._reply = odds_table(view, fighter, foe, orders), -1
        return self._table

    def _heading(self, ui: Ui, rect: Rect, replies: list[Action | None], takes_keys: bool) -> None:
        switch = cut_right(rect, 136, 8)
        ui.heading(rect, "Chance to win, %" if self.measure == "Test" else "Chance to wound, %", tip=_ABOUT)
        self.measure = ui.choice(switch, "odds of", list(MEASURES), self.measure, tips=MEASURES.get, size=13)
        if takes_keys and ui.pressed(keys.MEASURE):
            self.measure = "Wounds" if self.measure == "Test" else "Test"
        if takes_keys and ui.pressed(keys.REPLY):
            self._reply = (self._reply + 1) % len(replies)

    def _cell(self, ui: Ui, cell: Rect, odds: Forecast, colours: tuple[theme.Colour, theme.Colour]) -> None:
        own, foes = (odds.own.win, odds.foe.win) if self.measure == "Test" else (odds.own.wound, odds.foe.wound)
        lead = float(own) - float(foes)
        ui.fill(cell, theme.mix(theme.SUNKEN, theme.GOOD if lead > 0 else theme.BAD, abs(lead) * 0.5))
        ink = theme.TEXT if own else theme.FAINT
        ui.label(
            Rect(cell.x, cell.y, cell.w, cell.h - 3),
            percent(own, ""),
            14,
            ink,
            bold=lead > 0,
            align="centre",
            terms=False,
        )
        ui.fill(Rect(cell.x, cell.bottom - 3, cell.w * float(own), 3), colours[0])
        width = round(cell.w * float(foes))
        ui.fill(Rect(cell.right - width, cell.bottom - 3, width, 3), colours[1])


_ABOUT = (
    "A row for each order, a column for each of the foe's. The number is this fighter's exact chance, and the bar "
    "under it shows both fighters'. Green favours this fighter and red the foe. It counts this pair alone."
)


def _column_names(ui: Ui, room: Rect, replies: list[Action | None], colour: theme.Colour) -> list[float]:
    """Each name stands right over its column, which widens for it if it must. Returns the columns' shares."""
    head = cut_top(room, 20)
    ui.label(cut_left(head, _NAMES_WIDTH), "if the foe…", 12, theme.MUTED, tip=_COLUMNS)
    names = [_SHORT.get(reply, ACTION_NAMES[reply]) if reply else "Other" for reply in replies]
    for size in _NAME_SIZES:
        widths = [ui.text_width(name, size) + _NAME_GAP for name in names]
        if names_fit := sum(widths) <= head.w + _NAME_GAP:
            break
    shares = _even_widths(widths, head.w + 2) if names_fit else [1.0] * len(replies)
    for reply, name, cell in zip(replies, names, columns(head, shares, 2), strict=True):
        if names_fit or reply is None:
            ui.label(cell.inflate(8, 0), name, size, colour, align="centre", terms=False)
        else:
            icon = centred(cell, 17, 17)
            ui.image(pictures.order_icon(reply, ui.px(icon).w, colour), icon)
        ui.explain(cell, reply) if reply else ui.tip(cell, _ELSEWHERE)
    return shares


def _even_widths(least: Sequence[float], total: float) -> list[float]:
    """Widths that add up to `total` and are as equal as possible, with none below its minimum."""
    left = sorted(least)
    while len(left) > 1 and left[-1] > total / len(left):
        total -= left.pop()
    return [max(width, total / len(left)) for width in least]


def _lead(odds: Forecast) -> tuple[Fraction, Fraction]:
    return odds.own.damage - odds.foe.damage, odds.own.win - odds.foe.win


def spelt_out(odds: Forecast, own: str | Run = "He", foe: str | Run = "The foe") -> list[str | Run]:
    first, second = (
        f" wins {percent(his.win)}, wounds {percent(his.wound)}, fells {percent(his.fell)}."
        for his in (odds.own, odds.foe)
    )
    return [own, first, "\n", foe, second]


def _detail(
    ui: Ui,
    rect: Rect,
    action: Action | None,
    reply: Action | None,
    odds: Forecast,
    colours: tuple[theme.Colour, theme.Colour],
    worst: bool,
) -> None:
    cut_top(rect, 4)
    title = [
        Run("Worst for this pair: " if worst else "", theme.MUTED),
        Run(ACTION_NAMES[action] if action else "Distracted", colours[0], True),
        Run(" against ", theme.MUTED),
        Run(ACTION_NAMES[reply] if reply else "a distracted foe", colours[1], True),
    ]
    ui.label(cut_top(rect, 20), title, 14, align="centre")
    own, foe = odds.own, odds.foe
    for name, shares in (
        ("wins", (own.win, foe.win)),
        ("wounds", (own.wound, foe.wound)),
        ("fells", (own.fell, foe.fell)),
    ):
        line = cut_top(rect, 18)
        if name == "fells" and not any(shares):
            continue
        numbers = cut_left(line, 42, 6), cut_right(line, 42, 6)
        left, middle, right = columns(line, (1, 0.62, 1), 0)
        ui.label(middle, name, 13, theme.MUTED, align="centre", tip=_OUTCOMES[name])
        for number, track, share, colour, align in zip(
            numbers, (left, right), shares, colours, ("right", "left"), strict=True
        ):
            ui.label(
                number, percent(share), 14, theme.TEXT if share else theme.FAINT, bold=True, align=align, terms=False
            )
            track = inset(track, 0, 5)
            ui.fill(track, theme.SUNKEN)
            ui.fill((cut_right if align == "right" else cut_left)(track, round(track.w * float(share))), colour)
