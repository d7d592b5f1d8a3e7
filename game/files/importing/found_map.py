"""A map as another tool drew it, and the level that is made of it, whole or cropped."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game.errors import AtBayError, spelt_out
from game.files import levels
from game.files.levels.drafts import FORMAT, MOST_TILES, Draft, FileFault
from game.files.levels.writing import Data, Rows, listed_text, pairs_text, table_text
from game.rules.terrain import BARRIERS, DOORS, FLOORS, Terrain, Tile
from game.text.numbers import plural

MOST_SOURCE_TILES = 1024  # across and down, of a map that is to be cropped
DEFAULT_WEAPON = "short-sword"
NOTES_SHOWN = 30


class MapError(AtBayError):
    def __init__(self, source: Path | str, *causes: str) -> None:
        super().__init__("\n".join(spelt_out(f"{source}: {cause}") for cause in causes))


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, tiles: "set[Tile] | list[Tile]", margin: int = 0) -> "Area":
        left, top = min(x for x, _ in tiles) - margin, min(y for _, y in tiles) - margin
        right, bottom = max(x for x, _ in tiles) + margin, max(y for _, y in tiles) + margin
        return cls(left, top, right - left + 1, bottom - top + 1)

    @classmethod
    def parse(cls, text: str) -> "Area":
        numbers = re.split(r"\s*[,;x×]\s*|\s+", text.strip().strip("[]()").strip())
        if len(numbers) != 4 or not all(re.fullmatch("[0-9]{1,9}", each) for each in numbers):
            raise AtBayError(f"give four whole numbers, X,Y,WIDTH,HEIGHT, such as 4,0,30,20, not {text[:40]!r}")
        area = cls(*map(int, numbers))
        if not (0 < area.width <= MOST_TILES and 0 < area.height <= MOST_TILES):
            raise AtBayError(f"the width and the height are from 1 to the limit of {MOST_TILES}")
        return area

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.width)

    @property
    def rows(self) -> range:
        return range(self.top, self.top + self.height)

    def has(self, tile: Tile) -> bool:
        return tile[0] in self.columns and tile[1] in self.rows

    def tiles(self) -> list[Tile]:
        return [(x, y) for y in self.rows for x in self.columns]


@dataclass(frozen=True)
class FoundFighter:
    label: str  # what the map's own tool calls him
    at: Tile
    data: Data
    route: tuple[Tile, ...] = ()


@dataclass
class FoundMap:
    """Tiles are in the source's own coordinates, which may be negative."""

    source: Path | str
    area: Area
    terrain: dict[Tile, Terrain]
    filler: Terrain  # what lies on the other tiles
    settings: Data = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fighters: list[FoundFighter] = field(default_factory=list)
    doors: dict[Tile, Data] = field(default_factory=dict)
    objective: Data = field(default_factory=dict)
    goal: list[Tile] = field(default_factory=list)
    rules: Data = field(default_factory=dict)
    objective_names: dict[str, str] = field(default_factory=dict)  # the source's word for a key of the objective
    if_no_floor: str = ""  # what to try
    if_no_walls: str = ""

    def rows(self, area: Area) -> Rows:
        return Rows("".join(self.terrain.get((x, y), self.filler) for x in area.columns) for y in area.rows)


@dataclass(frozen=True)
class Imported:
    draft: Draft
    faults: tuple[str, ...]  # in the map's own terms. A side with no fighters yet is not among them.
    notes: tuple[str, ...]  # what was left out or assumed. That there is no floor, or no wall, comes first.


def check_size(source: Path | str, width: int, height: int, most: int) -> None:
    if not (0 < width <= most and 0 < height <= most):
        cause = f"the map is {width}×{height} tiles, and a level is from 1×1 to the limit of {MOST_TILES}×{MOST_TILES}"
        if max(width, height) > MOST_SOURCE_TILES:
            cause += f"; even to be cropped, a map is at most {MOST_SOURCE_TILES}×{MOST_SOURCE_TILES}"
        elif min(width, height) > 0:
            cause += "; take a part of it with --crop X,Y,W,H"
        raise MapError(source, cause)


def to_level(found: FoundMap, crop: Area | None = None) -> Imported:
    """`crop` counts from the top left tile of the whole map."""
    notes = list(found.notes)
    area = _cropped(found, crop, notes) if crop else found.area
    check_size(found.source, area.width, area.height, MOST_TILES)
    rows = found.rows(area)
    fighters = [fighter for fighter in found.fighters if not crop or area.has(fighter.at)]
    if gone := len(found.fighters) - len(fighters):
        notes.insert(0, f"the crop leaves out {plural(gone, 'fighter')}")
    if len(fighters) > levels.MOST_FIGHTERS:
        raise MapError(found.source, f"it has more fighters than the limit of {levels.MOST_FIGHTERS}")

    def placed(tiles: "tuple[Tile, ...] | list[Tile]") -> list[list[int]]:
        return [[x - area.left, y - area.top] for x, y in tiles if not crop or area.has((x, y))]

    blocks = [pairs_text({"format": FORMAT} | found.settings), pairs_text({"map": rows})]
    for fighter in fighters:
        route = {"route": placed(fighter.route)} if placed(fighter.route) else {}
        blocks.append(listed_text("fighters", {"at": placed([fighter.at])[0]} | fighter.data | route))
    for tile, data in found.doors.items():
        if area.has(tile) and found.terrain.get(tile) in DOORS:
            blocks.append(listed_text("doors", {"at": placed([tile])[0]} | data))
    objective = dict(found.objective)
    if goal := placed(list(dict.fromkeys(found.goal))):
        objective["goal"] = goal
    cut_off = {each.data.get("name") for each in found.fighters} - {each.data.get("name") for each in fighters}
    if (found.goal and not goal) or objective.get("target", "") in cut_off:
        objective = {}
        notes.insert(0, "the crop leaves out the objective, whose goal or target lies outside it")
    blocks += [table_text(name, data) for name, data in (("objective", objective), ("rules", found.rules)) if data]
    try:
        draft = levels.parse("\n".join(blocks))
    except levels.LevelError as error:
        raise MapError(found.source, *(fault.cause for fault in error.faults)) from None
    faults = [_in_map_terms(found, fault, fighters) for fault in draft.faults if fault.place != ("fighters",)]
    notes = [spelt_out(f"{found.source}: {note}") for note in dict.fromkeys([*_lacks(found, rows), *notes])]
    if len(notes) > NOTES_SHOWN:
        notes[NOTES_SHOWN:] = [f"{found.source}: and {len(notes) - NOTES_SHOWN} more notes"]
    return Imported(draft if faults else levels.parse(levels.text_of(draft.level)), tuple(faults), tuple(notes))


def _cropped(found: FoundMap, crop: Area, notes: list[str]) -> Area:
    whole = found.area
    size = f"{whole.width}×{whole.height} tiles"
    if crop.left >= whole.width or crop.top >= whole.height:
        raise MapError(found.source, f"the crop starts at [{crop.left}, {crop.top}], outside the map's {size}")
    width, height = min(crop.width, whole.width - crop.left), min(crop.height, whole.height - crop.top)
    if (width, height) != (crop.width, crop.height):
        notes.insert(0, f"the crop runs past the map's {size}, and is cut to {width}×{height}")
    return Area(whole.left + crop.left, whole.top + crop.top, width, height)


def _lacks(found: FoundMap, rows: Rows) -> list[str]:
    used, anywhere = set("".join(rows)), set(found.terrain.values())
    for kinds, noun, advice in ((FLOORS, "floor", found.if_no_floor), (BARRIERS - DOORS, "walls", found.if_no_walls)):
        if used.isdisjoint(kinds):
            cropped_away = not anywhere.isdisjoint(kinds) and (len(rows[0]), len(rows)) != found.area[2:]
            return [": ".join(filter(None, (f"the result has no {noun}", "move the crop" if cropped_away else advice)))]
    return []


def _in_map_terms(found: FoundMap, fault: FileFault, fighters: list[FoundFighter]) -> str:
    place = fault.place
    if len(place) > 1 and place[0] == "fighters" and isinstance(place[1], int):
        place = (fighters[place[1]].label, *place[2:])
    elif len(place) == 2 and place[0] == "objective" and place[1] in found.objective_names:
        place = (found.objective_names[str(place[1])],)
    return str(replace(fault, file=str(found.source), line=None, place=place))
