"""The replay viewer. It shows stored states and events, and never runs the engine."""

from pygame import Rect

from game.files.replays import Replay
from game.modes.battle.session import Session
from game.rules.events import Fell
from game.rules.level import SIDES
from game.rules.ruleset import Ruleset
from game.rules.secrecy import known_level
from game.text.names import names_of
from game.ui.board import pictures
from game.ui.screens.battle import keys
from game.ui.screens.battle.battle_log import log_button
from game.ui.screens.battle.board_frame import BoardFrame, lay_out, top_bar
from game.ui.screens.battle.goal_strip import draw_strip
from game.ui.screens.battle.playback_view import draw_playback
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_left, cut_top, inset, theme


class ReplayScene(Scene):
    def __init__(self, app: App, replay: Replay, index: int = 0, *, saved: bool = True, final: bool = False) -> None:
        """It starts at `replay.rounds[index]`. Unless `final`, it can be taken over, as a battle `saved` or not."""
        super().__init__(app)
        self.replay, self.saved, self.final = replay, saved, final
        self.names = names_of(known_level(replay.level, replay.rounds[-1].after))
        self.board_frame = BoardFrame(app)
        self.board_frame.board.rounds = replay.rounds
        self.paused = False
        self._falls = [
            (at, replay.level.roster[event.fighter].side)
            for at, fought in enumerate(replay.rounds)
            for event in fought.events
            if isinstance(event, Fell)
        ]
        self.seek(index)

    @property
    def ruleset(self) -> Ruleset:
        return self.replay.level.rules

    @property
    def ended(self) -> bool:
        return self.playback.done and self.index == len(self.replay.rounds) - 1

    def seek(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.replay.rounds) - 1)
        self.playback = self.board_frame.play(self.replay.level, self.replay.rounds[self.index], self.names)

    def step(self, by: int) -> None:
        """One moment on or back, into the next or the previous round if need be."""
        self.paused = True
        if by < 0 and self.playback.index == 0 and not self.playback.done and self.index:
            self.seek(self.index - 1)
            self.playback.go_to(len(self.playback.moments) - 1)
        else:
            self.playback.step(by)

    def update(self, dt: float) -> None:
        self.playback.paused = self.paused
        self.playback.update(dt)
        if self.ended:
            self.paused = True
        elif self.playback.done:
            self.seek(self.index + 1)

    def draw(self, ui: Ui) -> None:
        layout = lay_out(ui, self.replay.level)
        row = draw_playback(ui, layout, self.board_frame, self.playback)
        ui.fill(layout.foot, theme.BACK)
        top = layout.top.copy()
        if ui.button(centred(cut_left(top, 92, 14), 92, 34), "Back", icon="left", align="left"):
            self.back()
        fought, seen = self.playback.round, self.replay.rounds[: self.index + 1]
        log_button(ui, centred(cut_left(top, 80, 14), 80, 34), self.replay.level, seen, self.names)
        state = fought.after if self.playback.done else fought.before
        top_bar(ui, top, self.replay.level, state, None, self.names)
        draw_strip(ui, layout.goals, self.replay.level, state, self.names)
        self._controls(ui, row)
        if self.final:
            ui.fill(layout.corner, theme.PANEL)
            return
        for side, cell in zip(SIDES, columns(layout.corner, 2), strict=True):
            caption = f"from round {fought.before.round}"
            if ui.button(cell, f"Take over {side.capitalize()}", caption=caption, colour=theme.SIDES[side]):
                self.paused = True
                routes.battle(self.app, Session.take_over(self.replay, self.index, side, saved=self.saved))

    def _controls(self, ui: Ui, row: Rect) -> None:
        back, pause, on, pace = columns(cut_left(row, 380, 16), (1, 1.2, 1, 1.3), 5)
        if ui.button(back, "Previous", id="Step back", key=keys.LEFT, tip="The exchange before."):
            self.step(-1)
        if ui.button(pause, "Play" if self.paused else "Pause", id="Pause", key=keys.FIGHT) | ui.pressed(keys.PAUSE):
            self.paused = not self.paused
            if self.ended:
                self.seek(0)
        if ui.button(on, "Next", id="Step on", key=keys.RIGHT, tip="The next exchange."):
            self.step(1)
        self.board_frame.pace_button(ui, pace)
        if ui.pressed(keys.AGAIN):
            self.seek(self.index)
        wanted = self.index - ui.pressed(keys.UP, repeat=True) + ui.pressed(keys.DOWN, repeat=True)
        last = len(self.replay.rounds) - 1
        falls, track = inset(cut_top(row, 18), 10, 0), cut_top(row, 24)
        for count, (at, side) in enumerate(self._falls):
            beside = sum(earlier == at for earlier, _ in self._falls[:count])
            spot = Rect(falls.x + falls.w * at // max(1, last) - 7 + 7 * beside, falls.y + 2, 14, 14)
            ui.image(pictures.side_emblem(side, ui.px(spot).w), spot)
        wanted = round(ui.slider(track, "round", wanted, 0, last, 1))
        caps = f"{ui.keys.cap(keys.UP)} {ui.keys.cap(keys.DOWN)}"
        ui.label(
            row, f"Seek a round: drag, or {caps}. The marks are falls.", 13, theme.MUTED, align="centre", terms=False
        )
        if wanted != self.index and 0 <= wanted <= last:
            self.seek(wanted)
