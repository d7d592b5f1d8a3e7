"""A level's own weapons: their numbers, and their duel odds."""

from dataclasses import replace
from typing import Any

from pygame import Rect

from game.editor.state import EditorState
from game.errors import AtBayError
from game.files.levels.drafts import MOST_WEAPONS
from game.files.levels.read_weapons import BOUNDS, RANGES, custom_weapon_id, is_weapon_name, weapon_faults
from game.odds.summary import odds_by_ground
from game.rules.ground import GROUNDS
from game.rules.kit import Kit
from game.rules.notation import squash, weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import TRAITS, Weapon, family, shipped_weapons
from game.text.chances import percent
from game.text.numbers import signed
from game.ui.parts.dialogs import card
from game.ui.screens.editor import forms, keys
from game.ui.shell.app import App
from game.ui.shell.jobs import Answers
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, theme

_FOES = ("dagger", "short-sword", "broadsword", "spear", "halberd")
_CAPTIONS = {"reach_min": "Least reach", "reach_max": "Most reach"}


class WeaponsDialog(Scene):
    overlay = True

    def __init__(self, app: App, state: EditorState) -> None:
        super().__init__(app)
        self.state, self.answers, self.chosen = state, Answers(app.workers), ""

    def leave(self) -> None:
        self.answers.close()

    def draw(self, ui: Ui) -> None:
        inner = card(ui, centred(ui.rect, 1100, 620), "This level's own weapons")
        left, right = cut_left(inner, 220, 24), cut_right(inner, 410, 24)
        for key in (keys.UNDO, keys.REDO):
            if ui.pressed(key):
                self.state.undo_or_redo(back=key is keys.UNDO)
        rules = self.state.level.rules
        own = [weapon for weapon in rules.weapons if weapon not in shipped_weapons() or weapon.id == self.chosen]
        weapon = next((each for each in own if each.id == self.chosen), own[0] if own else None)
        done = ui.button(cut_right(cut_bottom(right, 40), 104), "Done", primary=True)
        options = [each.id for each in rules.weapons]
        if model := ui.dropdown(forms.line(left), "new", options, "", lambda id_: weapon_name(id_) or "New, like…"):
            text = f"Keep the name to change every {weapon_name(model)} in this level."
            self.app.prompt("Name the weapon", text, model, lambda name: self._add(rules.by_id[model], name))
        with ui.scroll(left, "own") as room:
            for each in own:
                if ui.button(forms.line(room), weapon_name(each.id), id=f"own {each.id}", selected=each is weapon):
                    self.chosen = each.id
        if weapon:
            self._form(ui, inner, weapon)
            self._odds(ui, right, rules, weapon)
        else:
            forms.note(ui, inner, "It has none yet. Start one from any weapon in the list on the left.")
        self.answers.sweep()
        if done:
            self.back()

    def _add(self, model: Weapon, name: str) -> None:
        rules, id_ = self.state.level.rules, custom_weapon_id(Ruleset(), name)
        if not is_weapon_name(id_):
            raise AtBayError("A weapon's name is up to 40 letters, with no + / or :, and is not 'shield' or 'none'.")
        if id_ != model.id and squash(id_) in map(squash, rules.by_id):
            raise AtBayError(f"There is a weapon called {weapon_name(id_)} already.")
        if len(set(rules.weapons) - set(shipped_weapons())) >= MOST_WEAPONS:
            raise AtBayError(f"A level holds {MOST_WEAPONS} weapons of its own.")
        self.chosen = id_
        self._change(rules.with_weapons(replace(model, id=id_)))

    def _change(self, rules: Ruleset) -> None:
        self.state.change(replace(self.state.level, rules=rules), "Weapon")

    def _form(self, ui: Ui, rect: Rect, weapon: Weapon) -> None:
        forms.section(ui, rect, weapon_name(weapon.id))
        values: dict[str, Any] = {}
        for key, (least, most) in BOUNDS.items():
            place, value = forms.row(ui, rect, _CAPTIONS.get(key, key.capitalize()), width=100), getattr(weapon, key)
            if key in RANGES and ui.button(cut_right(place, 100, 6), "No attack", selected=value is None, size=14):
                value = 0 if value is None else None
            if value is not None:
                value = ui.stepper(place, key, value, least, most, name=signed if least < 0 else str)
            values[key] = value
        pushed = "reach_max" if values["reach_min"] != weapon.reach_min else "reach_min"
        if values["reach_min"] > values["reach_max"]:
            values[pushed] = values["reach_min" if pushed == "reach_max" else "reach_max"]
        for trait, place in zip(TRAITS, columns(forms.line(rect), len(TRAITS)), strict=True):
            if ui.toggle(place, trait.replace("-", " ").capitalize(), trait in weapon.traits) != (
                trait in weapon.traits
            ):
                values["traits"] = tuple(sorted(set(weapon.traits) ^ {trait}))
        level, shipped = self.state.level, Ruleset().by_id.get(weapon.id)
        if (changed := replace(weapon, **values)) != weapon:
            if fault := next((each for each in weapon_faults(changed) if each not in weapon_faults(weapon)), None):
                self.app.toast(f"{fault[1].capitalize()}.", bad=True)
            else:
                self._change(level.rules.with_weapons(changed))
        named = {family(name) for man in level.fighters for name in (man.kit.weapon, man.kit.second) if name}
        named |= {skill.weapon for man in level.fighters for skill in man.kit.skills or ()}
        in_use = "A fighter carries it, or has skill with it." if weapon.id in named and not shipped else None
        if ui.button(forms.line(rect), "Back to the standard" if shipped else "Remove", danger=True, disabled=in_use):
            rest = replace(level.rules, weapons=tuple(each for each in level.rules.weapons if each is not weapon))
            self.chosen = ""
            self._change(level.rules.with_weapons(shipped) if shipped else rest)

    def _odds(self, ui: Ui, rect: Rect, rules: Ruleset, weapon: Weapon) -> None:
        forms.section(ui, rect, "Duel odds")
        forms.note(ui, rect, "For a standard fighter with it, against each of these, with best play on both sides.")
        for place, ground in zip(columns(forms.row(ui, rect, "", width=110), 3), GROUNDS, strict=True):
            ui.label(place, ground.capitalize(), 15, theme.MUTED, align="centre")
        waiting = any(weapon_faults(weapon))
        for foe in _FOES:  # one job at a time, so that stepping a number queues little work
            odds = None if waiting else self.answers.get(odds_by_ground, rules, Kit(weapon.id), Kit(foe), urgent=True)
            if waiting := odds is None:
                ui.animate()
            row = forms.row(ui, rect, weapon_name(foe).capitalize(), width=110)
            for place, ground in zip(columns(row, 3), GROUNDS, strict=True):
                ui.box(place, theme.SUNKEN)
                ui.label(place, percent(odds[ground].chance) if odds else "…", bold=True, align="centre")
