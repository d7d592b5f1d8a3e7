"""The editing tools. A stroke is one use of a tool, from press to release."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import assert_never

from game.editor import event_edits, fighter_edits, map_edits, objective_edits, shapes
from game.editor.marking import Marking, description, marked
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
    MARK = "Mark"  # a panel says what it marks, so it is not in the toolbox
    PROP = "Prop"


TOOLBOX = tuple(tool for tool in Tool if tool is not Tool.MARK)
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
    objective: int = 0  # the chosen one, for the Goal tool
    marking: Marking | None = None  # what the Mark tool sets
    erasing: bool = False  # the Mark tool only clears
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
        if self.marking:
            return description(self.marking)
        return "Place fighters" if self.tool in TOOL_SIDES else self.tool

    def reach(self, tile: Tile) -> None:
        """Extend the path to a tile, filling in those that a fast mouse skipped."""
        self.path += shapes.line(self.end, tile)[1:]

    def tiles(self) -> set[Tile]:
        match self.tool:
            case Tool.SELECT:
                return {self.end}
            case Tool.LINE:
                return shapes.thicken(shapes.line(self.start, self.end), self.size)
            case Tool.RECTANGLE | Tool.ROOM:
                return shapes.rectangle(self.start, self.end)
            case Tool.FILL:
                return shapes.flood(self.before.map, self.start)
            case Tool.BRUSH | Tool.ERASE | Tool.GOAL | Tool.PROP:
                return shapes.thicken(set(self.path), self.size)
            case Tool.RED | Tool.BLUE | Tool.MARK:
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
                objective = objective_edits.goal_index(level, self.objective)
                return objective_edits.toggle_goal(level, objective, self.start, sorted(self.tiles()))
            case Tool.PROP:
                again = level.decor.by_tile.get(self.start) == Prop(self.prop, self.start)
                return map_edits.dress(level, self.tiles(), None if again else self.prop)
            case Tool.MARK:
                return marked(level, self.marking, self.path, self.erasing) if self.marking else level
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


def _erase(level: Level, start: Tile, tiles: set[Tile]) -> Level:
    """Erase only the kind of thing that the stroke began on: fighters, goals, triggers, waypoints, props, obstacles."""
    if fighter_edits.fighter_at(level, start) is not None:
        return fighter_edits.remove_all(level, {index for index, each in enumerate(level.fighters) if each.at in tiles})
    if any(start in each.goal for each in level.objectives):
        return objective_edits.clear_goals(level, tiles)
    if any(event.enters and start in event.enters.tiles for event in level.events):
        return event_edits.clear_triggers(level, tiles)
    if any(start in fighter.route for fighter in level.fighters):
        return fighter_edits.clear_waypoints(level, tiles, range(len(level.fighters)))
    if start in level.decor.by_tile:
        return map_edits.dress(level, tiles, None)
    plain = sorted(FLOORS - DOORS)
    terrain = {(x, y): level.map[y][x] for x, y in tiles | shapes.thicken([start], 3) if (x, y) in level.board}
    near = Counter(terrain[tile] for tile in shapes.thicken([start], 3) if terrain.get(tile) in plain)
    floor = max(plain, key=near.__getitem__) if near else Terrain.OUTDOORS
    return map_edits.paint(level, {tile: floor for tile in tiles if terrain.get(tile) not in plain})
