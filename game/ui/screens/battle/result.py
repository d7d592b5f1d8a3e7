"""The end of a battle: who won, what each fighter did, the round that turned it, and how the dice fell."""

from pygame import Rect

from game.modes.battle.debrief import debrief, records, share_left, turning_round
from game.modes.battle.luck import Rolls, dice_verdict, luck_of
from game.modes.battle.round_events import fall_rounds
from game.modes.battle.session import Session
from game.rules.arrivals import yet_to_come
from game.rules.level import OTHER, SIDES, Side
from game.rules.winning import objectives_met
from game.text.goals import objective_text
from game.text.names import names_of
from game.text.numbers import plural
from game.text.sentences import result_sentence
from game.ui.board import pictures
from game.ui.parts.dialogs import card
from game.ui.screens.battle import keys
from game.ui.screens.battle.battle_log import log_button, summary_runs
from game.ui.screens.battle.dialogs import BattleHost
from game.ui.screens.battle.playback_view import fitted
from game.ui.screens.battle.replay import ReplayScene
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import (
    Run,
    Series,
    Text,
    Ui,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    theme,
)

_EXPECTED = "In brackets: what the orders given on both sides would bring on average."
_SHARES = 2.3, 1.5, 1, 1.2, 1.7
_COLUMNS = {
    "Blows": "The hits landed, and the damage that they did.",
    "Wounds": "The damage taken.",
    "Right reads": "How often the order was the answer to the foe's, when the two aimed at each other.",
    "": None,
}
_KEY = "Blows: hits, for so much damage. Right reads: orders that countered the foe's, in face-to-face exchanges."
_ROW = 25


class ResultScene(Scene):
    overlay = True

    def __init__(self, app: App, battle: BattleHost) -> None:
        super().__init__(app)
        self.battle, self.session = battle, battle.session
        level, rounds, result = self.session.level, self.session.rounds, self.session.result
        assert result is not None
        self.result = result
        self.final = self.session.owner == "campaign"  # the result has had its cost, so nobody may take over
        self.player = self.session.humans[0] if len(self.session.humans) == 1 else None
        self.debriefed: Side = self.player or OTHER[result.winner or "blue"]
        self.luck = luck_of(level, rounds)
        self.findings = debrief(level, rounds, self.debriefed)
        self.turning = turning_round(level, rounds, result.winner or OTHER[self.debriefed])
        self.names, self.records, self.fell_in = (
            names_of(self.session.view.level),
            records(level, rounds),
            fall_rounds(rounds),
        )
        states = [fought.before for fought in rounds[:1]] + [fought.after for fought in rounds]
        self.health_curves = [
            Series(
                list(enumerate(share_left(level, state, states[-1], side) for state in states)),
                theme.SIDES[side],
                f"{side.capitalize()}'s health left",
                side == "blue",
            )
            for side in SIDES
        ]

    def enter(self) -> None:
        self.app.sound.play("defeat" if self.player and self.result.winner != self.player else "victory")

    def back(self) -> None:
        self.battle.finish()

    def draw(self, ui: Ui) -> None:
        inside, winner = card(ui, centred(ui.rect, 1200, 690)), self.result.winner
        title = f"{winner.capitalize()} wins" if winner else "A draw"
        if self.player and winner:
            title = "Victory" if winner == self.player else "Defeat"
        colour = (
            theme.GOLD if title == "Victory" or not winner else theme.SIDES[winner] if not self.player else theme.TEXT
        )
        ui.label(cut_top(inside, 44), title, 40, colour, title=True, align="centre", terms=False)
        rounds = plural(self.result.rounds, "round")
        ui.label(
            cut_top(inside, 26, 8),
            f"{result_sentence(self.result)} It took {rounds}.",
            18,
            theme.MUTED,
            align="centre",
            terms=False,
        )
        self._draw_buttons(ui, cut_bottom(inside, 48, 16))
        left, right = columns(inside, (1.25, 1), 28)
        self._draw_turn(ui, cut_top(right, 250, 12))
        self._draw_debrief(ui, right)
        self._draw_dice(ui, cut_bottom(left, 132, 10))
        self._draw_objectives(ui, left)
        self._draw_records(ui, left)

    def _draw_objectives(self, ui: Ui, room: Rect) -> None:
        """Cut off the top of `room`, unless the level's one objective has been told already."""
        level, state = self.session.view.level, self.session.view.state
        if len(level.objectives) < 2 and not any(goal.bonus for goal in level.objectives):
            return
        ui.heading(cut_top(room, 24, 2), "Objectives")
        met = objectives_met(level, state)
        for goal in level.objectives:
            row, done = cut_top(room, 21), goal in met
            ui.icon(
                centred(cut_left(row, 16, 8), 16, 16), "check" if done else "cross", theme.GOOD if done else theme.FAINT
            )
            ui.label(
                cut_right(row, 90),
                "met" if done else "not met",
                15,
                theme.GOOD if done else theme.MUTED,
                align="right",
                terms=False,
            )
            whose = Run(f"{goal.side.capitalize()}{', bonus' if goal.bonus else ''}: ", theme.SIDES[goal.side], True)
            ui.label(row, [whose, Run(objective_text(level, goal, goal.side, self.names))], 15, terms=False)
        cut_top(room, 8)

    def _draw_records(self, ui: Ui, room: Rect) -> None:
        level = self.session.view.level
        first, *heads = columns(Rect(cut_top(room, 24, 2).topleft, (room.w - 12, 24)), _SHARES, 4)
        ui.heading(first, "The fighters")
        for (name, tip), cell in zip(_COLUMNS.items(), heads, strict=True):
            ui.label(cell, name, 14, theme.MUTED, align="centre", terms=False, tip=tip)
        ui.label(cut_bottom(room, 18, 2), _KEY, 13, theme.MUTED, terms=False)
        absent = yet_to_come(level, self.session.view.state.arrived)
        ids = sorted(
            (id_ for id_ in level.roster if id_ not in absent),
            key=lambda id_: level.roster[id_].side != (self.player or "red"),
        )
        height = max(_ROW, min(44, room.h // len(ids)))
        with ui.scroll(room, "fighters", height * len(ids)) as inner:
            for id_ in ids:
                if (row := cut_top(inner, height)).colliderect(room):
                    self._draw_record(ui, Rect(row.x, row.y + 1, room.w - 12, height - 2), id_)

    def _draw_record(self, ui: Ui, row: Rect, id_: str) -> None:
        level, record, fell = self.session.view.level, self.records[id_], self.fell_in.get(id_)
        ui.box(row, theme.SUNKEN, radius=4)
        who, *cells = columns(row, _SHARES, 4)
        face = cut_left(who, who.h, 8)
        ui.image(pictures.portrait(level, id_, ui.px(face).h, fallen=fell is not None), face)
        name = [Run(self.names[id_], theme.SIDES[level.roster[id_].side], True)]
        ui.label(who, [*name, Run(f"  felled {record.felled}", theme.GOLD)] if record.felled else name, 15, terms=False)
        escaped = any(man.id == id_ for man in self.session.view.state.escaped)
        texts: list[Text] = [
            [Run(str(record.hits), bold=True), Run(f" for {record.dealt}", theme.MUTED)] if record.hits else "–",
            Run(str(record.taken), bold=True) if record.taken else "–",
            [Run(str(record.reads), bold=True), Run(f" of {record.guesses}", theme.MUTED)] if record.guesses else "–",
            Run(
                f"fell in round {fell}" if fell else "escaped" if escaped else "standing", theme.MUTED if fell else None
            ),
        ]
        for text, cell in zip(texts, cells, strict=True):
            ui.label(cell, text, 15, align="centre", terms=False)

    def _draw_turn(self, ui: Ui, room: Rect) -> None:
        """The round that turned the battle, marked on the two sides' health."""
        session, index = self.session, self.turning
        if index is None:
            ui.heading(cut_top(room, 24, 2), "Health left")
        else:
            fought = session.rounds[index]
            number = fought.before.round
            ui.heading(cut_top(room, 24, 2), f"Round {number} {'turned it' if self.result.winner else 'swung most'}")
            fitted(ui, cut_top(room, 42, 2), summary_runs(session.level, fought, self.names), (16, 14, 12))
            watch, take_over = columns(cut_bottom(room, 34, 4), (1, 1.7))
            if ui.button(watch, f"Watch round {number}", id="Turning round", size=15):
                self._watch(index)
            side, tip = self.debriefed, "A new battle from the start of that round. This result stands."
            label = f"Take over there as {side.capitalize()}"
            if not self.final and ui.button(take_over, label, id="Take over", size=15, tip=tip):
                routes.battle(self.app, Session.take_over(session.replay(), index, side, saved=session.saved))
        ui.chart(room, self.health_curves, x_name="round", marks=[] if index is None else [index + 1])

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
        if session.rounds:
            log_button(ui, cut_right(row, 100, 10), session.level, session.rounds, self.names)
        if not battle.on_finish and ui.button(cut_left(row, 190), battle.leave_label):
            self.back()

    def _watch(self, index: int) -> None:
        self.app.push(ReplayScene(self.app, self.session.replay(), index, saved=self.session.saved, final=self.final))

    def _draw_dice(self, ui: Ui, room: Rect) -> None:
        shares, lucks = (2.3, 1, 1), [self.luck[side] for side in SIDES]
        ui.heading(cut_top(room, 24, 2), "The dice, and what was to be expected", tip=_EXPECTED)
        verdict, *heads = columns(cut_top(room, 22), shares)
        ui.label(verdict, dice_verdict(self.luck), 15, bold=True, terms=False)
        for side, cell in zip(SIDES, heads, strict=True):
            ui.label(cell, side.capitalize(), colour=theme.SIDES[side], bold=True, align="centre", terms=False)
        table = {
            "Average Speed die": [_mean(luck.speed) for luck in lucks],
            "Average test die": [_mean(luck.tests) for luck in lucks],
            "Tests won": [(str(luck.won), f"{luck.expected_won:.1f}") for luck in lucks],
            "Damage dealt": [(str(luck.damage), f"{luck.expected_damage:.0f}") for luck in lucks],
        }
        for name, pairs in table.items():
            head, *cells = columns(cut_top(room, 21), shares)
            ui.label(head, name, colour=theme.MUTED, terms=False)
            for (was, expected), cell in zip(pairs, cells, strict=True):
                ui.label(
                    cell,
                    [Run(was, bold=True), Run(f"  ({expected})", theme.MUTED)],
                    align="centre",
                    terms=False,
                    tip=_EXPECTED,
                )

    def _draw_debrief(self, ui: Ui, room: Rect) -> None:
        lost, whose = self.result.winner == OTHER[self.debriefed], "you" if self.player else self.debriefed.capitalize()
        ui.heading(cut_top(room, 24, 6), f"Why {whose} lost" if lost else f"What went against {whose}")
        with ui.scroll(room, "lessons") as inner:
            for item in self.findings:
                cut_top(inner, ui.paragraph(inner, item.finding, 17, bold=True), 2)
                cut_top(inner, ui.paragraph(inner, item.advice, colour=theme.MUTED), 16)
            if not self.findings:
                text = "No one thing: neither range, numbers nor dice stand out." if lost else "Little: nobody fell."
                cut_top(inner, ui.paragraph(inner, text, colour=theme.MUTED))


def _mean(rolls: Rolls) -> tuple[str, str]:
    return "–" if rolls.mean is None else f"{rolls.mean:.1f}", f"{rolls.expected:.1f}"
