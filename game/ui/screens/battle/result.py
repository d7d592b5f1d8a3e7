"""The end of a battle: who won, how the dice fell, and what went wrong."""

from pygame import Rect

from game.modes.battle.debrief import debrief, worst_round
from game.modes.battle.luck import Rolls, luck_of, luck_percentile
from game.modes.battle.session import Session
from game.rules.level import OTHER, SIDES, Side
from game.rules.state import State
from game.text.numbers import plural
from game.text.sentences import result_sentence
from game.ui.parts.dialogs import card
from game.ui.screens.battle import keys
from game.ui.screens.battle.dialogs import BattleHost
from game.ui.screens.battle.replay import ReplayScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Series, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, theme

_EXPECTED = "In brackets: what the orders given on both sides would bring on average."


class ResultScene(Scene):
    overlay = True

    def __init__(self, app: App, battle: BattleHost) -> None:
        super().__init__(app)
        self.battle, self.session = battle, battle.session
        level, rounds, result = self.session.level, self.session.rounds, self.session.result
        assert result is not None
        self.result = result
        self.player = self.session.humans[0] if len(self.session.humans) == 1 else None
        self.debriefed: Side = self.player or OTHER[result.winner or "blue"]
        self.luck = luck_of(level, rounds)
        self.findings = debrief(level, rounds, self.debriefed)
        self.worst_round = worst_round(level, rounds, self.debriefed)
        states = [fought.before for fought in rounds[:1]] + [fought.after for fought in rounds]
        self.health_curves = [
            Series(
                list(enumerate(_health_share(self.session, state, side) for state in states)),
                theme.SIDES[side],
                side.capitalize(),
                side == "blue",
            )
            for side in SIDES
        ]

    def enter(self) -> None:
        self.app.sound.play("defeat" if self.player and self.result.winner != self.player else "victory")

    def back(self) -> None:
        self.battle.finish()

    def draw(self, ui: Ui) -> None:
        inside, winner = card(ui, centred(ui.rect, 1000, 640)), self.result.winner
        title = f"{winner.capitalize()} wins" if winner else "A draw"
        if self.player and winner:
            title = "Victory" if winner == self.player else "Defeat"
        colour = (
            theme.GOLD if title == "Victory" or not winner else theme.SIDES[winner] if not self.player else theme.TEXT
        )
        ui.label(cut_top(inside, 52), title, 44, colour, title=True, align="centre", terms=False)
        rounds = plural(self.result.rounds, "round")
        ui.label(
            cut_top(inside, 26, 14),
            f"{result_sentence(self.result)} It took {rounds}.",
            18,
            theme.MUTED,
            align="centre",
            terms=False,
        )
        self._draw_buttons(ui, cut_bottom(inside, 48, 16))
        left, right = columns(inside, 2, 32)
        self._draw_dice(ui, left)
        ui.heading(cut_top(left, 24, 2), "Health left")
        marks = [] if self.worst_round is None else [self.worst_round + 1]
        ui.chart(left, self.health_curves, x_name="round", marks=marks)
        self._draw_debrief(ui, right)

    def _draw_buttons(self, ui: Ui, row: Rect) -> None:
        battle, session = self.battle, self.session
        ui.pressed(keys.FIGHT)  # a press that was meant to skip the last round must not start a rematch
        main = cut_right(row, 190, 10)
        if battle.on_finish:
            if ui.button(main, "Continue", primary=True, size=20, autofocus=True):
                self.back()
        elif ui.button(main, "Rematch", primary=True, size=20, autofocus=True, tip="The same battle, with other dice."):
            battle.start_over(session.rematch())
        if self.player and not battle.on_finish and ui.button(cut_right(row, 170, 10), "Change sides"):
            battle.start_over(session.rematch(swapped=True))
        if session.rounds and ui.button(cut_right(row, 190, 10), "Watch the replay"):
            self._watch(0)
        if not battle.on_finish and ui.button(cut_left(row, 190), battle.leave_label):
            self.back()

    def _watch(self, index: int) -> None:
        self.app.push(ReplayScene(self.app, self.session.replay(), index, saved=self.session.saved))

    def _draw_dice(self, ui: Ui, room: Rect) -> None:
        shares, lucks = (1.3, 1, 1), [self.luck[side] for side in SIDES]
        ui.heading(cut_top(room, 24, 2), "The dice, and what was to be expected", tip=_EXPECTED)
        for side, cell in zip(SIDES, columns(cut_top(room, 24), shares)[1:], strict=True):
            ui.label(cell, side.capitalize(), colour=theme.SIDES[side], bold=True, align="centre", terms=False)
        table = {
            "Average Speed die": [_mean(luck.speed) for luck in lucks],
            "Average test die": [_mean(luck.tests) for luck in lucks],
            "Tests won": [(str(luck.won), f"{luck.expected_won:.1f}") for luck in lucks],
            "Damage dealt": [(str(luck.damage), f"{luck.expected_damage:.0f}") for luck in lucks],
        }
        for name, pairs in table.items():
            head, *cells = columns(cut_top(room, 24), shares)
            ui.label(head, name, colour=theme.MUTED, terms=False)
            for (was, expected), cell in zip(pairs, cells, strict=True):
                ui.label(
                    cell,
                    [Run(was, bold=True), Run(f"  ({expected})", theme.MUTED)],
                    align="centre",
                    terms=False,
                    tip=_EXPECTED,
                )
        share = luck_percentile(*lucks)
        lucky, tail = "Blue" if share < 0.5 else "Red", min(share, 1 - share)
        verdict = "were about even" if tail > 0.25 else f"leaned to {lucky}" if tail > 0.05 else f"were all for {lucky}"
        ui.label(cut_top(room, 30, 10), f"The dice {verdict}.", bold=True, terms=False)

    def _draw_debrief(self, ui: Ui, room: Rect) -> None:
        lost, whose = self.result.winner == OTHER[self.debriefed], "you" if self.player else self.debriefed.capitalize()
        ui.heading(cut_top(room, 24, 6), f"Why {whose} lost" if lost else f"What went against {whose}")
        if self.worst_round is not None:
            number = self.session.rounds[self.worst_round].before.round
            tip = "The round that cost most. You can take over from there and try something else."
            if ui.button(cut_bottom(room, 40, 8), f"See the worst round: {number}", id="Worst round", tip=tip):
                self._watch(self.worst_round)
        with ui.scroll(room, "lessons") as inner:
            for item in self.findings:
                cut_top(inner, ui.paragraph(inner, item.finding, 17, bold=True), 2)
                cut_top(inner, ui.paragraph(inner, item.advice, colour=theme.MUTED), 16)
            if not self.findings:
                text = (
                    "No one thing: neither range, numbers nor dice stand out." if lost else "Nothing worth the telling."
                )
                cut_top(inner, ui.paragraph(inner, text, colour=theme.MUTED))


def _mean(rolls: Rolls) -> tuple[str, str]:
    return "–" if rolls.mean is None else f"{rolls.mean:.1f}", f"{rolls.expected:.1f}"


def _health_share(session: Session, state: State, side: Side) -> float:
    full = sum(fighter.kit.health for fighter in session.level.fighters if fighter.side == side)
    return sum(man.health for man in state.fighters + state.escaped if man.side == side) / full
