"""What the Scene tab can show and change: one event, group or door."""

from dataclasses import dataclass
from typing import assert_never

from game.editor import references
from game.rules.level import Level
from game.rules.terrain import Tile


@dataclass(frozen=True, slots=True)
class EventAt:
    index: int


@dataclass(frozen=True, slots=True)
class GroupNamed:
    name: str


@dataclass(frozen=True, slots=True)
class DoorAt:
    tile: Tile


Subject = EventAt | GroupNamed | DoorAt


def subjects_of(level: Level) -> list[Subject]:
    """In the order of the Scene tab. The doors include any that a typed file lists where the map has none."""
    doors = dict.fromkeys([*(door.at for door in level.doors), *level.starting_doors])
    events = map(EventAt, range(len(level.events)))
    return [*events, *map(GroupNamed, references.groups_of(level)), *map(DoorAt, doors)]


def subject_at(level: Level, tile: Tile) -> Subject | None:
    """The door on that tile, or else the first event that the tile sets off."""
    if tile in level.starting_doors:
        return DoorAt(tile)
    return next(
        (EventAt(at) for at, each in enumerate(level.events) if each.enters and tile in each.enters.tiles), None
    )


def tiles_of(level: Level, subject: Subject) -> list[Tile]:
    match subject:
        case EventAt(index):
            event = level.events[index]
            return [
                *references.trigger_tiles(level, event),
                *references.group_tiles(level, event),
                *event.open,
                *event.shut,
            ]
        case GroupNamed(name):
            return [fighter.at for fighter in references.members(level, name)]
        case DoorAt(tile):
            return [tile]
        case _:
            assert_never(subject)
