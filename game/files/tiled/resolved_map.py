"""One Tiled map with the files that it refers to: its layers in drawing order, its tiles and its objects."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.files.levels.drafts import MOST_TILES
from game.files.tiled.cells import TILE_BITS, unpack
from game.files.tiled.documents import (
    MOST_DEPTH,
    Layer,
    Map,
    ObjectTemplate,
    TiledError,
    TiledObject,
    TiledPart,
    Tileset,
    decode_part,
    kind_of,
    read,
)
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
    centre: Tile
    box: tuple[range, range] | None  # the columns and rows whose centres it covers, if it is an upright rectangle

    def __str__(self) -> str:
        return f"object {self.data.id}" + (f" '{self.data.name[:40]}'" if self.data.name else "")


class ResolvedMap:
    """`lenient` lets a missing tileset pass with a note."""

    def __init__(self, path: Path, lenient: bool) -> None:
        self.path, self.map = path, read(path, Map)
        self.notes: list[str] = []
        self._lenient, self._cells, self._objects = lenient, 0, 0
        self._files: dict[tuple[str, type], Any] = {}
        self._check_header()
        self._tilesets = [self._tileset(path, each) for each in self.map.tilesets]
        self.layers = list(self._flatten_layers(self.map.layers, ()))

    def tile_definition(self, gid: int) -> TiledPart:
        return self._find_tile(self._tilesets, gid)[1]

    def tiles(self, layer: ResolvedLayer) -> Iterator[tuple[Tile, int]]:
        """Each tile that is not empty, and its global id."""
        data = layer.data
        dx, dy = (round(each) for each in self._in_tiles(layer.name, *layer.offset))
        # An infinite layer with nothing in it has a size and no chunks.
        unchunked = (
            [] if data.type != "tilelayer" or (self.map.infinite and not str(data.data or "").strip()) else [data]
        )
        for cells in data.chunks or unchunked:
            try:
                gids = unpack(data, cells)
            except ValueError as error:
                raise TiledError(self.path, f"layer '{layer.name}': {error}") from None
            self.count_cells(len(gids))
            for index, gid in enumerate(gids):
                if gid & TILE_BITS:
                    yield (cells.x + dx + index % cells.width, cells.y + dy + index // cells.width), gid & TILE_BITS

    def count_cells(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MOST_CELLS:
            raise TiledError(self.path, f"its layers unpack to more than the limit of {MOST_CELLS:,} tiles in all")

    def objects(self, layer: ResolvedLayer) -> Iterator[PlacedObject]:
        self._objects += len(layer.data.objects)
        if self._objects > MOST_OBJECTS:
            raise TiledError(self.path, f"it has more than the limit of {MOST_OBJECTS:,} objects")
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
            yield self._place(layer, object_, tileset.objectalignment if object_.gid else "topleft")

    def _place(self, layer: ResolvedLayer, object_: TiledObject, anchor: str) -> PlacedObject:
        anchor = "bottomleft" if anchor == "unspecified" else anchor
        left = -object_.width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
        top = -object_.height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        x, y, angle = object_.x + layer.offset[0], object_.y + layer.offset[1], math.radians(object_.rotation)
        cos, sin = round(math.cos(angle), 9), round(math.sin(angle), 9)
        (x1, y1), (x2, y2) = (
            self._in_tiles(layer.name, x + dx * cos - dy * sin, y + dx * sin + dy * cos)
            for dx, dy in ((left, top), (left + object_.width, top + object_.height))
        )
        centre = math.floor((x1 + x2) / 2), math.floor((y1 + y2) / 2)
        if object_.rotation % 90 or object_.polygon or object_.polyline or object_.ellipse:
            return PlacedObject(object_, centre, None)
        return PlacedObject(object_, centre, (_covered(x1, x2, centre[0]), _covered(y1, y2, centre[1])))

    def _in_tiles(self, layer: str, x: float, y: float) -> tuple[float, float]:
        if not (abs(x) < _FARTHEST and abs(y) < _FARTHEST):
            raise TiledError(self.path, f"layer '{layer}': something lies impossibly far from the map")
        return x / self.map.tilewidth, y / self.map.tileheight

    def _check_header(self) -> None:
        tiled = self.map
        if not tiled.orientation:
            raise TiledError(self.path, "this is not a Tiled map: it has no orientation")
        if tiled.orientation != "orthogonal":
            cause = f"the map is {tiled.orientation[:40]}, and only orthogonal maps, on a square grid, can be imported"
            raise TiledError(self.path, cause)
        if not (0 < tiled.tilewidth < _FARTHEST and 0 < tiled.tileheight < _FARTHEST):
            raise TiledError(self.path, "the map's tilewidth and tileheight must be 1 or more")
        if not tiled.infinite:
            self.check_size(tiled.width, tiled.height)

    def check_size(self, width: int, height: int) -> None:
        if not (0 < width <= MOST_TILES and 0 < height <= MOST_TILES):
            cause = (
                f"the map is {width}×{height} tiles, and a level is from 1×1 to the limit of {MOST_TILES}×{MOST_TILES}"
            )
            raise TiledError(self.path, cause)

    def _flatten_layers(self, layers: list[Any], groups: tuple[Layer, ...]) -> Iterator[ResolvedLayer]:
        if len(groups) > MOST_DEPTH:
            raise TiledError(self.path, f"its groups are nested more than {MOST_DEPTH} deep")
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
            raise TiledError(referrer, f"its {kind_of(shape)} '{source}' is missing: it should be at {path}")
        if (key := (os.path.realpath(path), shape)) not in self._files:
            if len(self._files) >= MOST_FILES:
                raise TiledError(self.path, f"it uses more than the limit of {MOST_FILES} tilesets and templates")
            self._files[key] = read(path, shape)
        return path, self._files[key]

    @staticmethod
    def _find_tile(tilesets: Sequence[Tileset], gid: int) -> tuple[Tileset, TiledPart]:
        earlier = (tileset for tileset in tilesets if tileset.firstgid <= gid)
        tileset = max(earlier, key=lambda each: each.firstgid, default=Tileset())
        return tileset, tileset.tiles_by_id.get(gid - tileset.firstgid, TiledPart())


def _path(referrer: Path, source: str) -> Path:
    return referrer.parent / source.replace("\\", "/")


def _covered(a: float, b: float, centre: int) -> range:
    return range(math.ceil(min(a, b) - 0.5), math.ceil(max(a, b) - 0.5)) or range(centre, centre + 1)
