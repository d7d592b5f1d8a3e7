"""One Tiled map with the files that it leans on: its layers in drawing order, its tiles' kinds and its objects."""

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
    Part,
    TiledError,
    TiledObject,
    Tileset,
    kind_of,
    read,
    shaped,
)
from game.rules.terrain import Tile

MOST_CELLS = 32 * MOST_TILES * MOST_TILES  # over all layers
MOST_OBJECTS = 10_000
MOST_FILES = 200
_FARTHEST = 1e9  # pixels


@dataclass(frozen=True)
class Sheet:
    """A layer, with what it takes from the groups round it."""

    lineage: tuple[Layer, ...]  # itself first, then its groups from the inside out

    @property
    def layer(self) -> Layer:
        return self.lineage[0]

    @property
    def name(self) -> str:
        return "/".join(layer.name for layer in reversed(self.lineage))

    @property
    def visible(self) -> bool:
        return all(layer.visible for layer in self.lineage)

    @property
    def offset(self) -> tuple[float, float]:
        return sum(layer.offsetx for layer in self.lineage), sum(layer.offsety for layer in self.lineage)


@dataclass(frozen=True)
class Placed:
    """An object, with what it takes from its template and its tile."""

    thing: TiledObject
    centre: Tile
    box: tuple[range, range] | None  # the columns and rows whose centres it covers, if it is an upright rectangle

    def __str__(self) -> str:
        return f"object {self.thing.id}" + (f" '{self.thing.name[:40]}'" if self.thing.name else "")


class ResolvedMap:
    """`lenient` lets a missing tileset pass with a note."""

    def __init__(self, path: Path, lenient: bool) -> None:
        self.path, self.map = path, read(path, Map)
        self.notes: list[str] = []
        self._lenient, self._cells, self._objects = lenient, 0, 0
        self._files: dict[tuple[str, type], Any] = {}
        self._check()
        self._tilesets = [self._tileset(path, each) for each in self.map.tilesets]
        self.sheets = list(self._sheets(self.map.layers, ()))

    def kind(self, gid: int) -> Part:
        return self._kind(self._tilesets, gid)[1]

    def tiles(self, sheet: Sheet) -> Iterator[tuple[Tile, int]]:
        """Each tile that is not empty, and its global id."""
        layer = sheet.layer
        dx, dy = (round(each) for each in self._in_tiles(sheet.name, *sheet.offset))
        # An infinite layer with nothing in it has a size and no chunks.
        whole = (
            [] if layer.type != "tilelayer" or (self.map.infinite and not str(layer.data or "").strip()) else [layer]
        )
        for cells in layer.chunks or whole:
            try:
                gids = unpack(layer, cells)
            except ValueError as error:
                raise TiledError(self.path, f"layer '{sheet.name}': {error}") from None
            self.count_cells(len(gids))
            for index, gid in enumerate(gids):
                if gid & TILE_BITS:
                    yield (cells.x + dx + index % cells.width, cells.y + dy + index // cells.width), gid & TILE_BITS

    def count_cells(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MOST_CELLS:
            raise TiledError(self.path, f"its layers unpack to more than the limit of {MOST_CELLS:,} tiles in all")

    def objects(self, sheet: Sheet) -> Iterator[Placed]:
        self._objects += len(sheet.layer.objects)
        if self._objects > MOST_OBJECTS:
            raise TiledError(self.path, f"it has more than the limit of {MOST_OBJECTS:,} objects")
        for data in sheet.layer.objects:
            thing, tilesets = shaped(self.path, TiledObject, data), self._tilesets
            if thing.template:
                path, template = self._beside(self.path, thing.template, ObjectTemplate)
                values = shaped(path, TiledObject, template.object).values | thing.values
                thing = replace(shaped(path, TiledObject, template.object | data), properties=values)
                if "gid" not in data and template.tileset:
                    tilesets = [self._tileset(path, template.tileset)]
            tileset, kind = self._kind(tilesets, thing.gid & TILE_BITS)
            class_ = thing.class_ or thing.type or kind.class_ or kind.type
            thing = replace(thing, class_=class_, properties=kind.values | thing.values)
            yield self._place(sheet, thing, tileset.objectalignment if thing.gid else "topleft")

    def _place(self, sheet: Sheet, thing: TiledObject, anchor: str) -> Placed:
        anchor = "bottomleft" if anchor == "unspecified" else anchor
        left = -thing.width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
        top = -thing.height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        x, y, turn = thing.x + sheet.offset[0], thing.y + sheet.offset[1], math.radians(thing.rotation)
        cos, sin = round(math.cos(turn), 9), round(math.sin(turn), 9)
        (x1, y1), (x2, y2) = (
            self._in_tiles(sheet.name, x + dx * cos - dy * sin, y + dx * sin + dy * cos)
            for dx, dy in ((left, top), (left + thing.width, top + thing.height))
        )
        centre = math.floor((x1 + x2) / 2), math.floor((y1 + y2) / 2)
        if thing.rotation % 90 or thing.polygon or thing.polyline or thing.ellipse:
            return Placed(thing, centre, None)
        return Placed(thing, centre, (_covered(x1, x2, centre[0]), _covered(y1, y2, centre[1])))

    def _in_tiles(self, layer: str, x: float, y: float) -> tuple[float, float]:
        if not (abs(x) < _FARTHEST and abs(y) < _FARTHEST):
            raise TiledError(self.path, f"layer '{layer}': something lies impossibly far from the map")
        return x / self.map.tilewidth, y / self.map.tileheight

    def _check(self) -> None:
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

    def _sheets(self, layers: list[Any], groups: tuple[Layer, ...]) -> Iterator[Sheet]:
        if len(groups) > MOST_DEPTH:
            raise TiledError(self.path, f"its groups are nested more than {MOST_DEPTH} deep")
        for data in layers:
            layer = shaped(self.path, Layer, data)
            yield Sheet((layer, *groups))
            yield from self._sheets(layer.layers, (layer, *groups))

    def _tileset(self, user: Path, tileset: Tileset) -> Tileset:
        if not tileset.source:
            return tileset
        if self._lenient and not os.path.exists(_path(user, tileset.source)):
            self.notes.append(f"the tileset '{tileset.source}' is missing, so its tiles count by their layers alone")
            return tileset
        external: Tileset = self._beside(user, tileset.source, Tileset)[1]
        return replace(external, firstgid=tileset.firstgid)

    def _beside(self, user: Path, source: str, shape: type) -> tuple[Path, Any]:
        path = _path(user, source)
        if not os.path.exists(path):
            raise TiledError(user, f"its {kind_of(shape)} '{source}' is missing: it should be at {path}")
        if (key := (os.path.realpath(path), shape)) not in self._files:
            if len(self._files) >= MOST_FILES:
                raise TiledError(self.path, f"it uses more than the limit of {MOST_FILES} tilesets and templates")
            self._files[key] = read(path, shape)
        return path, self._files[key]

    @staticmethod
    def _kind(tilesets: Sequence[Tileset], gid: int) -> tuple[Tileset, Part]:
        earlier = (tileset for tileset in tilesets if tileset.firstgid <= gid)
        tileset = max(earlier, key=lambda each: each.firstgid, default=Tileset())
        return tileset, tileset.kinds.get(gid - tileset.firstgid, Part())


def _path(user: Path, source: str) -> Path:
    return user.parent / source.replace("\\", "/")


def _covered(a: float, b: float, centre: int) -> range:
    return range(math.ceil(min(a, b) - 0.5), math.ceil(max(a, b) - 0.5)) or range(centre, centre + 1)
