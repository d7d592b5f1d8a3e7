"""The editor's map: mouse and keyboard input on it, its overlays, and the status bar under it."""

from collections.abc import Callable, Iterator, Sequence

import pygame
from pygame import Rect

from game.design.notes import why_ground
from game.editor import fighter_edits, shapes
from game.editor.scene_text import tile_text
from game.editor.state import EditorState
from game.editor.tools import SHAPE_TOOLS, SIZED_TOOLS, TOOL_SIDES, TWO_POINT_TOOLS, Stroke, Tool
from game.rules.ground import GROUNDS, Ground
from game.rules.level import Level
from game.rules.notation import kit_text
from game.rules.terrain import Terrain, Tile
from game.text.names import names_of
from game.ui.board import marks, pictures
from game.ui.board.view import BoardView
from game.ui.screens.editor import keys
from game.ui.screens.editor.marking_controls import draw_prompt
from game.ui.screens.editor.region_controls import RegionControls
from game.ui.screens.editor.scene_marks import scene_marks
from game.ui.screens.editor.toolbox import HINTS
from game.ui.shell.keys import modifier_cap
from game.ui.widgets import Run, Ui, centred, cut_bottom, cut_right, cut_top, inset, theme

ID = "map"
_MIDDLE, _RIGHT = 2, 3
_COPY_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


class MapView:
    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.board = BoardView()
        self.board.bold_ground, self.board.badges = True, False
        self.using_keyboard = False  # the tile cursor is in use, and not the mouse
        self.pointed: Tile | None = None
        self.picked = False  # something was chosen on the map in this frame
        self._mouse = (0, 0)
        self._panning = False
        self.regions = RegionControls(state, self.board.camera)
        self._scene: tuple[Level | None, object, list[marks.Mark]] = None, None, []

    def draw(self, ui: Ui, rect: Rect, extra: Sequence[marks.Mark], note: Callable[[Tile | None], str]) -> None:
        """`note` gives a text for the hovered tile. If it is not empty, it replaces the tool's hint."""
        foot, camera = cut_bottom(rect, 50), self.board.camera
        self.board.show(self.state.shown)
        camera.place(ui.px(rect))
        self.picked = False
        self._follow_mouse(ui, rect)
        self._follow_keys(ui)
        self.board.show(self.state.shown)
        self.board.text_scale = ui.scale
        has_heat_map = any(isinstance(mark, marks.Heat) for mark in extra)
        self.board.draw(ui.surface, ui.px(rect), [*extra, *self.regions.overlays(), *self.overlays(has_heat_map)])
        if ui.input.focus_visible and ui.input.focused == ID:
            ui.box(rect, None, theme.WHITE, 2, 2)
        draw_prompt(ui, rect, self.state)
        self.regions.draw_bar(ui, rect)
        on_tile = tile_text(self.state.shown, self.pointed) if self.pointed and not self.state.marking else ""
        self._foot(ui, foot, note(self.pointed) or on_tile)

    def _follow_mouse(self, ui: Ui, rect: Rect) -> None:
        state, camera = self.state, self.board.camera
        pointer = ui.area(rect, ID, True)
        if pointer.pressed or (ui.input.mouse_px != self._mouse and pointer.hovered and not state.stroke):
            self.using_keyboard = False
        self._mouse = ui.input.mouse_px
        camera.scroll(pointer.wheel, pointer.slide, ui.input.mouse_px)
        tile = camera.tile_at(ui.input.mouse_px) if pointer.hovered else None
        if self.regions.follow_mouse(ui, pointer):
            self._panning = False
        elif pointer.pressed:
            copying = bool(ui.input.mods & _COPY_MODIFIERS)
            self._press(tile, camera.nearest_tile(ui.input.mouse_px), pointer.button, copying)
        elif pointer.held or pointer.released:
            if self._panning and pointer.drag != (0, 0):
                camera.pan(*pointer.drag)
            elif state.stroke:
                tile = camera.nearest_tile(ui.input.mouse_px)
                state.drag(tile)
        if not self.using_keyboard and ui.input.live and not pointer.held:
            self._finish()
        if not self.using_keyboard:
            state.cursor = tile or state.cursor
        self.pointed = state.cursor if self.using_keyboard else tile

    def _press(self, tile: Tile | None, nearest: Tile, button: int, copying: bool) -> None:
        state = self.state
        tool, state.stroke = Tool.ERASE if button == _RIGHT else state.tool, None
        if tool in SHAPE_TOOLS:
            tile = nearest  # so that a shape can be dragged in from beyond the edge
        if tile and button != _MIDDLE:
            self._begin(state.stroke_at(tile, tool, copying=copying))
        self._panning = state.stroke is None

    def _begin(self, stroke: Stroke) -> None:
        self.state.begin(stroke)
        self.picked = stroke.tool is Tool.SELECT and self.state.subject is not None

    def _finish(self) -> None:
        if stroke := self.state.stroke:
            self.state.finish()
            self.picked = stroke.tool is Tool.SELECT or stroke.tool in TOOL_SIDES

    def _follow_keys(self, ui: Ui) -> None:
        """A shape takes one press at each end. The other tools work for as long as the key is down."""
        state, camera = self.state, self.board.camera
        for step, key in keys.MOVES.items():
            if ui.pressed(key, repeat=True):
                self.using_keyboard = True
                state.move_cursor(*step)
                state.drag(state.cursor)
                camera.reveal(state.cursor)
        if ui.pressed(keys.USE):
            self.using_keyboard = True
            if state.stroke:
                self._finish()
            else:
                self._begin(state.stroke_at(state.cursor, state.tool, grab=False))
        continuous = state.stroke and state.stroke.tool not in TWO_POINT_TOOLS
        if self.using_keyboard and continuous and not ui.keys.held(keys.USE):
            self._finish()
        if self.using_keyboard:
            self.pointed = state.cursor

    def overlays(self, has_heat_map: bool) -> Iterator[marks.Mark]:
        """The selection, cursor and stroke overlays. Reach is not shown over a heat map, which it would hide."""
        state, level, tile = self.state, self.state.shown, self.pointed
        stroke = state.stroke
        if state.selected is not None and len(level.fighters) >= len(state.level.fighters):
            yield marks.Selected(list(level.roster)[state.selected])
        yield from self._scene_marks()
        if tile is None or tile not in level.board:
            return
        under = fighter_edits.fighter_at(level, tile)
        if under is not None and not (has_heat_map or state.marking) and (stroke is None or stroke.tool is Tool.SELECT):
            yield marks.ReachMark(list(level.roster)[under])
        elif stroke and stroke.tool in SHAPE_TOOLS:
            yield marks.Outline([each for each in stroke.tiles() if each in level.board], marks.GOLD)
            across, down = (abs(a - b) + 1 for a, b in zip(stroke.start, stroke.end, strict=True))
            inside = f", {across - 2} × {down - 2} inside" if stroke.tool is Tool.ROOM and min(across, down) > 2 else ""
            yield marks.Pill(tile, f"{across} × {down}{inside}")
        elif stroke is None and not state.marking:
            yield from self._hover_marks(tile)
        size = state.size if state.tool in SIZED_TOOLS else 1
        yield marks.Outline([each for each in shapes.thicken([tile], size) if each in level.board], marks.WHITE)
        if self.using_keyboard:
            yield marks.Cursor(tile)

    def _scene_marks(self) -> list[marks.Mark]:
        level, chosen = self.state.shown, (self.state.selected, self.state.subject)
        if level is not self._scene[0] or chosen != self._scene[1]:
            self._scene = level, chosen, scene_marks(level, *chosen)
        return self._scene[2]

    def _hover_marks(self, tile: Tile) -> Iterator[marks.Mark]:
        """Outline the barriers that restrict the tile's ground, and preview the fighter that a click would place."""
        state, level = self.state, self.state.shown
        ground = level.board.ground(tile)
        if ground is Ground.TIGHT or (ground is Ground.RESTRICTED and level.board.terrain(tile) is not Terrain.INDOORS):
            barriers = [each for each in shapes.thicken([tile], 3) if level.board.is_barrier(each)]
            yield marks.Outline(barriers, theme.GROUNDS[ground])
        if state.tool in TOOL_SIDES and fighter_edits.is_free(level, tile):
            fighter = state.next_fighter(TOOL_SIDES[state.tool])
            if fighter.kit.weapon in level.rules.by_id:
                yield marks.Ghost(fighter.kit, fighter.side, tile)

    def _foot(self, ui: Ui, rect: Rect, note: str) -> None:
        ui.fill(rect, theme.INK)
        rect = inset(rect, 10, 3)
        upper, lower = cut_top(rect, 22), rect
        self._view_buttons(ui, lower)
        ui.label(upper, self._explanation(), 15, terms=False)
        hint = HINTS[self.state.tool][self.using_keyboard].format(use=ui.keys.cap(keys.USE), ctrl=modifier_cap("ctrl"))
        ui.label(lower, note or hint, 13, theme.TEXT if note else theme.FAINT, terms=False)

    def _view_buttons(self, ui: Ui, rect: Rect) -> None:
        camera = self.board.camera
        if ui.button(cut_right(rect, 26), "", icon="editor/fit", key=keys.FIT, flat=True, tip="Show the whole map"):
            camera.fit()
        for icon, key, steps in (("plus", keys.ZOOM_IN, 1), ("minus", keys.ZOOM_OUT, -1)):
            if ui.button(cut_right(rect, 26), "", id=key.name, icon=icon, key=key, flat=True, tip=key.name):
                camera.zoom(steps, camera.centre_of(self.state.cursor) if self.using_keyboard else None)
        shown = self.board.ground
        place = cut_right(rect, 62, 6)
        if ui.button(place, "Ground", key=keys.GROUND, flat=True, selected=shown, size=13, tip=keys.GROUND.name):
            self.board.ground = not shown
        for ground in reversed(GROUNDS):
            name = ground.capitalize()
            ui.label(cut_right(rect, ui.text_width(name, 13) + 6), name, 13, theme.MUTED)
            swatch = centred(cut_right(rect, 24, 2), 18, 18)
            ui.image(pictures.ground_swatch(ground, ui.px(swatch).w), swatch)

    def _explanation(self) -> list[Run]:
        level, tile = self.state.shown, self.pointed
        if tile is None or tile not in level.board:
            size = f"{level.board.width} × {level.board.height} tiles. "
            return [Run(size, theme.MUTED), Run("Point at a tile to see why it has its ground.", theme.MUTED)]
        runs = [Run(f"[{tile[0]}, {tile[1]}]  ", theme.MUTED)]
        ground, stroke = level.board.ground(tile), self.state.stroke
        if stroke is None and (char := self.state.level.map[tile[1]][tile[0]]) != level.map[tile[1]][tile[0]]:
            return [*runs, Run(f"The file has no known tile here, but {char!r}. Paint over it.", theme.BAD)]
        if (index := fighter_edits.fighter_at(level, tile)) is not None and ground:
            fighter, name = level.fighters[index], names_of(level)[list(level.roster)[index]]
            who = Run(f"{name[:24]}, {kit_text(fighter.kit).replace('-', ' ')}.  ", theme.SIDES[fighter.side], True)
            runs.append(who)
        first, colon, rest = why_ground(level.board, tile).partition(":")
        if ground and first.lower() == ground:
            return [*runs, Run(first + colon, theme.GROUNDS[ground], True), Run(rest)]
        return [*runs, Run(first + colon + rest)]
