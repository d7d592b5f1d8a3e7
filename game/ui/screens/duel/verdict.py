"""A bout's end: who won, who read whom and where it turned; and, a step away, the split of dice and choices."""

from pygame import KEYDOWN, Event, Rect

from game.modes.battle.session import Session
from game.modes.duel.match import Match
from game.modes.duel.verdict import (
    deeds,
    favoured,
    order_given,
    split_text,
    swing,
    turning_round,
    turning_text,
    worst_slips,
)
from game.odds.review import Review, review
from game.rules.level import OTHER, SIDES
from game.text.chances import percent
from game.ui.board.faces import faces_of
from game.ui.parts.kit_cards import portrait
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.keys import GO_ON, ODDS
from game.ui.screens.duel.match_scene import MatchScene
from game.ui.screens.duel.round_cards import draw_round_cards
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.pads import PAD
from game.ui.widgets import Series, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_GRACE = 0.6  # seconds in which a key that was meant for the fight does nothing
_COLUMNS = (0.75, 1.3, 1.3, 1.5, 1.5)
_DICE = "How far the Speed dice and the test dice moved the chance to win, in points, from what was to be expected."
_DRAWN = "The round limit came first. A drawn bout does not count, and retires no kit."
_GUESSES = "The part of the choices that came from which order met which. A right guess is a choice, not luck."
_CHOICES = "How far the orders moved it: ground won or lost, slips from best play, and who guessed the other's order."


class VerdictScene(MatchScene):
    def __init__(self, app: App, match: Match, bout: Session, devices: Devices | None = None) -> None:
        super().__init__(app, match, devices)
        self.bout, self.outcome = bout, match.outcomes[-1]
        self.players = match.names
        self._job = app.workers.submit("duel review", review, bout.level, tuple(bout.rounds), urgent=True)
        self._age = 0.0
        self.split_shown = False

    @property
    def review(self) -> Review | None:
        return self._job.value

    def enter(self) -> None:
        lost = self.outcome.winner not in self.match.humans
        self.app.sound.play("defeat" if lost else "victory")

    def leave(self) -> None:
        super().leave()
        self._job.drop()

    def update(self, dt: float) -> None:
        super().update(dt)
        self._age += dt

    def handle(self, event: Event) -> bool:
        return self._age < _GRACE and event.type in (KEYDOWN, PAD)

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, self.bout.level.name, f"Bout {len(self.match.outcomes)}")
        room = centred(room, min(room.w, 1500), room.h)
        self._buttons(ui, cut_bottom(room, 46, 10))
        self._banner(ui, ui.panel(cut_top(room, 150 if self.split_shown else 250, 10), pad=8))
        (self._split if self.split_shown else self._story)(ui, room)

    def _story(self, ui: Ui, room: Rect) -> None:
        room, winner, rounds = ui.panel(room), self.outcome.winner, self.bout.rounds
        line, turning = cut_top(room, 30, 12), turning_round(self.review, winner) if self.review else None
        if turning and winner:
            text = turning_text(turning, rounds[turning.round - 1], winner, self.players, self.match.unmeant)
            ui.label(line, text, 20, align="centre", terms=False)
        elif not winner:
            ui.label(line, _DRAWN, 20, align="centre", terms=False)
        elif not self.review:
            ui.label(line, self._job.error or "Working out where it turned…", 20, theme.MUTED, align="centre")
        draw_round_cards(ui, room, rounds, self.players, turning.round if turning else None, self.match.unmeant)

    def _split(self, ui: Ui, room: Rect) -> None:
        table = ui.panel(cut_right(room, 500, 10), "Round by round")
        chart = ui.panel(room, "The chance of winning")
        if self.review and self.review.rounds:
            self._chart(ui, chart, self.review)
            self._table(ui, table, self.review)
        elif not self.review:
            ui.label(chart, self._job.error or "Working out the odds…", colour=theme.MUTED, align="centre")

    def _banner(self, ui: Ui, room: Rect) -> None:
        match, winner = self.match, self.outcome.winner
        kits = dict(zip(SIDES, (match.terms.rack[place] for place in self.outcome.picks), strict=True))
        for side, cut in zip(SIDES, (cut_left, cut_right), strict=True):
            place = cut(room, 220, 8)
            ui.label(
                cut_bottom(place, 20), kits[side].title, theme.SMALL, theme.SIDES[side], align="centre", terms=False
            )
            portrait(ui, place, self.bout.level.rules, kits[side].kit, side, faces_of(self.bout.level)[f"{side[0]}1"])
            if winner == OTHER[side]:
                ui.fill(place, theme.alpha(theme.PANEL, 150))
        if match.winner:
            score = f"{match.wins(match.winner)}–{match.wins(OTHER[match.winner])}"
            headline = f"{self.players[match.winner]} wins the match {score}"
        elif match.over:
            headline = f"The match is drawn {match.wins('red')}–{match.wins('blue')}"
        else:
            headline = f"{self.players[winner]} wins the bout" if winner else "A draw"
        colour = theme.SIDES[winner] if winner and (match.winner or not match.over) else theme.GOLD
        room = centred(room, room.w, min(room.h, 150))
        ui.label(cut_top(room, 62), headline, 40, colour, title=True, align="centre", terms=False)
        if self.split_shown and self.review:
            ui.label(cut_top(room, 30), split_text(self.review, winner, self.players), 18, align="centre", terms=False)
        else:
            text = deeds(self.bout.rounds, winner, self.players, match.unmeant)
            size = 26 if ui.text_width(text, 26, True) <= room.w else 20
            cut_top(room, ui.paragraph(room, text, size, bold=True, align="centre", terms=False), 4)
        if winner and not (match.over or match.terms.fixed):
            ui.label(
                cut_top(room, 26), f"Retired: {kits[winner].title}", colour=theme.MUTED, align="centre", terms=False
            )

    def _chart(self, ui: Ui, room: Rect, found: Review) -> None:
        parts = (
            ("Dice", found.dice, _DICE),
            ("of which guesses", found.guesses, _GUESSES),
            ("Choices", found.choices, _CHOICES),
        )
        for name, change, tip in parts:
            row = cut_bottom(room, 24, 6)
            ui.tip(row, tip, name)
            ui.label(cut_left(row, 132), name, bold=tip is not _GUESSES, terms=False)
            self._swing_label(ui, cut_right(row, 116), change, theme.BODY)
            self._swing_bar(ui, inset(row, 0, 4), change, max(0.5, *(abs(part[1]) for part in parts)))
        points = [(0, found.start), *((each.round, each.after) for each in found.rounds)]
        curves = {"red": points, "blue": [(number, 1 - chance) for number, chance in points]}
        series = [Series(curves[side], theme.SIDES[side], self.players[side], dashed=side == "blue") for side in SIDES]
        plot = ui.chart(inset(room, 0, 6), series, x_name="round")
        for one in series:
            for number, chance in one.points:
                ui.disc((plot.x + plot.w * number / points[-1][0], plot.bottom - plot.h * chance), 4, one.colour)

    def _swing_bar(self, ui: Ui, rect: Rect, change: float, most: float) -> None:
        """A bar from the middle: to the left for red, to the right for blue."""
        ui.box(rect, theme.SUNKEN, radius=4)
        length = round(rect.w / 2 * abs(change) / most)
        if side := favoured(change):
            ui.box(
                Rect(rect.centerx - length if side == "red" else rect.centerx, rect.y, length, rect.h),
                theme.SIDES[side],
                radius=3,
            )
        ui.line((rect.centerx, rect.y - 3), (rect.centerx, rect.bottom + 3), theme.TEXT)

    def _swing_label(self, ui: Ui, rect: Rect, change: float, size: int) -> None:
        side = favoured(change)
        colour = theme.SIDES[side] if side else theme.FAINT
        ui.label(rect, swing(change, self.players), size, colour, bold=bool(side), align="right", terms=False)

    def _table(self, ui: Ui, room: Rect, found: Review) -> None:
        for line in reversed(worst_slips(found, self.bout.rounds, self.players)):
            ui.paragraph(
                cut_bottom(room, ui.paragraph_height(line, room.w, theme.SMALL), 6), line, theme.SMALL, theme.MUTED
            )
        heads = ("Round", self.players["red"], self.players["blue"], "Dice", "Choices")
        top = cut_top(room, 22, 2)
        top.w = width = room.w - 12
        for index, (head, cell) in enumerate(zip(heads, columns(top, _COLUMNS), strict=True)):
            ui.label(cell, head, 13, theme.MUTED, bold=True, align="right" if index > 2 else "left", terms=False)
        with ui.scroll(room, "rounds") as rows:
            for each, fought in zip(found.rounds, self.bout.rounds, strict=True):
                row = cut_top(rows, 24)
                row.w = width
                number, red, blue, dice, choices = columns(row, _COLUMNS)
                ui.label(number, str(each.round), theme.SMALL, theme.MUTED)
                ui.label(red, order_given(fought, "red"), theme.SMALL)
                ui.label(blue, order_given(fought, "blue"), theme.SMALL)
                self._swing_label(ui, dice, each.dice, theme.SMALL)
                self._swing_label(ui, choices, each.choices, theme.SMALL)
                steps = (each.before, each.rolled, each.ordered, each.after)
                text = "{} before, {} once Speed was rolled, {} with the orders shown, and {} after the test."
                ui.tip(dice.union(choices), text.format(*map(percent, steps)), f"{self.players['red']}'s chance")

    def _buttons(self, ui: Ui, row: Rect) -> None:
        over = self.match.over
        leave, split, replay, go_on = columns(centred(row, 940, row.h), (1, 1.5, 1.2, 1.6), 12)
        label = "Match summary" if over else "Next bout"
        key = None if ui.input.focus_visible and ui.input.focused != label else GO_ON
        if ui.button(leave, "Leave"):
            self.app.pop()
        if ui.button(split, "Dice and choices", key=ODDS, selected=self.split_shown):
            self.split_shown = not self.split_shown
        if ui.button(replay, "Watch the replay"):
            self.app.push(ReplayScene(self.app, self.bout.replay()))
        if ui.button(go_on, label, primary=True, size=theme.LARGE, key=key, autofocus=True):
            routes.next_bout(self.app, self.match, self.devices)
