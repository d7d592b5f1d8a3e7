"""Copies one half of a level over the other. Each fighter, bar, group and event gets a twin for the other side."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from game.editor import references
from game.editor.positions import relocate
from game.rules.level import OTHER, Door, Enters, Fighter, Level, LevelEvent
from game.rules.terrain import Tile

Opposite = Callable[[Tile], Tile]


def mirrored(level: Level, offset: Callable[[Tile], int], opposite: Opposite) -> Level:
    """`offset` is a tile's signed distance from the mirror line: positive in the half that is kept."""

    def both(tile: Tile) -> list[Tile]:
        return [] if offset(tile) < 0 else [tile, opposite(tile)] if offset(tile) else [tile]

    rows = tuple(
        "".join(level.map[y][x] for x, y in (max((x, row), opposite((x, row)), key=offset) for x in range(len(line))))
        for row, line in enumerate(level.map)
    )
    events = tuple(event for event in level.events if max(map(offset, _home(level, event)), default=0) >= 0)
    half = references.with_fighters(replace(level, events=events), (f for f in level.fighters if offset(f.at) >= 0))
    # Routes and events may reach across the line, so they stay whole. Goals, props and doors are cut at it.
    half = relocate(half, rows, lambda tile: [tile])
    scenery = relocate(replace(level, fighters=(), events=()), rows, both)
    doors = tuple(door if offset(door.at) >= 0 else _twin_door(door) for door in scenery.doors)
    twins, names, groups = _twin_fighters(half, [each for each in half.fighters if offset(each.at)], opposite)
    more = (_twin_event(event, opposite, names, groups) for event in half.events)
    events = (*half.events, *(event for event in more if references.has_effect(event) and event not in half.events))
    return replace(scenery, fighters=(*half.fighters, *twins), doors=doors, events=events)


def _home(level: Level, event: LevelEvent) -> list[Tile]:
    """The tiles that decide which half an event belongs to: where it acts, or else where it is set off."""
    return references.group_tiles(level, event) or [*event.open, *event.shut] or references.trigger_tiles(level, event)


def _twin_door(door: Door) -> Door:
    return replace(door, barred_by=door.barred_by and OTHER[door.barred_by])


def _twin_fighters(
    level: Level, models: list[Fighter], opposite: Opposite
) -> tuple[list[Fighter], dict[str, str], dict[str, str]]:
    """The twins; their names, where an event needs the model's to be unique; and their groups ("" for none)."""
    awaited = {event.falls for event in level.events}
    names = _new_names((f.name for f in models if f.name and f.name in awaited), (f.name for f in level.fighters))
    known = references.groups_of(level)
    groups = dict.fromkeys(known, "") | _new_names((f.group for f in models if f.group), known)
    twins = [
        replace(
            model,
            side=OTHER[model.side],
            at=opposite(model.at),
            route=tuple(map(opposite, model.route)),
            name=names.get(model.name, model.name),
            group=groups.get(model.group, ""),
        )
        for model in models
    ]
    return twins, names, groups


def _new_names(old: Iterable[str], in_use: Iterable[str]) -> dict[str, str]:
    names, taken = {}, set(in_use)
    for name in dict.fromkeys(old):
        names[name] = references.unused_name(name, taken)
        taken.add(names[name])
    return names


def _twin_event(event: LevelEvent, opposite: Opposite, names: dict[str, str], groups: dict[str, str]) -> LevelEvent:
    twin = replace(
        references.regrouped(event, groups),
        enters=event.enters and Enters(OTHER[event.enters.side], tuple(map(opposite, event.enters.tiles))),
        falls=event.falls and names.get(event.falls, event.falls),
        opened=event.opened and opposite(event.opened),
        open=tuple(map(opposite, event.open)),
        shut=tuple(map(opposite, event.shut)),
    )
    together = (twin.enters, twin.falls, twin.opened) == (event.enters, event.falls, event.opened)
    if not together:
        return twin
    # The two fire at once, so the twin does not repeat what the first says and does.
    opens, shuts = set(twin.open) - set(event.open), set(twin.shut) - set(event.shut)
    return replace(twin, message="", open=tuple(sorted(opens)), shut=tuple(sorted(shuts)))
