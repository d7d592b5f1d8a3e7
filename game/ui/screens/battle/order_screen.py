"""The battle screen while a player gives orders: the board, the panel, and the bar of orders."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.modes.battle.coach import Banner
from game.modes.battle.plan import Plan
from game.rules.orders import ACTION_NAMES, Action
from game.rules.terrain import Tile
from game.text.narration import Beat
from game.ui.board import marks
from game.ui.screens.battle import keys
from game.ui.screens.battle.board_frame import FOOT_PAD, SIDE_PAD, BoardFrame, Layout, ground_key
from game.ui.screens.battle.duel_odds import DuelOdds
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.order_bar import band_row, order_buttons, status_line, status_text
from game.ui.screens.battle.order_input import OrderInput
from game.ui.screens.battle.order_marks import order_marks
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.pair_panel import NO_BANNER, PairPanel, draw_matchup, matchup_height, portrait_of
from game.ui.screens.battle.round_log import draw_log
from game.ui.widgets import Ui, cut_bottom, cut_right, cut_top, inset, theme
from game.ui.widgets.cached_regions import CachedRegions

_DUEL_LINE = 22
_LARGE_BAND = 30  # in a larger band, marches are previewed only once the cursor rests
_REST_SECONDS = 0.2


class OrderScreen:
    def __init__(
        self,
        board_frame: BoardFrame,
        panel: PairPanel,
        plan: Plan,
        seed: int,
        names: Mapping[str, str],
        last_beats: Sequence[Beat],
        first: str | None = None,
    ) -> None:
        self.board_frame, self.panel, self.names, self.last_beats = board_frame, panel, names, last_beats
        self.turn = Ordering(plan, first)
        self.input = OrderInput(self.turn, board_frame.board.camera)
        self.duels = DuelOdds(board_frame.app.workers, plan.view)
        self.hints = Hints(board_frame.app.workers, plan.view, plan.side, seed)
        self._regions = CachedRegions()
        self._last_camera: object = None
        self._idle = False
        self._pointing: tuple[Tile | None, float] = None, 0.0
        self._portraits_due = list({(man.side, man.kit): man for man in plan.view.state.fighters}.values())

    def draw(self, ui: Ui, layout: Layout, banner: Banner | None) -> None:
        turn, regions, banner = self.turn, self._regions, banner or NO_BANNER
        pointer = self.board_frame.steer(ui, layout, drags=(2, 3) if self.input.dragging else (2,))
        before = tuple(turn.plan.orders.values())
        if ui.input.live:
            self.input.mouse(ui, pointer)
            self.input.keyboard(ui)
        regions.begin(ui, frame_used=before != tuple(turn.plan.orders.values()))
        if turn.preview_due and self._cursor_rested(ui) and regions.take_turn(ui, "preview"):
            turn.start_preview(self.board_frame.app.workers)
        elif self._idle and (self._portraits_due or not turn.plan.prepared) and regions.take_turn(ui, "ahead"):
            self._prefetch(ui)
        if turn.poll_preview():
            ui.animate()
        hovered = next((action for action in turn.actions() if ACTION_NAMES[action] == ui.input.pointed_at), None)
        self._draw_board(ui, layout, banner)
        self.input.draw_lasso(ui, pointer)
        self._draw_foot(ui, layout, hovered, banner)
        self._draw_side(ui, layout.side.copy(), hovered, banner)
        self._idle = ui.input.live and not ui.canvas.audit and not regions.busy

    def _cursor_rested(self, ui: Ui) -> bool:
        """A large band's marches take too long to preview for every tile that the cursor crosses."""
        turn = self.turn
        if self._pointing[0] != turn.cursor:
            self._pointing = turn.cursor, ui.input.time
        if (
            len(turn.plan.band) <= _LARGE_BAND
            or turn.cursor is None
            or ui.input.time - self._pointing[1] >= _REST_SECONDS
        ):
            return True
        turn.forget_preview()
        ui.animate()
        return False

    def _prefetch(self, ui: Ui) -> None:
        """Spend a frame that has nothing else to do on what the next hover will need."""
        plan = self.turn.plan
        if not plan.prepared:
            plan.prepare()
        else:
            man = self._portraits_due.pop()
            portrait_of(ui, plan.view, man.id, man.side != plan.side)

    def _draw_board(self, ui: Ui, layout: Layout, banner: Banner) -> None:
        board, shown = self.board_frame.board, list(order_marks(self.turn, self.hints, self.names))
        if banner.tiles:
            shown += marks.Tint(tuple(banner.tiles), marks.WHITE), marks.Outline(tuple(banner.tiles), marks.WHITE)
        last_camera, self._last_camera = (
            self._last_camera,
            (board.camera.origin, board.camera.size, board.ground, self.input.dragging),
        )
        moving = board.busy or self.input.dragging or last_camera != self._last_camera
        self._regions.show(
            ui, "board", layout.board, shown, lambda: board.draw(ui.surface, ui.px(layout.board), shown), now=moving
        )

    def _draw_foot(self, ui: Ui, layout: Layout, hovered: Action | None, banner: Banner) -> None:
        turn, hints, names, foot = self.turn, self.hints, self.names, layout.foot.copy()
        status, band = cut_top(foot, 37), cut_top(foot, 35)
        given = tuple(turn.chosen), tuple(turn.plan.orders.values()), frozenset(turn.plan.chosen)

        def paint_band() -> None:
            row = Rect(band.x + FOOT_PAD, layout.tools.y, layout.tools.x - band.x - FOOT_PAD - 4, layout.tools.h)
            hint = cut_right(row, 74, 8)
            band_row(ui, row, turn, names, self.board_frame.board.camera)
            if banner.hints and ui.button(
                hint, "Hint", key=keys.HINT, selected=hints.shown, size=14, tip="What the master would order."
            ):
                hints.toggle()
                turn.notice = ""
            self.board_frame.tools(ui, layout)

        def paint_buttons() -> None:
            order_buttons(ui, Rect(foot.x + FOOT_PAD, foot.y + 4, foot.w - 2 * FOOT_PAD, 60), turn, banner)

        self._regions.show(
            ui, "orders", foot, (given, banner, turn.by_keys, ui.tooltips.tour_index is None), paint_buttons, theme.BACK
        )
        self._regions.show(
            ui, "band", band, (given, banner.hints, hints.shown, self.board_frame.board.ground), paint_band, theme.BACK
        )
        text, line = status_text(turn, hints, hovered, names), inset(status, FOOT_PAD, 0)
        self._regions.show(
            ui, "status", status, (given, text), lambda: status_line(ui, line, turn, hints, text), theme.BACK
        )

    def _draw_side(self, ui: Ui, side: Rect, hovered: Action | None, banner: Banner) -> None:
        turn, grid, regions, pair = self.turn, self.panel.grid, self._regions, self.turn.pair()
        view, orders, engaged = turn.view, turn.plan.orders, pair[1] in turn.view.engagements[pair[0]]
        answer = self.duels.ask(pair, ui.input.time) if ui.input.live else None
        head = cut_top(side, matchup_height(view) + 7)

        def paint_head() -> None:
            room = Rect(head.x + SIDE_PAD, head.y + 10, head.w - 2 * SIDE_PAD, head.h)
            draw_matchup(ui, room, view, *pair, self.names, banner)
            if not engaged:
                self.duels.draw(ui, room, pair)
            elif (count := len(view.engagements[pair[0]])) > 1:
                place = Rect(room.right - 130, head.y + 95, 130, 23)
                tip = "He is distracted against all but the one he aims at. Click to turn on the next."
                if ui.button(
                    place,
                    f"1 of {count} foes",
                    id="Next foe",
                    hint=ui.keys.cap(keys.NEXT_FOE),
                    size=13,
                    colour=theme.WARN,
                    tip=tip,
                ):
                    turn.next_foe()

        regions.show(ui, "pair", head, (pair, banner, engaged or answer), paint_head, theme.PANEL)
        unsolved = engaged and not grid.has_table(view, *pair, orders)
        if unsolved and regions.take_turn(ui, "table"):
            unsolved = not grid.table_for(view, *pair, orders)
        subject = (pair, tuple(orders.values()), hovered, banner, answer, grid.options) if engaged else None
        room = inset(side, SIDE_PAD, 3)
        regions.show(
            ui,
            "odds",
            side,
            subject,
            lambda: self._draw_odds(ui, room, hovered, banner),
            theme.PANEL,
            keep_stale=unsolved,
        )

    def _draw_odds(self, ui: Ui, room: Rect, hovered: Action | None, banner: Banner) -> None:
        """The odds, and in the room that is left the last round's log or the briefing."""
        turn, (fighter, foe), last_beats = self.turn, self.turn.pair(), self.last_beats
        view, engaged = turn.view, foe in turn.view.engagements[fighter]
        if engaged:
            room.h -= _DUEL_LINE
            if clicked := self.panel.draw_odds(ui, room, view, fighter, foe, turn.plan.orders, hovered, banner):
                turn.choose(fighter)
                ui.play("click" if turn.give(clicked, foe) else "refuse")
            room.h += _DUEL_LINE
            self.duels.draw(ui, room, (fighter, foe))
            last_beats = [beat for beat in last_beats if beat.test and {fighter, foe} & {*beat.fighters}]
        if view.level.rules.options.ranges and room.h >= (108 if last_beats else 34):
            ground_key(ui, cut_bottom(room, 34, 8))
        if last_beats and room.h >= 66:
            ui.heading(cut_top(room, 22, 4), "Last round")
            draw_log(ui, room, view.level, last_beats, self.names)
        elif view.level.briefing and not engaged:
            ui.heading(cut_top(room, 22, 4), "Briefing")
            ui.paragraph(room, view.level.briefing, 15, theme.MUTED)
