"""Choosing a skirmish: a level, a side and an opponent."""

from pygame import Rect

from game.files import levels, storage
from game.modes.battle.session import HUMAN
from game.rules.arrivals import arrivals_due
from game.rules.level import SIDES, Level, Side
from game.text.goals import at_the_limit, goal_of
from game.text.kits import weapons_text
from game.text.names import names_of
from game.ui.board import pictures
from game.ui.parts.level_picker import LevelChoice, LevelPicker
from game.ui.screens.battle import keys
from game.ui.screens.battle.scene import BattleScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, theme


class SkirmishScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        shipped = sorted(map(LevelChoice.load, levels.shipped()), key=lambda choice: len(choice.known.fighters))
        self.picker = LevelPicker(shipped + [LevelChoice.load(path, own=True) for path in levels.own()])

    def draw(self, ui: Ui) -> None:
        body = ui.page("Skirmish", "Choose a battle, a side and an opponent")
        left, where = cut_left(body, 270, 16), f"Level files in {storage.folder('levels')} are listed here too."
        ui.label(cut_bottom(left, 20, 6), "Your own levels are listed too", 13, theme.FAINT, tip=where)
        opened = self.picker.draw_list(ui, left, 52)
        if not self.picker.choices:
            return
        choice, foot = self.picker.choice, cut_bottom(body, 76, 14)
        if choice.problem:
            ui.paragraph(ui.panel(body, "This level cannot be played"), choice.problem, terms=False)
        else:
            self._describe(ui, body, choice.known)
        fight = cut_bottom(cut_right(foot, 190, 20), 60)
        side, opponent = columns(foot, (1, 2.4), 20)
        self.picker.draw_side(ui, side, large=True)
        self.picker.draw_opponent(ui, opponent, large=True)
        faulty = "Mend its faults in the editor." if choice.problem else None
        if (ui.button(fight, "Fight", key=keys.FIGHT, primary=True, size=24, disabled=faulty) or opened) and not faulty:
            self.app.push(BattleScene(self.app, self.picker.session(choice.level)))

    def _describe(self, ui: Ui, room: Rect, level: Level) -> None:
        words = ui.panel(cut_right(room, 300, 14))
        self.picker.draw_preview(ui, room, level)
        ui.box(room, None, theme.LINE, 0)
        ui.label(cut_top(words, 32, 6), level.name, 24, theme.GOLD, title=True, terms=False)
        names = names_of(level)
        with ui.scroll(words, "about") as inner:
            self.picker.draw_warning(ui, inner)
            cut_top(inner, ui.paragraph(inner, level.briefing, 15), 12)
            for side in SIDES:
                row = cut_top(inner, 24, 2)
                emblem = centred(cut_left(row, 18, 6), 18, 18)
                ui.image(pictures.side_emblem(side, ui.px(emblem).w), emblem)
                yours = side == self.picker.side and self.picker.opponent != HUMAN
                ui.heading(row, f"{side}: you" if yours else side, theme.SIDES[side])
                cut_top(inner, ui.paragraph(inner, f"{goal_of(level, side, names)}.", 15, bold=True, terms=False), 2)
                cut_top(inner, ui.paragraph(inner, _band(level, side), 14, theme.MUTED), 12)
            limit = Run(f"{level.last_round} rounds at most; {at_the_limit(level)}.", theme.MUTED)
            cut_top(inner, ui.paragraph(inner, limit, 14, terms=False))


def _band(level: Level, side: Side) -> str:
    """Those who start on the board, and then each group that is due."""
    late = level.late_groups
    parts = [weapons_text(man.kit for man in level.fighters if man.side == side and man.group not in late).capitalize()]
    for due in arrivals_due(level, ()):
        if weapons := weapons_text(man.kit for man in due.fighters.values() if man.side == side):
            parts.append(f"After round {due.round}: {weapons}")
    return ". ".join(filter(None, parts))
