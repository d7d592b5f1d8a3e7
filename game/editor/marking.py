"""Setting something by pointing at the map: a route, a group's fighters, an event's tiles and doors, or a target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from game.editor import event_edits, fighter_edits, group_edits, objective_edits
from game.editor.objective_edits import toggled
from game.editor.positions import is_door, is_walkable
from game.rules.level import Enters, Level, LevelEvent, NewStance
from game.rules.terrain import Tile

EventKey = Literal["enters", "falls", "opened", "arrive", "stance", "open", "shut"]


@dataclass(frozen=True, slots=True)
class RouteOf:
    fighter: int


@dataclass(frozen=True, slots=True)
class MembersOf:
    group: str  # it may have none yet


@dataclass(frozen=True, slots=True)
class TargetOf:
    objective: int


@dataclass(frozen=True, slots=True)
class KeyOf:
    event: int
    key: EventKey


Marking = RouteOf | MembersOf | TargetOf | KeyOf


def applies(level: Level, marking: Marking) -> bool:
    """Whether the level still has the thing that is being marked."""
    match marking:
        case RouteOf(fighter):
            return fighter < len(level.fighters)
        case MembersOf():
            return True
        case TargetOf(index):
            return index < len(level.objectives) and level.objectives[index].kind == "slay"
        case KeyOf(index, "enters" | "falls" | "opened" as key):
            return index < len(level.events) and getattr(level.events[index], key) is not None
        case KeyOf(index):
            return index < len(level.events)
        case _:
            assert_never(marking)


def takes_one(marking: Marking) -> bool:
    """Whether one pick completes it."""
    return isinstance(marking, TargetOf) or (isinstance(marking, KeyOf) and marking.key in ("falls", "opened"))


def description(marking: Marking) -> str:
    """Its name in the undo history."""
    return {RouteOf: "Route", MembersOf: "Group", TargetOf: "Objective", KeyOf: "Event"}[type(marking)]


def marked(level: Level, marking: Marking, path: Sequence[Tile], erasing: bool = False) -> Level:
    """The level after a stroke along `path`. One that starts on something marked clears, and `erasing` only clears."""
    match marking:
        case RouteOf(fighter):
            return _route(level, fighter, path, erasing)
        case MembersOf(group):
            return _members(level, group, path, erasing)
        case TargetOf(index):
            under = fighter_edits.fighter_at(level, path[-1])
            return level if under is None or erasing else objective_edits.set_target(level, index, under)
        case KeyOf(index, key):
            return _event(level, index, key, path, erasing)
        case _:
            assert_never(marking)


def _route(level: Level, index: int, path: Sequence[Tile], erasing: bool) -> Level:
    """A click adds or removes a waypoint, and a drag from one moves it."""
    route = level.fighters[index].route
    if erasing:
        return fighter_edits.clear_waypoints(level, path, {index})
    if path[0] in route and len(path) > 1:
        return fighter_edits.move_waypoint(level, index, path[0], path[-1])
    return fighter_edits.toggle_waypoint(level, index, path[-1])


def _members(level: Level, group: str, path: Sequence[Tile], erasing: bool) -> Level:
    crossed = [index for tile in path for index, each in enumerate(level.fighters) if each.at == tile]
    inside = [index for index in crossed if level.fighters[index].group == group]
    if erasing or (crossed and crossed[0] in inside):
        return group_edits.assign(level, inside, "")
    return group_edits.assign(level, crossed, group)


def _event(level: Level, index: int, key: EventKey, path: Sequence[Tile], erasing: bool) -> Level:
    event = level.events[index]

    def after(tiles: tuple[Tile, ...], suited: list[Tile]) -> tuple[Tile, ...]:
        crossed = [tile for tile in path if tile in tiles or tile in suited]
        if erasing or not crossed:
            return tuple(tile for tile in tiles if tile not in crossed)
        return toggled(tiles, crossed[0], crossed)

    doors = [tile for tile in path if is_door(level, tile)]
    match key:
        case "enters":
            assert event.enters
            tiles = after(event.enters.tiles, [tile for tile in path if is_walkable(level, tile)])
            event = replace(event, enters=Enters(event.enters.side, tiles))
        case "falls":
            under = fighter_edits.fighter_at(level, path[-1])
            return level if under is None or erasing else event_edits.await_fall(level, index, under)
        case "opened":
            if erasing or not doors:
                return level
            event = replace(event, opened=doors[-1])
        case "open":
            tiles = after(event.open, doors)
            event = replace(event, open=tiles, shut=tuple(tile for tile in event.shut if tile not in tiles))
        case "shut":
            tiles = after(event.shut, doors)
            event = replace(event, shut=tiles, open=tuple(tile for tile in event.open if tile not in tiles))
        case "arrive" | "stance":
            group = group_of(event, key) or group_edits.new_name(level, _usual_name(event, key))
            level = _members(level, group, path, erasing)
            event = level.events[index]
            event = with_group(event, key, group) if any(each.group == group for each in level.fighters) else event
        case _:
            assert_never(key)
    return event_edits.update(level, index, event)


def group_of(event: LevelEvent, key: Literal["arrive", "stance"]) -> str:
    return event.arrive if key == "arrive" else event.stance.group if event.stance else ""


def with_group(event: LevelEvent, key: Literal["arrive", "stance"], group: str) -> LevelEvent:
    """The event with that effect on this group, or with "" without it."""
    if key == "arrive":
        return replace(event, arrive=group)
    return replace(event, stance=NewStance(group, event.stance.to if event.stance else "advance") if group else None)


def _usual_name(event: LevelEvent, key: EventKey) -> str:
    return "guards" if key == "stance" else "help" if event.round else "ambush"
