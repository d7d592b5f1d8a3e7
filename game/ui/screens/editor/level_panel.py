"""The Level tab: name and briefing, victory conditions and rule options."""

from dataclasses import replace

from pygame import Rect

from game.editor.state import EditorState
from game.files.levels import MOST_ROUNDS
from game.rules.level import SIDES, Side
from game.rules.ruleset import EDITIONS, SPEED_DICE
from game.text.editions import ORDINALS
from game.ui.screens.editor import forms
from game.ui.screens.editor.objectives_form import draw_objectives
from game.ui.screens.editor.weapons_dialog import WeaponsDialog
from game.ui.widgets import Ui, columns, cut_right, cut_top

_DEFENDERS: tuple[Side | None, ...] = (None, *SIDES)
_OPTIONS = {
    "reach": "Off: no reach penalties, and nobody is at bay or inside.",
    "ranges": "Off: no ground and no range modifiers. Everyone fights at 1 tile.",
    "speed": "Off: no Speed roll and no reach. Everyone is always ready.",
}


def _title(value: str | None) -> str:
    return str(value).capitalize()


def _edition_label(edition: int) -> str:
    return ORDINALS[edition].capitalize()


def draw_level_panel(ui: Ui, inner: Rect, state: EditorState) -> None:
    level = state.level
    name = ui.field(forms.line(inner), "name", level.name, "The level's name", limit=max(120, len(level.name)))
    place, limit = cut_top(inner, 80, forms.GAP), max(4_000, len(level.briefing))
    briefing = ui.field(place, "briefing", level.briefing, "Its briefing", multiline=True, limit=limit)
    if name != level.name:
        state.change(replace(level, name=name), "Name", forms.typing_group("name", name))
    if briefing != level.briefing:
        state.change(replace(level, briefing=briefing), "Briefing", forms.typing_group("briefing", briefing))
    _winning(ui, inner, state)
    draw_objectives(ui, inner, state)
    _options(ui, inner, state)
    if ui.button(forms.line(inner), "Its own weapons…", size=14, tip="Make or change a weapon, and see its duel odds."):
        ui.app.push(WeaponsDialog(ui.app, state))


def _winning(ui: Ui, inner: Rect, state: EditorState) -> None:
    level = state.level
    forms.section(ui, inner, "Winning")
    tip = "The defender wins at the round limit. With none, that is a draw."
    defender = ui.choice(forms.row(ui, inner, "Defender"), "defender", _DEFENDERS, level.defender, _title, tip=tip)
    if defender != level.defender:
        state.change(replace(level, defender=defender), "Defender")
    place, tip = forms.row(ui, inner, "Round limit"), "8 rounds for each fighter, and at least 40."
    auto = cut_right(place, 58, 6)
    if (limit := ui.stepper(place, "round limit", level.last_round, 1, MOST_ROUNDS)) != level.last_round:
        state.change(replace(level, round_limit=limit), "Round limit", "round limit")
    if ui.button(auto, "Auto", selected=level.round_limit is None, size=14, tip=tip):
        state.change(replace(level, round_limit=None if level.round_limit else level.last_round), "Round limit")


def _options(ui: Ui, inner: Rect, state: EditorState) -> None:
    level, options = state.level, state.level.rules.options
    forms.section(ui, inner, "Rule options")
    tip = "The second rewards a right guess more, and its fights last longer. Test the balance again after a change."
    place, edition = forms.row(ui, inner, "Edition"), level.rules.edition
    if (chosen := ui.choice(place, "edition", list(EDITIONS), edition, _edition_label, tip=tip)) != edition:
        state.set_edition(chosen)
    places = [*columns(forms.line(inner), 2), *columns(forms.line(inner), 2)]
    reach, ranges, speed = (
        ui.toggle(place, name.capitalize(), getattr(options, name), id=f"rule {name}", tip=tip)
        for (name, tip), place in zip(_OPTIONS.items(), places, strict=False)
    )
    tip = "The Speed die. With a d10, fighters are ready less often."
    die = ui.choice(places[3], "speed die", SPEED_DICE, options.speed_die, lambda sides: f"d{sides}", tip=tip)
    if (changed := replace(options, reach=reach, ranges=ranges, speed=speed, speed_die=die)) != options:
        state.change(replace(level, rules=replace(level.rules, options=changed)), "Rule options")
