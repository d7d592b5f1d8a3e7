"""The battle screen: orders, then the round shown, again and again to the result."""

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pygame import Rect

from game.errors import AtBayError
from game.modes.battle.coach import Banner, Coach
from game.modes.battle.plan import Plan
from game.modes.battle.session import Session
from game.rules.level import SIDES, Side
from game.rules.orders import Order, Orders
from game.text.names import names_of
from game.text.narration import beats_of
from game.ui.screens.battle import keys
from game.ui.screens.battle.ai_orders import AiOrders
from game.ui.screens.battle.board_frame import FOOT_PAD, SIDE_PAD, BoardFrame, Layout, lay_out, top_bar
from game.ui.screens.battle.dialogs import HandOver, PauseMenu, VerdictCard
from game.ui.screens.battle.order_screen import OrderScreen
from game.ui.screens.battle.pair_panel import PairPanel, spotlight
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.playback_view import draw_showing, fitted, step_buttons
from game.ui.screens.battle.round_log import draw_log
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, cut_bottom, cut_left, cut_top, inset, theme

_GRACE = 0.4  # seconds after a showing has run out, in which a press that was meant to skip it commits nothing


@dataclass
class Seat:
    """One player's way of looking at the battle. Two who share a screen share none of it."""

    stage: BoardFrame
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
        self.names = names_of(session.level)
        self.stage = BoardFrame(app)
        self.stage.tracking = coach is None  # a lesson may point at any tile
        self.shared = len(session.humans) == 2
        self.seats = {
            side: Seat(BoardFrame(app) if self.shared else self.stage, PairPanel()) for side in session.humans
        }
        self.ordering: OrderScreen | None = None
        self.playback: Playback | None = None
        self.paused = False
        """A battle between two AIs is kept from going on."""
        self._given: dict[Side, Orders | Plan] = {}
        self.last_beats = beats_of(session.level, session.rounds[-1], self.names) if session.rounds else []
        self._grace = 0.0
        self._objection: tuple[dict[str, Order], str] | None = None
        self._unjudged = self._over = False
        self.stage.show(session.view)
        self._think()

    @property
    def awaits_orders(self) -> bool:
        return self.ordering is not None and self.playback is None and self._grace <= 0

    def start_over(self, session: Session) -> None:
        """Put another battle in this one's place, on the same terms."""
        app, coach, leave = self.app, self.coach, self.leave_label
        self._uncover()
        app.replace(
            type(self)(app, session, on_finish=self.on_finish, on_result=self.on_result, coach=coach, leave=leave)
        )

    def close(self) -> None:
        """Leave, keeping the battle if it has begun."""
        session = self.session
        if session.rounds or session.owner:
            session.save()
        self._report()
        self._uncover()
        self.app.pop()

    def finish(self) -> None:
        self.close()
        if self.on_finish:
            self.on_finish(self.session)

    def drop_objection(self) -> None:
        """Give the banner back to the coach's own text."""
        self._objection = None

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
        self._grace -= dt
        self._report()
        if self.playback:
            self.playback.paused = self.paused
            self.playback.update(dt)
            if self.playback.done:
                self._grace = _GRACE
                self._shown()
        elif self.ordering:
            self.ordering.stage.board.update(dt)
        elif not self._over:
            self._go_on()

    def draw(self, ui: Ui) -> None:
        session, ordering, playback = self.session, self.ordering, self.playback
        layout = lay_out(ui, banner=self.coach is not None)
        plan = ordering.turn.plan if ordering and not playback else None
        banner = self.coach.banner(session, plan) if self.coach else None
        play = ui.play
        if self.shared and plan:  # the other player is within earshot
            ui.play = lambda name: None
        try:
            if playback:
                self._draw_showing(ui, layout, playback)
            elif ordering:
                self._draw_orders(ui, layout, ordering, banner)
            else:
                self.draw_waiting(ui, layout)
        finally:
            ui.play = play
        top = layout.top.copy()
        if ui.button(centred(cut_left(top, 92, 14), 92, 34), "Menu", hint="Esc", size=15):
            self.back()
        side = plan.side if plan else None if self.shared else next(iter(session.humans), None)
        state = playback.round.before if playback else session.view.state
        top_bar(ui, top, session.level, state, side, self.names, banner.task if banner else "")
        if banner:
            self.draw_banner(ui, layout.banner.copy(), banner, plan)

    def _report(self) -> None:
        if trouble := self.session.take_save_error():
            self.app.toast(trouble, bad=True)

    def _uncover(self) -> None:
        while self.app.scene is not self:
            self.app.pop()

    def _think(self) -> None:
        """The AI sets to work as soon as the round's Speed is rolled, while the last is still being shown."""
        session, self._given = self.session, {}
        sides = [] if session.result else [side for side in SIDES if side not in session.humans]
        for side in sides:
            if self.coach and (scripted := self.coach.opponent(session.view, side)) is not None:
                self._given[side] = scripted
        self.ai = AiOrders(self.app.workers, session, (side for side in sides if side not in self._given))

    def _go_on(self) -> None:
        session, unjudged, self._unjudged = self.session, self._unjudged, False
        if unjudged and self.coach and (verdict := self.coach.after(session)):
            self._over = True
            self.app.push(VerdictCard(self.app, self, self.coach, verdict))
        elif session.result:
            from game.ui.screens.battle.result import (
                ResultScene,  # it leads to the replay viewer, which leads back here
            )

            self._over = True
            self.app.push(ResultScene(self.app, self))
        elif side := next((side for side in session.humans if side not in self._given), None):
            if self.shared:
                self.app.push(HandOver(self.app, self, side))
            else:
                self.seat(side)
        elif not (self.paused and not session.humans) and (from_ai := self.ai.collect()) is not None:
            self._fight(self._given | from_ai)

    def seat(self, side: Side) -> None:
        """Begin that player's turn."""
        session, seat, plan = self.session, self.seats[side], self.session.plan(side)
        if self.coach:
            self.coach.suggest(plan)
        self.ordering = OrderScreen(
            seat.stage, seat.panel, plan, session.seed, self.names, self.last_beats, seat.fighter
        )
        seat.stage.show(session.view)
        if self.shared:  # the key that takes the seat also gives it up
            self._grace = _GRACE
        if session.view.state.engagements and session.level.rules.options.speed:
            self.app.sound.play("dice")

    def _commit(self, ui: Ui, ordering: OrderScreen) -> None:
        plan = ordering.turn.plan
        if self.coach and (objection := self.coach.objection(plan)):
            self._objection = dict(plan.orders), objection
            ui.play("refuse")
            return
        self.seats[plan.side].fighter = ordering.turn.fighter
        self._given[plan.side], self.ordering, self._objection, self.paused = plan, None, None, False
        ui.blur()
        self._go_on()

    def _fight(self, given: Mapping[Side, Orders | Plan]) -> None:
        fought = self.session.fight(given["red"], given["blue"])
        self._unjudged = True
        if self.session.result and self.on_result:
            self.on_result(self.session)
        self._think()
        self.playback = self.stage.play(self.session.level, fought, self.names)
        self.last_beats = self.playback.beats

    def _shown(self) -> None:
        if self.playback:
            self.playback.skip()
        self.playback, self.paused = None, self.paused and not self.session.humans
        if self.ordering:
            self.ordering.stage.show(self.session.view)
        else:
            self._go_on()

    def _draw_orders(self, ui: Ui, layout: Layout, ordering: OrderScreen, banner: Banner | None) -> None:
        ordering.draw(ui, layout, banner)
        corner, rounds = layout.corner.copy(), self.session.rounds
        tip = "Watch the last round again."
        if rounds and ui.button(cut_left(corner, 104, 8), "Last round", key=keys.AGAIN, tip=tip):
            self.playback = ordering.stage.play(self.session.level, rounds[-1], self.names)
        last = sum(side not in self._given for side in self.session.humans) == 1
        label = "Fight" if last else "Hand over"
        if ui.button(corner, label, id="Fight", key=keys.FIGHT, primary=True, size=24) and self._grace <= 0:
            self._commit(ui, ordering)
        spotlight(ui, corner, banner is not None and "fight" in banner.highlight)

    def _draw_showing(self, ui: Ui, layout: Layout, playback: Playback) -> None:
        stage = self.ordering.stage if self.ordering else self.stage
        row = draw_showing(ui, layout, stage, playback)
        by, self.paused = step_buttons(ui, row, stage, self.paused)
        if by:
            playback.step(by)
        corner = layout.corner.copy()
        if ui.button(cut_left(corner, 104, 8), "Again", key=keys.AGAIN, tip="Show this round from its start."):
            playback.restart()
        if ui.button(corner, "Skip", key=keys.FIGHT, size=22) or playback.done:
            self._shown()

    def draw_waiting(self, ui: Ui, layout: Layout) -> None:
        """Between rounds, and under a card. A subclass may draw its own."""
        self.stage.steer(ui, layout)
        self.stage.board.draw(ui.surface, ui.px(layout.board), [])
        ui.fill(layout.side, theme.PANEL)
        ui.fill(layout.foot, theme.BACK)
        panel, foot = inset(layout.side, SIDE_PAD, 10), inset(layout.foot, FOOT_PAD, 10)
        self.stage.tools(ui, layout)
        if self.last_beats:
            ui.heading(cut_top(panel, 22, 4), "Last round")
            draw_log(ui, panel, self.session.level, self.last_beats, self.names)
        if self._over:
            return
        if slow := [self.session.opponent(side) for side in self.ai.thinking]:
            ui.label(cut_top(foot, 44), f"The {slow[0]} is thinking…", theme.LARGE, theme.MUTED, terms=False)
        if not self.session.humans:
            by, self.paused = step_buttons(ui, cut_bottom(foot, 60), self.stage, self.paused)
            self.paused &= by <= 0

    def draw_banner(self, ui: Ui, rect: Rect, banner: Banner, plan: Plan | None) -> None:
        """The coach's strip. A subclass may cut room off `rect` first."""
        objection = self._objection[1] if plan and self._objection and self._objection[0] == plan.orders else None
        colour = theme.WARN if objection else theme.GOLD
        ui.box(rect, theme.mix(theme.INK, colour, 0.12), theme.mix(theme.INK, colour, 0.6))
        text = [Run(f"{banner.title}.  " if banner.title else "", colour, True), Run(objection or banner.text)]
        fitted(ui, inset(rect, 14, 5), text, (17, 16, 15, 13))
