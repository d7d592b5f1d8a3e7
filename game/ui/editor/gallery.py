"""The choice of what a new level starts from: a template, a generated map, or a bare field."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.lab import generate
from game.lab.templates import TEMPLATES, Design
from game.rules.level import Level
from game.ui import theme
from game.ui.app import App
from game.ui.board import pictures
from game.ui.editor import forms, starts
from game.ui.scene import Scene
from game.ui.scenes.dialogs import card
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_right, cut_top, inset


class Start(NamedTuple):
    name: str
    summary: str
    level: Level
    design: Design | None = None


class Gallery(Scene):
    overlay = True

    def __init__(self, app: App, on_pick: Callable[[Level, Design | None], object]) -> None:
        super().__init__(app)
        self.on_pick = on_pick
        designs = [starts.first_design(name) for name in TEMPLATES]
        self.templates = [Start(d.template.capitalize(), TEMPLATES[d.template].summary, d.level(), d) for d in designs]
        self.templates.append(Start("Blank", "An empty field, with nobody on it.", Level(starts.BLANK)))
        self.landscapes = _landscapes(1)

    def draw(self, ui: Ui) -> None:
        inner = card(ui, centred(ui.rect, 1180, 560), "A new level")
        foot = cut_bottom(inner, 40, 12)
        forms.section(ui, inner, "Templates: their measures can be changed and compared")
        self._row(ui, cut_top(inner, 176, 12), self.templates, "template")
        forms.section(ui, inner, "Generated maps")
        self._row(ui, cut_top(inner, 148), self.landscapes, "generated")
        if ui.button(cut_right(foot, 104, 10), "Cancel"):
            self.back()
        if ui.button(cut_right(foot, 190), "Generate other maps"):
            self.landscapes = _landscapes(random.randrange(1_000_000))

    def _row(self, ui: Ui, rect: Rect, choices: list[Start], kind: str) -> None:
        for start, place in zip(choices, columns(rect, len(choices)), strict=True):
            picked = ui.button(place, "", id=f"{kind} {start.name}", tip=start.summary, autofocus=True)
            face = inset(place, 8, 6)
            ui.label(cut_bottom(face, 24, 2), start.name, bold=True, align="centre", terms=False, colour=theme.TEXT)
            ui.image(pictures.thumbnail(start.level, ui.px(face).size), face)
            if picked:
                self.app.pop()
                self.on_pick(start.level, start.design)


def _landscapes(seed: int) -> list[Start]:
    found = []
    for kind in generate.KINDS:
        level = generate.generate_level(kind, seed, starts.DEFENDERS, starts.ATTACKERS)
        found.append(Start(kind.capitalize(), generate.describe(kind), replace(level, defender="red")))
    return found
