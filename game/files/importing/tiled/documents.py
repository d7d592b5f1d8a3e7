"""Tiled's maps, tilesets and templates, in XML or JSON, as one set of dataclasses."""

import json
import math
import re
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from game.errors import AtBayWarning
from game.files.disk import MEGABYTE, read_bytes
from game.files.importing.found_map import MapError
from game.files.levels.source import decode_text, encoding_warning
from game.files.levels.tables import normal_key
from game.files.plain_data import DecodeError, decode

T = TypeVar("T")
MOST_BYTES = 16 * MEGABYTE
MOST_ELEMENTS = 200_000
MOST_DEPTH = 64
_NUMBERS = {"id", "gid", "firstgid", "x", "y", "width", "height", "tilewidth", "tileheight", "offsetx", "offsety"}
_NUMBERS |= {"rotation", "opacity"}
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group", "imagelayer": "imagelayer"}
_SHAPES = ("ellipse", "capsule", "text", "point")


class ObjectId(int):
    """The value of a property that refers to an object."""


@dataclass(frozen=True)
class TiledPart:
    """The fields common to every part of a map. Tiled has called a class both `type` and `class`."""

    name: str = ""
    type: str = ""
    class_: str = ""
    properties: Any = None
    visible: bool = True

    @property
    def values(self) -> dict[str, Any]:
        """Its properties, with the members of any that is a class."""
        listed = self.properties
        if isinstance(listed, list):
            listed = {str(each.get("name")): _typed_value(each) for each in listed if isinstance(each, dict)}
        values: dict[str, Any] = {}
        for name, value in listed.items() if isinstance(listed, dict) else ():
            values |= value if isinstance(value, dict) and normal_key(name) != "skills" else {name: value}
        return values


def _typed_value(listed: dict[str, Any]) -> Any:
    value = listed.get("value")
    return (ObjectId(value) or None) if listed.get("type") == "object" and type(value) is int else value


@dataclass(frozen=True)
class Offset:
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Cells:
    """A finite layer's tiles, or one chunk of an infinite layer's."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    data: Any = None


@dataclass(frozen=True)
class Layer(TiledPart, Cells):
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Cells] | None = None
    offsetx: float = 0
    offsety: float = 0
    opacity: float = 1
    objects: list[dict[str, Any]] = field(default_factory=list)
    layers: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class TiledObject(TiledPart):
    id: int = 0
    gid: int = 0
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    template: str = ""
    ellipse: Any = None
    capsule: Any = None
    point: Any = None
    text: Any = None
    polygon: list[Offset] | None = None
    polyline: list[Offset] | None = None


@dataclass(frozen=True)
class TileDefinition(TiledPart):
    id: int = 0
    imagewidth: int = 0
    imageheight: int = 0
    width: int = 0  # of the part of the image that is used
    height: int = 0
    objectgroup: Layer | None = None  # its collision shapes


@dataclass(frozen=True)
class Tileset(TiledPart):
    firstgid: int = 1
    source: str = ""
    objectalignment: str = "unspecified"
    tilewidth: int = 0
    tileheight: int = 0
    tileoffset: Offset = Offset()
    tilerendersize: str = "tile"
    tiles: list[TileDefinition] = field(default_factory=list)

    @cached_property
    def tiles_by_id(self) -> dict[int, TileDefinition]:
        return {tile.id: tile for tile in self.tiles}


@dataclass(frozen=True)
class ObjectTemplate:
    object: dict[str, Any]
    tileset: Tileset | None = None


@dataclass(frozen=True)
class Map(TiledPart):
    orientation: str = ""
    width: int = 0
    height: int = 0
    tilewidth: int = 0
    tileheight: int = 0
    infinite: bool = False
    layers: list[Any] = field(default_factory=list)
    tilesets: list[Tileset] = field(default_factory=list)


def read(path: Path, shape: type[T]) -> T:
    content = read_bytes(path, MOST_BYTES)
    text = decode_text(content, str(path))
    if warning := encoding_warning(content, text):
        warnings.warn(f"{path}: {warning}", AtBayWarning, stacklevel=1)
    return parse(path, text, shape)


def parse(path: Path, text: str, shape: type[T]) -> T:
    """A map, a tileset or a template. XML or JSON is told by the content, not the suffix."""
    text, kind = text.strip(), kind_of(shape)
    if text.startswith("<"):
        root = _parse_xml(path, text)
        found, data = root.tag, _as_json(root)
    elif text.startswith("{"):
        data = parse_json(path, text)
        found = data.get("type", kind)
    else:
        raise MapError(path, f"this is not a Tiled {kind}: it is neither XML nor JSON")
    if found != kind:
        raise MapError(path, f"this is not a Tiled {kind}, but a '{str(found)[:40]}'")
    return decode_part(path, shape, data)


def decode_part(path: Path, shape: type[T], data: Any) -> T:
    try:
        value: T = decode(shape, data)
    except DecodeError as error:
        raise MapError(path, f"in the {kind_of(shape)}, {error}") from None
    return value


def parse_json(path: Path | str, text: str) -> dict[str, Any]:
    def table(data: dict[str, Any]) -> dict[str, Any]:
        if "class" in data:
            data["class_"] = data.pop("class")
        if "tileproperties" in data or ("tilewidth" in data and isinstance(data.get("tiles"), dict)):  # before 1.2
            tiles = {id_: dict(tile) for id_, tile in dict(data.get("tiles", {})).items()}
            for id_, properties in dict(data.get("tileproperties", {})).items():
                tiles.setdefault(id_, {})["properties"] = properties
            data["tiles"] = [tile | {"id": int(id_)} for id_, tile in tiles.items()]
        return data

    if text.count("{") + text.count("[") > MOST_ELEMENTS:
        raise MapError(path, f"the file has more than the limit of {MOST_ELEMENTS:,} elements")
    try:
        data: dict[str, Any] = json.loads(text, object_hook=table)
    except json.JSONDecodeError as error:
        raise MapError(path, f"line {error.lineno}: this is not valid JSON: {error.msg.lower()}") from None
    except (ValueError, TypeError, RecursionError):
        raise MapError(path, "this is not JSON as a map is written") from None
    return data


def _parse_xml(path: Path, text: str) -> Element:
    """Parse within the limits, refusing entity declarations. A layer's `<tile>` elements become CSV as they come."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    open_tags: list[str] = []
    elements = 0

    def refuse(cause: str) -> None:
        raise MapError(path, f"line {parser.CurrentLineNumber}: {cause}")

    def is_cell(tag: str) -> bool:
        return tag == "tile" and open_tags[-1:] in (["data"], ["chunk"])

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        if is_cell(tag):
            builder.data(f"{attributes.get('gid', 0)},")
        else:
            builder.start(tag, attributes)
            elements += 1
        open_tags.append(tag)
        if elements > MOST_ELEMENTS or len(open_tags) > MOST_DEPTH:
            refuse(f"the file is past the limit of {MOST_ELEMENTS:,} elements, nested {MOST_DEPTH} deep")

    def end(tag: str) -> None:
        open_tags.pop()
        if not is_cell(tag):
            builder.end(tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.EntityDeclHandler = lambda *_: refuse("the file declares XML entities, which no Tiled map does")
    parser.AttlistDeclHandler = lambda *_: refuse("the file declares XML attributes, which no Tiled map does")
    if text.count(",") > MOST_ELEMENTS and sum(map(len, re.findall(r'points="[^"]*', text))) > 10 * MOST_ELEMENTS:
        raise MapError(path, f"its polygons have more than the limit of {MOST_ELEMENTS:,} points")
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise MapError(path, f"line {error.lineno}: this is not valid XML: {expat.ErrorString(error.code)}") from None
    return builder.close()


def _as_json(element: Element) -> dict[str, Any]:
    """An element as Tiled would have written it in JSON."""
    data: dict[str, Any] = {}
    for key, value in element.attrib.items():
        if key in ("visible", "infinite"):
            data[key] = value not in ("0", "false")
        else:
            data["class_" if key == "class" else key] = _number(value) if key in _NUMBERS else value
    for child in element:
        if child.tag == "properties":
            types = {each.get("name", ""): each.get("type") for each in child}
            values = _properties(child).items()
            data["properties"] = [{"name": name, "type": types[name], "value": value} for name, value in values]
        elif child.tag == "tileoffset" or (child.tag, element.tag) == ("objectgroup", "tile"):
            data[child.tag] = _as_json(child)
        elif (child.tag, element.tag) == ("image", "tile"):
            data |= {f"image{key}": _number(child.get(key, "0")) for key in ("width", "height")}
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            data[child.tag] = [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]
        elif child.tag in _LAYERS:
            data.setdefault("layers", []).append(_as_json(child) | {"type": _LAYERS[child.tag]})
        elif element.tag == "template":
            data[child.tag] = _as_json(child)
        elif child.tag in ("tileset", "tile", "object", "chunk"):
            data.setdefault(f"{child.tag}s", []).append(_as_json(child))
        elif child.tag == "data":
            data |= _as_json(child)
        elif child.tag in _SHAPES:
            data[child.tag] = True
    if element.tag in ("data", "chunk"):
        data["data"] = element.text or ""
    return data


def _properties(element: Element) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for each in element:
        text, kind = each.get("value", each.text or ""), each.get("type")
        is_number = kind in ("int", "float", "object")
        value: Any = text == "true" if kind == "bool" else _number(text) if is_number else text
        values[each.get("name", "")] = (_properties(each[0]) if len(each) else {}) if kind == "class" else value
    return values


def _number(text: str) -> Any:
    """Text that is not a number is returned as it is, for `decode` to refuse with its place."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if math.isfinite(number) and number.is_integer() else number


def kind_of(shape: type) -> str:
    """Tiled's own word for a document or a part of one."""
    return {Map: "map", Layer: "layer", Tileset: "tileset", TiledObject: "object", ObjectTemplate: "template"}[shape]
