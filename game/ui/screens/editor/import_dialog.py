"""A map from another tool on its way into the editor: a preview to crop, its options, and what is left out."""

from collections.abc import Callable

import pygame
from pygame import Rect

from game.errors import AtBayError
from game.files.importing.formats import TEXT, TILED, Options, Source
from game.files.importing.found_map import Area, FoundMap, Imported, to_level
from game.files.importing.text_maps import UnknownCharacters
from game.rules.level import Level
from game.rules.terrain import Tile
from game.ui.board import pictures
from game.ui.parts.dialogs import card
from game.ui.screens.editor import forms
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, cut_bottom, cut_right, theme


class ImportDialog(Scene):
    overlay = True

    def __init__(self, app: App, source: Source, on_import: Callable[[Level], object]) -> None:
        super().__init__(app)
        self.source, self.on_import = source, on_import
        self.legend = self.walls = self.crop = self._guess = ""
        self._corner: Tile | None = None
        self._found: FoundMap | None = None
        self._read(guess=True)

    def _read(self, guess: bool = False) -> None:
        walls = [name.strip() for name in self.walls.split(",") if name.strip()]
        try:
            self._found, self._error = self.source.read(Options(walls, self.legend), to_crop=True), ""
            self._whole = Level(tuple(self._found.rows(self._found.area)))
        except AtBayError as error:
            if guess and isinstance(error, UnknownCharacters):
                self.legend, self._guess = error.legend, "The legend is a guess: check it against the picture."
                self._read()
                return
            self._error = str(error)
        self._convert()

    def _convert(self) -> None:
        self.result: Imported | None = None
        self._area: Area | None = None
        self._lines = [self._error]
        if self._found and not self._error:
            try:
                self._area = Area.parse(self.crop) if self.crop.strip() else None
                self.result = to_level(self._found, self._area)
                self._lines = [*self.result.notes, *self.result.faults, self._guess]
            except AtBayError as error:
                self._lines = [str(error).replace("with --crop X,Y,W,H", "by dragging over the picture")]

    def draw(self, ui: Ui) -> None:
        inner = card(ui, centred(ui.rect, 1000, 600), f"Import a {self.source.format}")
        side = cut_right(inner, 360, 20)
        foot, before = cut_bottom(side, 40, 10), (self.legend, self.walls, self.crop)
        if self.source.format == TILED:
            self.walls = ui.field(forms.row(ui, side, "Wall layers"), "walls", self.walls, "Collision, Rocks")
        if self.source.format in (TILED, TEXT):
            example = "X=wall,.=indoors" if self.source.format == TEXT else "Tile ids: 5-9=wall,3=water"
            self.legend = ui.field(forms.row(ui, side, "Legend"), "legend", self.legend, example, limit=1000)
        self.crop = ui.field(forms.row(ui, side, "Crop"), "crop", self.crop, "Drag on the map, or X,Y,W,H")
        if self._found:
            self._picture(ui, inner)
        if (self.legend, self.walls) != before[:2]:
            self._read()
        elif self.crop != before[2]:
            self._convert()
        with ui.scroll(side, "notes") as room:
            for line in filter(None, self._lines):
                line = line.replace(f"{self.source.name}: ", "")
                grave = not self.result or line.startswith("the result has no")
                forms.note(ui, room, line[0].upper() + line[1:], theme.BAD if grave else theme.MUTED)
        if ui.button(cut_right(foot, 104, 10), "Cancel"):
            self.back()
        accepted = ui.button(cut_right(foot, 104), "Import", primary=True, disabled=not self.result, autofocus=True)
        if accepted and self.result:
            self.app.pop()
            self.on_import(self.result.draft.level)

    def _picture(self, ui: Ui, rect: Rect) -> None:
        width, height = len(self._whole.map[0]), len(self._whole.map)
        size = f", cropped to {self._area.width} × {self._area.height}" if self._area else ""
        ui.label(cut_bottom(rect, 22, 4), f"{width} × {height} tiles{size}", 15, theme.MUTED, align="centre")
        box = Rect(0, 0, width, height).fit(rect)
        box.size = max(box.w, 1), max(box.h, 1)
        ui.image(pictures.thumbnail(self._whole, ui.px(box).size), box)
        pointer, (x, y), scale = ui.area(box, "picture"), ui.input.mouse, max(box.w / width, box.h / height)
        across, down = (x - box.x) / scale, (y - box.y) / scale
        tile = int(pygame.math.clamp(across, 0, width - 1)), int(pygame.math.clamp(down, 0, height - 1))
        area = self._area
        if pointer.pressed:
            self._corner = tile
        if self._corner and (pointer.held or pointer.released):
            area = Area.around([self._corner, tile])
            if pointer.released:
                self.crop = "" if tile == self._corner else ",".join(map(str, area))
        if area:
            frame = Rect(box.x + area.left * scale, box.y + area.top * scale, area.width * scale, area.height * scale)
            ui.box(frame.clip(box), None, theme.GOLD, 0, 3)
