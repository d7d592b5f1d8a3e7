"""The custom skirmish: any map, any two bands, any opponent and rule options, with a live picture."""

import secrets
from dataclasses import replace

from pygame import Rect

from game.design import generate
from game.errors import AtBayError
from game.files import fighters, levels, storage
from game.files.fighters import NamedKit
from game.modes.duel.kit_pool import standard_kits
from game.modes.skirmish import SIZES, CustomSkirmish, own_band, with_fighter
from game.rules.faults import level_faults
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.ruleset import SPEED_DICE, Options
from game.ui.parts.kit_cards import kit_row, kit_tip
from game.ui.parts.kit_picker import KitPicker, plain_kits
from game.ui.parts.level_picker import LevelChoice, LevelPicker
from game.ui.parts.temper_picker import temper_dropdown
from game.ui.screens.battle.scene import BattleScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

MOST_IN_GROUP, SEED_DIGITS = 40, 9
_ROW, _TOGGLE = 32, 112
_SOURCES = "Generated", "A level"
_OPTIONS = {
    "reach": ("Reach", "Off: nobody is held at bay, and there is no inside."),
    "ranges": ("Ranges", "Off: no ground and no range modifiers. Everyone fights at 1 tile."),
    "speed": ("Speed roll", "Off: everyone is always ready, and reach does not count."),
}


class CustomSkirmishScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.picker = LevelPicker()
        self.seed_text = "1"
        self.level: Level | None = None
        self.problem = ""
        self._set_skirmish(CustomSkirmish())

    def _set_skirmish(self, skirmish: CustomSkirmish) -> None:
        self.skirmish = skirmish
        try:
            level = skirmish.level()
            self.problem = "; ".join(dict.fromkeys(fault.cause for fault in level_faults(level)))
        except AtBayError as error:
            level, self.problem = skirmish.empty_level(), str(error)
        self.level = None if self.problem else level
        self._preview = self.level or replace(level, fighters=())

    def update(self, dt: float) -> None:
        self.picker.board.update(dt)

    def draw(self, ui: Ui) -> None:
        body = ui.page("Custom skirmish", "Any map, any two bands.")
        room = ui.panel(cut_left(body, 330, 16))
        fight = cut_bottom(room, 44, 10)
        before = self.skirmish
        skirmish = self._options(ui, room, self._map(ui, room, before))
        self.picker.draw_side(ui, cut_top(room, 24 + _ROW, 12))
        self.picker.draw_opponent(ui, cut_top(room, 24 + _ROW))
        bands = columns(cut_bottom(body, max(236, body.h * 3 // 8), 12), 2, 12)
        self._picture(ui, body)
        for side, place in zip(SIDES, bands, strict=True):
            skirmish = self._band(ui, ui.panel(place, pad=12), skirmish, side)
        if skirmish != before:
            self._set_skirmish(skirmish)
        reason = self.problem and f"{self.problem[0].upper()}{self.problem[1:]}."
        keep = cut_left(fight, 124, 8)
        if ui.button(keep, "Save as level", disabled=reason, size=theme.SMALL) and self.level:
            path = storage.free_path(storage.folder("levels"), self.level.name, ".toml")
            levels.save(path, self.level)
            self.app.toast(f"Saved as {path}")
        if ui.button(fight, "Fight", primary=True, disabled=reason, size=theme.LARGE, autofocus=True) and self.level:
            self.app.push(BattleScene(self.app, self.picker.session(self.level)))

    def _map(self, ui: Ui, room: Rect, skirmish: CustomSkirmish) -> CustomSkirmish:
        ui.heading(cut_top(room, 20, 4), "Map")
        source = "A level" if skirmish.base else "Generated"
        if ui.choice(cut_top(room, _ROW, 6), "source", _SOURCES, source) != source:
            self.picker.choices, self.picker.index = self.picker.choices or _playable_levels(), 0
            return self._with_base(skirmish, None if skirmish.base else self.picker.choice.known)
        part = cut_top(room, 3 * _ROW + 12, 12)
        if skirmish.base:
            self.picker.draw_dropdown(ui, cut_top(part, _ROW, 6))
            base = self.picker.choice.known
            if ui.button(cut_top(part, _ROW, 6), "Use its own bands", size=theme.SMALL):
                return replace(skirmish, red=own_band(base, "red"), blue=own_band(base, "blue"))
            ui.paragraph(part, "Its objective and defender stay.", theme.SMALL, theme.MUTED)
            return skirmish if base is skirmish.base else self._with_base(skirmish, base)
        row = cut_top(part, _ROW, 6)
        kind = ui.dropdown(cut_left(row, 150, 12), "kind", generate.KINDS, skirmish.kind, str.capitalize)
        tip = "Both halves alike, so that neither side is favoured."
        mirrored = ui.toggle(row, "Mirrored", skirmish.mirrored, tip=tip)
        row = cut_top(part, _ROW, 6)
        ui.label(cut_left(row, 44), "Seed", tip="The same seed always gives the same map.")
        typed = ui.field(cut_left(row, 106, 8), "seed", self.seed_text, "0", limit=SEED_DIGITS)
        self.seed_text = "".join(char for char in typed if char in "0123456789")
        if ui.button(row, "Another map", size=theme.SMALL):
            self.seed_text = str(secrets.randbelow(100_000))
        size = ui.choice(part, "size", list(SIZES), skirmish.size)
        return replace(skirmish, kind=kind, seed=int(self.seed_text or 0), size=size, mirrored=mirrored)

    def _with_base(self, skirmish: CustomSkirmish, base: Level | None) -> CustomSkirmish:
        """Switch to another level, or to a generated map, and to its rule options unless the player changed them."""
        old, new = (level.rules.options if level else Options() for level in (skirmish.base, base))
        return replace(skirmish, base=base, options=new if skirmish.options == old else skirmish.options)

    def _options(self, ui: Ui, room: Rect, skirmish: CustomSkirmish) -> CustomSkirmish:
        ui.heading(cut_top(room, 20, 4), "Rule options")
        places = [*columns(cut_top(room, _ROW, 4), 2), *columns(cut_top(room, _ROW, 12), 2)]
        on = {
            key: ui.toggle(place, label, getattr(skirmish.options, key), tip=tip)
            for place, (key, (label, tip)) in zip(places, _OPTIONS.items(), strict=False)
        }
        tip = "The Speed die. With a d10, fighters are ready less often."
        die = ui.choice(places[3], "die", SPEED_DICE, skirmish.options.speed_die, "d{}".format, tip=tip)
        return replace(skirmish, options=Options(speed_die=die, **on))

    def _picture(self, ui: Ui, room: Rect) -> None:
        text, ink = (self.level.briefing, theme.MUTED) if self.level else (f"Not yet: {self.problem}.", theme.WARN)
        height = ui.paragraph_height(text, room.w - _TOGGLE - 24, theme.SMALL)
        foot = cut_bottom(room, max(26, min(height, room.h // 4)), 6)
        if self.skirmish.base:
            self.picker.draw_warning(ui, room)
        self.picker.draw_preview(ui, room, self._preview, ground_toggle=cut_top(cut_right(foot, _TOGGLE, 12), 26))
        with ui.scroll(centred(foot, foot.w, min(foot.h, height)), "briefing", height) as inside:
            ui.paragraph(inside, text, theme.SMALL, ink, terms=self.level is not None)

    def _band(self, ui: Ui, room: Rect, skirmish: CustomSkirmish, side: Side) -> CustomSkirmish:
        band, rules = skirmish.band(side), (skirmish.base or Level(())).rules
        bar = cut_top(room, _ROW, 6)
        add, copy = cut_right(bar, 80, 6), cut_right(bar, 110, 8)
        title = f"{side.capitalize()}: {sum(group.count for group in band)}"
        if side == self.picker.side:
            title += "  (you)"
        ui.label(bar, title, theme.LARGE, theme.SIDES[side], bold=True, terms=False)
        if ui.button(copy, f"Same as {OTHER[side]}", size=theme.SMALL):
            return skirmish.with_band(side, skirmish.band(OTHER[side]))
        if ui.button(add, "Add", id=f"add {side}", icon="plus", size=theme.SMALL):
            tabs = {
                "Standard kits": [NamedKit(kit) for kit in standard_kits()],
                "Beasts": plain_kits(weapon.id for weapon in rules.weapons if weapon.natural),
                "Your fighters": fighters.saved(),
            }

            def add_fighter(who: NamedKit) -> None:
                self._set_skirmish(self.skirmish.with_band(side, with_fighter(self.skirmish.band(side), who)))

            self.app.push(KitPicker(self.app, rules, tabs, add_fighter, title=f"Add to {side}", side=side))
        groups = []
        with ui.scroll(room, f"{side} band") as rows:
            for number, group in enumerate(band):
                row = cut_top(rows, 42, 1)
                remove, counter = centred(cut_right(row, 30, 6), 30, 30), inset(cut_right(row, 104, 6), 0, 5)
                temper = group.temper
                if side != self.picker.side:
                    place = inset(cut_right(row, 112, 6), 0, 5)
                    temper = temper_dropdown(ui, place, f"{side} {number} temper", rules, group.who.kit, temper)
                if group.who.kit.weapon in rules.by_id:
                    kit_row(ui, row, rules, group.who, side)
                    kit_tip(ui, row, rules, group.who)
                count = ui.stepper(counter, f"{side} {number}", group.count, 1, MOST_IN_GROUP)
                if not ui.button(remove, "", id=f"remove {side} {number}", icon="cross", flat=True, tip="Remove"):
                    groups.append(replace(group, count=count, temper=temper))
        return skirmish.with_band(side, tuple(groups))


def _playable_levels() -> list[LevelChoice]:
    """The shipped skirmishes and arenas, then those of the player's own that have no faults."""
    choices = map(LevelChoice.load, (*levels.shipped(), *levels.shipped("arenas"), *levels.own()))
    return [choice for choice in choices if not choice.problem]
