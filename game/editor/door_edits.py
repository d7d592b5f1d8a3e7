"""Changes to a level's doors, each a pure function from Level to Level."""

from dataclasses import replace

from game.editor import map_edits, shapes
from game.rules.level import SIDES, Door, Level
from game.rules.terrain import Terrain, Tile


def door_at(level: Level, tile: Tile) -> Door:
    return next((door for door in level.doors if door.at == tile), Door(tile))


def update(level: Level, door: Door) -> Level:
    """Set a door's bar and strength. A plain door is not listed in `level.doors`."""
    by_tile = {each.at: each for each in level.doors} | {door.at: door}
    if door == Door(door.at):
        del by_tile[door.at]
    return replace(level, doors=tuple(by_tile.values()))


def next_bar(level: Level, tile: Tile) -> Level:
    """From no bar to red's, to blue's, and back to none."""
    door, bars = door_at(level, tile), (None, *SIDES)
    return update(level, replace(door, barred_by=bars[(bars.index(door.barred_by) + 1) % len(bars)]))


def set_open(level: Level, tile: Tile, is_open: bool) -> Level:
    return map_edits.paint(level, {tile: Terrain.OPEN_DOOR if is_open else Terrain.SHUT_DOOR})


def gate_of(level: Level, tile: Tile) -> list[Tile]:
    """The door and those that adjoin it, as the leaves of a wide gate do."""
    return sorted(shapes.flood(tuple(row.replace(Terrain.OPEN_DOOR, Terrain.SHUT_DOOR) for row in level.map), tile))


def copy_to_gate(level: Level, tile: Tile) -> Level:
    """Give the adjoining doors this one's bar and strength."""
    model = door_at(level, tile)
    for each in gate_of(level, tile):
        level = update(level, replace(model, at=each))
    return level
