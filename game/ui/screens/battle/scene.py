"""The battle screen: orders are given and the round is played back, until there is a result."""

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import assert_never

from pygame import Rect

from game.errors import AtBayError
from game.modes.battle.coach import Banner, Coach
from game.modes.battle.plan import Plan
from game.modes.battle.session import Session
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.orders import Orders
from game.rules.ruleset import Ruleset
from game.rules.state import State
from game.text.names import names_of
from game.text.narration import beats_of
from game.text.numbers import noun_for
from game.ui.screens.battle import keys, numbers_panel
from game.ui.screens.battle.ai_orders import AiOrders
from game.ui.screens.battle.band_chips import poor_mark
from game.ui.screens.battle.battle_log import log_button
from game.ui.screens.battle.board_frame import FOOT_PAD, SIDE_PAD, BoardFrame, Layout, lay_out, top_bar
from game.ui.screens.battle.dialogs import HandOver, LookBack, PauseMenu, VerdictCard
from game.ui.screens.battle.goal_strip import draw_strip
from game.ui.screens.battle.head_start import HeadStart
from game.ui.screens.battle.moments import Stage
from game.ui.screens.battle.order_screen import OrderScreen
from game.ui.screens.battle.pair_panel import PairPanel, spotlight
from game.ui.screens.battle.phases import BattlePhase, Finished, GivingOrders, Waiting, Watching
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.playback_view import draw_playback, fitted, step_buttons
from game.ui.screens.battle.result import ResultScene
from game.ui.screens.battle.round_log import draw_log
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.ui.widgets.cached_regions import CachedRegions

_GRACE = 0.4  # seconds after a playback ends, in which a press that was meant to skip it commits nothing


@dataclass
class Seat:
    """One player's camera, odds panel and last selected fighter. Two players at one screen each have their own."""

    board_frame: BoardFrame
    panel: PairPanel
    fighter: str | None = None


class BattleScene(Scene):
    def __init__(
        self,
        app: App,
        session: Session,
        *,
        on_finish: Callable[[Session], object] | None = None,
        on_result: Callable[[Session], object] | None = None,
        coach: Coach | None = None,
        leave: str = "Leave",
    ) -> None:
        """`on_result` is called as the last round is fought, and `on_finish` once the player has seen the end."""
        super().__init__(app)
        self.session, self.coach, self.leave_label = session, coach, leave
        self.on_finish, self.on_result = on_finish, on_result
        self.names = names_of(session.view.level)
        self.board_frame = BoardFrame(app)
        self.board_frame.tracking = not coach or bool(session.view.state.engagements)  # a lesson on ground shows it all
        self.shared = len(session.humans) == 2
        self.seats = {
            side: Seat(BoardFrame(app) if self.shared else self.board_frame, PairPanel()) for side in session.humans
        }
        for frame in (self.board_frame, *(seat.board_frame for seat in self.seats.values())):
            frame.board.rounds = session.rounds
        self.phase: BattlePhase = Waiting()
        self._collection_due = False
        self._regions = CachedRegions()
        self._given: dict[Side, Orders | Plan] = {}
        self.last_beats = beats_of(session.level, session.rounds[-1], self.names) if session.rounds else []
        self.board_frame.show(session.view)
        self._start_ai()

    @property
    def ruleset(self) -> Ruleset:
        return self.session.level.rules

    @property
    def place(self) -> Level:
        return self.session.level

    @property
    def awaits_orders(self) -> bool:
        return isinstance(self.phase, GivingOrders) and self.phase.grace <= 0

    @property
    def playback(self) -> Playback | None:
        return self.phase.playback if isinstance(self.phase, Watching) else None

    def start_over(self, session: Session) -> None:
        """Put another battle in this one's place, on the same terms."""
        app, coach, leave = self.app, self.coach, self.leave_label
        self._close_overlays()
        app.replace(
            type(self)(app, session, on_finish=self.on_finish, on_result=self.on_result, coach=coach, leave=leave)
        )

    def close(self) -> None:
        """Leave, keeping the battle if it has begun."""
        session = self.session
        if session.rounds or session.owner:
            session.save()
        self._report_save_error()
        self._close_overlays()
        self.app.pop()

    def finish(self) -> None:
        self.close()
        if self.on_finish:
            self.on_finish(self.session)

    def drop_objection(self) -> None:
        """Give the banner back to the coach's own text."""
        if isinstance(self.phase, GivingOrders):
            self.phase.objection = None

    def back(self) -> None:
        self.app.push(PauseMenu(self.app, self))

    def enter(self) -> None:
        gc.freeze()  # a full collection would otherwise walk every loaded module, and drop two frames

    def leave(self) -> None:
        gc.unfreeze()
        self.ai.drop()

    def closing(self) -> bool:
        self.rescue()
        return True

    def rescue(self) -> str | None:
        path = self.session.save()
        if self.session.failure and not self.session.result:
            raise AtBayError(self.session.failure)
        return f"The battle is kept in {path}." if path else None

    def update(self, dt: float) -> None:
        self._report_save_error()
        phase = self.phase
        match phase:
            case Waiting():
                self._advance(phase.paused)
            case GivingOrders():
                phase.grace -= dt
                if phase.grace <= 0:
                    self._collect_once()
                phase.screen.board_frame.board.update(dt)
            case Watching():
                if phase.playback.stage is Stage.WORDS:
                    self._collect_once()
                phase.playback.update(dt)
                if phase.playback.done:
                    self._end_playback(phase, _GRACE)
            case Finished():
                pass
            case _:
                assert_never(phase)

    def draw(self, ui: Ui) -> None:
        session, phase, playback = self.session, self.phase, self.playback
        plan = phase.screen.turn.plan if isinstance(phase, GivingOrders) else None
        banner = self.coach.banner(session, plan) if self.coach else None
        panel = phase.screen.panel if isinstance(phase, GivingOrders) else None
        if panel and banner:
            panel.point_at(not numbers_panel.PARTS.isdisjoint(banner.highlight))
        layout = lay_out(ui, session.level, banner=self.coach is not None, numbers=panel is not None and panel.shown)
        play = ui.play
        if self.shared and plan:  # a sound would give the orders away to the other player
            ui.play = lambda name: None
        try:
            match phase:
                case Watching():
                    self._draw_playback(ui, layout, phase)
                case GivingOrders():
                    self._draw_orders(ui, layout, phase, banner)
                case Waiting() | Finished():
                    self.draw_waiting(ui, layout)
                case _:
                    assert_never(phase)
        finally:
            ui.play = play
        side = plan.side if plan else None if self.shared else next(iter(session.humans), None)
        state = playback.round.before if playback else session.view.state
        self._draw_top(ui, layout.top, state, side, banner.task if banner else "")
        draw_strip(ui, layout.goals, session.level, state, self.names)
        if banner:
            self.draw_banner(ui, layout.banner.copy(), banner, plan)

    def _draw_top(self, ui: Ui, rect: Rect, state: State, side: Side | None, task: str) -> None:
        def paint() -> None:
            top = rect.copy()
            if ui.button(centred(cut_left(top, 92, 14), 92, 34), "Menu", hint="Esc", size=15):
                self.back()
            top_bar(ui, top, self.session.level, state, side, self.names, task)

        self._regions.show_over(ui, "top", rect.inflate(8, 0), (state, side, task), paint, theme.INK)

    def _collect_once(self) -> None:
        """Once a round, while nothing moves. Collecting all that a long battle keeps would drop two frames."""
        if self._collection_due:
            self._collection_due = False
            gc.collect()
            gc.freeze()

    def _report_save_error(self) -> None:
        if error := self.session.take_save_error():
            self.app.toast(error, bad=True)

    def _close_overlays(self) -> None:
        while self.app.scene is not self:
            self.app.pop()

    def _start_ai(self) -> None:
        """Start the AI as soon as the round's Speed is rolled, while the last round is still being played back."""
        session, self._given = self.session, {}
        sides = [] if session.result else [side for side in SIDES if side not in session.humans]
        for side in sides:
            if self.coach and (scripted := self.coach.opponent(session.view, side)) is not None:
                self._given[side] = scripted
        self.ai = AiOrders(self.app.workers, session, (side for side in sides if side not in self._given))
        humans, suggestions = [] if session.result else session.humans, self.app.settings.suggestions
        self._given |= {side: {} for side in humans if not session.view.band(side)}  # all of his are yet to come
        self._head_starts = {side: HeadStart(self.app.workers, session, side, suggestions) for side in humans}

    def _advance(self, paused: bool = False, grace: float = 0.0) -> None:
        """Move on to whatever is due: the result, a player's turn, or the fight once the AI has its orders."""
        session, self.phase = self.session, Waiting(paused)
        if session.result:
            self.phase = Finished()
            self.app.push(ResultScene(self.app, self))
        elif side := next((side for side in session.humans if side not in self._given), None):
            if self.shared:  # the key that ends the hand-over would also end the turn, hence the grace
                self.app.push(HandOver(self.app, self, side, lambda: self._begin_turn(side, _GRACE)))
            else:
                self._begin_turn(side, grace)
        elif not paused and (from_ai := self.ai.collect()) is not None:
            self._fight(self._given | from_ai)

    def _begin_turn(self, side: Side, grace: float) -> None:
        session, seat, suggestions = self.session, self.seats[side], self.app.settings.suggestions
        starting, intents = self._head_starts[side].take(suggestions)
        plan = session.plan(side, suggestions, starting)
        if self.coach:
            self.coach.suggest(plan)
            intents = self.coach.intents(session, OTHER[side])
        screen = OrderScreen(
            seat.board_frame, seat.panel, session, plan, intents, self.names, seat.fighter, by_danger=not self.coach
        )
        self.phase = GivingOrders(screen, grace)
        seat.board_frame.show(session.view, screen.turn.fighter)
        if session.view.state.engagements and session.level.rules.options.speed:
            self.app.sound.play("dice")

    def _commit(self, ui: Ui, phase: GivingOrders) -> None:
        plan = phase.screen.turn.plan
        if self.coach and (objection := self.coach.objection(plan)):
            phase.objection = dict(plan.orders), objection
            ui.play("refuse")
            return
        self.seats[plan.side].fighter = phase.screen.turn.fighter
        self._given[plan.side] = plan
        ui.blur()
        if self.shared and len(self._given) == len(SIDES):
            self.phase = Waiting()
            self.app.push(LookBack(self.app, self))
        else:
            self._advance()

    def _fight(self, given: Mapping[Side, Orders | Plan]) -> None:
        fought = self.session.fight(given["red"], given["blue"])
        self.names = names_of(self.session.view.level)
        if self.session.result and self.on_result:
            self.on_result(self.session)
        self._start_ai()
        self._collection_due = True
        self.phase = Watching(self.board_frame.play(self.session.level, fought, self.names))
        self.last_beats = self.phase.playback.beats

    def _end_playback(self, phase: Watching, grace: float = 0.0) -> None:
        phase.playback.skip()
        if turn := phase.interrupted:
            self.phase, turn.grace = turn, grace
            turn.screen.board_frame.show(self.session.view)
        elif self.coach and (verdict := self.coach.after(self.session)):
            self.phase = Finished()
            self.app.push(VerdictCard(self.app, self, self.coach, verdict))
        else:
            if not self._collection_due:
                gc.freeze()  # what the playback has cached need not be walked in the next round's collection
            self._advance(phase.playback.paused and not self.session.humans, grace)

    def _draw_orders(self, ui: Ui, layout: Layout, phase: GivingOrders, banner: Banner | None) -> None:
        phase.screen.draw(ui, layout, banner)
        corner, rounds = layout.corner.copy(), self.session.rounds
        again = cut_left(corner, 104, 8) if rounds else None
        label = "Fight" if sum(side not in self._given for side in self.session.humans) == 1 else "Hand over"
        poor = tuple(phase.screen.poor.found)

        def paint() -> None:
            if again and ui.button(again, "Last round", key=keys.AGAIN, tip="Watch the last round again."):
                self.phase = Watching(phase.screen.board_frame.play(self.session.level, rounds[-1], self.names), phase)
            button = corner.copy()
            if poor:
                self._note_poor_defaults(ui, cut_top(button, 15, 2), poor)
            if ui.button(button, label, id="Fight", key=keys.FIGHT, primary=True, size=24) and phase.grace <= 0:
                self._commit(ui, phase)

        self._regions.show_over(ui, "corner", layout.corner.inflate(8, 8), (again, label, poor), paint, theme.PANEL)
        spotlight(ui, corner, banner is not None and "fight" in banner.highlight)

    def _note_poor_defaults(self, ui: Ui, row: Rect, poor: tuple[str, ...]) -> None:
        tab = Rect(row.x, row.bottom - 19, row.w, 19)
        named = f"{self.names[poor[0]]} has a much better card"
        fits = len(poor) == 1 and ui.text_width(named, 12, True) <= tab.w - 28
        text = named if fits else f"{len(poor)} {noun_for(len(poor), 'has', 'have')} a much better card"
        poor_mark(ui, cut_left(tab, 19, 3))
        ui.label(tab, text, 13, theme.WARN, bold=True, terms=False)

    def _draw_playback(self, ui: Ui, layout: Layout, phase: Watching) -> None:
        playback = phase.playback
        board_frame = phase.interrupted.screen.board_frame if phase.interrupted else self.board_frame
        row = draw_playback(ui, layout, board_frame, playback)

        def paint_buttons() -> None:
            by, playback.paused = step_buttons(ui, row, board_frame, playback.paused)
            if by:
                playback.step(by)
            log_button(ui, cut_right(row, 90), self.session.level, self.session.rounds, self.names)

        board_frame.regions.show(
            ui, "foot", layout.foot, (playback.paused, board_frame.pace), paint_buttons, theme.BACK
        )

        def paint_corner() -> None:
            corner = layout.corner.copy()
            if ui.button(cut_left(corner, 104, 8), "Again", key=keys.AGAIN, tip="Show this round from its start."):
                playback.restart()
            if ui.button(corner, "Skip", key=keys.FIGHT, size=22):
                playback.skip()

        self._regions.show_over(ui, "corner", layout.corner.inflate(8, 8), "Skip", paint_corner, theme.PANEL)
        if playback.done:
            self._end_playback(phase)

    def draw_waiting(self, ui: Ui, layout: Layout) -> None:
        """Between rounds, and under a dialog. A subclass may draw its own."""
        self.board_frame.steer(ui, layout)
        self.board_frame.board.draw(ui.surface, ui.px(layout.board), [])
        ui.fill(layout.side, theme.PANEL)
        ui.fill(layout.foot, theme.BACK)
        panel, foot = inset(layout.side, SIDE_PAD, 10), inset(layout.foot, FOOT_PAD, 10)
        self.board_frame.tools(ui, layout)
        if self.last_beats:
            ui.heading(cut_top(panel, 22, 4), "Last round")
            draw_log(ui, panel, self.session.level, self.last_beats, self.names)
        if not isinstance(phase := self.phase, Waiting):
            return
        if slow := [self.session.opponent(side) for side in self.ai.thinking]:
            ui.label(cut_top(foot, 22), f"The {slow[0]} is thinking…", theme.BODY, theme.MUTED, terms=False)
        if not self.session.humans:
            by, paused = step_buttons(ui, cut_bottom(foot, 60), self.board_frame, phase.paused)
            phase.paused = paused and by <= 0

    def draw_banner(self, ui: Ui, rect: Rect, banner: Banner, plan: Plan | None) -> None:
        """The coach's banner. A subclass may cut room off `rect` first."""
        refused = self.phase.objection if isinstance(self.phase, GivingOrders) else None
        objection = refused[1] if plan and refused and refused[0] == plan.orders else None
        colour = theme.WARN if objection else theme.GOLD
        ui.box(rect, theme.mix(theme.INK, colour, 0.12), theme.mix(theme.INK, colour, 0.6))
        text = [Run(f"{banner.title}.  " if banner.title else "", colour, True), Run(objection or banner.text)]
        fitted(ui, inset(rect, 14, 5), text, (17, 16, 15, 13))
