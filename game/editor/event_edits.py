"""Changes to a level's events, each a pure function from Level to Level. `index` is in `level.events`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal, assert_never, get_args

from game.editor.fighter_edits import with_unique_name
from game.errors import AtBayError
from game.rules.faults import MOST_EVENTS
from game.rules.level import OTHER, Enters, Level, LevelEvent
from game.rules.terrain import Tile

Condition = Literal["round", "enters", "falls", "opened"]
FIRST_ROUND = 3  # that a new event waits for


def condition_of(event: LevelEvent) -> Condition | None:
    return next((key for key in get_args(Condition) if getattr(event, key) is not None), None)


def add(level: Level, arrive: str = "") -> Level:
    """Append an event that waits for a round, and brings that group if any. Raises AtBayError at the limit."""
    if len(level.events) >= MOST_EVENTS:
        raise AtBayError(f"A level holds {MOST_EVENTS} events.")
    return replace(level, events=(*level.events, LevelEvent(round=min(FIRST_ROUND, level.last_round), arrive=arrive)))


def update(level: Level, index: int, event: LevelEvent) -> Level:
    return replace(level, events=(*level.events[:index], event, *level.events[index + 1 :]))


def remove(level: Level, index: int) -> Level:
    return replace(level, events=level.events[:index] + level.events[index + 1 :])


def move(level: Level, index: int, to: int) -> Level:
    """Change its place in the order in which events of one round fire."""
    events = list(level.events)
    events.insert(to, events.pop(index))
    return replace(level, events=tuple(events))


def set_condition(level: Level, index: int, condition: Condition) -> Level:
    """Make it wait for that and nothing else. Raises AtBayError if it is to wait for a door, and there is none."""
    event = replace(level.events[index], round=None, enters=None, falls=None, opened=None)
    match condition:
        case "round":
            event = replace(event, round=min(FIRST_ROUND, level.last_round))
        case "enters":
            brought = next((each.side for each in level.fighters if event.arrive and each.group == event.arrive), None)
            event = replace(event, enters=Enters(OTHER[brought or level.defender or "red"], ()))
        case "falls":
            event = replace(event, falls=next((each.name for each in level.fighters if each.name), ""))
        case "opened":
            if not level.starting_doors:
                raise AtBayError("There is no door to wait for. Paint one first.")
            event = replace(event, opened=next(iter(level.starting_doors)))
        case _:
            assert_never(condition)
    return update(level, index, event)


def await_fall(level: Level, index: int, fighter: int) -> Level:
    """Make it wait for the fall of that fighter, who gets a name if he needs one."""
    level = with_unique_name(level, fighter)
    return update(level, index, replace(level.events[index], falls=level.fighters[fighter].name))


def clear_triggers(level: Level, tiles: Collection[Tile]) -> Level:
    """Take these tiles out of every event that waits for a side to enter them."""
    events = (
        replace(event, enters=Enters(enters.side, tuple(tile for tile in enters.tiles if tile not in tiles)))
        if (enters := event.enters)
        else event
        for event in level.events
    )
    return replace(level, events=tuple(events))
