"""The tools, and a stroke of one: from where the button goes down to where it comes up."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.editor import fighter_edits, map_edits, shapes
from game.files.levels import MOST_FIGHTERS
from game.rules.level import Fighter, Level
from game.rules.terrain import FLOORS, Terrain, Tile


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


PAINT_TOOLS = (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)
SIZED_TOOLS = (Tool.BRUSH, Tool.LINE, Tool.ERASE, Tool.GOAL)
TWO_POINT_TOOLS = (Tool.SELECT, Tool.LINE, Tool.RECTANGLE, Tool.ROOM)
MOST_SIZE = 9


@dataclass
class Stroke:
    """Always worked out afresh from the level as it was, so a shape can shrink again as it is dragged."""

    before: Level
    tool: Tool
    start: Tile
    terrain: Terrain = Terrain.WALL
    size: int = 1
    new_fighter: Fighter | None = None  # whom Red and Blue put down
    copying: bool = False  # Select leaves the fighter, and drags his double
    path: list[Tile] = field(init=False)

    def __post_init__(self) -> None:
        self.path = [self.start]

    @property
    def end(self) -> Tile:
        return self.path[-1]

    @property
    def description(self) -> str:
        """Its name as a step to undo."""
        moving = "Copy a fighter" if self.copying else "Move a fighter"
        return {Tool.SELECT: moving, Tool.RED: "Place fighters", Tool.BLUE: "Place fighters"}.get(self.tool, self.tool)

    def reach(self, tile: Tile) -> None:
        """Go on to a tile, missing none however fast the mouse is."""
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
        return shapes.thicken(set(self.path), self.size if self.tool in SIZED_TOOLS else 1)

    def level(self) -> Level:
        level = self.before
        if self.tool in PAINT_TOOLS:
            return map_edits.paint(level, dict.fromkeys(self.tiles(), self.terrain))
        match self.tool:
            case Tool.ROOM:
                return map_edits.paint(level, shapes.room(self.start, self.end))
            case Tool.GOAL:
                return fighter_edits.mark_goal(level, sorted(self.tiles()), not _is_goal(level, self.start))
            case Tool.ERASE:
                return _erase(level, self.start, self.tiles())
            case Tool.SELECT if (index := fighter_edits.fighter_at(level, self.start)) is not None:
                if not self.copying:
                    return fighter_edits.move(level, index, self.end)
                return fighter_edits.copy(level, index, self.end) if len(level.fighters) < MOST_FIGHTERS else level
        for tile in dict.fromkeys(self.path):
            if self.new_fighter and len(level.fighters) < MOST_FIGHTERS:
                level = fighter_edits.place(level, replace(self.new_fighter, at=tile))
        return level


def _is_goal(level: Level, tile: Tile) -> bool:
    return level.objective is not None and tile in level.objective.goal


def _erase(level: Level, start: Tile, tiles: set[Tile]) -> Level:
    """Only things of the kind that the stroke began on: fighters, goal tiles, or else whatever is not floor."""
    if fighter_edits.fighter_at(level, start) is not None:
        return replace(level, fighters=tuple(fighter for fighter in level.fighters if fighter.at not in tiles))
    if _is_goal(level, start):
        return fighter_edits.mark_goal(level, tiles, False)
    board = level.board
    near = Counter(level.map[y][x] for x, y in shapes.thicken([start], 3) if board.is_floor((x, y)))
    floor = max(sorted(FLOORS), key=near.__getitem__) if near else Terrain.OUTDOORS
    return map_edits.paint(level, {tile: floor for tile in tiles if not board.is_floor(tile)})
