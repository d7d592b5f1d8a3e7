"""Turns a Tiled map's tiles and rectangles into terrain."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from game.files.tiled.documents import TiledError, TiledPart
from game.files.tiled.resolved_map import PlacedObject, ResolvedLayer, ResolvedMap
from game.rules.notation import squash, suggestion
from game.rules.terrain import FLOORS, Terrain, Tile

_NAMES = {terrain.noun: terrain for terrain in Terrain}
_WORDS = {squash(name) + ending: terrain for name, terrain in _NAMES.items() for ending in ("", "s")}
_WORDS |= {"indoor": Terrain.INDOORS, "outdoor": Terrain.OUTDOORS}


class Painting:
    """The terrain so far. A higher layer covers a lower one, but no floor covers a tile of a `walls` layer."""

    def __init__(self, resolved: ResolvedMap, walls: Sequence[str]) -> None:
        self.resolved = resolved
        self.terrain: dict[Tile, Terrain] = {}
        self.drawn: set[Tile] = set()
        self._walled: set[Tile] = set()
        self._walls = {squash(name) or name for name in walls}
        self._tile_terrain = cache(lambda gid: self._terrain_of(resolved.tile_definition(gid), f"tile {gid}"))
        names = [layer.data.name for layer in resolved.layers]
        for name in walls:
            if not any((squash(name) or name) in _spellings(layer) for layer in resolved.layers):
                known = f"{suggestion(name, names)}. The layers are: {', '.join(names[:20])}" if names else ""
                raise TiledError(resolved.path, f"there is no layer '{name}'{known}")

    def is_walls(self, layer: ResolvedLayer) -> bool:
        return not self._walls.isdisjoint(_spellings(layer))

    def layer_terrain(self, layer: ResolvedLayer) -> Terrain | None:
        if self.is_walls(layer):
            return Terrain.WALL
        found = (
            self._terrain_of(each, f"layer '{each.name}'") or _WORDS.get(squash(each.name)) for each in layer.ancestry
        )
        return next(filter(None, found), None)

    def add_tiles(self, layer: ResolvedLayer) -> None:
        default, walls, unnamed = self.layer_terrain(layer), self.is_walls(layer), 0
        for tile, gid in self.resolved.tiles(layer):
            terrain = self._tile_terrain(gid) or default
            unnamed += terrain is None
            self._paint(tile, terrain, walls)
        if unnamed:
            self.resolved.notes.append(f"layer '{layer.name}': {unnamed} tiles name no terrain, and change nothing")

    def add_object(self, layer: ResolvedLayer, placed: PlacedObject) -> bool:
        """Paint the object if it names a terrain, and return whether it did."""
        terrain = self._terrain_of(placed.data, str(placed)) or self.layer_terrain(layer)
        for tile in self.covered(placed) if terrain else ():
            self._paint(tile, terrain, self.is_walls(layer))
        return terrain is not None

    def covered(self, placed: PlacedObject) -> list[Tile]:
        if placed.box is None:
            self.resolved.notes.append(f"{placed} is not an upright rectangle, so only one tile of it is used")
            return [placed.centre]
        columns, rows = placed.box
        self.resolved.count_cells(len(columns) * len(rows))
        return [(x, y) for y, x in product(rows, columns)]

    def _paint(self, tile: Tile, terrain: Terrain | None, walls: bool) -> None:
        self.drawn.add(tile)
        if walls:
            self._walled.add(tile)
        if terrain in FLOORS and tile in self._walled:
            terrain = Terrain.WALL if walls else None
        if terrain:
            self.terrain[tile] = terrain

    def _terrain_of(self, part: TiledPart, what: str) -> Terrain | None:
        """The terrain named by a property `terrain`, by a true property such as `wall`, or by its class."""
        values = {squash(name): value for name, value in part.values.items()}
        if word := str(values.get("terrain", "")).strip():
            if word.upper() in set(Terrain):
                return Terrain(word.upper())
            if squash(word) not in _WORDS:
                cause = f"{what}: there is no terrain '{word[:40]}'{suggestion(word, _NAMES)}"
                cause += f". Choose from {', '.join(_NAMES)}"
                raise TiledError(self.resolved.path, cause)
        flags = (name for name, value in values.items() if str(value).lower() in ("true", "1"))
        words = (squash(word), *flags, squash(part.class_ or part.type))
        return next((_WORDS[each] for each in words if each in _WORDS), None)


def _spellings(layer: ResolvedLayer) -> set[str]:
    """The names that `--walls` may call a layer by: its name and its path, and those of its groups."""
    names = (
        name for at, each in enumerate(layer.ancestry) for name in (each.name, ResolvedLayer(layer.ancestry[at:]).name)
    )
    return {squash(name) or name for name in names}
