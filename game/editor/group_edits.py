"""Changes to a level's groups, each a pure function from Level to Level. A group exists while it has a fighter."""

from collections.abc import Container
from dataclasses import replace

from game.editor.references import groups_of, regrouped, unused_name, with_fighters
from game.rules.level import Level, Stance


def new_name(level: Level, stem: str = "group") -> str:
    return unused_name(stem, groups_of(level))


def why_not_named(level: Level, group: str, name: str) -> str | None:
    if not name:
        return "A group needs a name."
    return "Another group has that name." if name != group and name in groups_of(level) else None


def rename(level: Level, group: str, name: str) -> Level:
    fighters = tuple(replace(each, group=name) if each.group == group else each for each in level.fighters)
    return replace(level, fighters=fighters, events=tuple(regrouped(each, {group: name}) for each in level.events))


def assign(level: Level, indices: Container[int], group: str) -> Level:
    """Put these fighters in the group, or with "" in none. Every event stays, but forgets a group that this empties."""
    fighters = tuple(replace(each, group=group) if at in indices else each for at, each in enumerate(level.fighters))
    gone = dict.fromkeys(set(groups_of(level)).difference(each.group for each in fighters), "")
    return replace(level, fighters=fighters, events=tuple(regrouped(event, gone) for event in level.events))


def set_stance(level: Level, group: str, stance: Stance) -> Level:
    fighters = tuple(replace(each, stance=stance) if each.group == group else each for each in level.fighters)
    return replace(level, fighters=fighters)


def disband(level: Level, group: str) -> Level:
    """Its fighters stay, and start on the board."""
    return with_fighters(level, (replace(each, group="") if each.group == group else each for each in level.fighters))


def remove(level: Level, group: str) -> Level:
    """Its fighters go too."""
    return with_fighters(level, (each for each in level.fighters if each.group != group))
