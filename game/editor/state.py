"""The bench: the open document, the tool in hand and the chosen fighter. It draws nothing."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from game.design.bands import Band, band_of
from game.design.template_match import as_design
from game.design.templates import Design
from game.editor import fighter_edits, new_levels
from game.editor.document import Document
from game.editor.tools import PAINT_TOOLS, Stroke, Tool
from game.files import levels
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Side
from game.rules.terrain import Terrain, Tile

TOOL_SIDES: dict[Tool, Side] = {Tool.RED: "red", Tool.BLUE: "blue"}
_DRAGS_FIGHTERS = (Tool.BRUSH, Tool.RED, Tool.BLUE)  # put down on a fighter, these pick him up


class EditorState:
    def __init__(self, document: Document) -> None:
        self.tool, self.terrain, self.size = Tool.BRUSH, Terrain.WALL, 1
        self.load(document)

    def load(self, document: Document, design: Design | None = None) -> None:
        self.document = document
        self.stroke: Stroke | None = None
        self.cursor: Tile = document.level.board.width // 2, document.level.board.height // 2
        self.anchor = self.cursor  # the tile that was last clicked, or reached by the keys
        self.highlighted: Sequence[Tile] = ()  # what the control under the mouse speaks of, for one frame
        self._selected: int | None = None
        self._preview = document.level
        self._drawable = document.level, levels.drawable(document.level)
        design = design or as_design(replace(new_levels.wordless(document.level), name=document.level.name))
        self._designs = {document.level.map: design} if design else {}
        self.last_design = design  # still known once the level has been redrawn
        self._design: tuple[Level | None, Design | None] = None, None

    @property
    def level(self) -> Level:
        return self.document.level

    @property
    def shown(self) -> Level:
        """The level with the stroke so far, and with stand-ins for what a draft misspells."""
        level = self._preview if self.stroke else self.level
        if level is not self._drawable[0]:
            self._drawable = level, levels.drawable(level)
        return self._drawable[1]

    @property
    def selected(self) -> int | None:
        """The chosen fighter's index."""
        return self._selected if self._selected is not None and self._selected < len(self.level.fighters) else None

    def select(self, index: int | None) -> None:
        self._selected = index
        self.document.history.end_group()

    def change(self, level: Level, description: str, group: Hashable = None) -> None:
        """See `History.change`."""
        if level is not self.level and level != self.level:
            self.stroke = None
            self.document.history.change(level, description, group)
            self.move_cursor()

    def undo_or_redo(self, back: bool) -> str | None:
        """Undo or redo, and say what."""
        count, self.stroke = len(self.level.fighters), None
        description = self.document.history.undo() if back else self.document.history.redo()
        if count != len(self.level.fighters):
            self._selected = None
        self.move_cursor()
        return description

    def sync(self) -> None:
        """After the document has been changed from elsewhere, as by a reload."""
        if self.stroke and self.stroke.before is not self.level:
            self.stroke = None
        self.move_cursor()

    def move_cursor(self, across: int = 0, down: int = 0) -> None:
        """Move the cursor by so much, and keep it on the map."""
        self.cursor = self._on_map(self.cursor[0] + across, self.cursor[1] + down)
        self.anchor = self.cursor if across or down else self._on_map(*self.anchor)

    def _on_map(self, x: int, y: int) -> Tile:
        return min(max(x, 0), self.level.board.width - 1), min(max(y, 0), self.level.board.height - 1)

    def choose_terrain(self, terrain: Terrain) -> None:
        self.terrain, self.tool = terrain, self.tool if self.tool in PAINT_TOOLS else Tool.BRUSH

    def next_fighter(self, side: Side) -> Fighter:
        """Whom a click would put down: one like the chosen fighter, or like the side's last."""
        chosen = [] if self.selected is None else [self.level.fighters[self.selected]]
        models = [fighter for fighter in (*self.level.fighters, *chosen) if fighter.side == side]
        return replace(models[-1], name="") if models else Fighter(side, (0, 0), Kit("short-sword"))

    def stroke_at(self, tile: Tile, tool: Tool, *, grab: bool = True, copying: bool = False) -> Stroke:
        if grab and tool in _DRAGS_FIGHTERS and fighter_edits.fighter_at(self.level, tile) is not None:
            tool = Tool.SELECT
        fighter = self.next_fighter(TOOL_SIDES[tool]) if tool in TOOL_SIDES else None
        return Stroke(self.level, tool, tile, self.terrain, self.size, fighter, copying)

    def begin(self, stroke: Stroke) -> None:
        self.stroke, self._preview, self.anchor = stroke, stroke.level(), stroke.start
        if stroke.tool is Tool.SELECT:
            self.select(fighter_edits.fighter_at(self.level, stroke.start))
            self.stroke = None if self.selected is None else stroke

    def drag(self, tile: Tile) -> None:
        if self.stroke and tile != self.stroke.end:
            self.stroke.reach(tile)
            self._preview = self.stroke.level()

    def finish(self) -> None:
        stroke, self.stroke = self.stroke, None
        if stroke and stroke.before is self.level:
            self.change(self._preview, stroke.description)
            if more := len(self.level.fighters) - len(stroke.before.fighters):
                self.select(len(self.level.fighters) - 1 if more > 0 else None)

    def copy_selected(self) -> None:
        if self.selected is not None and (count := len(self.level.fighters)) < levels.MOST_FIGHTERS:
            self.change(fighter_edits.copy(self.level, self.selected), "Copy a fighter")
            self.select(min(count, len(self.level.fighters) - 1))

    def remove_selected(self) -> None:
        if self.selected is not None:
            self.change(fighter_edits.remove(self.level, self.selected), "Remove a fighter")
            self.select(None)

    @property
    def design(self) -> Design | None:
        """The template whose map and places the level still has."""
        if self._design[0] is not self.level:
            known = self._designs.get(self.level.map)
            self._design = self.level, known and new_levels.matching_design(known, self.level)
            self.last_design = self._design[1] or self.last_design
        return self._design[1]

    def apply_design(self, design: Design, description: str, group: Hashable = None) -> None:
        self.change_with_design(new_levels.with_design(self.level, design), design, description, group)

    def change_with_design(self, level: Level, design: Design | None, description: str, group: Hashable = None) -> None:
        """A change to a level that was made from that design."""
        if design:
            self._designs[level.map] = design
        self.change(level, description, group)

    def set_band(self, side: Side, band: Band, description: str, group: Hashable = None) -> None:
        """A template makes room for it. On a painted map, newcomers gather round the others."""
        red, blue = (band if each == side else band_of(self.level, each) for each in ("red", "blue"))
        if design := self.design:
            self.apply_design(replace(design, red=red, blue=blue), description, group)
        else:
            self.change(fighter_edits.set_band(self.level, side, band), description, group)
