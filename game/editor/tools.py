"""The editing tools. A stroke is one use of a tool, from press to release."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import assert_never

from game.editor import fighter_edits, map_edits, shapes
from game.files.levels import MOST_FIGHTERS
from game.rules.decor import Prop, PropKind
from game.rules.level import Fighter, Level, Side
from game.rules.terrain import DOORS, FLOORS, Terrain, Tile


class Tool(StrEnum):
    SELECT = "Select"
    BRUSH = "Brush"
    LINE = "Line"
    RECTANGLE = "Rectangle"
    ROOM = "Room"
    FILL = "Fill"
    ERASE = "Erase"
    GOAL = "Goal"
    RED = "Red"
    BLUE = "Blue"
    ROUTE = "Route"  # it needs a chosen fighter, so it is offered with him and not in the toolbox
    PROP = "Prop"


TOOLBOX = tuple(tool for tool in Tool if tool is not Tool.ROUTE)
PAINT_TOOLS = (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)
SIZED_TOOLS = (Tool.BRUSH, Tool.LINE, Tool.ERASE, Tool.GOAL, Tool.PROP)
SHAPE_TOOLS = (Tool.LINE, Tool.RECTANGLE, Tool.ROOM)
TWO_POINT_TOOLS = (Tool.SELECT, *SHAPE_TOOLS)
TOOL_SIDES: dict[Tool, Side] = {Tool.RED: "red", Tool.BLUE: "blue"}
MOST_SIZE = 9


@dataclass
class Stroke:
    """Its result is always recomputed from `before`, so that a shape can shrink again as it is dragged."""

    before: Level
    tool: Tool
    start: Tile
    terrain: Terrain = Terrain.WALL
    size: int = 1
    new_fighter: Fighter | None = None  # what the Red and Blue tools place
    copying: bool = False  # the Select tool drags a copy of the fighter
    prop: PropKind = "barrels"
    fighter: int | None = None  # the index of the one whose route the Route tool changes
    path: list[Tile] = field(init=False)

    def __post_init__(self) -> None:
        self.path = [self.start]

    @property
    def end(self) -> Tile:
        return self.path[-1]

    @property
    def description(self) -> str:
        """Its name in the undo history."""
        if self.tool is Tool.SELECT:
            return "Copy a fighter" if self.copying else "Move a fighter"
        return "Place fighters" if self.tool in TOOL_SIDES else self.tool

    def reach(self, tile: Tile) -> None:
        """Extend the path to a tile, filling in those that a fast mouse skipped."""
        self.path += shapes.line(self.end, tile)[1:]

    def tiles(self) -> set[Tile]:
        match self.tool:
            case Tool.SELECT | Tool.ROUTE:
                return {self.end}
            case Tool.LINE:
                return shapes.thicken(shapes.line(self.start, self.end), self.size)
            case Tool.RECTANGLE | Tool.ROOM:
                return shapes.rectangle(self.start, self.end)
            case Tool.FILL:
                return shapes.flood(self.before.map, self.start)
            case Tool.BRUSH | Tool.ERASE | Tool.GOAL | Tool.PROP:
                return shapes.thicken(set(self.path), self.size)
            case Tool.RED | Tool.BLUE:
                return set(self.path)
            case _:
                assert_never(self.tool)

    def level(self) -> Level:
        """The level with this stroke applied."""
        level = self.before
        match self.tool:
            case Tool.BRUSH | Tool.LINE | Tool.RECTANGLE | Tool.FILL:
                return map_edits.paint(level, dict.fromkeys(self.tiles(), self.terrain))
            case Tool.ROOM:
                return map_edits.paint(level, shapes.room(self.start, self.end))
            case Tool.GOAL:
                return fighter_edits.mark_goal(level, sorted(self.tiles()), not _is_goal(level, self.start))
            case Tool.PROP:
                again = level.decor.by_tile.get(self.start) == Prop(self.prop, self.start)
                return map_edits.dress(level, self.tiles(), None if again else self.prop)
            case Tool.ROUTE:
                return level if self.fighter is None else fighter_edits.toggle_waypoint(level, self.fighter, self.end)
            case Tool.ERASE:
                return _erase(level, self.start, self.tiles())
            case Tool.SELECT:
                index = fighter_edits.fighter_at(level, self.start)
                if index is None or (self.copying and len(level.fighters) >= MOST_FIGHTERS):
                    return level
                return (fighter_edits.copy if self.copying else fighter_edits.move)(level, index, self.end)
            case Tool.RED | Tool.BLUE:
                for tile in dict.fromkeys(self.path):
                    if self.new_fighter and len(level.fighters) < MOST_FIGHTERS:
                        level = fighter_edits.place(level, replace(self.new_fighter, at=tile))
                return level
            case _:
                assert_never(self.tool)


def _is_goal(level: Level, tile: Tile) -> bool:
    return level.objective is not None and tile in level.objective.goal


def _erase(level: Level, start: Tile, tiles: set[Tile]) -> Level:
    """Erase only the kind of thing that the stroke began on: fighters, goal tiles, props, or else obstacles."""
    if fighter_edits.fighter_at(level, start) is not None:
        return fighter_edits.remove_all(level, {index for index, each in enumerate(level.fighters) if each.at in tiles})
    if _is_goal(level, start):
        return fighter_edits.mark_goal(level, tiles, False)
    if start in level.decor.by_tile:
        return map_edits.dress(level, tiles, None)
    plain = sorted(FLOORS - DOORS)
    terrain = {(x, y): level.map[y][x] for x, y in tiles | shapes.thicken([start], 3) if (x, y) in level.board}
    near = Counter(terrain[tile] for tile in shapes.thicken([start], 3) if terrain.get(tile) in plain)
    floor = max(plain, key=near.__getitem__) if near else Terrain.OUTDOORS
    return map_edits.paint(level, {tile: floor for tile in tiles if terrain.get(tile) not in plain})
