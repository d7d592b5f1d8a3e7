"""Turns an orthogonal Tiled map, in TMX or JSON, into a level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.errors import spelt_out
from game.files import levels
from game.files.levels.drafts import FORMAT, Draft, FileFault
from game.files.levels.read_fighters import FIGHTER_KEYS, TRAININGS
from game.files.levels.tables import plain_key
from game.files.levels.writing import Data, Rows, pairs_text, table_text
from game.files.tiled.documents import Part, TiledError
from game.files.tiled.painting import Painting
from game.files.tiled.resolved_map import Placed, ResolvedMap, Sheet
from game.rules.level import SIDES
from game.rules.notation import nearest, squash
from game.rules.terrain import Terrain, Tile

_USUAL_WEAPON = "short-sword"
_FIGHTER = (*(key for key in FIGHTER_KEYS if key != "at"), *TRAININGS)
_SETTINGS = ("name", "briefing", "round_limit", "defender")
_OPTIONS = ("reach", "speed_die", "ranges", "speed")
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
    survey = ResolvedMap(path, lenient=bool(walls))
    painting = Painting(survey, walls)
    band, goal = _go_through_layers(survey, painting)
    left, top, width, height = _bounds(survey, painting.drawn | {placed.centre for placed, _ in band} | set(goal))
    rows = Rows("".join(painting.terrain.get((left + x, top + y), floor) for x in range(width)) for y in range(height))
    if not painting.terrain:
        survey.notes.append("nothing names a terrain: give tiles a class such as wall, or name a layer with --walls")
    values = _known(survey, "the map", survey.map, (*_SETTINGS, *_OPTIONS, *_OBJECTIVE))
    settings = {"name": path.stem} | {key: values[key] for key in _SETTINGS if key in values}
    blocks = [pairs_text({"format": FORMAT} | settings), pairs_text({"map": rows})]
    for placed, data in band:
        blocks.append("[[fighters]]\n" + pairs_text({"at": [placed.centre[0] - left, placed.centre[1] - top]} | data))
    objective = {key: values[name] for name, key in _OBJECTIVE.items() if name in values}
    if goal and not objective:
        survey.notes.append("the goal is left out, as the map has no properties objective and objective_side")
    elif goal:
        objective["goal"] = [[x - left, y - top] for x, y in dict.fromkeys(goal)]
    tables = {"objective": objective, "rules": {key: values[key] for key in _OPTIONS if key in values}}
    blocks += [table_text(name, data) for name, data in tables.items() if data]
    try:
        draft = levels.parse("\n".join(blocks))
    except levels.LevelError as error:
        raise TiledError(path, *(fault.cause for fault in error.faults)) from None
    faults = [_reworded(path, fault, band) for fault in draft.faults if fault.place != ("fighters",)]
    notes = [spelt_out(f"{path}: {note}") for note in dict.fromkeys(survey.notes)]
    if len(notes) > _NOTES_SHOWN:
        notes[_NOTES_SHOWN:] = [f"{path}: and {len(notes) - _NOTES_SHOWN} more notes"]
    return Imported(draft if faults else levels.parse(levels.text_of(draft.level)), tuple(faults), tuple(notes))


def _go_through_layers(survey: ResolvedMap, painting: Painting) -> tuple[list[tuple[Placed, Data]], list[Tile]]:
    band, goal = [], []
    for sheet in survey.sheets:
        if not sheet.visible and not painting.of_layer(sheet):
            survey.notes.append(f"layer '{sheet.name}' is hidden, and is left out")
            continue
        painting.add_tiles(sheet)
        for placed in survey.objects(sheet):
            if not placed.thing.visible:
                survey.notes.append(f"{placed} is hidden, and is left out")
            elif "goal" in (squash(placed.thing.class_ or placed.thing.name), squash(sheet.layer.name)):
                goal += painting.covered(placed)
            elif (data := _fighter(survey, sheet, placed)) is not None:
                band.append((placed, data))
            elif not painting.add_object(sheet, placed):
                survey.notes.append(f"{placed} is left out: a fighter needs a property side, or the class red or blue")
    return band, goal


def _fighter(survey: ResolvedMap, sheet: Sheet, placed: Placed) -> Data | None:
    thing = placed.thing
    words = (thing.class_, *(word for layer in sheet.lineage for word in (layer.class_, layer.name)))
    side = next((squash(word) for word in words if squash(word) in SIDES), None)
    if not (side or squash(thing.class_) == "fighter" or {"side", "weapon"} & set(map(squash, thing.values))):
        return None
    data: Data = {key: value for key, value in (("side", side), ("name", thing.name)) if value}
    data |= _known(survey, str(placed), thing, _FIGHTER)
    if training := {key: data.pop(key) for key in TRAININGS if key in data}:
        data["skills"] = training
    if "weapon" not in data:
        survey.notes.append(f"{placed} has no property weapon, and gets a {_USUAL_WEAPON}")
        data["weapon"] = _USUAL_WEAPON
    return data


def _known(survey: ResolvedMap, what: str, part: Part, keys: Sequence[str]) -> Data:
    """Its properties under a level's own keys. The others are noted."""
    proper, data = {squash(key): key for key in keys}, {}
    for name, value in part.values.items():
        if plain_key(name) not in proper:
            if len(survey.notes) < 10 * _NOTES_SHOWN:
                guess = nearest(name, keys)
                survey.notes.append(f"{what}: the property '{name[:40]}' is left out; the nearest is '{guess}'")
        elif value not in ("", None):
            key = proper[plain_key(name)]
            data[key] = _text(value) if key in _TEXTS else _typed(value)
    return data


def _typed(value: Any, depth: int = 2) -> Any:
    """A new property in Tiled is a string, whatever is typed into it."""
    if isinstance(value, dict) and depth:
        return {_text(key): _typed(each, depth - 1) for key, each in value.items()}
    text = _text(value).strip()
    if re.fullmatch(r"[-+]?[0-9]{1,9}(\.0)?", text):
        return int(float(text))
    return {"true": True, "false": False}.get(text.lower(), text)


def _text(value: Any) -> str:
    return "a list or a class" if isinstance(value, list | dict) else str(value).encode(errors="replace").decode()


def _bounds(survey: ResolvedMap, used: set[Tile]) -> tuple[int, int, int, int]:
    """An infinite map is cut down to what is on it."""
    if not survey.map.infinite:
        return 0, 0, survey.map.width, survey.map.height
    if not used:
        raise TiledError(survey.path, "the map is empty")
    left, top = min(x for x, _ in used), min(y for _, y in used)
    width, height = max(x for x, _ in used) - left + 1, max(y for _, y in used) - top + 1
    survey.check_size(width, height)
    return left, top, width, height


def _reworded(path: Path, fault: FileFault, band: list[tuple[Placed, Data]]) -> str:
    place = fault.place
    if len(place) > 1 and place[0] == "fighters" and isinstance(place[1], int):
        place = (str(band[place[1]][0]), *place[2:])
    elif place[:1] == ("objective",):
        place = tuple(name for name, key in _OBJECTIVE.items() if place[1:] == (key,)) or place
    return str(replace(fault, file=str(path), line=None, place=place))
