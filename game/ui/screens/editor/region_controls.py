"""Selecting a region on the map, dragging it, and the buttons and keys that act on it."""

from collections.abc import Callable, Iterator

import pygame
from pygame import Rect

from game.editor.region import Region
from game.editor.state import EditorState
from game.errors import AtBayError
from game.files.importing.found_map import Area
from game.rules.terrain import Tile
from game.ui.board import marks
from game.ui.board.camera import Camera
from game.ui.screens.editor import keys
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, inset, theme
from game.ui.widgets.inputs import Pointer


class RegionControls:
    def __init__(self, state: EditorState, camera: Camera) -> None:
        self.state, self.camera, self.region = state, camera, Region(state)
        self._corner: Tile | None = None  # where a selection by the mouse began
        self._grip: Tile | None = None  # the dragged tile, counted from the region's corner
        self._key_corner = state.cursor
        self._copied_text: list[str] = []

    def follow_mouse(self, ui: Ui, pointer: Pointer) -> bool:
        """Whether the mouse is at work on a region, and so not with the tool."""
        region, tile = self.region, self.camera.nearest_tile(ui.input.mouse_px)
        if pointer.pressed and pointer.button == 1 and not self.state.marking:
            if ui.input.mods & pygame.KMOD_SHIFT:
                self._corner = tile
                self.state.choose(None)
            elif (area := region.area) and area.has(tile):
                self._grip = tile[0] - area.left, tile[1] - area.top
            elif area:
                region.select(None)
                return True
        busy = bool(self._corner or self._grip)
        if self._corner:
            region.select(Area.around([self._corner, tile]))
        elif self._grip:
            region.move_to((tile[0] - self._grip[0], tile[1] - self._grip[1]))
        if not pointer.held:
            self._corner = self._grip = None
        return busy

    def follow_keys(self, ui: Ui, paste_text: Callable[[str], object]) -> bool:
        """Returns whether the tile cursor was moved."""
        state, region, cursor = self.state, self.region, self.state.cursor
        for step, key in keys.EXTEND.items():
            if ui.pressed(key, repeat=True):
                self._key_corner = self._key_corner if region.area else state.cursor
                state.move_cursor(*step)
                region.select(Area.around([self._key_corner, state.cursor]))
            if (area := region.area) and ui.pressed(keys.MOVES[step], repeat=True):
                region.move_to((area.left + step[0], area.top + step[1]))
        if ui.pressed(keys.SELECT_ALL):
            self._key_corner = 0, 0
            region.select(Area(0, 0, state.level.board.width, state.level.board.height))
        if ui.pressed(keys.PASTE):
            text = pygame.scrap.get_text()
            if region.copied and (not text or text.split() == self._copied_text):
                region.paste(state.cursor)
            elif text.strip():
                paste_text(text)
            else:
                raise AtBayError("There is nothing to paste. Shift-drag a region and copy it, or copy a map as text.")
        return state.cursor != cursor

    def overlays(self) -> Iterator[marks.Mark]:
        if area := self.region.area:
            yield marks.Tint(area.tiles(), (*marks.GOLD[:3], 40))
            yield marks.Outline(area.tiles(), marks.GOLD)

    def draw_bar(self, ui: Ui, rect: Rect) -> None:
        region = self.region
        if not (area := region.area) or self._corner:
            return
        bar = centred(cut_bottom(rect.copy(), 52), min(rect.w - 16, 700), 40)
        ui.block(bar)
        ui.box(bar, theme.PANEL, theme.GOLD)
        bar = inset(bar, 6, 5)
        ui.label(cut_left(bar, 76, 4), f"{area.width} × {area.height}", 15, theme.GOLD, align="centre", terms=False)
        copy, cut, turn, crop, clear = columns(bar, 5, 4)
        if ui.button(copy, "Copy", id="copy region", key=keys.COPY_REGION, size=14):
            self._copy(area)
            ui.app.toast(f"Copied. {ui.keys.cap(keys.PASTE)} pastes it at the pointer.")
        if ui.button(cut, "Cut", key=keys.CUT, size=14):
            self._copy(area)
            region.clear()
        if ui.button(turn, "Turn", key=keys.TURN, size=14, tip="A quarter turn clockwise. Drag it to move it."):
            region.move_to((area.left, area.top), turn=True)
        if ui.button(crop, "Crop", key=keys.CROP, size=14, tip="Keep only this, and the fighters in it."):
            region.crop()
            self.camera.fit()
        if ui.button(clear, "Clear", key=keys.REMOVE, size=14, danger=True):
            region.clear()

    def _copy(self, area: Area) -> None:
        """Its rows go to the system's clipboard, by which a paste knows that nothing else was copied since."""
        level = self.state.level
        rows = [level.map[y][area.left : area.left + area.width] for y in area.rows]
        self.region.copied, self._copied_text = (level, area), " ".join(rows).split()
        pygame.scrap.put_text("\n".join(rows))
