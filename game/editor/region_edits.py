"""Changes to a rectangle of the map and all that is in it, each a pure function from Level to Level."""

from collections import Counter
from dataclasses import replace

from game.editor.positions import relocate, with_props
from game.editor.references import with_fighters
from game.errors import AtBayError
from game.files.importing.found_map import Area
from game.files.levels import MOST_FIGHTERS
from game.rules.level import Level
from game.rules.terrain import Terrain, Tile

Places = dict[Tile, Tile]
"""Where each tile of a region goes."""


def places_of(area: Area, to: Tile, turns: int) -> Places:
    """The region turned clockwise by that many quarters, with its top left corner at `to`."""
    places, width, height = {(x, y): (x - area.left, y - area.top) for x, y in area.tiles()}, area.width, area.height
    for _ in range(turns % 4):
        places, width, height = {tile: (height - 1 - y, x) for tile, (x, y) in places.items()}, height, width
    return {tile: (to[0] + x, to[1] + y) for tile, (x, y) in places.items()}


def crop(level: Level, area: Area) -> Level:
    level = with_fighters(level, (fighter for fighter in level.fighters if area.has(fighter.at)))
    rows = tuple(level.map[y][area.left : area.left + area.width] for y in area.rows)
    return relocate(level, rows, lambda tile: [(tile[0] - area.left, tile[1] - area.top)] if area.has(tile) else [])


def clear(level: Level, area: Area) -> Level:
    level = with_fighters(level, (fighter for fighter in level.fighters if not area.has(fighter.at)))
    rows = _rows(level, dict.fromkeys(area.tiles(), _floor(level)))
    return relocate(level, rows, lambda tile: [] if area.has(tile) else [tile])


def move(level: Level, places: Places) -> Level:
    """Floor is left behind. A fighter on whom the region lands steps aside."""
    landed = {to: level.map[y][x] for (x, y), to in places.items()}
    rows = _rows(level, dict.fromkeys(places, _floor(level)) | landed)
    return relocate(level, rows, lambda tile: [places[tile]] if tile in places else [] if tile in landed else [tile])


def paste(level: Level, source: Level, places: Places) -> Level:
    """Copy a region of `source`, which may be another level. Goals and events' tiles join their like in this one."""
    landed = {to: source.map[y][x] for (x, y), to in places.items()}
    rows = _rows(level, landed)
    level = relocate(level, rows, lambda tile: [] if tile in landed else [tile])
    inside = replace(source, fighters=tuple(fighter for fighter in source.fighters if fighter.at in places))
    piece = relocate(inside, rows, lambda tile: [places[tile]] if tile in places else [])
    if (count := len(level.fighters) + len(piece.fighters)) > MOST_FIGHTERS:
        raise AtBayError(f"That would make {count} fighters, and a level holds {MOST_FIGHTERS}.")

    def copied(tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
        return tuple(places[tile] for tile in tiles if tile in places)

    objectives, events = list(level.objectives), list(level.events)
    for index, (ours, theirs) in enumerate(zip(level.objectives, source.objectives, strict=False)):
        if (ours.side, ours.kind) == (theirs.side, theirs.kind):
            objectives[index] = replace(ours, goal=ours.goal + copied(theirs.goal))
    for index, (event, model) in enumerate(zip(level.events, source.events, strict=False)):
        if (event.round, event.message, event.arrive) == (model.round, model.message, model.arrive):
            more = copied(model.enters.tiles) if model.enters else ()
            enters = event.enters and replace(event.enters, tiles=event.enters.tiles + more)
            opens, shuts = event.open + copied(model.open), event.shut + copied(model.shut)
            events[index] = replace(event, enters=enters, open=opens, shut=shuts)
    names = {fighter.name for fighter in level.fighters}
    fighters = [replace(fighter, name="") if fighter.name in names else fighter for fighter in piece.fighters]
    lacking = {name for each in fighters for name in (each.kit.weapon, each.kit.second)} - level.rules.by_id.keys()
    level = replace(
        level,
        fighters=(*level.fighters, *fighters),
        doors=level.doors + piece.doors,
        events=tuple(events),
        rules=level.rules.with_weapons(*(weapon for weapon in source.rules.weapons if weapon.id in lacking)),
    )
    return with_props(level.with_objectives(*objectives), level.decor.props + piece.decor.props)


def _floor(level: Level) -> str:
    counts = Counter("".join(level.map))
    return max(Terrain.OUTDOORS.value, Terrain.INDOORS.value, key=counts.__getitem__)


def _rows(level: Level, changed: dict[Tile, str]) -> tuple[str, ...]:
    return tuple("".join(changed.get((x, y), char) for x, char in enumerate(row)) for y, row in enumerate(level.map))
