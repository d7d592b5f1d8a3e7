"""The bout: both choose at once, the fuse burns, and the round is played out."""

import gc
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pygame import MOUSEMOTION, Event, Rect

from game.modes.duel.arenas import ground_of
from game.modes.duel.match import Match
from game.modes.duel.orders import key_for
from game.modes.duel.reads import exchange_of
from game.odds.summary import duel_odds, odds_from
from game.rules.level import SIDES, Level, Side
from game.rules.orders import Action
from game.text.calls import call_of
from game.text.standing import range_text
from game.ui.board.view import BoardView
from game.ui.parts import reveal
from game.ui.parts.dialogs import Answer
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.moments import Stage
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.round_log import with_names
from game.ui.screens.duel import keys, scoreboard
from game.ui.screens.duel.counter_chart import draw_counter_chart
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.duel_board import DuelBoard
from game.ui.screens.duel.fuse import draw_fuse
from game.ui.screens.duel.legend import legend
from game.ui.screens.duel.match_scene import MatchScene, choice_badge
from game.ui.screens.duel.odds_grid import OddsPanel
from game.ui.screens.duel.pending_orders import PendingOrders
from game.ui.screens.duel.verdict import VerdictScene
from game.ui.screens.duel.versus import versus
from game.ui.shell.app import App
from game.ui.widgets import Run, Text, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.ui.widgets.cached_regions import CachedRegions

_FOOT, _FUSE, _WORDS = 166, 6, 54  # heights
_PLATE, _KEYS = 500, 456  # widths, of each player's
_SUSPENSE = 0.55  # the pace of a reveal, beside a battle's
_LAST_LOOK = 1.2  # seconds for which the end of a bout stays on screen
_HISSES = 3  # sounds in the length of the fuse
_APART = "Neither can attack. Advance, or Hold where the ground suits your weapon."


class BoutScene(MatchScene):
    """Until the round is fought, a key that has been pressed goes nowhere but into `turn.entry`."""

    def __init__(
        self, app: App, match: Match, devices: Devices | None = None, dealt: Mapping[Side, str] | None = None
    ) -> None:
        """`dealt` says, for each side that got its kit by lot, why."""
        super().__init__(app, match, devices)
        assert match.bout and match.picks
        self.bout, self.dealt = match.bout, dealt or {}
        picked = zip(match.picks, self.bout.level.fighters, strict=True)
        self.kits = tuple(replace(match.terms.rack[place], kit=man.kit) for place, man in picked)  # with any handicap
        self.ground = ground_of(match.arena)
        level, fighters = self.bout.level, self.bout.view.state.fighters
        self.names = {man.id: match.name(man.side) for man in fighters}
        self.health = {man.side: scoreboard.HealthBar(man.health, man.kit.health) for man in fighters}
        self.board = BoardView(sound=lambda name: app.sound.play(name), close=True)
        self.board.ground = len(set(map(level.board.ground, level.board.floor()))) > 1
        self.duel_board = DuelBoard(self.board, match.humans)
        self.odds = OddsPanel()
        self.playback: Playback | None = None
        self.caption: Text = ""
        self.replaced: dict[Side, str] = {}
        """For each player whose key could not be used in the last round, or never came, what he did instead."""
        self._stage_heard: Stage | None = None
        self._regions = CachedRegions()
        self._mouse_in_use = False  # one that was merely left lying on a key must not hide the fight with its tip
        self._hisses = 0
        self._ended_for = 0.0
        self._next_turn()

    @property
    def place(self) -> Level:
        return self.bout.level

    def _next_turn(self) -> None:
        bout = self.bout
        self.turn = PendingOrders(self.app.workers, bout, self.match.terms.clock)
        self.hints = Hints(self.app.workers, bout.view, bout.humans[0], bout.seed) if len(bout.humans) == 1 else None
        self.board.rounds = bout.rounds
        self.board.show(bout.view)

    def enter(self) -> None:
        gc.freeze()  # a full collection would otherwise walk every loaded module, and drop two frames

    def resume(self) -> None:
        self.turn.entry.restart_countdown()

    def leave(self) -> None:
        super().leave()
        gc.unfreeze()
        self.turn.ai.drop()

    def back(self) -> None:
        if self.bout.result:
            self._to_verdict()
        elif self.odds.shown and not self.playback:
            self.odds.toggle()
        else:
            super().back()

    def pause_buttons(self) -> list[Answer]:
        return [("Show the odds", self.odds.toggle), *super().pause_buttons()]

    def handle(self, event: Event) -> bool:
        press = self.devices.press(event)
        self._mouse_in_use = event.type == MOUSEMOTION or (self._mouse_in_use and not press)
        if press and not self.playback and not getattr(event, "repeat", False):
            self._press(*press)
        return press is not None

    def _press(self, side: Side, key: Action) -> None:
        why_not = self.turn.choices[side][key].why_not
        if why_not and self.hints:  # a lone player has nobody to hide the refusal from
            self.caption = Run(str(why_not), theme.WARN)
            self.app.sound.play("refuse")
        elif self.turn.press(side, key):
            self.app.sound.play("click")

    def update(self, dt: float) -> None:
        super().update(dt)
        self.board.speed = self.app.settings.animation_speed
        self.board.reduced_motion = self.app.settings.reduced_motion
        self.duel_board.update(dt)
        if self.playback:
            self._play(self.playback, dt)
        else:
            self._await_orders(dt)
        for side, man in self.turn.men.items():
            actor = self.board.actors.by_id.get(man)
            self.health[side].update(actor.health if actor else 0, dt)

    def _await_orders(self, dt: float) -> None:
        self.board.update(dt)
        entry = self.turn.entry
        self.turn.update(dt)
        if orders := self.turn.orders():
            self.replaced = self.turn.replaced()
            self.match.fight(*orders, self.replaced)
            self._show_last_round()
            return
        hisses = 1 + int(entry.countdown * _HISSES) if entry.all_chosen else 0
        if hisses != self._hisses and 0 < hisses <= _HISSES and not self.hints:
            self.app.sound.play("fuse")
        self._hisses = hisses

    def _show_last_round(self) -> None:
        self.playback = Playback(self.board, self.bout.level, self.bout.rounds[-1], self.names)
        self.caption, self._stage_heard, self._hisses = "", None, 0
        self._sound_stage(self.playback)

    def _play(self, playback: Playback, dt: float) -> None:
        playback.update(dt * (_SUSPENSE if playback.stage < Stage.ACTION else 1))
        self._sound_stage(playback)
        words = " ".join(beat.text for beat in playback.told)
        self.caption = with_names(self.bout.level, words, list(self.names), self.names) if words else ""
        if not playback.done:
            return
        if self.bout.result:
            self._ended_for += dt * self.board.speed
            if self._ended_for >= _LAST_LOOK:
                self._to_verdict()
            return
        self.playback = None
        if self.turn.view is not self.bout.view:
            self._next_turn()
            if self.bout.view.state.engagements:
                self.app.sound.play("dice")

    def _sound_stage(self, playback: Playback) -> None:
        """The playback itself sounds the dice and the blows."""
        if playback.stage is not self._stage_heard and playback.moment.tests:
            if playback.stage is Stage.FLIP:
                self.app.sound.play("flip")
            elif playback.stage is Stage.CALL and call_of(playback.moment.tests[0], self.names):
                self.app.sound.play("call")
        self._stage_heard = playback.stage

    def _to_verdict(self) -> None:
        self.app.replace(VerdictScene(self.app, self.match, self.bout, self.devices))

    def draw(self, ui: Ui) -> None:
        stage = ui.rect
        foot, fuse = cut_bottom(stage, _FOOT), cut_bottom(stage, _FUSE)
        clear = inset(stage, 10, 8)
        top, words = cut_top(clear, scoreboard.PLATE_HEIGHT, 4), cut_bottom(clear, _WORDS)
        self.duel_board.draw(ui, stage, clear, self.turn, self.devices, bare=bool(self.playback) or self.odds.shown)
        self._draw_scoreboard(ui, top)
        self._draw_foot(ui, foot)
        if self.odds.shown and not self.playback:
            summary = self.answers.get(odds_from, self.turn.view, *self.turn.men.values())
            self.odds.draw(ui, clear.union(words), self.bout, self.names, summary.odds.chance if summary else None)
        else:
            self._draw_words(ui, words)
        entry, still = self.turn.entry, self.board.reduced_motion
        burnt = 1 if self.playback else entry.countdown
        draw_fuse(ui, fuse, burnt, entry.all_chosen and not self.playback, still)
        if not (self._mouse_in_use or ui.input.focus_visible or ui.tooltips.tour_index is not None):
            ui.tips.offered.clear()
        if ui.pressed(keys.PAUSE):
            (self._to_verdict if self.bout.result else self.pause)()

    def _draw_scoreboard(self, ui: Ui, top: Rect) -> None:
        match, level = self.match, self.bout.level
        state = self.playback.round.before if self.playback else self.turn.view.state
        for side, cut in zip(SIDES, (cut_left, cut_right), strict=True):
            plate, man = cut(top, _PLATE, 12), self.turn.men[side]
            inside, shown = scoreboard.draw_frame(ui, plate, side), (self.health[side].shown, self._wins_seen(side))
            self._regions.show_over(ui, side, inside, shown, partial(self._draw_plate, ui, inside, side), theme.INK)
            under = Rect(plate.x, plate.bottom + 5, plate.w, 26)
            if self.odds.shown and not self.playback:
                continue
            rounds = self.bout.rounds[: state.round - 1]
            scoreboard.draw_last_orders(ui, under, side, state.history.last_orders(man), rounds, match.unmeant)
            if (note := self.replaced.get(side)) and not (self.playback and self.playback.progress.flip < 0.5):
                under.y += 31 if rounds else 0
                ui.chip(cut(under, min(under.w, ui.text_width(note, theme.SMALL, True) + 24)), note, theme.WARN)
        title = f"Round {state.round}"
        if state.round > level.last_round - 5:
            title += f" of {level.last_round}"
        box, left = centred(top, min(top.w, 236), 64).move(0, -6), None if self.playback else self.turn.seconds_left
        scoreboard.draw_round(ui, box, title, self.bout_label, left)

    def _wins_seen(self, side: Side) -> int:
        result, playback = self.bout.result, self.playback
        return self.match.wins(side) - bool(result and result.winner == side and playback and not playback.done)

    def _draw_plate(self, ui: Ui, rect: Rect, side: Side) -> None:
        name, kit = self.match.name(side), self.kits[SIDES.index(side)].title
        pips = scoreboard.draw_plate(ui, rect, self.bout.level, self.turn.men[side], name, kit, self.health[side])
        scoreboard.draw_wins(ui, pips, side, name, self._wins_seen(side), self.match.wins_needed)

    def _draw_words(self, ui: Ui, rect: Rect) -> None:
        text = self.caption or ("" if self.playback or self.turn.view.state.engagements else _APART)
        if text:
            room = min(rect.w - 32, 1100)
            size = next((size for size in (20, 16) if ui.paragraph_height(text, room, size) <= rect.h - 10), 14)
            width = min(room, ui.text_width(text, size) + 8)
            height = min(rect.h - 10, ui.paragraph_height(text, width, size, terms=False))
            box = Rect(0, 0, width + 32, height + 10).move_to(midbottom=rect.midbottom)
            ui.box(box, theme.INK, theme.LINE, 10)
            ui.paragraph(inset(box, 16, 5), text, size, align="centre", terms=False)
        elif not self.bout.rounds:
            rules, (red, blue) = self.bout.level.rules, self.kits
            odds = self.answers.get(duel_odds, rules, red.kit, blue.kit, self.ground, urgent=True)
            versus(ui, centred(rect, 940, rect.h), rules, self.kits, odds, self.dealt)

    def _draw_foot(self, ui: Ui, foot: Rect) -> None:
        """It is repainted only when it changes. The fuse glows over its upper margin, which is therefore not kept."""
        room, playback = inset(foot, 10, 8), self.playback
        ui.fill(cut_top(foot, 8), theme.BACK)
        self._regions.begin(ui)
        if playback:
            ui.animate()
            shown = playback, playback.progress
            self._regions.show(ui, "foot", foot, shown, lambda: self._draw_reveal(ui, room, playback), theme.BACK)
        else:
            self._regions.show(ui, "foot", foot, self._keys_shown(), lambda: self._draw_keys(ui, room), theme.BACK)

    def _keys_shown(self) -> object:
        """All that `_draw_keys` depends on."""
        players = [(self.turn.chosen(side), self.devices.on_pad(side)) for side in SIDES]
        hints = self.hints and (self.hints.shown, self.hints.status, bool(self.hints.given))
        return self.turn, players, hints, self.odds.shown, self.board.ground, dict(self.app.keys.changed)

    def _draw_reveal(self, ui: Ui, foot: Rect, playback: Playback) -> None:
        """In place of the keys, which do nothing while a round is shown."""
        place = centred(foot, foot.h * reveal.SIZE[0] / reveal.SIZE[1], foot.h)
        if test := exchange_of(playback.round):
            reveal.draw_box(ui, place)
            reveal.draw_reveal(ui, place, self.bout.level, test, self.names, playback.progress)
        else:
            for side, half in zip(SIDES, columns(centred(place, 520, 72), 2, 24), strict=True):
                ui.box(half, theme.RAISED, theme.SIDES[side], 8, 2)
                order = playback.round.orders.get(self.turn.men[side])
                scoreboard.draw_order(ui, half, order.action if order else Action.WAIT, theme.TEXT, 26)
        skip = Rect(0, 0, 130, theme.ROW).move_to(bottomright=foot.bottomright)
        if ui.button(skip, "Skip", key=keys.GO_ON, hint=self._pad_hint("RB"), size=theme.SMALL, quiet=True):
            playback.skip()
            self._ended_for = _LAST_LOOK

    def _draw_keys(self, ui: Ui, foot: Rect) -> None:
        for side, cut in zip(SIDES, (cut_left, cut_right), strict=True):
            self._draw_player(ui, cut(foot, _KEYS, 12), side)
        middle = centred(foot, min(foot.w, 400), foot.h)
        self._draw_tools(ui, cut_bottom(middle, 28, 12))
        draw_counter_chart(ui, middle, self.ruleset.numbers)

    def _draw_player(self, ui: Ui, room: Rect, side: Side) -> None:
        turn, human, bar = self.turn, side in self.bout.humans, cut_top(room, 30, 6)
        cut, align = (cut_left, "left") if side == "red" else (cut_right, "right")
        state = "Chosen" if turn.chosen(side) else "Press a key" if human else "Thinking…"
        choice_badge(ui, cut(bar, 132, 10), side, state, turn.chosen(side))
        for pair in turn.view.engagements[turn.men[side]].values():
            ui.label(bar, range_text(pair.footing), theme.SMALL, theme.MUTED, align=align, terms=False)
        if not human:
            self._draw_hint(ui, room)
        elif key := legend(ui, room, side, turn.choices[side], self.devices, self.ruleset.numbers, self._hinted(side)):
            self._press(side, key)

    def _hinted(self, side: Side) -> Action | None:
        """The key that the hint advises, while one is shown."""
        hint = self.hints and self.hints.given.get(self.turn.men[side])
        return key_for(self.turn.view, side, hint.order) if hint else None

    def _draw_hint(self, ui: Ui, room: Rect) -> None:
        """The AI needs no legend, so the hint goes in its place."""
        if not self.hints:
            return
        side, room = self.bout.humans[0], ui.panel(room, pad=10)
        button, tip = cut_top(cut_left(room, 92, 10), theme.ROW), "What the master would order in your place, and why."
        if ui.button(button, "Hint", key=keys.HINT, hint=self._pad_hint("RT"), selected=self.hints.shown, tip=tip):
            self.hints.toggle()
        text: Text = "It sees the dice as you do, and never your order."
        if self.hints.shown:
            text = self.hints.status
            if key := self._hinted(side):
                why = self.hints.given[self.turn.men[side]].why
                text = [Run(f"{self.turn.choices[side][key].name}. ", theme.GOLD, True), Run(why, theme.TEXT)]
        with ui.scroll(room, "hint", ui.paragraph_height(text, room.w - 12, theme.SMALL)) as inside:
            ui.paragraph(inside, text, theme.SMALL, theme.MUTED)

    def _draw_tools(self, ui: Ui, row: Rect) -> None:
        menu, odds, ground, again = columns(row, (0.8, 1.1, 1.35, 1.5), 4)
        if ui.button(menu, "Menu", size=13, tip="Esc, or a gamepad's Start"):
            self.pause()
        if ui.button(odds, "Odds", key=keys.ODDS, selected=self.odds.shown, size=13):
            self.odds.toggle()
        if ui.button(ground, "Ground", key=keys.GROUND, hint=self._pad_hint("LT"), selected=self.board.ground, size=13):
            self.board.ground = not self.board.ground
        if ui.button(again, "Again", key=keys.AGAIN, hint=self._pad_hint("LB"), size=13, disabled=not self.bout.rounds):
            self.turn.entry.restart_countdown()
            self._show_last_round()

    def _pad_hint(self, button: str) -> str:
        return button if any(map(self.devices.on_pad, self.bout.humans)) else ""
