"""Turns a Tiled map's tiles and rectangles into terrain."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from game.files.tiled.documents import Part, TiledError
from game.files.tiled.resolved_map import Placed, ResolvedMap, Sheet
from game.rules.notation import nearest, squash
from game.rules.terrain import FLOORS, Terrain, Tile

_NAMES = {terrain.name.lower(): terrain for terrain in Terrain}
_WORDS = _NAMES | {f"{name}s": terrain for name, terrain in _NAMES.items()}
_WORDS |= {"indoor": Terrain.INDOORS, "outdoor": Terrain.OUTDOORS}


class Painting:
    """A higher layer covers a lower one, but nothing opens a wall of the layers named as walls."""

    def __init__(self, survey: ResolvedMap, walls: Sequence[str]) -> None:
        self.survey = survey
        self.terrain: dict[Tile, Terrain] = {}
        self.drawn: set[Tile] = set()
        self._walled: set[Tile] = set()
        self._walls = {squash(name) or name for name in walls}
        self._of_tile = cache(lambda gid: self._named(survey.kind(gid), f"tile {gid}"))
        names = [sheet.layer.name for sheet in survey.sheets]
        for name in walls:
            if not any((squash(name) or name) in _spellings(sheet) for sheet in survey.sheets):
                known = f"; the nearest is '{nearest(name, names)}', of: {', '.join(names[:20])}" if names else ""
                raise TiledError(survey.path, f"there is no layer '{name}'{known}")

    def is_walls(self, sheet: Sheet) -> bool:
        return not self._walls.isdisjoint(_spellings(sheet))

    def of_layer(self, sheet: Sheet) -> Terrain | None:
        if self.is_walls(sheet):
            return Terrain.WALL
        found = (self._named(each, f"layer '{each.name}'") or _WORDS.get(squash(each.name)) for each in sheet.lineage)
        return next(filter(None, found), None)

    def add_tiles(self, sheet: Sheet) -> None:
        usual, walls, plain = self.of_layer(sheet), self.is_walls(sheet), 0
        for tile, gid in self.survey.tiles(sheet):
            terrain = self._of_tile(gid) or usual
            plain += terrain is None
            self._paint(tile, terrain, walls)
        if plain:
            self.survey.notes.append(f"layer '{sheet.name}': {plain} tiles name no terrain, and change nothing")

    def add_object(self, sheet: Sheet, placed: Placed) -> bool:
        """Whether it is terrain."""
        terrain = self._named(placed.thing, str(placed)) or self.of_layer(sheet)
        for tile in self.covered(placed) if terrain else ():
            self._paint(tile, terrain, self.is_walls(sheet))
        return terrain is not None

    def covered(self, placed: Placed) -> list[Tile]:
        if placed.box is None:
            self.survey.notes.append(f"{placed} is not an upright rectangle, so only one tile of it is used")
            return [placed.centre]
        columns, rows = placed.box
        self.survey.count_cells(len(columns) * len(rows))
        return [(x, y) for y, x in product(rows, columns)]

    def _paint(self, tile: Tile, terrain: Terrain | None, walls: bool) -> None:
        self.drawn.add(tile)
        if walls:
            self._walled.add(tile)
        if terrain in FLOORS and tile in self._walled:
            terrain = Terrain.WALL if walls else None
        if terrain:
            self.terrain[tile] = terrain

    def _named(self, part: Part, what: str) -> Terrain | None:
        """By a property `terrain`, by a true property such as `wall`, or by its class."""
        values = {squash(name): value for name, value in part.values.items()}
        if word := str(values.get("terrain", "")).strip():
            if word.upper() in set(Terrain):
                return Terrain(word.upper())
            if squash(word) not in _WORDS:
                cause = f"{what}: there is no terrain '{word[:40]}'; the nearest is '{nearest(word, _NAMES)}'"
                raise TiledError(self.survey.path, cause)
        flags = (name for name, value in values.items() if str(value).lower() in ("true", "1"))
        words = (squash(word), *flags, squash(part.class_ or part.type))
        return next((_WORDS[each] for each in words if each in _WORDS), None)


def _spellings(sheet: Sheet) -> set[str]:
    """Its name, its path, and those of its groups."""
    names = (name for at, layer in enumerate(sheet.lineage) for name in (layer.name, Sheet(sheet.lineage[at:]).name))
    return {squash(name) or name for name in names}
