"""What is being edited: the open document, the current tool and stroke, and what is chosen."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import assert_never

from game.design.bands import Band, band_of
from game.design.template_match import as_design
from game.design.templates import Design
from game.editor import door_edits, event_edits, fighter_edits, group_edits, map_edits, new_levels, objective_edits
from game.editor.document import Document
from game.editor.marking import Marking, MembersOf, RouteOf, applies, takes_one
from game.editor.subjects import DoorAt, EventAt, GroupNamed, Subject, subject_at, subjects_of
from game.editor.tools import PAINT_TOOLS, TOOL_SIDES, Stroke, Tool
from game.errors import AtBayError
from game.files import levels
from game.rules.decor import PropKind
from game.rules.kit import Kit
from game.rules.level import Door, Fighter, Level, ObjectiveKind, Side
from game.rules.terrain import Terrain, Tile
from game.text.editions import edition_name

_DRAGS_FIGHTERS = (Tool.BRUSH, Tool.RED, Tool.BLUE)  # pressed on a fighter, these tools drag him


class EditorState:
    def __init__(self, document: Document) -> None:
        self.tool, self.terrain, self.size = Tool.BRUSH, Terrain.WALL, 1
        self.prop: PropKind = "barrels"
        self._tool_before_marking = self.tool
        self.load(document)

    def load(self, document: Document, design: Design | None = None) -> None:
        self.document = document
        self.stroke: Stroke | None = None
        self.cursor: Tile = document.level.board.width // 2, document.level.board.height // 2
        self.anchor = self.cursor  # the tile that was last clicked, or reached by the keys
        self.highlighted: Sequence[Tile] = ()  # tiles that the hovered control refers to; cleared every frame
        self._selected: int | None = None
        self.subject: Subject | None = None  # the chosen event, group or door
        self.objective = 0  # the chosen one's index
        self._marking: Marking | None = None
        self.mark(None)
        self._preview = document.level
        self._drawable = document.level, levels.drawable(document.level)
        design = design or as_design(replace(new_levels.without_text(document.level), name=document.level.name))
        self._designs = {document.level.map: design} if design else {}
        self.last_design = design  # kept after the map is painted over
        self._design: tuple[Level | None, Design | None] = None, None

    @property
    def level(self) -> Level:
        return self.document.level

    @property
    def shown(self) -> Level:
        """The level to draw: with the stroke in progress, and placeholders for a draft's invalid values."""
        level = self._preview if self.stroke else self.level
        if level is not self._drawable[0]:
            self._drawable = level, levels.drawable(level)
        return self._drawable[1]

    @property
    def selected(self) -> int | None:
        """The selected fighter's index."""
        return self._selected if self._selected is not None and self._selected < len(self.level.fighters) else None

    def select(self, index: int | None) -> None:
        self._selected = index
        if isinstance(self.marking, RouteOf):
            self.mark(None if index is None else RouteOf(index))
        elif index is not None:
            self.subject = None
            self.mark(None)
        self.document.history.end_group()

    def choose(self, subject: Subject | None) -> None:
        """Choose an event, a group or a door, in place of any fighter."""
        self.mark(None)
        self.select(None)
        self.subject = subject

    @property
    def marking(self) -> Marking | None:
        """What pointing at the map sets, while the Mark tool is in use."""
        return self._marking if self.tool is Tool.MARK else None

    def mark(self, marking: Marking | None) -> None:
        """Take up the Mark tool, or with None go back to the tool before it."""
        if marking and self.tool is not Tool.MARK:
            self._tool_before_marking = self.tool
        if marking or self.tool is Tool.MARK:
            self.tool, self.stroke = Tool.MARK if marking else self._tool_before_marking, None
        self._marking = marking

    def _forget_what_is_gone(self, before: Level) -> None:
        """After a change. If the number of events differs, an index may now mean another."""
        level = self.level
        self.objective = max(0, min(self.objective, len(level.objectives) - 1))
        if self.marking and not applies(level, self.marking):
            self.mark(None)
        renumbered = isinstance(self.subject, EventAt) and len(before.events) != len(level.events)
        gone = renumbered or (self.subject and self.subject not in subjects_of(level))
        if gone and not isinstance(self.marking, MembersOf):  # a group that is being marked may be empty
            self.choose(None)

    def change(self, level: Level, description: str, group: Hashable = None) -> None:
        """See `History.change`."""
        if level is not self.level and level != self.level:
            before, self.stroke = self.level, None
            self.document.history.change(level, description, group)
            self._forget_what_is_gone(before)
            self.move_cursor()

    def set_edition(self, edition: int) -> None:
        self.change(self.level.in_edition(edition), f"Move to the {edition_name(edition)}")

    def undo_or_redo(self, back: bool) -> str | None:
        """Undo (`back`) or redo. Returns the step's description."""
        before, self.stroke = self.level, None
        description = self.document.history.undo() if back else self.document.history.redo()
        if len(before.fighters) != len(self.level.fighters):
            self.select(None)
        self._forget_what_is_gone(before)
        self.move_cursor()
        return description

    def sync(self) -> None:
        """Drop a stale stroke and clamp the cursor, after the document was changed elsewhere, as by a reload."""
        if self.stroke and self.stroke.before is not self.level:
            self.stroke = None
        self._forget_what_is_gone(self.level)
        self.move_cursor()

    def move_cursor(self, across: int = 0, down: int = 0) -> None:
        """Move the cursor by that many tiles, and clamp it to the map."""
        self.cursor = self._on_map(self.cursor[0] + across, self.cursor[1] + down)
        self.anchor = self.cursor if across or down else self._on_map(*self.anchor)

    def _on_map(self, x: int, y: int) -> Tile:
        return min(max(x, 0), self.level.board.width - 1), min(max(y, 0), self.level.board.height - 1)

    def choose_terrain(self, terrain: Terrain) -> None:
        self.terrain, self.tool = terrain, self.tool if self.tool in PAINT_TOOLS else Tool.BRUSH

    def toggle_night(self) -> None:
        decor = replace(self.level.decor, light="day" if self.level.decor.light == "night" else "night")
        self.change(replace(self.level, decor=decor), decor.light.capitalize())

    def next_fighter(self, side: Side) -> Fighter:
        """The fighter that a click would place: a copy of the selected one, or else of the side's last, in no group."""
        chosen = [] if self.selected is None else [self.level.fighters[self.selected]]
        models = [fighter for fighter in (*self.level.fighters, *chosen) if fighter.side == side]
        if not models:
            return Fighter(side, (0, 0), Kit("short-sword"))
        return (
            replace(models[-1], name="") if models[-1] in chosen else replace(models[-1], name="", group="", route=())
        )

    def stroke_at(self, tile: Tile, tool: Tool, *, grab: bool = True, copying: bool = False) -> Stroke:
        if self.marking:
            return Stroke(self.level, Tool.MARK, tile, marking=self.marking, erasing=tool is Tool.ERASE)
        if grab and tool in _DRAGS_FIGHTERS and fighter_edits.fighter_at(self.level, tile) is not None:
            tool = Tool.SELECT
        fighter = self.next_fighter(TOOL_SIDES[tool]) if tool in TOOL_SIDES else None
        return Stroke(self.level, tool, tile, self.terrain, self.size, fighter, copying, self.prop, self.objective)

    def begin(self, stroke: Stroke) -> None:
        self.stroke, self._preview, self.anchor = stroke, stroke.level(), stroke.start
        if stroke.tool is Tool.SELECT:
            self.select(fighter_edits.fighter_at(self.level, stroke.start))
            if self.selected is None:
                self.subject, self.stroke = subject_at(self.level, stroke.start), None

    def drag(self, tile: Tile) -> None:
        if self.stroke and tile != self.stroke.end:
            self.stroke.reach(tile)
            self._preview = self.stroke.level()

    def finish(self) -> None:
        stroke, self.stroke = self.stroke, None
        if stroke and stroke.before is self.level:
            self.change(self._preview, stroke.description)
            if stroke.marking and takes_one(stroke.marking) and self._preview is not stroke.before:
                self.mark(None)
            if more := len(self.level.fighters) - len(stroke.before.fighters):
                self.select(len(self.level.fighters) - 1 if more > 0 else None)

    def go_to_fighter(self, index: int) -> None:
        """Select a fighter and put the cursor on him."""
        self.stroke, self.cursor = None, self.level.fighters[index].at
        self.select(index)
        self.move_cursor()

    def set_objective(self, index: int, kind: ObjectiveKind | None) -> None:
        """Change, add or remove an objective, and take up the Goal tool if it still needs its tiles."""
        self.objective = index
        self.change(objective_edits.set_kind(self.level, index, kind), "Objective")
        if kind in ("hold", "escape") and not self.level.objectives[index].goal:
            self.tool = Tool.GOAL

    def rename_group(self, group: str, name: str, step: Hashable) -> None:
        self.subject = GroupNamed(name)
        if isinstance(self.marking, MembersOf):
            self.mark(MembersOf(name))
        self.change(group_edits.rename(self.level, group, name), "Rename a group", step)

    def remove_subject(self) -> None:
        """Remove the chosen event, disband the chosen group, or take the chosen door's bar off."""
        subject, level = self.subject, self.level
        self.choose(None)
        match subject:
            case EventAt(index):
                self.change(event_edits.remove(level, index), "Remove an event")
            case GroupNamed(name):
                self.change(group_edits.disband(level, name), "Disband a group")
            case DoorAt(tile):
                self.change(door_edits.update(level, Door(tile)), "Door")
            case None:
                pass
            case _:
                assert_never(subject)

    def mirror(self, keep: map_edits.Edge) -> None:
        """Raises AtBayError if the result would have too many fighters."""
        level = map_edits.mirror(self.level, keep)
        if (count := len(level.fighters)) > levels.MOST_FIGHTERS:
            raise AtBayError(f"That would make {count} fighters, and a level holds {levels.MOST_FIGHTERS}.")
        self.select(None)
        self.change(level, "Mirror")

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
        """The template design that still reproduces the level's map and positions, if there is one."""
        if self._design[0] is not self.level:
            known = self._designs.get(self.level.map)
            self._design = self.level, known and new_levels.matching_design(known, self.level)
            self.last_design = self._design[1] or self.last_design
        return self._design[1]

    def apply_design(self, design: Design, description: str, group: Hashable = None) -> None:
        self.change_with_design(new_levels.with_design(self.level, design), design, description, group)

    def change_with_design(self, level: Level, design: Design | None, description: str, group: Hashable = None) -> None:
        """Like `change`, and remember the design that the new level was built from."""
        if design:
            self._designs[level.map] = design
        self.change(level, description, group)

    def restore_design(self, design: Design) -> None:
        """Go back to a template after the map was painted. The bands stay, and the objective is dropped."""
        red, blue = band_of(self.level, "red") or design.red, band_of(self.level, "blue") or design.blue
        design = replace(design, red=red, blue=blue)
        level = new_levels.with_design(self.level.with_objectives(), design)
        self.change_with_design(level, design, "Back to the template")

    @property
    def sweep_subject(self) -> Design | Level:
        """The design if it gives the same battle, since a sweep can then vary its parameters. Else the level."""
        return self.design if self.design and new_levels.same_battle(self.design, self.level) else self.level

    def set_band(self, side: Side, band: Band, description: str, group: Hashable = None) -> None:
        """Replace a side's kits. A template is rebuilt to fit; on a painted map new fighters join the rest."""
        red, blue = (band if each == side else band_of(self.level, each) for each in ("red", "blue"))
        if design := self.design:
            self.apply_design(replace(design, red=red, blue=blue), description, group)
        else:
            self.change(fighter_edits.set_band(self.level, side, band), description, group)
