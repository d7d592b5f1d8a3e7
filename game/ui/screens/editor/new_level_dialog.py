"""The choice of what a new level starts from: a template, a generated map, or a bare field."""

import random
from collections.abc import Callable

from pygame import Rect

from game.design.templates import Design
from game.editor import new_levels
from game.editor.new_levels import StartingLevel
from game.rules.level import Level
from game.ui.board import pictures
from game.ui.parts.dialogs import card
from game.ui.screens.editor import forms
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_right, cut_top, inset, theme


class NewLevelDialog(Scene):
    overlay = True

    def __init__(self, app: App, on_pick: Callable[[Level, Design | None], object]) -> None:
        super().__init__(app)
        self.on_pick = on_pick
        self.templates, self.generated = new_levels.template_levels(), new_levels.generated_levels(1)

    def draw(self, ui: Ui) -> None:
        inner = card(ui, centred(ui.rect, 1180, 560), "A new level")
        foot = cut_bottom(inner, 40, 12)
        forms.section(ui, inner, "Templates: their measures can be changed and compared")
        self._row(ui, cut_top(inner, 176, 12), self.templates, "template")
        forms.section(ui, inner, "Generated maps")
        self._row(ui, cut_top(inner, 148), self.generated, "generated")
        if ui.button(cut_right(foot, 104, 10), "Cancel"):
            self.back()
        if ui.button(cut_right(foot, 190), "Generate other maps"):
            self.generated = new_levels.generated_levels(random.randrange(1_000_000))

    def _row(self, ui: Ui, rect: Rect, choices: list[StartingLevel], kind: str) -> None:
        for start, place in zip(choices, columns(rect, len(choices)), strict=True):
            picked = ui.button(place, "", id=f"{kind} {start.name}", tip=start.summary, autofocus=True)
            face = inset(place, 8, 6)
            ui.label(cut_bottom(face, 24, 2), start.name, bold=True, align="centre", terms=False, colour=theme.TEXT)
            ui.image(pictures.thumbnail(start.level, ui.px(face).size), face)
            if picked:
                self.app.pop()
                self.on_pick(start.level, start.design)
