"""The numbers of a bout, shown on request. In the grid, each cell holds red's chance and blue's."""

from collections.abc import Mapping
from functools import lru_cache

from pygame import Rect

from game.modes.battle.session import Session
from game.modes.duel.reads import exchange_of
from game.modes.duel.verdict import short_name
from game.odds.forecast import Forecast, odds_table
from game.rules.orders import ACTION_NAMES, Action
from game.rules.view import View
from game.text.chances import percent
from game.ui.screens.battle.odds_grid import MEASURES, spelt_out
from game.ui.screens.battle.pair_panel import draw_matchup
from game.ui.screens.battle.round_log import ROLLS_HEIGHT, draw_rolls
from game.ui.screens.duel.versus import odds_bar
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, cut_top, rows, theme

_ABOUT = "A row for each of red's orders, a column for each of blue's. Red's exact chance is at the left of a cell."
_NAMES, _CROWDED = 64, 7

_table = lru_cache(maxsize=1)(odds_table)


class OddsPanel:
    """The chance of winning, Speed and ranges, the grid, and the sums of the last test."""

    def __init__(self) -> None:
        self.shown = False
        self.measure = "Test"

    def toggle(self) -> None:
        self.shown = not self.shown

    def draw(self, ui: Ui, over: Rect, bout: Session, names: Mapping[str, str], chance: float | None) -> None:
        """`chance` is red's, and `names` has red's fighter first."""
        room = ui.panel(centred(over, 1260, min(over.h, 400)))
        matchup, grid, rolls = columns(room, (1.1, 1.75, 1), 24)
        view, (red, blue) = bout.view, names
        ui.heading(cut_top(matchup, 26, 2), "Chance to win")
        odds_bar(ui, cut_top(matchup, 22, 12), chance)
        draw_matchup(ui, matchup, view, red, blue, names)
        if view.state.engagements:
            self._grid(ui, grid, view, names)
        if bout.rounds and (test := exchange_of(bout.rounds[-1])):
            ui.heading(cut_top(rolls, 26, 4), "The last test")
            draw_rolls(ui, cut_top(rolls, ROLLS_HEIGHT), bout.level, test, names)

    def _grid(self, ui: Ui, room: Rect, view: View, names: Mapping[str, str]) -> None:
        """It has no column for a foe who aims elsewhere."""
        fighter, foe = names
        players = Run(names[fighter], theme.RED, True), Run(names[foe], theme.BLUE, True)
        table = {action: row for action, row in _table(view, fighter, foe).items() if action}
        replies = [reply for reply in table[Action.SET_UP] if reply]
        bar = cut_top(room, 26, 2)
        self.measure = ui.choice(
            cut_right(bar, 136, 8), "odds of", list(MEASURES), self.measure, tips=MEASURES.get, size=13
        )
        ui.heading(bar, "Wins the test, %" if self.measure == "Test" else "Draws blood, %", tip=_ABOUT)
        head = cut_top(room, 18)
        cut_left(head, _NAMES)
        size = 13 if len(replies) < _CROWDED else 11
        for reply, cell in zip(replies, columns(head, len(replies), 2), strict=True):
            ui.label(cell, short_name(reply), size, theme.BLUE, bold=True, align="centre", terms=False)
            ui.explain(cell, reply)
        body = cut_top(room, min(room.h, 44 * len(table)))
        for (action, row), line in zip(table.items(), rows(body, len(table), 2), strict=True):
            name = cut_left(line, _NAMES)
            ui.label(name, short_name(action), 13, theme.RED, bold=True, terms=False)
            ui.explain(name, action)
            for reply, cell in zip(replies, columns(line, len(replies), 2), strict=True):
                self._pair(ui, cell, row[reply])
                ui.tip(cell, spelt_out(row[reply], *players), f"{ACTION_NAMES[action]} against {ACTION_NAMES[reply]}")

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
