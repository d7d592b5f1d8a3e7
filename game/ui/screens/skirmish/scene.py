"""Choosing a skirmish: a level, a side and an opponent."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pygame import Rect

from game.ai.commanders import OPPONENTS
from game.errors import AtBayError
from game.files import levels, storage
from game.modes.battle.session import HUMAN, Session
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.notation import weapon_name
from game.text.goals import at_the_limit, goal_of
from game.text.names import names_of
from game.ui.board import pictures
from game.ui.board.view import BoardView
from game.ui.screens.battle import keys
from game.ui.screens.battle.scene import BattleScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, theme

_FOES = {
    "recruit": "Marches at the nearest foe and swings.",
    "veteran": "Picks his ground, gangs up, and mixes his orders.",
    "master": "Has solved every duel, and looks ahead.",
    HUMAN: "Two players take turns at this screen, each giving orders unseen.",
}


@dataclass(frozen=True, slots=True)
class LevelChoice:
    title: str
    own: bool
    level: Level | None
    problem: str = ""

    @property
    def caption(self) -> str:
        if self.level is None:
            return "Your level · has faults" if self.own else "Has faults"
        red, blue = (sum(fighter.side == side for fighter in self.level.fighters) for side in SIDES)
        kind = (
            self.level.objective.kind if self.level.objective else "hold out" if self.level.defender else "to the last"
        )
        return f"{'Your level · ' * self.own}{red} against {blue} · {kind}"


class SkirmishScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        shipped = sorted(map(_choice, levels.shipped()), key=lambda each: len(each.level.fighters) if each.level else 0)
        self.choices = shipped + [_choice(path, own=True) for path in levels.own()]
        self.board = BoardView()
        self.board.badges = False
        self.index = 0
        self.side: Side = "red"
        self.foe = "veteran"

    def draw(self, ui: Ui) -> None:
        body = ui.page("Skirmish", "Choose a battle, a side and an opponent")
        left, where = cut_left(body, 270, 16), f"Level files in {storage.folder('levels')} are listed here too."
        ui.label(cut_bottom(left, 20, 6), "Your own levels are listed too", 13, theme.FAINT, tip=where)
        picked, opened = ui.listbox(
            left,
            "levels",
            self.choices,
            self.index,
            lambda choice: choice.title,
            caption=lambda choice: choice.caption,
            row_height=52,
            autofocus=True,
        )
        self.index = picked or 0
        if not self.choices:
            return
        choice = self.choices[self.index]
        terms = cut_bottom(body, 76, 14)
        if choice.level:
            self._describe(ui, body, choice.level)
        else:
            ui.paragraph(ui.panel(body, "This level cannot be played"), choice.problem, terms=False)
        fight = cut_bottom(cut_right(terms, 190, 20), 60)
        self._terms(ui, terms)
        faulty = None if choice.level else "Mend its faults in the editor."
        if (
            ui.button(fight, "Fight", key=keys.FIGHT, primary=True, size=24, disabled=faulty) or opened
        ) and choice.level:
            session = Session(choice.level, {self.side: HUMAN, OTHER[self.side]: self.foe})
            self.app.push(BattleScene(self.app, session))

    def _terms(self, ui: Ui, rect: Rect) -> None:
        side, foe = columns(rect, (1, 2.4), 20)
        ui.heading(cut_top(side, 24, 6), "You play")
        self.side = ui.choice(side, "side", SIDES, self.side, str.capitalize, size=17)
        ui.heading(cut_top(foe, 24, 6), "Against")
        self.foe = ui.choice(foe, "opponent", [*OPPONENTS, HUMAN], self.foe, _foe_name, tips=_FOES.get, size=17)

    def _describe(self, ui: Ui, room: Rect, level: Level) -> None:
        words = ui.panel(cut_right(room, 300, 14))
        self.board.show(level)
        self.board.draw(ui.surface, ui.px(room))
        ui.box(room, None, theme.LINE, 0)
        if self.board.busy:
            ui.animate()
        ui.label(cut_top(words, 32, 6), level.name, 24, theme.GOLD, title=True, terms=False)
        names = names_of(level)
        with ui.scroll(words, "about") as inner:
            cut_top(inner, ui.paragraph(inner, level.briefing, 15), 12)
            for side in SIDES:
                row = cut_top(inner, 24, 2)
                emblem = centred(cut_left(row, 18, 6), 18, 18)
                ui.image(pictures.side_emblem(side, ui.px(emblem).w), emblem)
                yours = side == self.side and self.foe != HUMAN
                ui.heading(row, f"{side}{': you' * yours}", theme.SIDES[side])
                cut_top(inner, ui.paragraph(inner, f"{goal_of(level, side, names)}.", 15, bold=True, terms=False), 2)
                cut_top(inner, ui.paragraph(inner, _band(level, side), 14, theme.MUTED), 12)
            limit = Run(f"{level.last_round} rounds at most; {at_the_limit(level)}.", theme.MUTED)
            cut_top(inner, ui.paragraph(inner, limit, 14, terms=False))


def _foe_name(who: str) -> str:
    return "A friend" if who == HUMAN else who.capitalize()


def _band(level: Level, side: Side) -> str:
    weapons = Counter(weapon_name(fighter.kit.weapon).lower() for fighter in level.fighters if fighter.side == side)
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in weapons.items()).capitalize()


def _choice(path: Path, own: bool = False) -> LevelChoice:
    try:
        level = levels.load(path)
    except AtBayError as error:
        return LevelChoice(path.stem, own, None, str(error))
    title = levels.title(level, path)
    return LevelChoice(title, own, replace(level, name=title))
