"""The Fighters tab when no fighter is selected: each side's size, weapon and stance."""

from pygame import Rect

from game.design.bands import band_of, band_text
from game.editor import fighter_edits
from game.editor.state import EditorState
from game.files.levels import MOST_FIGHTERS
from game.rules.level import SIDES, Side
from game.ui.parts.kit_editor import weapon_dropdown
from game.ui.screens.editor import forms, keys
from game.ui.screens.editor.inspector import stance_dropdown
from game.ui.widgets import Ui, cut_top, theme

_MIXED = "Mixed"


def draw_bands(ui: Ui, inner: Rect, state: EditorState) -> None:
    for side in SIDES:
        _band(ui, inner, state, side)
        cut_top(inner, 6)
    forms.note(ui, inner, f"Click a fighter on the map, or press {ui.keys.cap(keys.NEXT)}, to equip him alone.")


def _band(ui: Ui, inner: Rect, state: EditorState, side: Side) -> None:
    level, band = state.level, band_of(state.level, side)
    rules, owner = level.rules, f"{side.capitalize()}'s"
    forms.section(ui, inner, f"{owner} band", theme.SIDES[side])
    most = len(band) + MOST_FIGHTERS - len(level.fighters)
    count = ui.stepper(forms.row(ui, inner, "Fighters"), f"{side} count", len(band), min(1, len(band)), most)
    if count != len(band):
        more = (state.next_fighter(side).kit,) * (count - len(band))
        state.set_band(side, band[:count] + more, f"{owner} number", f"{side} count")
    if not band:
        return
    held = {kit.weapon for kit in band}
    weapon = band[0].weapon if len(held) == 1 else _MIXED
    chosen = weapon_dropdown(ui, forms.row(ui, inner, "Weapon"), f"{side} weapon", rules, rules.by_id, weapon)
    if chosen and chosen != weapon:
        state.set_band(side, tuple(fighter_edits.with_main(rules, kit, chosen) for kit in band), f"{owner} weapon")
    stances = {fighter.stance for fighter in level.fighters if fighter.side == side}
    stance = min(stances) if len(stances) == 1 else None
    wanted = stance_dropdown(ui, forms.row(ui, inner, "Stance"), f"{side} stance", stance)
    if wanted and wanted != stance:
        state.change(fighter_edits.set_stance(level, side, wanted), f"{owner} stance")
    forms.note(ui, inner, band_text(band).replace("-", " "), theme.FAINT)
