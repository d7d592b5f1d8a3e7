"""The armoury: the table of weapons, each one's card, and the glossary."""

from functools import partial

from pygame import Rect

from game.rules.ground import RANGE_NAMES
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import Weapon
from game.text.numbers import plural, span
from game.ui.board import pictures
from game.ui.screens.armoury.glossary_page import GlossaryPage
from game.ui.screens.armoury.weapon_card import modifier_cell, weapon_card
from game.ui.shell.app import App
from game.ui.shell.jobs import Answers
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_left, cut_top, inset, theme

TABS = ("Weapons", "Glossary")
COLUMNS = (3.6, 1.2, 1, 1, 1, 1, 1.4)


class ArmouryScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rules = Ruleset()
        self.tab, self.selected = TABS[0], 0
        self.answers = Answers(app.workers)
        self.glossary = GlossaryPage()

    def update(self, dt: float) -> None:
        self.answers.sweep()

    def leave(self) -> None:
        self.answers.close()

    def draw(self, ui: Ui) -> None:
        body = ui.page("Armoury")
        self.tab = ui.choice(Rect(body.right - 280, 14, 280, theme.ROW), "page", TABS, self.tab)
        if self.tab == "Glossary":
            self.glossary.draw(ui, body)
            return
        self._table(ui, ui.panel(cut_left(body, body.w * 0.42, 16), pad=12))
        weapon_card(ui, ui.panel(body), self.rules, self.rules.weapons[self.selected], self.answers)

    def _table(self, ui: Ui, room: Rect) -> None:
        head = cut_top(room, 22, 4)
        head.update(head.x + 4, head.y, head.w - 20, head.h)
        name, reach, *ranges, damage = columns(inset(head, 8, 0), COLUMNS, 3)
        ui.label(name, "Weapon", 13, theme.MUTED, bold=True)
        for place, word in ((reach, "Reach"), (damage, "Damage")):
            ui.label(place, word, 13, theme.MUTED, bold=True, align="centre")
        for tiles, (place, word) in enumerate(zip(ranges, RANGE_NAMES.values(), strict=True), start=1):
            ui.label(place, plural(tiles, "tile"), 13, theme.MUTED, bold=True, align="centre")
            ui.explain(place, word)
        picked, _ = ui.listbox(
            room, "weapons", self.rules.weapons, self.selected, lambda weapon: weapon_name(weapon.id),
            draw=partial(self._row, ui), autofocus=True,
        )  # fmt: skip
        self.selected = picked or 0

    def _row(self, ui: Ui, row: Rect, weapon: Weapon, chosen: bool) -> None:
        name, reach, *ranges, damage = columns(inset(row, 8, 0), COLUMNS, 3)
        icon = cut_left(name, 32, 6)
        ui.image(pictures.weapon_icon(weapon.id, ui.px(centred(icon, 30, 30)).w), icon)
        ui.label(name, weapon_name(weapon.id), bold=chosen)
        ui.label(reach, span(weapon.reach_min, weapon.reach_max), align="centre")
        for place, modifier in zip(ranges, weapon.modifiers, strict=True):
            modifier_cell(ui, inset(place, 1, 4), modifier, 15)
        ui.label(damage, str(weapon.damage), align="centre")
