"""The bout: both choose at once, a countdown runs, and the round is played out."""

from collections.abc import Mapping

from pygame import Event, Rect

from game.modes.duel.arenas import ground_of
from game.modes.duel.match import Match
from game.modes.duel.orders import key_for
from game.odds.summary import duel_odds, odds_from
from game.rules.ground import LONGEST_RANGE
from game.rules.level import SIDES, Side
from game.rules.orders import Action
from game.text.names import names_of
from game.text.numbers import tiles
from game.ui.board.view import BoardView
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.pair_panel import PairPanel
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.playback_view import draw_moment
from game.ui.screens.battle.round_log import coloured, draw_round_log
from game.ui.screens.duel import keys
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.duel_board import DuelBoard
from game.ui.screens.duel.legend import legend
from game.ui.screens.duel.match_scene import MatchScene, choice_badge
from game.ui.screens.duel.odds_grid import TwoPlayerOddsGrid
from game.ui.screens.duel.pending_orders import PendingOrders
from game.ui.screens.duel.verdict import VerdictScene
from game.ui.screens.duel.versus import odds_bar, versus
from game.ui.shell.app import App
from game.ui.widgets import Run, Text, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, theme

_REVEAL_SECONDS = 3.0  # seconds for which the two kits are shown


class BoutScene(MatchScene):
    """Until the round is fought, a key that has been pressed goes nowhere but into `turn.entry`."""

    def __init__(
        self, app: App, match: Match, devices: Devices | None = None, dealt: Mapping[Side, str] | None = None
    ) -> None:
        """`dealt` says, for each side that got its kit by lot, why."""
        super().__init__(app, match, devices)
        assert match.bout and match.picks
        self.bout, self.dealt = match.bout, dealt or {}
        self.kits = tuple(match.terms.rack[place] for place in match.picks)
        self.ground = ground_of(match.arena)
        self.names = names_of(self.bout.level)
        self.board = BoardView(sound=lambda name: app.sound.play(name))
        self.board.ground = len(set(map(self.bout.level.board.ground, self.bout.level.board.floor()))) > 1
        self.apart_text = _APART
        if not self.board.ground and self.bout.level.rules.options.ranges:
            ground, most = self.ground.capitalize(), tiles(LONGEST_RANGE[self.ground])
            self.apart_text = _ONE_GROUND.format(ground, most)
        self.duel_board = DuelBoard(self.board, match.humans)
        self.panel = PairPanel()
        self.panel.grid = TwoPlayerOddsGrid()
        self.playback: Playback | None = None
        self.reveal = 0.0 if self.bout.rounds else _REVEAL_SECONDS
        self.chance: float | None = None
        self.caption: Text = ""
        self._next_turn()

    def _next_turn(self) -> None:
        bout = self.bout
        self.turn = PendingOrders(self.app.workers, bout)
        self.hints = Hints(self.app.workers, bout.view, bout.humans[0], bout.seed) if len(bout.humans) == 1 else None
        self.board.rounds = bout.rounds
        self.board.show(bout.view)

    def resume(self) -> None:
        self.turn.entry.restart_countdown()

    def leave(self) -> None:
        super().leave()
        self.turn.ai.drop()

    def back(self) -> None:
        if self.bout.result:
            self._to_verdict()
        else:
            super().back()

    def handle(self, event: Event) -> bool:
        press = self.devices.press(event)
        if press and not self.playback and not getattr(event, "repeat", False):
            self._press(*press)
        return press is not None

    def _press(self, side: Side, key: Action) -> None:
        why_not = self.turn.choices[side][key].why_not
        if why_not and self.hints:  # a lone player has nobody to hide the refusal from
            self.caption = Run(str(why_not), theme.WARN)
            self.app.sound.play("refuse")
        elif self.turn.entry.press(side, key):
            self.app.sound.play("click")

    def update(self, dt: float) -> None:
        super().update(dt)
        self.board.speed = self.app.settings.animation_speed
        self.board.reduced_motion = self.app.settings.reduced_motion
        self.reveal = max(0.0, self.reveal - dt)
        if self.playback:
            self._play(self.playback, dt)
            return
        self.board.update(dt)
        self.turn.entry.update(dt)
        if orders := self.turn.orders():
            self.reveal = 0.0
            self.playback = Playback(self.board, self.bout.level, self.match.fight(*orders), self.names)

    def _play(self, playback: Playback, dt: float) -> None:
        playback.update(dt)
        self.caption = coloured(self.bout.level, playback.told[-1], self.names) if playback.told else " "
        if not playback.done:
            return
        self.playback = None
        if self.bout.result:
            self._to_verdict()
        elif self.turn.view is not self.bout.view:
            self._next_turn()
            if self.bout.view.state.engagements:
                self.app.sound.play("dice")

    def _to_verdict(self) -> None:
        self.app.replace(VerdictScene(self.app, self.match, self.bout, self.devices))

    def draw(self, ui: Ui) -> None:
        level, view, result = self.bout.level, self.turn.view, self.bout.result
        round_ = self.playback.round.before.round if self.playback else view.state.round
        subtitle = f"{self.bout_label}  ·  Round {round_} of {level.last_round}"
        room = self.frame(ui, level.name, subtitle, unseen=result.winner if result else None)
        side = ui.panel(cut_right(room, 368, 10), pad=14)
        for who, place in zip(SIDES, columns(cut_bottom(room, 164, 6), 2, 10), strict=True):
            self._draw_player(ui, ui.panel(place, pad=8), who)
        self._draw_caption(ui, cut_bottom(room, 42, 4))
        self._draw_tools(ui, cut_bottom(side, 32, 6))
        self.duel_board.draw(ui, room, self.turn, self.devices, playing=bool(self.playback))
        if self.playback:
            ui.animate()
            draw_moment(ui, room, self.playback, words=False)
            if any(beat.test for beat in self.playback.beats):
                draw_round_log(ui, side, self.playback)
                return
        pair = self.turn.men["red"], self.turn.men["blue"]
        if summary := self.answers.get(odds_from, view, *pair):
            self.chance = summary.odds.chance
        odds_bar(ui, cut_top(side, 22, 6), self.chance)
        self.panel.draw(ui, side, view, *pair, self.names)
        if not view.state.engagements:
            ui.paragraph(side.move(0, 10), self.apart_text, 15, theme.MUTED)
        if ui.pressed(keys.GO_ON):
            self.reveal = 0.0
        if self.reveal:
            red, blue = self.kits
            odds = self.answers.get(duel_odds, level.rules, red.kit, blue.kit, self.ground, urgent=True)
            if versus(ui, room, level.rules, self.kits, odds, self.dealt):
                self.reveal = 0.0

    def _draw_caption(self, ui: Ui, rect: Rect) -> None:
        text = self.caption or self._how_to()
        size = next((size for size in (19, 16) if ui.paragraph_height(text, rect.w, size) <= rect.h), theme.SMALL)
        height = min(rect.h, ui.paragraph_height(text, rect.w, size))
        ui.paragraph(centred(rect, rect.w, height), text, size, align="centre")

    def _how_to(self) -> str:
        if self.hints:
            return "Press a key for your order, or click it."
        return "Both press a key, unseen. A later press replaces an earlier one, until the fuse has burnt."

    def _draw_player(self, ui: Ui, room: Rect, side: Side) -> None:
        turn, human = self.turn, side in self.bout.humans
        bar = cut_top(room, 32, 6)
        chosen = turn.chosen(side) and not self.playback
        state = "Fighting" if self.playback else "Chosen" if chosen else "Choosing…" if human else "Thinking…"
        choice_badge(ui, cut_right(bar, 150, 8), side, state, chosen, turn.entry.countdown if chosen else 0)
        name = self.names[turn.men[side]]
        name = name if human or name != side.capitalize() else self.match.name(side)
        ui.label(bar.move(4, 0), name, theme.LARGE, theme.SIDES[side], bold=True, terms=False)
        if not human:
            self._draw_hint(ui, room)
            return
        if key := legend(
            ui,
            room,
            side,
            turn.choices[side],
            self.devices,
            self.ruleset.numbers,
            live=not self.playback,
            highlighted=self._highlighted(side),
        ):
            self._press(side, key)

    def _highlighted(self, side: Side) -> Action | None:
        """The key to highlight: the order given, once the round is being shown, or else a hint's."""
        view, man = self.turn.view, self.turn.men[side]
        if self.playback:
            fought = self.playback.round
            return key_for(view, side, fought.orders[man]) if fought.before is view.state else None
        hint = self.hints and self.hints.given.get(man)
        return key_for(view, side, hint.order) if hint else None

    def _draw_hint(self, ui: Ui, room: Rect) -> None:
        """The AI needs no legend, so the hint goes in its place."""
        if not self.hints:
            return
        side = self.bout.humans[0]
        button, pad = cut_top(cut_left(room, 92, 10), theme.ROW), self.devices.on_pad(side)
        tip, idle = "What the master would order in your place, and why.", bool(self.playback)
        if ui.button(
            button, "Hint", key=keys.HINT, hint="RT" if pad else "", selected=self.hints.shown, disabled=idle, tip=tip
        ):
            self.hints.toggle()
        text: Text = "It sees the dice as you do, and never your order."
        if self.hints.shown and not idle:
            text = self.hints.status
            if hint := self.hints.given.get(self.turn.men[side]):
                name = self.turn.choices[side][key_for(self.turn.view, side, hint.order)].name
                text = [Run(f"{name}. ", theme.GOLD, True), Run(hint.why, theme.TEXT)]
        with ui.scroll(room, "hint", ui.paragraph_height(text, room.w - 12, theme.SMALL)) as inside:
            ui.paragraph(inside, text, theme.SMALL, theme.MUTED)

    def _draw_tools(self, ui: Ui, row: Rect) -> None:
        ground, other = columns(row, (1, 1.6))
        pad = any(map(self.devices.on_pad, self.bout.humans))
        if ui.button(
            ground, "Ground", key=keys.GROUND, hint="LT" if pad else "", selected=self.board.ground, size=theme.SMALL
        ):
            self.board.ground = not self.board.ground
        if self.playback:
            if ui.button(other, "Skip", key=keys.GO_ON, hint="RB" if pad else "", size=theme.SMALL):
                self.playback.skip()
            return
        idle = not self.bout.rounds
        if ui.button(other, "Watch again", key=keys.AGAIN, hint="LB" if pad else "", size=theme.SMALL, disabled=idle):
            self.turn.entry.restart_countdown()
            self.playback = Playback(self.board, self.bout.level, self.bout.rounds[-1], self.names)


_APART = "Neither can attack yet. Advance, or Hold where the ground suits your weapon and let him come."
_ONE_GROUND = (
    "Neither can attack yet. Advance, or Hold and let him come. "
    "This whole arena is {} ground, where no blow carries further than {}."
)
