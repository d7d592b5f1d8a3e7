"""One Tiled map with the files that it refers to: its layers in drawing order, its tiles and its objects."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from game.files.importing.found_map import MapError, check_size
from game.files.importing.tiled import shapes
from game.files.importing.tiled.cells import FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, TILE_BITS, unpack
from game.files.importing.tiled.documents import (
    MOST_DEPTH,
    Layer,
    Map,
    ObjectTemplate,
    TileDefinition,
    TiledObject,
    Tileset,
    decode_part,
    kind_of,
    parse,
    read,
)
from game.files.importing.tiled.shapes import Point, Transform
from game.files.levels.drafts import MOST_TILES
from game.rules.notation import squash
from game.rules.terrain import Tile

MOST_CELLS = 32 * MOST_TILES * MOST_TILES  # over all layers
MOST_OBJECTS = 10_000
MOST_FILES = 200
_FARTHEST = 1e9  # pixels


@dataclass(frozen=True)
class ResolvedLayer:
    """A layer, with what it inherits from its enclosing groups."""

    ancestry: tuple[Layer, ...]  # itself first, then its groups from the inside out

    @property
    def data(self) -> Layer:
        return self.ancestry[0]

    @property
    def name(self) -> str:
        return "/".join(layer.name for layer in reversed(self.ancestry))

    @property
    def visible(self) -> bool:
        return all(layer.visible for layer in self.ancestry)

    @property
    def offset(self) -> tuple[float, float]:
        return sum(layer.offsetx for layer in self.ancestry), sum(layer.offsety for layer in self.ancestry)


@dataclass(frozen=True)
class PlacedObject:
    """An object, with what it inherits from its template and its tile."""

    data: TiledObject
    to_map: Transform
    gid: int = 0  # its tile, if that is from one of the map's own tilesets
    collision: tuple[tuple[TiledObject, Transform], ...] = ()  # its tile's shapes

    @property
    def points(self) -> list[Point]:
        return [self.to_map(point) for point in shapes.outline(self.data)]

    @property
    def centre(self) -> Tile:
        return shapes.tile_under(shapes.middle(self.points))

    def __str__(self) -> str:
        return f"object {self.data.id}" + (f" '{self.data.name[:40]}'" if self.data.name else "")


class ResolvedMap:
    """`lenient` lets a missing tileset pass with a note. `most` is the limit in tiles, across and down."""

    def __init__(self, path: Path, text: str, lenient: bool, most: int) -> None:
        self.path, self.map, self.most = path, parse(path, text, Map), most
        self._noted: set[str] = set()
        self._tile = cache(lambda gid: self._find_tile(self._tilesets, gid))
        self.collision_shapes = cache(lambda gid: self._shapes_of(self.tile_definition(gid)))
        self.notes: list[str] = []
        self._lenient, self._cells, self._objects = lenient, 0, 0
        self._files: dict[tuple[str, type], Any] = {}
        self._check_header()
        self._tilesets = [self._tileset(path, each) for each in self.map.tilesets]
        self.layers = list(self._flatten_layers(self.map.layers, ()))

    def note_once(self, topic: str, note: str) -> None:
        if topic not in self._noted:
            self._noted.add(topic)
            self.notes.append(note)

    def tile_definition(self, gid: int) -> TileDefinition:
        return self._tile(gid)[1]

    def first_id(self, name: str) -> int:
        """The global id of the first tile of the tileset with that name, or in a file of that name."""
        names: dict[str, int] = {}
        for listed, tileset in zip(self.map.tilesets, self._tilesets, strict=True):
            names |= {each: tileset.firstgid for each in (Path(listed.source).stem, tileset.name) if each}
        if (first := {squash(each): gid for each, gid in names.items()}.get(squash(name))) is None:
            known = f". The tilesets are: {', '.join(names)}" if names else ""
            raise MapError(self.path, f"there is no tileset '{name[:40]}'{known}")
        return first

    def tile_covers(self, at: Tile, gid: int) -> list[Tile]:
        """The tiles that a colliding tile blocks: its own, unless it is larger and has collision shapes."""
        tileset, tile = self._tile(gid & TILE_BITS)
        size, grid = self._tile_size(tileset, tile), (self.map.tilewidth, self.map.tileheight)
        found = self.collision_shapes(gid & TILE_BITS)
        if not found or tileset.tilerendersize == "grid" or (size[0] <= grid[0] and size[1] <= grid[1]):
            return [at]
        width, height = size[::-1] if gid & FLIPPED_DIAGONALLY else size
        left, top = at[0] * grid[0] + tileset.tileoffset.x, (at[1] + 1) * grid[1] - height + tileset.tileoffset.y

        def to_map(point: Point) -> Point:
            return self._in_tiles(f"tile {gid & TILE_BITS}", left + point[0], top + point[1])

        return self._cover([(shape, _in_tile(shape, gid, size, (width, height), to_map)) for shape in found])

    def object_covers(self, placed: PlacedObject) -> list[Tile]:
        return self._cover(placed.collision or [(placed.data, placed.to_map)])

    def _cover(self, placed: Sequence[tuple[TiledObject, Transform]]) -> list[Tile]:
        tiles = []
        for shape, to_map in placed:
            covered = shapes.covered(shape, to_map, self.count_cells)
            if shape.polyline and not self.map.infinite:  # a line along the far edge of the map is on the map
                covered = [(x - (x == self.map.width), y - (y == self.map.height)) for x, y in covered]
            tiles += covered
        return tiles

    def _shapes_of(self, tile: TileDefinition) -> list[TiledObject]:
        listed = tile.objectgroup.objects if tile.objectgroup else []
        self.count_cells(len(listed))
        found = (decode_part(self.path, TiledObject, data) for data in listed)
        return [
            each for each in found if not each.text and (each.width or each.height or each.polygon or each.polyline)
        ]

    def _tile_size(self, tileset: Tileset, tile: TileDefinition) -> Point:
        return (
            tile.width or tile.imagewidth or tileset.tilewidth or self.map.tilewidth,
            tile.height or tile.imageheight or tileset.tileheight or self.map.tileheight,
        )

    def tiles(self, layer: ResolvedLayer) -> Iterator[tuple[Tile, int]]:
        """Each tile that is not empty, and its global id with its flips."""
        data = layer.data
        dx, dy = (round(each) for each in self._in_tiles(f"layer '{layer.name}'", *layer.offset))
        # An infinite layer with nothing in it has a size and no chunks.
        unchunked = (
            [] if data.type != "tilelayer" or (self.map.infinite and not str(data.data or "").strip()) else [data]
        )
        for cells in data.chunks or unchunked:
            try:
                gids = unpack(data, cells, self.most)
            except ValueError as error:
                raise MapError(self.path, f"layer '{layer.name}': {error}") from None
            self.count_cells(len(gids))
            for index, gid in enumerate(gids):
                if gid & TILE_BITS:
                    yield (cells.x + dx + index % cells.width, cells.y + dy + index // cells.width), gid

    def count_cells(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MOST_CELLS:
            raise MapError(self.path, f"its layers unpack to more than the limit of {MOST_CELLS:,} tiles in all")

    def objects(self, layer: ResolvedLayer) -> Iterator[PlacedObject]:
        self._objects += len(layer.data.objects)
        if self._objects > MOST_OBJECTS:
            raise MapError(self.path, f"it has more than the limit of {MOST_OBJECTS:,} objects")
        for data in layer.data.objects:
            object_, tilesets = decode_part(self.path, TiledObject, data), self._tilesets
            if object_.template:
                path, template = self._read_linked(self.path, object_.template, ObjectTemplate)
                values = decode_part(path, TiledObject, template.object).values | object_.values
                object_ = replace(decode_part(path, TiledObject, template.object | data), properties=values)
                if "gid" not in data and template.tileset:
                    tilesets = [self._tileset(path, template.tileset)]
            tileset, tile = self._find_tile(tilesets, object_.gid & TILE_BITS)
            class_ = object_.class_ or object_.type or tile.class_ or tile.type
            object_ = replace(object_, class_=class_, properties=tile.values | object_.values)
            placed = self._place(layer, object_, tileset, tile)
            yield replace(placed, gid=object_.gid & TILE_BITS) if tilesets is self._tilesets else placed

    def _place(
        self, layer: ResolvedLayer, object_: TiledObject, tileset: Tileset, tile: TileDefinition
    ) -> PlacedObject:
        left = top = 0.0
        size = self._tile_size(tileset, tile)
        if object_.gid:
            object_ = replace(object_, width=object_.width or size[0], height=object_.height or size[1])
            anchor = "bottomleft" if tileset.objectalignment == "unspecified" else tileset.objectalignment
            left = -object_.width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
            top = -object_.height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
            left += tileset.tileoffset.x * object_.width / size[0]
            top += tileset.tileoffset.y * object_.height / size[1]
        origin, what = (object_.x + layer.offset[0], object_.y + layer.offset[1]), f"layer '{layer.name}'"

        def to_map(point: Point) -> Point:
            dx, dy = shapes.turned((left + point[0], top + point[1]), object_.rotation)
            return self._in_tiles(what, origin[0] + dx, origin[1] + dy)

        drawn = object_.width, object_.height
        collision = [(each, _in_tile(each, object_.gid, size, drawn, to_map)) for each in self._shapes_of(tile)]
        return PlacedObject(object_, to_map, collision=tuple(collision))

    def _in_tiles(self, what: str, x: float, y: float) -> Point:
        if not (abs(x) < _FARTHEST and abs(y) < _FARTHEST):
            raise MapError(self.path, f"{what}: something lies impossibly far from the map")
        return x / self.map.tilewidth, y / self.map.tileheight

    def _check_header(self) -> None:
        tiled = self.map
        if not tiled.orientation:
            raise MapError(self.path, "this is not a Tiled map: it has no orientation")
        if tiled.orientation != "orthogonal":
            cause = f"the map is {tiled.orientation[:40]}, and only orthogonal maps, on a square grid, can be imported"
            raise MapError(self.path, cause)
        if not (0 < tiled.tilewidth < _FARTHEST and 0 < tiled.tileheight < _FARTHEST):
            raise MapError(self.path, "the map's tilewidth and tileheight must be 1 or more")
        if not tiled.infinite:
            check_size(self.path, tiled.width, tiled.height, self.most)

    def _flatten_layers(self, layers: list[Any], groups: tuple[Layer, ...]) -> Iterator[ResolvedLayer]:
        if len(groups) > MOST_DEPTH:
            raise MapError(self.path, f"its groups are nested more than {MOST_DEPTH} deep")
        for data in layers:
            layer = decode_part(self.path, Layer, data)
            yield ResolvedLayer((layer, *groups))
            yield from self._flatten_layers(layer.layers, (layer, *groups))

    def _tileset(self, referrer: Path, tileset: Tileset) -> Tileset:
        if not tileset.source:
            return tileset
        if self._lenient and not os.path.exists(_path(referrer, tileset.source)):
            self.notes.append(f"the tileset '{tileset.source}' is missing, so its tiles count by their layers alone")
            return tileset
        external: Tileset = self._read_linked(referrer, tileset.source, Tileset)[1]
        return replace(external, firstgid=tileset.firstgid)

    def _read_linked(self, referrer: Path, source: str, shape: type) -> tuple[Path, Any]:
        path = _path(referrer, source)
        if not os.path.exists(path):
            cause = f"its {kind_of(shape)} '{source}' is missing: it should be at {os.path.abspath(path)}"
            way_on = ". To do without it, name the walls with --walls or --wall-tiles" if shape is Tileset else ""
            raise MapError(referrer, cause + way_on)
        if (key := (os.path.realpath(path), shape)) not in self._files:
            if len(self._files) >= MOST_FILES:
                raise MapError(self.path, f"it uses more than the limit of {MOST_FILES} tilesets and templates")
            self._files[key] = read(path, shape)
        return path, self._files[key]

    @staticmethod
    def _find_tile(tilesets: Sequence[Tileset], gid: int) -> tuple[Tileset, TileDefinition]:
        earlier = (tileset for tileset in tilesets if tileset.firstgid <= gid)
        tileset = max(earlier, key=lambda each: each.firstgid, default=Tileset())
        return tileset, tileset.tiles_by_id.get(gid - tileset.firstgid, TileDefinition())


def _path(referrer: Path, source: str) -> Path:
    return referrer.parent / source.replace("\\", "/")


def _in_tile(shape: TiledObject, gid: int, size: Point, drawn: Point, to_map: Transform) -> Transform:
    """For a collision shape of a tile of that `size`, which is flipped as `gid` says and stretched to `drawn`."""

    def transform(point: Point) -> Point:
        dx, dy = shapes.turned(point, shape.rotation)
        across, down = (shape.x + dx) / size[0], (shape.y + dy) / size[1]
        if gid & FLIPPED_DIAGONALLY:
            across, down = down, across
        across, down = 1 - across if gid & FLIPPED_ACROSS else across, 1 - down if gid & FLIPPED_DOWN else down
        return to_map((across * drawn[0], down * drawn[1]))

    return transform
