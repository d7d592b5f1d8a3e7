"""Keeps what events and objectives say of fighters and groups true as those are renamed or removed."""

from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count

from game.rules.level import EFFECTS, OTHER, Fighter, Level, LevelEvent
from game.rules.terrain import Tile


def groups_of(level: Level) -> list[str]:
    return list(dict.fromkeys(fighter.group for fighter in level.fighters if fighter.group))


def members(level: Level, group: str) -> list[Fighter]:
    return [fighter for fighter in level.fighters if group and fighter.group == group]


def group_tiles(level: Level, event: LevelEvent) -> list[Tile]:
    """Where the fighters stand whom the event brings in or gives a stance."""
    groups = {event.arrive, event.stance.group if event.stance else ""} - {""}
    return [fighter.at for fighter in level.fighters if fighter.group in groups]


def trigger_tiles(level: Level, event: LevelEvent) -> list[Tile]:
    """Where the event is set off: its tiles, its door, or where the fighter starts whose fall it waits for."""
    if event.enters:
        return list(event.enters.tiles)
    if event.opened:
        return [event.opened]
    return [fighter.at for fighter in level.fighters if event.falls and fighter.name == event.falls]


def cited_names(level: Level) -> set[str]:
    """The names by which events and objectives refer to fighters."""
    targets = (each.target for each in level.objectives if each.kind == "slay")
    return {name for name in (*targets, *(event.falls for event in level.events)) if name}


def unused_name(stem: str, taken: Container[str]) -> str:
    """`stem`, or else `stem 2`, `stem 3`..."""
    return stem if stem not in taken else next(name for number in count(2) if (name := f"{stem} {number}") not in taken)


def has_effect(event: LevelEvent) -> bool:
    return any(getattr(event, key) for key in EFFECTS)


def with_events(level: Level, changed: Iterable[LevelEvent]) -> Level:
    """Replace the events one for one. An event that the change leaves with nothing to do is removed."""
    pairs = zip(level.events, changed, strict=True)
    return replace(level, events=tuple(new for old, new in pairs if has_effect(new) or not has_effect(old)))


def regrouped(event: LevelEvent, names: dict[str, str]) -> LevelEvent:
    """The event with its groups renamed. An effect on a group that is renamed to "" is dropped."""
    stance = event.stance
    if stance and stance.group in names:
        stance = replace(stance, group=names[stance.group]) if names[stance.group] else None
    return replace(event, arrive=names.get(event.arrive, event.arrive), stance=stance)


def with_fighters(level: Level, fighters: Iterable[Fighter]) -> Level:
    """Replace the fighters, and drop the effects on any group that this empties.

    An event or objective that names a removed fighter keeps his name, so that the checks ask for another.
    """
    after = replace(level, fighters=tuple(fighters))
    gone = dict.fromkeys(set(groups_of(level)).difference(groups_of(after)), "")
    return with_events(after, (regrouped(event, gone) for event in level.events))


def follow_name(level: Level, index: int, name: str) -> Level:
    """Make the events and objectives that name the fighter at `index` use his new name."""
    id_, side = list(level.roster)[index], level.fighters[index].side
    events = tuple(
        replace(event, falls=name) if event.falls and level.named(event.falls) == id_ else event
        for event in level.events
    )
    objectives = (
        replace(each, target=name) if each.side == OTHER[side] and level.target_of(each) == id_ else each
        for each in level.objectives
    )
    return replace(level, events=events).with_objectives(*objectives)
