"""The column that opens beside the board for those who want every number: Speed sums, ranges and the grid of odds."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.battle.coach import Banner
from game.ui.screens.battle.board_frame import SIDE_PAD
from game.ui.screens.battle.duel_odds import DuelOdds
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.pair_panel import PairPanel, draw_matchup, matchup_height
from game.ui.widgets import Ui, cut_top, inset, theme
from game.ui.widgets.cached_regions import CachedRegions
from game.workers import Workers

PARTS = frozenset(("speed", "range", "odds"))
"""A lesson that points at one of these opens the column."""
_DUEL_LINE = 22


class NumbersPanel:
    def __init__(self, workers: Workers, panel: PairPanel, turn: Ordering, names: Mapping[str, str]) -> None:
        self.panel, self.turn, self.names = panel, turn, names
        self.duels = DuelOdds(workers, turn.view)

    def draw(self, ui: Ui, regions: CachedRegions, rect: Rect, banner: Banner) -> None:
        turn, grid, (fighter, foe) = self.turn, self.panel.grid, self.turn.pair()
        if foe is None:
            ui.fill(rect, theme.PANEL)
            ui.label(rect, "No foe is here yet.", 15, theme.MUTED, align="centre", terms=False)
            return
        pair = fighter, foe
        view, orders, engaged = turn.view, turn.plan.orders, pair[1] in turn.view.engagements[pair[0]]
        answer = self.duels.ask(pair, ui.input.time) if ui.input.live else None
        head = cut_top(rect, matchup_height(view) + 7)

        def paint_head() -> None:
            room = Rect(head.x + SIDE_PAD, head.y + 10, head.w - 2 * SIDE_PAD, head.h)
            draw_matchup(ui, room, view, *pair, self.names, banner)
            if not engaged:
                self.duels.draw(ui, room, pair)

        def paint_odds() -> None:
            if not engaged:
                return
            room = inset(rect, SIDE_PAD, 3)
            room.h -= _DUEL_LINE
            if clicked := self.panel.draw_odds(ui, room, view, *pair, orders, None, banner):
                turn.choose(pair[0])
                ui.play("click" if turn.give(clicked, pair[1]) else "refuse")
            room.h += _DUEL_LINE
            self.duels.draw(ui, room, pair)

        regions.show(ui, "pair", head, (pair, banner, engaged or answer), paint_head, theme.PANEL)
        unsolved = engaged and not grid.has_table(view, *pair, orders)
        if unsolved and regions.take_turn(ui, "table"):
            unsolved = not grid.table_for(view, *pair, orders)
        subject = (pair, tuple(orders.values()), banner, answer, grid.options) if engaged else None
        regions.show(ui, "odds", rect, subject, paint_odds, theme.PANEL, keep_stale=unsolved)
