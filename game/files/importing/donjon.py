"""The JSON of donjon's dungeon generator: a grid of bit masks, with their legend."""

from pathlib import Path
from typing import Any

from game.files.importing.found_map import Area, FoundMap, MapError, check_size
from game.rules.terrain import Terrain, Tile
from game.text.numbers import plural

_FLOOR = ("room", "corridor", "arch", "stair_down", "stair_up")
_SPECIAL_DOORS = ("locked", "trapped", "secret", "portcullis")


def read_donjon(source: Path | str, data: dict[str, Any], floor: Terrain, most: int) -> FoundMap:
    cells, bits = data["cells"], data.get("cell_bit")
    if not (isinstance(bits, dict) and "room" in bits and all(type(bit) is int for bit in bits.values())):
        raise MapError(source, "this donjon dungeon lacks cell_bit, the numbers that say what each cell is")
    if not (isinstance(cells, list) and all(isinstance(row, list) for row in cells)):
        raise MapError(source, "in this donjon dungeon, cells must be a list of rows")
    area = Area(0, 0, max(map(len, cells), default=0), len(cells))
    check_size(source, area.width, area.height, most)
    floors, special = (sum({bits.get(name, 0) for name in names}) for names in (_FLOOR, _SPECIAL_DOORS))
    terrain: dict[Tile, Terrain] = {}
    made_plain = 0
    for y, row in enumerate(cells):
        if len(row) != area.width:
            raise MapError(source, f"in this donjon dungeon, row {y} has {len(row)} cells, and others {area.width}")
        for x, cell in enumerate(row):
            if type(cell) is not int:
                raise MapError(source, f"in this donjon dungeon, cells.{y}.{x} must be a whole number")
            if cell & (special | bits.get("door", 0)):
                terrain[x, y] = Terrain.SHUT_DOOR
                made_plain += bool(cell & special)
            elif cell & floors:
                terrain[x, y] = floor
    settings = data.get("settings")
    name = settings.get("name") if isinstance(settings, dict) else None
    notes = [f"{plural(made_plain, 'door')} made plain: locked, trapped, secret or a portcullis"] if made_plain else []
    if data.get("rooms"):
        notes.append("the rooms' monsters, traps and treasure are left out")
    return FoundMap(source, area, terrain, Terrain.WALL, {"name": name} if isinstance(name, str) else {}, notes)
