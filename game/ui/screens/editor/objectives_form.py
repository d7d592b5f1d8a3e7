"""The part of the Level tab that lists the objectives, and changes the chosen one."""

from dataclasses import replace
from typing import assert_never

from pygame import Rect

from game.design.bands import band_of
from game.editor import objective_edits
from game.editor.marking import TargetOf
from game.editor.state import EditorState
from game.files.levels import MOST_ROUNDS
from game.rules.faults import MOST_OBJECTIVES
from game.rules.level import OTHER, SIDES, Objective, ObjectiveKind
from game.text.numbers import plural
from game.ui.screens.editor import forms
from game.ui.screens.editor.inspector import fighter_dropdown
from game.ui.screens.editor.marking_controls import mark_button
from game.ui.widgets import Ui, columns, cut_right, theme

_KINDS: dict[ObjectiveKind | None, str] = {
    None: "With no objective, the only way to win is to be the last side left, or the defender at the round limit.",
    "hold": "A side also wins by ending so many rounds in a row on the goal tiles, with no foe on any.",
    "escape": "A side also wins once so many of its fighters have ended a round on a goal tile.",
    "slay": "A side also wins by felling one named foe.",
}


def draw_objectives(ui: Ui, inner: Rect, state: EditorState) -> None:
    objectives = state.level.objectives
    forms.section(ui, inner, "Objectives" if len(objectives) > 1 else "Objective", tip="Any one wins, but for a bonus.")
    for index, each in enumerate(objectives if len(objectives) > 1 else ()):
        id_, chosen = f"objective {index + 1}", index == state.objective
        label, colour = f"{index + 1}. {_summary(each)}", theme.SIDES[each.side]
        if ui.button(forms.line(inner), label, id=id_, selected=chosen, size=14, align="left", colour=colour):
            state.objective = index
        if ui.input.pointed_at == id_:
            state.highlighted = each.goal or [man.at for man in state.level.fighters if man.name == each.target != ""]
    kind = objectives[state.objective].kind if objectives else None
    wanted = ui.choice(
        forms.line(inner), "objective", list(_KINDS), kind, lambda k: str(k).capitalize(), tips=_KINDS.get
    )
    if wanted != kind:
        state.set_objective(state.objective, wanted)
    if state.level.objectives:
        _objective(ui, inner, state, state.objective)
        _bonus_and_add(ui, inner, state, state.objective)


def _summary(objective: Objective) -> str:
    match objective.kind:
        case "hold":
            what = f"holds for {plural(objective.rounds, 'round')}"
        case "escape":
            what = f"gets {objective.count} away"
        case "slay":
            what = f"slays {objective.target or 'nobody'}"
        case _:
            assert_never(objective.kind)
    return f"{'Bonus: ' + objective.side if objective.bonus else objective.side.capitalize()} {what}"


def _objective(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    level, objective = state.level, state.level.objectives[index]
    side = ui.choice(forms.row(ui, inner, "For"), "objective side", SIDES, objective.side, str.capitalize)
    if side != objective.side:
        state.change(objective_edits.set_kind(level, index, objective.kind, side), "Objective")
    match objective.kind:
        case "slay":
            place, now = forms.row(ui, inner, "Target"), level.target_of(objective) if objective.target else None
            mark_button(ui, cut_right(place, 34, 4), state, TargetOf(index), "mark target")
            if (chosen := fighter_dropdown(ui, place, "target", level, now, OTHER[objective.side])) is not None:
                state.change(objective_edits.set_target(level, index, chosen), "Objective")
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
        state.change(objective_edits.update(level, index, changed), "Objective", ("objective number", index))
    if not objective.goal:
        forms.note(ui, inner, "Now mark its goal tiles on the map, with the Goal tool.", theme.WARN)


def _bonus_and_add(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    level, objective = state.level, state.level.objectives[index]
    switch, add = columns(forms.line(inner), 2, 6)
    tip = "A bonus wins nothing, and only counts in the result."
    if (bonus := ui.toggle(switch, "Bonus", objective.bonus, id="bonus", tip=tip)) != objective.bonus:
        state.change(objective_edits.update(level, index, replace(objective, bonus=bonus)), "Objective")
    full = f"A level holds {MOST_OBJECTIVES} objectives." if len(level.objectives) >= MOST_OBJECTIVES else None
    if ui.button(add, "Add another", id="add objective", size=14, disabled=full, tip="To remove one, choose None."):
        state.set_objective(len(level.objectives), "hold")
