"""Turns an orthogonal Tiled map, in TMX or JSON, into a level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.errors import spelt_out
from game.files import levels
from game.files.levels.drafts import FORMAT, Draft, FileFault
from game.files.levels.read_fighters import FIGHTER_KEYS, SKILL_KEYS
from game.files.levels.reading import RULE_KEYS
from game.files.levels.tables import normal_key
from game.files.levels.writing import Data, Rows, pairs_text, table_text
from game.files.tiled.documents import TiledError, TiledPart
from game.files.tiled.painting import Painting
from game.files.tiled.resolved_map import PlacedObject, ResolvedLayer, ResolvedMap
from game.rules.level import SIDES
from game.rules.notation import squash, suggestion
from game.rules.terrain import Terrain, Tile

_DEFAULT_WEAPON = "short-sword"
_FIGHTER = (*(key for key in FIGHTER_KEYS if key != "at"), *SKILL_KEYS)
_SETTINGS = ("name", "briefing", "round_limit", "defender")
_OBJECTIVE = {"objective_side": "side", "objective": "kind", "rounds": "rounds", "count": "count", "target": "target"}
_TEXTS = ("name", "briefing", "target", "notes")
_NOTES_SHOWN = 30


@dataclass(frozen=True)
class Imported:
    draft: Draft
    faults: tuple[str, ...]  # in the map's own terms. A side with no fighters yet is not among them.
    notes: tuple[str, ...]  # what was left out or assumed


def import_map(path: Path, walls: Sequence[str] = (), floor: Terrain = Terrain.OUTDOORS) -> Imported:
    """`walls` names layers whose every tile is a wall, and `floor` is what lies where nothing names a terrain."""
    resolved = ResolvedMap(path, lenient=bool(walls))
    painting = Painting(resolved, walls)
    fighters, goal = _read_layers(resolved, painting)
    left, top, width, height = _bounds(resolved, painting.drawn | {placed.centre for placed, _ in fighters} | set(goal))
    rows = Rows("".join(painting.terrain.get((left + x, top + y), floor) for x in range(width)) for y in range(height))
    if not painting.terrain:
        resolved.notes.append("nothing names a terrain: give tiles a class such as wall, or name a layer with --walls")
    values = _known_properties(resolved, "the map", resolved.map, (*_SETTINGS, *RULE_KEYS, *_OBJECTIVE))
    settings = {"name": path.stem} | {key: values[key] for key in _SETTINGS if key in values}
    blocks = [pairs_text({"format": FORMAT} | settings), pairs_text({"map": rows})]
    for placed, data in fighters:
        blocks.append("[[fighters]]\n" + pairs_text({"at": [placed.centre[0] - left, placed.centre[1] - top]} | data))
    objective = {key: values[name] for name, key in _OBJECTIVE.items() if name in values}
    if goal and not objective:
        resolved.notes.append("the goal is left out, as the map has no properties objective and objective_side")
    elif goal:
        objective["goal"] = [[x - left, y - top] for x, y in dict.fromkeys(goal)]
    tables = {"objective": objective, "rules": {key: values[key] for key in RULE_KEYS if key in values}}
    blocks += [table_text(name, data) for name, data in tables.items() if data]
    try:
        draft = levels.parse("\n".join(blocks))
    except levels.LevelError as error:
        raise TiledError(path, *(fault.cause for fault in error.faults)) from None
    faults = [_in_map_terms(path, fault, fighters) for fault in draft.faults if fault.place != ("fighters",)]
    notes = [spelt_out(f"{path}: {note}") for note in dict.fromkeys(resolved.notes)]
    if len(notes) > _NOTES_SHOWN:
        notes[_NOTES_SHOWN:] = [f"{path}: and {len(notes) - _NOTES_SHOWN} more notes"]
    return Imported(draft if faults else levels.parse(levels.text_of(draft.level)), tuple(faults), tuple(notes))


def _read_layers(resolved: ResolvedMap, painting: Painting) -> tuple[list[tuple[PlacedObject, Data]], list[Tile]]:
    fighters, goal = [], []
    for layer in resolved.layers:
        if not layer.visible and not painting.layer_terrain(layer):
            resolved.notes.append(f"layer '{layer.name}' is hidden, and is left out")
            continue
        painting.add_tiles(layer)
        for placed in resolved.objects(layer):
            if not placed.data.visible:
                resolved.notes.append(f"{placed} is hidden, and is left out")
            elif "goal" in (squash(placed.data.class_ or placed.data.name), squash(layer.data.name)):
                goal += painting.covered(placed)
            elif (data := _fighter(resolved, layer, placed)) is not None:
                fighters.append((placed, data))
                if len(fighters) > levels.MOST_FIGHTERS:
                    raise TiledError(resolved.path, f"it has more fighters than the limit of {levels.MOST_FIGHTERS}")
            elif not painting.add_object(layer, placed):
                resolved.notes.append(
                    f"{placed} is left out: a fighter needs a property side, or the class red or blue"
                )
    return fighters, goal


def _fighter(resolved: ResolvedMap, layer: ResolvedLayer, placed: PlacedObject) -> Data | None:
    object_ = placed.data
    words = (object_.class_, *(word for each in layer.ancestry for word in (each.class_, each.name)))
    side = next((squash(word) for word in words if squash(word) in SIDES), None)
    if not (side or squash(object_.class_) == "fighter" or {"side", "weapon"} & set(map(squash, object_.values))):
        return None
    data: Data = {key: value for key, value in (("side", side), ("name", object_.name)) if value}
    data |= _known_properties(resolved, str(placed), object_, _FIGHTER)
    if skills := {key: data.pop(key) for key in SKILL_KEYS if key in data}:
        data["skills"] = skills
    if "weapon" not in data:
        resolved.notes.append(f"{placed} has no property weapon, and gets a {_DEFAULT_WEAPON}")
        data["weapon"] = _DEFAULT_WEAPON
    return data


def _known_properties(resolved: ResolvedMap, what: str, part: TiledPart, keys: Sequence[str]) -> Data:
    """The properties that match `keys`, renamed to those keys. Each of the others gets a note."""
    canonical, data = {squash(key): key for key in keys}, {}
    for name, value in part.values.items():
        if normal_key(name) not in canonical:
            if len(resolved.notes) < 10 * _NOTES_SHOWN:
                resolved.notes.append(f"{what}: the property '{name[:40]}' is left out{suggestion(name, keys)}")
        elif value not in ("", None):
            key = canonical[normal_key(name)]
            data[key] = _text(value) if key in _TEXTS else _parse_value(value)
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


def _bounds(resolved: ResolvedMap, used: set[Tile]) -> tuple[int, int, int, int]:
    """An infinite map is cut down to what is on it."""
    if not resolved.map.infinite:
        return 0, 0, resolved.map.width, resolved.map.height
    if not used:
        raise TiledError(resolved.path, "the map is empty")
    left, top = min(x for x, _ in used), min(y for _, y in used)
    width, height = max(x for x, _ in used) - left + 1, max(y for _, y in used) - top + 1
    resolved.check_size(width, height)
    return left, top, width, height


def _in_map_terms(path: Path, fault: FileFault, fighters: list[tuple[PlacedObject, Data]]) -> str:
    place = fault.place
    if len(place) > 1 and place[0] == "fighters" and isinstance(place[1], int):
        place = (str(fighters[place[1]][0]), *place[2:])
    elif place[:1] == ("objective",):
        place = tuple(name for name, key in _OBJECTIVE.items() if place[1:] == (key,)) or place
    return str(replace(fault, file=str(path), line=None, place=place))
