"""A level's events, groups and doors in a designer's words."""

from game.editor.references import members
from game.rules.level import SIDES, Level, LevelEvent
from game.rules.terrain import Tile
from game.text.numbers import listed, plural

_MOST_LETTERS = 40


def short(text: str) -> str:
    """A user's text on one line, cut if it is long."""
    text = " ".join(text.split())
    return text if len(text) <= _MOST_LETTERS else f"{text[: _MOST_LETTERS - 1]}…"


def condition_text(event: LevelEvent) -> str:
    if event.round is not None:
        return f"After round {event.round}"
    if event.enters:
        return f"When {event.enters.side} enters {plural(len(event.enters.tiles), 'tile')}"
    if event.falls is not None:
        return f"When {short(event.falls) or 'somebody'} falls"
    return f"When the door at {list(event.opened)} opens" if event.opened else "Never"


def effects_text(event: LevelEvent) -> str:
    effects = [f"brings {short(event.arrive)}"] if event.arrive else []
    effects += [
        f"{verb} {plural(len(tiles), 'door')}"
        for verb, tiles in (("opens", event.open), ("shuts", event.shut))
        if tiles
    ]
    effects += [f"sets {short(event.stance.group)} to {event.stance.to}"] if event.stance else []
    effects += [f"says “{short(event.message)}”"] if event.message else []
    return ", ".join(effects) or "does nothing yet"


def members_text(level: Level, group: str) -> str:
    sides = [fighter.side for fighter in members(level, group)]
    return listed([f"{sides.count(side)} {side}" for side in SIDES if side in sides]) if sides else "Nobody"


def start_text(level: Level, group: str) -> str:
    """When the group comes on to the board."""
    if group not in level.late_groups:
        return "on the board from the start"
    if round_ := level.late_groups[group]:
        return f"due after round {round_}"
    bringers = [str(number) for number, event in enumerate(level.events, 1) if event.arrive == group]
    return f"hidden until event {' or '.join(bringers)}"


def door_text(level: Level, tile: Tile) -> str:
    if (door := level.starting_doors.get(tile)) is None:
        return "The map has no door here"
    bar = f"barred by {door.barred_by}" if door.barred_by else "not barred"
    return f"{'Open' if door.open else 'Shut'}, {bar}, strength {door.strength}"


def tile_text(level: Level, tile: Tile) -> str:
    """What the scene has on that tile: a fighter's group, a door or an event's trigger. Empty if nothing."""
    parts = [
        f"Group {short(fighter.group)}: {start_text(level, fighter.group)}."
        for fighter in level.fighters
        if fighter.at == tile and fighter.group
    ]
    parts += [f"{door_text(level, tile)}."] if tile in level.starting_doors else []
    parts += [
        f"Event {number} {effects_text(event)}."
        for number, event in enumerate(level.events, 1)
        if tile == event.opened or (event.enters and tile in event.enters.tiles)
    ]
    return " ".join(parts[:2])
