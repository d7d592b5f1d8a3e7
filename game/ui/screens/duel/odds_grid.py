"""The odds grid for two players at one screen: each cell holds red's chance and blue's."""

from functools import lru_cache

from pygame import Rect

from game.odds.forecast import Forecast, odds_table
from game.rules.orders import ACTION_NAMES, Action, Orders
from game.rules.view import View
from game.text.chances import percent
from game.ui.screens.battle.odds_grid import MEASURES, OddsGrid, spelt_out
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, cut_top, rows, theme

_SHORT = {Action.TRICK: "Trick", Action.RUSH: "Rush", Action.WITHDRAW: "Withdr."}
_ABOUT = "A row for each of red's orders, a column for each of blue's. Red's exact chance is at the left of a cell."
_NAMES, _CROWDED = 54, 7
_SIDES = Run("Red", theme.RED, True), Run("Blue", theme.BLUE, True)

_table = lru_cache(maxsize=1)(odds_table)


class TwoPlayerOddsGrid(OddsGrid):
    def draw(
        self,
        ui: Ui,
        room: Rect,
        view: View,
        fighter: str,
        foe: str,
        orders: Orders | None,
        hovered_order: Action | None,
    ) -> None:
        """`fighter` is red's. It shows no chosen order, and has no column for a foe who aims elsewhere."""
        table = {action: row for action, row in _table(view, fighter, foe).items() if action}
        replies = [reply for reply in table[Action.SET_UP] if reply]
        bar = cut_top(room, 26, 2)
        self.measure = ui.choice(
            cut_right(bar, 136, 8), "odds of", list(MEASURES), self.measure, tips=MEASURES.get, size=13
        )
        ui.heading(bar, "Wins the test, %" if self.measure == "Test" else "Draws blood, %", tip=_ABOUT)
        head = cut_top(room, 18)
        ui.label(cut_left(head, _NAMES), [_SIDES[0], "\\", _SIDES[1]], theme.TINY, theme.MUTED, terms=False)
        size = 13 if len(replies) < _CROWDED else 11
        for reply, cell in zip(replies, columns(head, len(replies), 2), strict=True):
            ui.label(
                cell, _SHORT.get(reply, ACTION_NAMES[reply]), size, theme.BLUE, bold=True, align="centre", terms=False
            )
            ui.explain(cell, reply)
        body = cut_top(room, min(room.h, 38 * len(table)))
        for (action, row), line in zip(table.items(), rows(body, len(table), 2), strict=True):
            name = cut_left(line, _NAMES)
            ui.label(name, _SHORT.get(action, ACTION_NAMES[action]), 13, theme.RED, bold=True, terms=False)
            ui.explain(name, action)
            for reply, cell in zip(replies, columns(line, len(replies), 2), strict=True):
                self._pair(ui, cell, row[reply])
                ui.tip(cell, spelt_out(row[reply], *_SIDES), f"{ACTION_NAMES[action]} against {ACTION_NAMES[reply]}")

    def _pair(self, ui: Ui, cell: Rect, odds: Forecast) -> None:
        red, blue = (odds.own.win, odds.foe.win) if self.measure == "Test" else (odds.own.wound, odds.foe.wound)
        lead = float(red - blue)
        ui.fill(cell, theme.mix(theme.SUNKEN, theme.RED if lead > 0 else theme.BLUE, abs(lead) * 0.3))
        inside = centred(cell, min(cell.w - 6, 38), min(cell.h - 2, 30))
        top, foot = Rect(inside.topleft, (inside.w, 15)), Rect(inside.x, inside.bottom - 15, inside.w, 15)
        for place, share, colour, align in ((top, red, theme.RED, "left"), (foot, blue, theme.BLUE, "right")):
            ahead = share > min(red, blue)
            ink = theme.mix(colour, theme.WHITE, 0.45 if ahead else 0.2)
            ui.label(place, percent(share, ""), 14, ink, bold=ahead, align=align, terms=False)
