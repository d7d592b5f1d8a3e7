"""Reads an orthogonal Tiled map, in TMX or JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.files.importing.found_map import (
    DEFAULT_WEAPON,
    NOTES_SHOWN,
    Area,
    FoundFighter,
    FoundMap,
    MapError,
    check_size,
)
from game.files.importing.tiled.documents import ObjectId, TiledPart
from game.files.importing.tiled.painting import Painting
from game.files.importing.tiled.resolved_map import PlacedObject, ResolvedLayer, ResolvedMap
from game.files.importing.tiled.shapes import tile_under
from game.files.levels.drafts import MOST_FIGHTERS
from game.files.levels.read_fighters import FIGHTER_KEYS, SKILL_KEYS
from game.files.levels.reading import RULE_KEYS
from game.files.levels.tables import normal_key
from game.files.levels.writing import Data
from game.rules.level import SIDES
from game.rules.notation import squash, suggestion
from game.rules.terrain import DOORS, Terrain, Tile
from game.text.numbers import plural

_FIGHTER = (*(key for key in FIGHTER_KEYS if key != "at"), *SKILL_KEYS)
_SETTINGS = ("name", "briefing", "round_limit", "defender")
_OBJECTIVE = {"objective_side": "side", "objective": "kind", "rounds": "rounds", "count": "count", "target": "target"}
_DOOR = ("barred_by", "strength")
_TEXTS = ("name", "briefing", "target", "notes", "group")


@dataclass
class _Objects:
    by_id: dict[int, PlacedObject] = field(default_factory=dict)
    fighters: list[tuple[PlacedObject, Data]] = field(default_factory=list)
    goal: list[Tile] = field(default_factory=list)
    doors: dict[Tile, Data] = field(default_factory=dict)
    unused: list[PlacedObject] = field(default_factory=list)


def read_tiled(path: Path, text: str, walls: Sequence[str], legend: str, floor: Terrain, most: int) -> FoundMap:
    """`walls` names layers of walls, `legend` gives tile ids a terrain, and `floor` lies where nothing names one."""
    resolved = ResolvedMap(path, text, bool(walls or legend), most)
    painting = Painting(resolved, walls, legend, floor)
    objects = _read_layers(resolved, painting)
    values = _known_properties(resolved, "the map", resolved.map, (*_SETTINGS, *RULE_KEYS, *_OBJECTIVE))
    objective = {key: values[name] for name, key in _OBJECTIVE.items() if name in values}
    if isinstance(objective.get("target"), ObjectId):
        objective["target"] = _target_name(resolved, objects, objective["target"])
    fighters = [_with_route(resolved, objects, placed, data) for placed, data in objects.fighters]
    if objects.goal and not objective:
        resolved.notes.append("the goal is left out, as the map has no properties objective and objective_side")
    for placed in objects.unused:
        resolved.notes.append(f"{placed} is left out: a fighter needs a property side, or the class red or blue")
    return FoundMap(
        path,
        _bounds(resolved, painting.drawn | {fighter.at for fighter in fighters} | set(objects.goal)),
        painting.terrain,
        floor,
        settings={"name": path.stem} | {key: values[key] for key in _SETTINGS if key in values},
        notes=resolved.notes,
        fighters=fighters,
        doors=objects.doors,
        objective=objective,
        goal=objects.goal if objective else [],
        rules={key: values[key] for key in RULE_KEYS if key in values},
        objective_names={key: name for name, key in _OBJECTIVE.items()},
        if_no_floor=painting.if_no_floor,
        if_no_walls=painting.if_no_walls,
    )


def _read_layers(resolved: ResolvedMap, painting: Painting) -> _Objects:
    objects = _Objects()
    for layer in resolved.layers:
        if not layer.visible and not painting.layer_terrain(layer):
            but = " but for its tiles that collide" if painting.add_tiles(layer, only_solid=True) else ""
            resolved.notes.append(f"layer '{layer.name}' is hidden, and is left out{but}")
            objects.by_id |= {placed.data.id: placed for placed in resolved.objects(layer)}
            continue
        painting.add_tiles(layer)
        labels = 0
        for placed in resolved.objects(layer):
            objects.by_id[placed.data.id] = placed
            if placed.data.text is None:
                _read_object(resolved, painting, layer, placed, objects)
            else:
                labels += 1
        if labels:
            resolved.notes.append(f"layer '{layer.name}': {plural(labels, 'text label')} left out")
    return objects


def _read_object(
    resolved: ResolvedMap, painting: Painting, layer: ResolvedLayer, placed: PlacedObject, objects: _Objects
) -> None:
    if not placed.data.visible:
        resolved.notes.append(f"{placed} is hidden, and is left out")
    elif "goal" in (squash(placed.data.class_ or placed.data.name), squash(layer.data.name)):
        objects.goal += resolved.object_covers(placed)
    elif (data := _fighter(resolved, layer, placed)) is not None:
        objects.fighters.append((placed, data))
        if len(objects.fighters) > MOST_FIGHTERS:
            raise MapError(resolved.path, f"it has more fighters than the limit of {MOST_FIGHTERS}")
    elif not painting.add_object(layer, placed):
        objects.unused.append(placed)
    elif painting.terrain.get(placed.centre) in DOORS and set(map(squash, placed.data.values)) & set(
        map(squash, _DOOR)
    ):
        data = _known_properties(resolved, str(placed), placed.data, _DOOR)
        objects.doors |= dict.fromkeys(resolved.object_covers(placed), data)


def _target_name(resolved: ResolvedMap, objects: _Objects, id_: int) -> str:
    """The name of the fighter whom an object reference means. He gets one that is his alone."""
    data = next((data for placed, data in objects.fighters if placed.data.id == id_), None)
    if data is None:
        what = "is not a fighter" if id_ in objects.by_id else "is not on the map"
        raise MapError(resolved.path, f"target: object {id_} {what}")
    stem, taken = data.get("name", "Captain"), {other.get("name") for _, other in objects.fighters if other is not data}
    name: str = next(name for name in (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 3))) if name not in taken)
    data["name"] = name
    return name


def _with_route(resolved: ResolvedMap, objects: _Objects, placed: PlacedObject, data: Data) -> FoundFighter:
    """A `route` that refers to a line has a waypoint at each of its points. Any other object is one waypoint."""
    if not isinstance(data.get("route"), ObjectId):
        return FoundFighter(str(placed), placed.centre, data)
    id_ = data.pop("route")
    if (line := objects.by_id.get(id_)) is None:
        raise MapError(resolved.path, f"{placed}, route: object {id_} is not on the map")
    objects.unused = [each for each in objects.unused if each is not line]
    route = list(map(tile_under, line.points)) if line.data.polyline or line.data.polygon else [line.centre]
    return FoundFighter(str(placed), placed.centre, data, tuple(route[1:] if route[0] == placed.centre else route))


def _fighter(resolved: ResolvedMap, layer: ResolvedLayer, placed: PlacedObject) -> Data | None:
    object_ = placed.data
    words = (object_.class_, *(word for each in layer.ancestry for word in (each.class_, each.name)))
    side = next((squash(word) for word in words if squash(word) in SIDES), None)
    if object_.polyline and not (object_.class_ or object_.values):  # a route, drawn on its side's layer
        return None
    if not (side or squash(object_.class_) == "fighter" or {"side", "weapon"} & set(map(squash, object_.values))):
        return None
    data: Data = {key: value for key, value in (("side", side), ("name", object_.name)) if value}
    data |= _known_properties(resolved, str(placed), object_, _FIGHTER)
    if skills := {key: data.pop(key) for key in SKILL_KEYS if key in data}:
        data["skills"] = skills
    if "weapon" not in data:
        resolved.notes.append(f"{placed} has no property weapon, and gets a {DEFAULT_WEAPON}")
        data["weapon"] = DEFAULT_WEAPON
    return data


def _known_properties(resolved: ResolvedMap, what: str, part: TiledPart, keys: Sequence[str]) -> Data:
    """The properties that match `keys`, renamed to those keys. Each of the others gets a note."""
    canonical, data = {squash(key): key for key in keys}, {}
    for name, value in part.values.items():
        if normal_key(name) not in canonical:
            if len(resolved.notes) < 10 * NOTES_SHOWN:
                resolved.notes.append(f"{what}: the property '{name[:40]}' is left out{suggestion(name, keys)}")
        elif value not in ("", None):
            key = canonical[normal_key(name)]
            is_reference = isinstance(value, ObjectId) and key in ("target", "route")
            data[key] = value if is_reference else _text(value) if key in _TEXTS else _parse_value(value)
    return data


def _parse_value(value: Any, depth: int = 2) -> Any:
    """Turn text into a number or a boolean where it is one, since Tiled's properties are strings by default."""
    if isinstance(value, dict) and depth:
        return {_text(key): _parse_value(each, depth - 1) for key, each in value.items()}
    text = _text(value).strip()
    if re.fullmatch(r"[-+]?[0-9]{1,9}(\.0)?", text):
        return int(float(text))
    return {"true": True, "false": False}.get(text.lower(), text)


def _text(value: Any) -> str:
    return "a list or a class" if isinstance(value, list | dict) else str(value).encode(errors="replace").decode()


def _bounds(resolved: ResolvedMap, used: set[Tile]) -> Area:
    """An infinite map is cut down to what is on it."""
    if not resolved.map.infinite:
        return Area(0, 0, resolved.map.width, resolved.map.height)
    if not used:
        raise MapError(resolved.path, "the map is empty")
    area = Area.around(used)
    check_size(resolved.path, area.width, area.height, resolved.most)
    return area
