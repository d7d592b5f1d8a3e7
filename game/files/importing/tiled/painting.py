"""Turns a Tiled map's tiles and shapes into terrain."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from game.files.importing import legends
from game.files.importing.found_map import MapError
from game.files.importing.legends import NOUNS, WORDS
from game.files.importing.tiled.cells import TILE_BITS
from game.files.importing.tiled.documents import TiledPart
from game.files.importing.tiled.resolved_map import PlacedObject, ResolvedLayer, ResolvedMap
from game.rules.notation import squash, suggestion
from game.rules.terrain import Terrain, Tile
from game.text.numbers import plural

_GROUND = (Terrain.OUTDOORS, Terrain.INDOORS)
_SOLID = re.compile(
    "(ge|is|has)?(collides?|collisions?|collidable|collider|solid|block(s|ed|ing)?|impassable|obstacle)"
)
_PASSABLE = re.compile("(is)?(walkable|passable)")
_DECORATION = re.compile("deco|detail|shadow|foam|wave|ripple|reflect|lil[yi]|fringe|above|overhead|overlay|cloud|fog")
_LIKELY_WALLS = re.compile("colli|wall|solid|block|obstacle")
_TILE_IDS = re.compile(r"(?:(.+):)?\s*([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?")


class Painting:
    """The terrain so far. A higher layer covers a lower one, but no floor covers a tile of a `walls` layer."""

    def __init__(self, resolved: ResolvedMap, walls: Sequence[str], legend: str, floor: Terrain) -> None:
        self.resolved, self.floor = resolved, floor
        self.terrain: dict[Tile, Terrain] = {}
        self.drawn: set[Tile] = set()
        self._walled: set[Tile] = set()
        self._wall_ids: Counter[int] = Counter()
        self._walls = {squash(name) or name for name in walls}
        self._legend = [
            (self._tile_ids(ids), legends.terrain_named(word, floor))
            for key, word in legends.entries(legend)
            for ids in key.split(",")
        ]
        self._meaning = cache(self._meaning_of)
        names = [layer.data.name for layer in resolved.layers]
        for name in walls:
            if not any((squash(name) or name) in _spellings(layer) for layer in resolved.layers):
                known = f"{suggestion(name, names)}. The layers are: {', '.join(names[:20])}" if names else ""
                raise MapError(resolved.path, f"there is no layer '{name}'{known}")

    def is_walls(self, layer: ResolvedLayer) -> bool:
        return not self._walls.isdisjoint(_spellings(layer))

    def layer_terrain(self, layer: ResolvedLayer) -> Terrain | None:
        if self.is_walls(layer):
            return Terrain.WALL
        found = (self._named(each, f"layer '{each.name}'") or WORDS.get(squash(each.name)) for each in layer.ancestry)
        return next(filter(None, found), Terrain.WALL if any(map(_is_solid, layer.ancestry)) else None)

    def add_tiles(self, layer: ResolvedLayer, only_solid: bool = False) -> int:
        """Returns how many tiles named a terrain. `only_solid` takes just those that collide."""
        default, walls = self.layer_terrain(layer), self.is_walls(layer)
        is_land = all(each.opacity >= 1 and not _DECORATION.search(each.name.lower()) for each in layer.ancestry)
        named = unnamed = land = 0
        for tile, gid in self.resolved.tiles(layer):
            own, solid = self._meaning(gid & TILE_BITS)
            if only_solid and not solid:
                continue
            self.drawn.add(tile)
            if terrain := _terrain(own, solid, default):
                named += 1
                for each in self.resolved.tile_covers(tile, gid) if solid and not walls else [tile]:
                    self._paint(each, terrain, walls)
                if terrain is Terrain.WALL:
                    self._wall_ids[gid & TILE_BITS] += 1
            elif is_land and self.terrain.get(tile) in (Terrain.WATER, Terrain.PIT) and tile not in self._walled:
                self.terrain[tile] = self.floor
                land += 1
            else:
                unnamed += 1
        notes = self.resolved.notes
        if land:
            notes.append(f"layer '{layer.name}': {plural(land, 'tile')} drawn over water or a pit, and taken for land")
        if unnamed:
            what = (
                "1 tile names no terrain, and changes"
                if unnamed == 1
                else f"{unnamed} tiles name no terrain, and change"
            )
            notes.append(f"layer '{layer.name}': {what} nothing")
        return named

    def add_object(self, layer: ResolvedLayer, placed: PlacedObject) -> bool:
        """Paint the object if it names a terrain, and return whether it did."""
        own, solid = self._meaning(placed.gid) if placed.gid else (None, False)
        own = self._named(placed.data, str(placed)) or own
        terrain = _terrain(own, solid or _is_solid(placed.data) or bool(placed.collision), self.layer_terrain(layer))
        if terrain:
            walls = self.is_walls(layer)
            for tile in self.resolved.object_covers(placed):
                self._paint(tile, terrain, walls)
        return terrain is not None

    @property
    def if_no_walls(self) -> str:
        names = [layer.data.name for layer in self.resolved.layers if layer.data.type != "imagelayer"]
        likely = next((name for name in names if _LIKELY_WALLS.search(name.lower())), None)
        layers = f'try --walls "{likely}"' if likely else f"name their layer with --walls ({', '.join(names[:12])})"
        return f"{layers}, give their ids with --wall-tiles, or give their tiles the class wall"

    @property
    def if_no_floor(self) -> str:
        if not self._wall_ids:
            return "give the floor's tiles the class outdoors or indoors"
        gid = self._wall_ids.most_common(1)[0][0]
        return f'if tile {gid}, the commonest wall, is only a filler, add --legend "{gid}=floor"'

    def _paint(self, tile: Tile, terrain: Terrain, walls: bool) -> None:
        self.drawn.add(tile)
        if terrain not in _GROUND:
            self.terrain[tile] = terrain
            if walls:
                self._walled.add(tile)
        elif walls:  # a filler, which hides nothing under it
            self.terrain.setdefault(tile, terrain)
        elif tile not in self._walled:
            self.terrain[tile] = terrain

    def _tile_ids(self, typed: str) -> range:
        if not (found := _TILE_IDS.fullmatch(typed.strip())):
            raise MapError(self.resolved.path, f"a tile is given as 7, 7-12 or TILESET:6, not '{typed[:40]}'")
        first = self.resolved.first_id(found[1]) if found[1] else 0
        low, high = sorted((int(found[2]), int(found[3] or found[2])))
        return range(first + low, first + high + 1)

    def _meaning_of(self, gid: int) -> tuple[Terrain | None, bool]:
        """The terrain that a tile names, and whether it collides."""
        if given := next((terrain for ids, terrain in reversed(self._legend) if gid in ids), None):
            return given, False
        tile, shapes = self.resolved.tile_definition(gid), self.resolved.collision_shapes(gid)
        named = (self._named(part, f"tile {gid}") for part in (tile, *shapes))
        return next(filter(None, named), None), bool(shapes) or _is_solid(tile)

    def _named(self, part: TiledPart, what: str) -> Terrain | None:
        """The terrain named by a property `terrain`, by a true property such as `wall`, or by its class."""
        values = {squash(name): value for name, value in part.values.items()}
        if word := str(values.get("terrain", "")).strip():
            if word.upper() in set(Terrain):
                return Terrain(word.upper())
            if squash(word) not in WORDS:
                cause = f"there is no terrain '{word[:40]}', so that is left out{suggestion(word, NOUNS)}"
                self.resolved.note_once(word, f"{what}: {cause}")
        flags = (name for name, value in values.items() if _truth(value))
        words = (squash(word), *flags, squash(part.class_ or part.type))
        return next((WORDS[each] for each in words if each in WORDS), None)


def _terrain(own: Terrain | None, solid: bool, default: Terrain | None) -> Terrain | None:
    """What collides is a wall, unless it or its layer names something else that stops feet."""
    terrain = own or default
    return Terrain.WALL if solid and terrain in (None, *_GROUND) else terrain


def _truth(value: object) -> bool | None:
    return {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}.get(str(value).lower())


def _is_solid(part: TiledPart) -> bool:
    return bool(_SOLID.fullmatch(squash(part.class_ or part.type))) or any(
        (_SOLID if truth else _PASSABLE).fullmatch(squash(name))
        for name, value in part.values.items()
        if (truth := _truth(value)) is not None
    )


def _spellings(layer: ResolvedLayer) -> set[str]:
    """The names that `--walls` may call a layer by: its name and its path, and those of its groups."""
    names = (
        name for at, each in enumerate(layer.ancestry) for name in (each.name, ResolvedLayer(layer.ancestry[at:]).name)
    )
    return {squash(name) or name for name in names}
