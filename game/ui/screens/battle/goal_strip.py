"""The strip under the top bar, in a level with several objectives or announced arrivals."""

from collections.abc import Mapping

from pygame import Rect

from game.rules.arrivals import Arrival, arrivals_due
from game.rules.level import Level, ObjectiveKind
from game.rules.secrecy import known_level
from game.rules.state import State
from game.rules.winning import Standing, is_lost, is_met
from game.text.goals import arrival_text, objective_text, progress
from game.text.kits import weapons_text
from game.ui.board import pictures
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, inset, rows, theme

_ROW, _IN_A_ROW = 40, 4
_WIDEST = 400
_BRIEFLY: dict[ObjectiveKind, str] = {
    "hold": "Hold the marked ground",
    "escape": "Reach the marked ground",
    "slay": "Slay",
}


def strip_height(level: Level) -> int:
    """The same all through a battle, so that the board does not jump."""
    count = _cells(level)
    plain = count == len(level.objectives) <= 1 and not any(goal.bonus for goal in level.objectives)
    return 0 if plain else _ROW * -(-count // _IN_A_ROW)


def _cells(level: Level) -> int:
    return len(level.objectives) + any(level.late_groups.values())


def draw_strip(ui: Ui, rect: Rect, level: Level, state: State, names: Mapping[str, str]) -> None:
    """A cell for each objective, and one for the next arrival."""
    if not rect.h:
        return
    count, known = _cells(level), known_level(level, state)
    across = min(count, _IN_A_ROW)
    rect = Rect(rect.topleft, (min(rect.w, across * _WIDEST), rect.h))
    cells = [inset(cell, 0, 2) for row in rows(rect, -(-count // across), 0) for cell in columns(row, across, 6)]
    for index in range(len(known.objectives)):
        _objective(ui, cells[index], known, state, names, index)
    if due := arrivals_due(known, state.arrived):
        _countdown(ui, cells[count - 1], due, state.round)


def _objective(ui: Ui, cell: Rect, level: Level, state: State, names: Mapping[str, str], index: int) -> None:
    goal, lost, (text, share) = (
        level.objectives[index],
        is_lost(level, state, index),
        progress(level, state, names, index) or ("", 0),
    )
    task, side = objective_text(level, goal, goal.side, names), goal.side.capitalize()
    worth = "A bonus: it wins nothing, and counts in the result." if goal.bonus else f"This wins the battle for {side}."
    ui.tip(cell, f"{task}. {'It can no longer be done.' if lost else worth}", f"{side}'s objective")
    met = is_met(level, Standing.of(state), index)
    ui.progress(cell, share, theme.mix(theme.GOOD if met else theme.SIDES[goal.side], theme.INK, 0.7 if met else 0.6))
    inside = inset(cell, 8, 1)
    emblem = centred(cut_left(inside, 18, 7), 18, 18)
    ui.image(pictures.side_emblem(goal.side, ui.px(emblem).w), emblem)
    top, bottom = rows(inside, 2, 0)
    task = task if ui.text_width(task, 12) <= top.w else _BRIEFLY[goal.kind]
    ui.label(top, task, 13, theme.FAINT if lost else theme.TEXT, terms=False)
    if goal.bonus:
        word = "Bonus won" if met else "Bonus"
        ui.label(cut_right(bottom, ui.text_width(word, 13, True)), word, 13, theme.GOLD, bold=True, terms=False)
        star = cut_right(bottom, 18)
        ui.image(pictures.target_mark(ui.px(star).h, bonus=True), star)
    target = next((man for man in state.fighters if man.id == level.target_of(goal)), None)
    if target and task != _BRIEFLY["slay"]:  # the line above names him
        text = f"Health {target.health} of {target.kit.health}"
    ui.label(bottom, text, 13, theme.WARN if lost else theme.TEXT, bold=True, terms=False)


def _countdown(ui: Ui, cell: Rect, due: list[Arrival], round_: int) -> None:
    soon, kits = due[0].round == round_, [[man.kit for man in arrival.fighters.values()] for arrival in due]
    lines = (
        f"{arrival_text(arrival, round_)}: {weapons_text(each)}." for arrival, each in zip(due[:8], kits, strict=False)
    )
    ui.tip(cell, "\n".join(lines), "On the way")
    ui.box(cell, theme.SUNKEN, theme.GOLD if soon else theme.LINE)
    inside = inset(cell, 8, 1)
    icon = centred(cut_left(inside, 20, 6), 20, 20)
    ui.image(pictures.mark_icon("horn", ui.px(icon).w, theme.GOLD), icon)
    top, bottom = rows(inside, 2, 0)
    ui.label(top, Run(arrival_text(due[0], round_), theme.GOLD if soon else None, True), 14, terms=False)
    detail = "and others later" if due[1:] else weapons_text(kits[0])
    ui.label(bottom, detail, 13, theme.MUTED, terms=False)
