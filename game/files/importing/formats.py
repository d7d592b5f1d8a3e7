"""Tells a map's format from its content, and hands it to that format's reader."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.errors import AtBayWarning
from game.files.disk import read_bytes
from game.files.importing.donjon import read_donjon
from game.files.importing.found_map import MOST_SOURCE_TILES, Area, FoundMap, Imported, MapError, to_level
from game.files.importing.text_maps import read_text_map
from game.files.importing.tiled import read_tiled
from game.files.importing.tiled.documents import MOST_BYTES, parse_json
from game.files.importing.watabou import read_watabou
from game.files.levels.drafts import MOST_TILES
from game.files.levels.source import decode_text, encoding_warning
from game.rules.terrain import Terrain

SUFFIXES = (".tmx", ".tmj", ".json", ".txt", ".des", ".map")
TILED, WATABOU, DONJON, TEXT = "Tiled map", "One Page Dungeon", "donjon dungeon", "text map"
_READABLE = "At Bay reads Tiled maps, the JSON of One Page Dungeon and of donjon, and text maps"
_VTT = "a Universal VTT map, whose walls are lines between tiles"
_LDTK = "an LDtk project or level (LDtk can export Tiled maps)"
_BY_SUFFIX = {
    **dict.fromkeys((".dd2vtt", ".df2vtt", ".uvtt"), _VTT),
    **dict.fromkeys((".ldtk", ".ldtkl"), _LDTK),
    ".dungeondraft_map": "a Dungeondraft map",
    ".ds": "a Dungeon Scrawl map",
    ".xp": "a REXPaint picture (REXPaint can export text)",
}
_BY_KEYS = (
    ({"resolution", "line_of_sight"}, _VTT),
    ({"resolution", "portals"}, _VTT),
    ({"jsonVersion", "levels"}, _LDTK),
    ({"__header__"}, _LDTK),
    ({"layerInstances"}, _LDTK),
    ({"ogmoVersion"}, "an Ogmo Editor level"),
    ({"walls", "grid", "lights"}, "a Foundry VTT scene"),
    ({"header", "world"}, "a Dungeondraft map"),
    ({"tilesetId", "data"}, "an RPG Maker map"),
    ({"features", "type"}, "GeoJSON, as Watabou's city and village generators write"),
    ({"floors", "exit"}, "a house from Watabou's Dwellings"),
)
_BY_START = (
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"), "a picture"),
    ((b"%PDF-",), "a PDF"),
    ((b"PK\x03\x04",), "a ZIP archive or an office document"),
    ((b"{\\rtf",), "rich text (save it as plain text)"),
)


class AlreadyALevel(MapError):
    """It is a level file, whatever its suffix."""


@dataclass(frozen=True)
class Options:
    walls: Sequence[str] = ()  # Tiled layers whose every tile is a wall
    legend: str = ""  # for a text map's characters, or a Tiled map's tile ids
    floor: Terrain | None = None  # None: indoors in a dungeon, and otherwise outdoors


@dataclass(frozen=True)
class Source:
    """A file or a pasted text, of a format that can be read."""

    name: Path | str
    text: str
    format: str

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        if what := _BY_SUFFIX.get(path.suffix.lower()):
            raise _refused(path, what)
        content = read_bytes(path, MOST_BYTES)
        if what := next((what for starts, what in _BY_START if content.startswith(starts)), None):
            raise _refused(path, what)
        text = decode_text(content, str(path))
        if warning := encoding_warning(content, text):
            warnings.warn(f"{path}: {warning}", AtBayWarning, stacklevel=1)
        return cls.of_text(text, path)

    @classmethod
    def of_text(cls, text: str, name: Path | str = "the pasted map") -> "Source":
        if len(text) > MOST_BYTES:
            raise MapError(name, f"it is larger than the limit of {MOST_BYTES >> 20} MB")
        bare = text.lstrip("\ufeff").rstrip("\x1a").strip()
        if bare.startswith("```") and bare.endswith("```"):
            bare = bare.partition("\n")[2].removesuffix("```").strip()
        if re.search(r"(?i)<(svg|html)\b", bare[:500]):
            raise _refused(name, "a drawing or a web page (export the dungeon as JSON)")
        if re.match(r"<(\?xml|!|(map|tileset|template)\b)", bare):
            return cls(name, bare, TILED)
        is_json_file = isinstance(name, Path) and name.suffix.lower() in (".json", ".tmj")
        if re.match(r'\{\s*("|\}$)', bare) or (is_json_file and bare.startswith("{")):
            return cls(name, bare, _json_format(name, bare))
        if re.search(r"(?m)^map *= *('''|\"\"\"|\[)", bare):
            raise AlreadyALevel(name, "this is a level already: open it with `atbay edit`")
        if isinstance(name, Path) and (is_json_file or name.suffix.lower() == ".tmx"):
            raise MapError(name, f"this is not a map: it is neither XML nor a JSON object. {_READABLE}")
        return cls(name, text, TEXT)

    def read(self, options: Options, to_crop: bool = False) -> FoundMap:
        """A map that is to be cropped may be larger than a level."""
        most = MOST_SOURCE_TILES if to_crop else MOST_TILES
        if options.walls and self.format != TILED:
            raise MapError(self.name, f"--walls names a layer of a Tiled map, and this is a {self.format}")
        floor = options.floor or Terrain.OUTDOORS
        if self.format == TILED:
            return read_tiled(Path(self.name), self.text, options.walls, options.legend, floor, most)
        if self.format == TEXT:
            return read_text_map(self.name, self.text, options.legend, floor, most)
        if options.legend:
            raise MapError(self.name, f"a legend is for a text map or a Tiled map, and this is a {self.format}")
        reader = read_watabou if self.format == WATABOU else read_donjon
        found = reader(self.name, parse_json(self.name, self.text), options.floor or Terrain.INDOORS, most)
        if isinstance(self.name, Path):
            found.settings = {"name": self.name.stem} | found.settings
        found.settings = {key: text.encode(errors="replace").decode() for key, text in found.settings.items()}
        return found


def import_map(path: Path, options: Options = Options(), crop: Area | None = None) -> Imported:
    return to_level(Source.of_file(path).read(options, crop is not None), crop)


def _json_format(name: Path | str, text: str) -> str:
    keys = parse_json(name, text).keys()
    if "rects" in keys:
        return WATABOU
    if "cells" in keys and keys & {"cell_bit", "settings", "rooms"}:
        return DONJON
    if "orientation" not in keys and (what := next((what for known, what in _BY_KEYS if known <= keys), None)):
        raise _refused(name, what)
    if keys & {"orientation", "tilewidth", "tiledversion", "object"}:
        return TILED
    raise MapError(name, f"this JSON is not a map of a known kind. {_READABLE}")


def _refused(name: Path | str, what: str) -> MapError:
    return MapError(name, f"this is {what}, which cannot be imported. {_READABLE}")
