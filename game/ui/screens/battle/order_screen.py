"""The battle screen while a player gives orders: the board, the band's chips, and the chosen fighter's panel."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from game.modes.battle.coach import Banner
from game.modes.battle.plan import Plan
from game.modes.battle.poor_defaults import PoorDefaults
from game.modes.battle.reading import Reading
from game.modes.battle.round_events import fall_rounds
from game.modes.battle.session import Session
from game.odds.intent import Intents
from game.rules.level import OTHER
from game.rules.orders import ACTION_NAMES, Action
from game.rules.terrain import Tile
from game.text.numbers import listed
from game.ui.board import marks
from game.ui.screens.battle import fighter_panel, keys
from game.ui.screens.battle.band_chips import draw_band
from game.ui.screens.battle.battle_log import Summary
from game.ui.screens.battle.board_frame import FOOT_PAD, HEADLINE, SIDE_PAD, BoardFrame, Layout, ground_key
from game.ui.screens.battle.danger_text import draw_headline
from game.ui.screens.battle.edge_markers import draw_edge_markers
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.numbers_panel import NumbersPanel
from game.ui.screens.battle.order_cards import draw_buttons, draw_cards
from game.ui.screens.battle.order_input import OrderInput
from game.ui.screens.battle.order_marks import order_marks, reading_marks
from game.ui.screens.battle.order_status import draw_status, how_to, status_text
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.pair_panel import NO_BANNER, PairPanel
from game.ui.screens.battle.threat_overlay import ThreatOverlay
from game.ui.widgets import Ui, columns, cut_bottom, cut_top, inset, theme
from game.ui.widgets.cached_regions import CachedRegions

_LARGE_BAND = 30  # in a larger band, marches are previewed only once the cursor rests
_REST_SECONDS = 0.2
_SUMMARY = 620, 62  # the most room that the last round's summary takes
_THREATS = (
    "Shaded: where foes can march this round. Crossed: what they could then attack. Point at a foe for one alone."
)


class OrderScreen:
    def __init__(
        self,
        board_frame: BoardFrame,
        panel: PairPanel,
        session: Session,
        plan: Plan,
        intents: Intents | None,
        names: Mapping[str, str],
        first: str | None,
        by_danger: bool,
    ) -> None:
        """`first` is chosen to begin with, unless `by_danger` and somebody may fall: then the most endangered is."""
        workers, view = board_frame.app.workers, plan.view
        self.board_frame, self.panel, self.names = board_frame, panel, names
        self.rounds, self.fallen = session.rounds, fall_rounds(session.rounds)
        self.tempers = session.players[OTHER[plan.side]] == "veteran" and intents is not None
        self.reading = reading = Reading(plan, intents, names)
        self.turn = Ordering(plan, (reading.likeliest_to_fall if by_danger else None) or first, lambda: reading.dangers)
        self.input = OrderInput(self.turn, board_frame.board.camera)
        self.numbers = NumbersPanel(workers, panel, self.turn, names)
        self.hints = Hints(workers, view, plan.side, session.seed)
        self.threats = ThreatOverlay(view, OTHER[plan.side])
        self.poor = PoorDefaults(reading)
        self._summary = Summary(view.level, self.rounds, names, plan.last_chosen)
        self._regions = CachedRegions()
        self._last_camera: object = None
        self._idle = False
        self._pointing: tuple[Tile | None, float] = None, 0.0
        self._revealed = self.turn.fighter
        self._read: tuple[object, list[marks.Mark]] = None, []
        self._worked_out: object = None
        self._prepared: Sequence[marks.Mark] = []
        self._marks: tuple[object, list[marks.Mark]] = None, []

    def draw(self, ui: Ui, layout: Layout, banner: Banner | None) -> None:
        turn, regions, banner = self.turn, self._regions, banner or NO_BANNER
        pointer = self.board_frame.steer(ui, layout, drags=(2, 3) if self.input.dragging else (2,))
        before = self._orders
        if ui.input.live:
            self.input.mouse(ui, pointer)
            self.input.keyboard(ui)
        if self._revealed != turn.fighter and not pointer.held:
            self._reveal(turn.fighter)
        regions.begin(ui, frame_used=before != self._orders or self._last_camera is None)
        if turn.preview_due and self._cursor_rested(ui) and regions.take_turn(ui, "preview"):
            turn.start_preview(self.board_frame.app.workers)
        elif self._idle and not turn.plan.prepared and regions.take_turn(ui, "ahead"):
            turn.plan.prepare()
        if turn.poll_preview():
            ui.animate()
        self._draw_board(ui, layout, banner)
        self.input.draw_lasso(ui, pointer)
        self._draw_side(ui, layout.side.copy(), banner)
        self._draw_foot(ui, layout)
        if layout.numbers:
            self.numbers.draw(ui, regions, layout.numbers.copy(), banner)
        if banner is NO_BANNER:  # a lesson leaves the answer to the player
            self._find_poor_defaults(ui)
        self._idle = ui.input.live and not ui.canvas.audit and not regions.busy

    def _find_poor_defaults(self, ui: Ui) -> None:
        """Only in frames that have nothing else to do."""
        if self.poor.pending:
            if not self._regions.busy and self._regions.take_turn(ui, "defaults"):
                self.poor.find_more()
            ui.animate()

    @property
    def _orders(self) -> object:
        plan = self.turn.plan
        return tuple(plan.orders.values()), frozenset(plan.chosen), frozenset(plan.given), tuple(plan.posts)

    def _reveal(self, fighter: str) -> None:
        """Bring him into view if he is not, and his foes with him."""
        view, camera, self._revealed = self.turn.view, self.board_frame.board.camera, self.turn.fighter
        if not camera.rect.contains(camera.rect_of(view.fighters[fighter].at)):
            camera.reveal(*(view.fighters[id_].at for id_ in (fighter, *view.engagements[fighter])))
            camera.reveal(view.fighters[fighter].at)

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

    def _draw_board(self, ui: Ui, layout: Layout, banner: Banner) -> None:
        turn, board = self.turn, self.board_frame.board
        subject = self._orders, tuple(turn.chosen), turn.cursor, turn.preview(), self.hints.given
        read = self._orders, turn.pair()[0]
        if self._read[0] != read and self._regions.take_turn(ui, "reading"):
            self._read = read, list(reading_marks(self.reading, read[1]))
            turn.plan.marches()
        if self._marks[0] != subject and self._read[0] == read:
            self._marks = (
                subject,
                [*self._read[1], *order_marks(turn, self.hints, self.reading)],
            )
        shown = self._marks[1]
        if self.board_frame.threats:
            if self.threats.pending:
                self.threats.find_more()
                ui.animate()
            shown = [*self.threats.marks(turn.pointed), *shown]
        if tiles := tuple(banner.tiles):
            shown = [*shown, marks.Tint(tiles, marks.WHITE), marks.Outline(tiles, marks.WHITE)]
        camera = board.camera.origin, board.camera.size, board.ground, self.input.dragging
        moving, self._last_camera = board.moving or self.input.dragging or camera != self._last_camera, camera
        # In a crowd, laying out the marks on figures and painting the board are a frame's work each.
        on_figures = [
            mark for mark in shown if isinstance(mark, marks.Aim | marks.Tag | marks.Wounds | marks.ReachMark)
        ]
        due = not moving and (on_figures != self._prepared or board.unfinished)
        if changed := due and on_figures != self._prepared:
            self._regions.hurry("prepare")
        if due and self._regions.take_turn(ui, "prepare") and board.prepare(ui.surface, shown) and changed:
            self._prepared = on_figures
            self._regions.hurry("board")
        waiting = due and on_figures != self._prepared and not ui.canvas.audit
        if waiting:
            ui.animate()
        paint = partial(self._paint_board, ui, layout, shown)
        self._regions.show(ui, "board", layout.board, (shown, board.unfinished), paint, now=moving, keep_stale=waiting)

    def _paint_board(self, ui: Ui, layout: Layout, shown: list[marks.Mark]) -> None:
        board, rect = self.board_frame.board, layout.board
        board.draw(ui.surface, ui.px(rect), shown)
        faces = [Rect(ui.units(face.topleft), ui.units(face.size)) for face in board.faces]
        corner = Rect((0, 0), _SUMMARY)
        top, bottom = corner.move_to(topright=rect.topright), corner.move_to(bottomright=rect.bottomright)
        place = min(top, bottom, key=lambda place: len(place.collidelistall(faces)))
        summary = self._summary.draw(ui, Rect(rect.x, place.y, rect.w, place.h))
        if clicked := draw_edge_markers(ui, rect, board.camera, self.reading, [*faces, summary]):
            if clicked in self.turn.plan.band:
                self.turn.choose(clicked)
            self._reveal(clicked)

    def _draw_foot(self, ui: Ui, layout: Layout) -> None:
        turn, frame, foot = self.turn, self.board_frame, layout.foot.copy()
        line, advice = cut_top(foot, HEADLINE), how_to(ui, turn)
        poor = self.poor.found

        def paint_band() -> None:
            row = Rect(foot.x + FOOT_PAD, layout.tools.y, layout.tools.x - foot.x - FOOT_PAD - 8, layout.tools.h)
            draw_band(ui, row, turn, self.reading, self.fallen, poor)
            place = frame.tools(ui, layout)
            if ui.button(place, "Threats", key=keys.THREATS, selected=frame.threats, size=13, tip=_THREATS):
                frame.threats = not frame.threats

        self._regions.show(
            ui,
            "headline",
            line,
            (self._orders, advice),
            lambda: draw_headline(ui, line, self.reading, advice),
            theme.INK,
        )
        subject = self._orders, tuple(turn.chosen), frame.board.ground, frame.threats, poor
        self._regions.show(ui, "band", foot, subject, paint_band, theme.BACK)

    def _draw_side(self, ui: Ui, side: Rect, banner: Banner) -> None:
        turn, hints, reading, regions = self.turn, self.hints, self.reading, self._regions
        head, more = cut_top(side, fighter_panel.HEIGHT), cut_bottom(side, 30)
        status, buttons = cut_bottom(side, 58), cut_bottom(side, 34)
        subject = self._orders, tuple(turn.chosen), turn.pair(), banner

        def paint_head() -> None:
            fighter_panel.draw_fighter(ui, inset(head, SIDE_PAD, 0).move(0, 5), turn, reading, banner, self.tempers)

        def paint_cards() -> None:
            room = inset(side, SIDE_PAD, 0)
            draw_cards(ui, room, turn, reading, banner)
            self._draw_briefing(ui, inset(room, 0, 6))

        def paint_buttons() -> None:
            draw_buttons(ui, inset(buttons, SIDE_PAD, 1), turn, hints, banner, self.names)

        regions.show(ui, "cards", side, subject, paint_cards, theme.PANEL, keep_stale=not self._cards_worked_out(ui))
        regions.show(ui, "fighter", head, subject, paint_head, theme.PANEL)
        regions.show(ui, "buttons", buttons, (subject, hints.shown), paint_buttons, theme.PANEL)
        hovered = next((action for action in Action if ACTION_NAMES[action] == ui.input.pointed_at), None)
        text = status_text(turn, hints, hovered, reading, self.poor.found.get(turn.fighter))
        line = inset(status, SIDE_PAD, 1)
        regions.show(
            ui, "status", status, (subject, text), lambda: draw_status(ui, line, turn, hints, text), theme.PANEL
        )
        subject_of_more = self._orders, tuple(turn.chosen), self.panel.shown, turn.plan.last_change
        regions.show(
            ui, "more", more, subject_of_more, lambda: self._draw_more(ui, inset(more, SIDE_PAD, 1)), theme.PANEL
        )

    def _cards_worked_out(self, ui: Ui) -> bool:
        """Their figures take a frame of their own."""
        fighter, foe = pair = self.turn.pair()
        if not foe or foe not in self.turn.view.engagements[fighter] or self._worked_out == (self._orders, pair):
            return True
        if turn := self._regions.take_turn(ui, "figures"):
            self.reading.outlook.choices(fighter, foe)
            self.reading.safer_turn(fighter, foe)
            self._worked_out = self._orders, pair
            self._regions.hurry("cards")
        return turn

    def _draw_briefing(self, ui: Ui, room: Rect) -> None:
        """Out of a fight the cards leave room for the key to the ground, and for the briefing if it is short."""
        level = self.turn.view.level
        if level.rules.options.ranges and self.board_frame.board.ground and room.h >= 64:
            ground_key(ui, cut_bottom(room, 34, 6))
        if level.briefing and ui.paragraph_height(level.briefing, room.w, 14) <= room.h:
            ui.paragraph(room, level.briefing, 14, theme.MUTED)

    def _draw_more(self, ui: Ui, row: Rect) -> None:
        turn, panel = self.turn, self.panel
        numbers, default, undo = columns(row, (1.75, 1, 0.9), 4)
        tip = "The Speed sums, the ranges and the grid of odds for this pair."
        if ui.button(numbers, "All the numbers", key=keys.NUMBERS, selected=panel.shown, size=14, tip=tip):
            panel.shown = not panel.shown
            turn.cursor = None  # the board shifts, and whoever came under the mouse would replace the foe of his order
        unchanged, tip = turn.plan.chosen.isdisjoint(turn.chosen), "Go back to the order that the round began with."
        if ui.button(default, "Default", key=keys.SUGGEST, size=14, disabled=unchanged, tip=tip):
            turn.reset()
        tip, change = "Nothing has been changed yet.", turn.plan.last_change
        if change:
            tip = f"Take back {change.name} for {listed([self.names[id_] for id_ in change.fighters], most=3)}."
        if ui.button(undo, "Undo", key=keys.UNDO, size=14, disabled=change is None, tip=tip):
            turn.undo()
