"""The JSON of Watabou's One Page Dungeon: rectangles of floor in solid rock."""

import math
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.files.importing.found_map import MOST_SOURCE_TILES, Area, FoundMap, MapError, check_size
from game.files.plain_data import DecodeError, decode
from game.rules.terrain import Terrain, Tile
from game.text.numbers import plural

_WITH_A_LEAF = {1, 4, 5, 6, 7}  # door, portcullis, double, secret, steel
_DOORWAYS = {0, 2, 3, 8, 9}  # open, narrow, the way out, stairs
_SPECIAL = {4, 6, 7}
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_MOST_PARTS = 20_000


@dataclass(frozen=True)
class _Rect:
    x: int
    y: int
    w: int
    h: int
    rotunda: bool = False


@dataclass(frozen=True)
class _Door:
    x: int
    y: int
    type: int = 1


@dataclass(frozen=True)
class _Point:
    x: float
    y: float


@dataclass(frozen=True)
class _Dungeon:
    rects: list[_Rect]
    doors: list[_Door] = field(default_factory=list)
    columns: list[_Point] = field(default_factory=list)
    water: list[_Point] = field(default_factory=list)
    notes: list[Any] = field(default_factory=list)
    title: str = ""
    story: str = ""


def read_watabou(source: Path | str, data: dict[str, Any], floor: Terrain, most: int) -> FoundMap:
    dungeon = _checked(source, data)
    doors = {(door.x, door.y): door.type for door in dungeon.doors}
    corners = [tile for r in dungeon.rects for tile in ((r.x, r.y), (r.x + r.w - 1, r.y + r.h - 1))]
    area = Area.around([*corners, *doors], margin=1)
    check_size(source, area.width, area.height, most)
    if sum(rect.w * rect.h for rect in dungeon.rects) > MOST_SOURCE_TILES**2:
        raise MapError(source, f"its rooms add up to more than the limit of {MOST_SOURCE_TILES**2:,} tiles")
    rooms = {tile: rect for rect in dungeon.rects for tile in Area(rect.x, rect.y, rect.w, rect.h).tiles()}
    blocked = {tile: Terrain.WALL for tile, rect in rooms.items() if _is_rounded_off(rect, tile)}
    wet = {(math.floor(point.x), math.floor(point.y)) for point in dungeon.water}
    blocked |= dict.fromkeys((wet & rooms.keys()) - blocked.keys() - doors.keys(), Terrain.WATER)
    choices = [_column_tiles(column, rooms, doors) for column in dungeon.columns]
    for tiles in sorted(filter(None, choices), reverse=True):  # the outermost columns choose first
        if free := [tile for _, tile in tiles if blocked.get(tile) not in (Terrain.WALL, Terrain.PILLAR)]:
            blocked[free[0]] = Terrain.PILLAR
    cleared = [blocked.pop(tile) for tile in _in_the_way({*rooms, *doors}, set(blocked))]
    terrain = dict.fromkeys([*rooms, *doors], floor) | blocked
    terrain |= {tile: Terrain.SHUT_DOOR for tile, kind in doors.items() if kind not in _DOORWAYS}
    counted = (
        (len(dungeon.columns) - list(blocked.values()).count(Terrain.PILLAR), "column",
         "left out: a pillar takes a whole tile, and would have blocked a door or closed a gap"),
        (cleared.count(Terrain.WATER), "tile", "of water left dry, as fords: water stops feet here"),
        (sum(kind in _SPECIAL for kind in doors.values()), "door", "made plain: secret, steel or a portcullis"),
        (sum(kind not in _WITH_A_LEAF | _DOORWAYS for kind in doors.values()), "door", "of unknown type made plain"),
        (len(dungeon.notes), "room note", "left out"),
    )  # fmt: skip
    notes = [f"{plural(count, noun)} {what}" for count, noun, what in counted if count]
    settings = {key: text for key, text in (("name", dungeon.title), ("briefing", dungeon.story)) if text}
    return FoundMap(source, area, terrain, Terrain.WALL, settings, notes)


def _checked(source: Path | str, data: dict[str, Any]) -> _Dungeon:
    if any(isinstance(value, list) and len(value) > _MOST_PARTS for value in data.values()):
        raise MapError(source, f"it has more than the limit of {_MOST_PARTS:,} rooms, doors, columns or water tiles")
    try:
        dungeon: _Dungeon = decode(_Dungeon, {key: value for key, value in data.items() if value is not None})
    except DecodeError as error:
        raise MapError(source, f"in this One Page Dungeon, {error}") from None
    if not dungeon.rects:
        raise MapError(source, "this One Page Dungeon has no floor: its rects are empty")
    for number, rect in enumerate(dungeon.rects):
        if min(rect.w, rect.h) < 1:
            raise MapError(source, f"in this One Page Dungeon, rects.{number} is {rect.w}×{rect.h} tiles")
    if not all(abs(each) < 1e9 for point in (*dungeon.columns, *dungeon.water) for each in (point.x, point.y)):
        raise MapError(source, "in this One Page Dungeon, a column or some water lies impossibly far away")
    return dungeon


def _is_rounded_off(rect: _Rect, tile: Tile) -> bool:
    across, down = (2 * (tile[0] - rect.x) + 1) / rect.w - 1, (2 * (tile[1] - rect.y) + 1) / rect.h - 1
    return rect.rotunda and math.hypot(across, down) > 1


def _column_tiles(column: _Point, rooms: dict[Tile, _Rect], doors: dict[Tile, int]) -> list[tuple[float, Tile]]:
    """A column stands on the corner of four tiles. These are those not beside a door, the farthest out first."""

    def is_clear(tile: Tile) -> bool:
        return tile in rooms and not any((tile[0] + dx, tile[1] + dy) in doors for dx, dy in ((0, 0), *_SIDES))

    def how_far_out(tile: Tile) -> tuple[float, Tile]:
        room = rooms[tile]
        return math.hypot(tile[0] + 0.5 - room.x - room.w / 2, tile[1] + 0.5 - room.y - room.h / 2), tile

    touching = {(math.floor(column.x + dx), math.floor(column.y + dy)) for dx in (-0.25, 0.25) for dy in (-0.25, 0.25)}
    return sorted(map(how_far_out, filter(is_clear, touching)), reverse=True)


def _in_the_way(tiles: set[Tile], blocked: set[Tile]) -> list[Tile]:
    """The blocked tiles to clear, so that all the floor that was joined without them is joined still."""
    came_from: dict[Tile, Tile] = {}
    floor = sorted(tiles - blocked)
    for start in floor:
        edge = deque([] if start in came_from else [start])
        came_from.setdefault(start, start)
        while edge:  # floor is searched before blocked tiles, so each way crosses as few of those as it can
            x, y = edge.popleft()
            for step in ((x + dx, y + dy) for dx, dy in _SIDES):
                if step in tiles and step not in came_from:
                    came_from[step] = x, y
                    (edge.append if step in blocked else edge.appendleft)(step)
    cleared: dict[Tile, None] = {}
    for tile in floor:
        while (tile := came_from[tile]) in blocked and tile not in cleared:
            cleared[tile] = None
    return list(cleared)
