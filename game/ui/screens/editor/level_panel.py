"""The Level tab: name and briefing, victory conditions and rule options."""

from dataclasses import replace
from typing import assert_never

from pygame import Rect

from game.design.bands import band_of
from game.editor import fighter_edits
from game.editor.state import EditorState
from game.files.levels import MOST_ROUNDS
from game.rules.level import SIDES, Objective, ObjectiveKind, Side
from game.rules.ruleset import EDITIONS, SPEED_DICE
from game.text.editions import ORDINALS
from game.text.names import names_of
from game.ui.screens.editor import forms
from game.ui.widgets import Ui, columns, cut_right, cut_top, theme

_DEFENDERS: tuple[Side | None, ...] = (None, *SIDES)
_OBJECTIVES: dict[ObjectiveKind | None, str] = {
    None: "The only way to win is to be the last side left, or the defender at the round limit.",
    "hold": "A side also wins by ending so many rounds in a row on the goal tiles, with no foe on any.",
    "escape": "A side also wins once so many of its fighters have ended a round on a goal tile.",
    "slay": "A side also wins by felling one named foe.",
}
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
    _options(ui, inner, state)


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
    kind = level.objective.kind if level.objective else None
    forms.section(ui, inner, "Objective")
    wanted = ui.choice(forms.line(inner), "objective", list(_OBJECTIVES), kind, _title, tips=_OBJECTIVES.get)
    if wanted != kind:
        state.set_objective(wanted)
    if state.level.objective:
        _objective(ui, inner, state, state.level.objective)


def _objective(ui: Ui, inner: Rect, state: EditorState, objective: Objective) -> None:
    level = state.level
    side = ui.choice(forms.row(ui, inner, "For"), "objective side", SIDES, objective.side, _title)
    if side != objective.side:
        state.change(fighter_edits.set_objective(level, objective.kind, side), "Objective")
    match objective.kind:
        case "slay":
            _target(ui, forms.row(ui, inner, "Target"), state, objective)
            return
        case "hold":
            rounds = ui.stepper(forms.row(ui, inner, "Rounds"), "hold rounds", objective.rounds, 1, MOST_ROUNDS)
            changed = replace(objective, rounds=rounds)
        case "escape":
            most = max(1, len(band_of(level, objective.side)))
            count = ui.stepper(forms.row(ui, inner, "Fighters"), "escape count", objective.count, 1, most)
            changed = replace(objective, count=count)
        case _:
            assert_never(objective.kind)
    if changed != objective:
        state.change(replace(level, objective=changed), "Objective", "objective number")
    if not objective.goal:
        forms.note(ui, inner, "Now mark its goal tiles on the map, with the Goal tool.", theme.WARN)


def _target(ui: Ui, place: Rect, state: EditorState, objective: Objective) -> None:
    level = state.level
    names = list(names_of(level).values())
    foes = [index for index, fighter in enumerate(level.fighters) if fighter.side != objective.side]
    target = list(level.roster).index(level.slay_target) if level.slay_target and objective.target else -1
    chosen = ui.dropdown(place, "target", foes, target, lambda index: names[index] if index >= 0 else "Choose one")
    if chosen != target:
        state.change(fighter_edits.set_target(level, chosen), "Objective")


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
