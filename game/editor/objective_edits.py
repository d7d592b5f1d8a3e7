"""Changes to a level's objectives, each a pure function from Level to Level. `index` is in `level.objectives`."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import assert_never

from game.editor.fighter_edits import with_unique_name
from game.editor.positions import is_walkable
from game.rules.level import OTHER, Level, Objective, ObjectiveKind, Side
from game.rules.terrain import Tile


def update(level: Level, index: int, objective: Objective | None) -> Level:
    """Replace that objective, or with None remove it. An index past the last adds one."""
    before, after = level.objectives[:index], level.objectives[index + 1 :]
    return level.with_objectives(*before, *filter(None, [objective]), *after)


def goal_index(level: Level, chosen: int) -> int:
    """The objective that the Goal tool marks: the chosen one, or else the first that takes tiles, or else a new one."""
    with_tiles = [index for index, each in enumerate(level.objectives) if each.kind != "slay"]
    return chosen if chosen in with_tiles else next(iter(with_tiles), len(level.objectives))


def toggle_goal(level: Level, index: int, start: Tile, tiles: Iterable[Tile]) -> Level:
    """Add goal tiles, or remove them if `start` is one. A new objective is an escape for the attacker."""
    objective = _existing_or_new(level, index, "escape")
    goal = toggled(
        objective.goal, start, [tile for tile in tiles if is_walkable(level, tile) or tile in objective.goal]
    )
    return level if goal == objective.goal else update(level, index, replace(objective, goal=goal))


def toggled(marked: tuple[Tile, ...], start: Tile, tiles: Collection[Tile]) -> tuple[Tile, ...]:
    """What a stroke leaves marked: it clears its tiles if it starts on a marked one, and otherwise adds them."""
    if start in marked:
        return tuple(tile for tile in marked if tile not in tiles)
    return tuple(dict.fromkeys((*marked, *tiles)))


def clear_goals(level: Level, tiles: Collection[Tile]) -> Level:
    """Take these tiles out of every objective."""
    cleared = (replace(each, goal=tuple(tile for tile in each.goal if tile not in tiles)) for each in level.objectives)
    return level.with_objectives(*cleared)


def set_kind(level: Level, index: int, kind: ObjectiveKind | None, side: Side | None = None) -> Level:
    """Change an objective's kind or side, keeping the fields that still apply. None removes it."""
    if kind is None:
        return update(level, index, None)
    old = _existing_or_new(level, index, kind)
    new = Objective(side or old.side, kind, bonus=old.bonus)
    match kind:
        case "hold":
            return update(level, index, replace(new, goal=old.goal, rounds=old.rounds))
        case "escape":
            return update(level, index, replace(new, goal=old.goal, count=old.count))
        case "slay":
            return _with_a_target(update(level, index, replace(new, target=old.target)), index)
        case _:
            assert_never(kind)


def set_target(level: Level, index: int, fighter: int) -> Level:
    """Make the objective to slay that fighter, who gets a name if he needs one."""
    level = with_unique_name(level, fighter)
    target = level.fighters[fighter]
    slay = Objective(OTHER[target.side], "slay", target=target.name, bonus=level.objectives[index].bonus)
    return update(level, index, slay)


def _existing_or_new(level: Level, index: int, kind: ObjectiveKind) -> Objective:
    return level.objectives[index] if index < len(level.objectives) else Objective(OTHER[level.defender or "red"], kind)


def _with_a_target(level: Level, index: int) -> Level:
    """Keep the target if it names one of the side's foes. Otherwise pick one, preferring a foe with a name."""
    objective = level.objectives[index]
    foes = [at for at, fighter in enumerate(level.fighters) if fighter.side != objective.side]
    named = [at for at in foes if level.fighters[at].name]
    if (objective.target and level.target_of(objective)) or not foes:
        return level
    return set_target(level, index, (named or foes)[0])
