"""A plain file browser, for opening a file and for choosing where one is saved."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.editor.folders import FileEntry, absolute, list_folder
from game.errors import AtBayError
from game.files import levels, storage
from game.paths import LEVELS
from game.rules.level import Level
from game.ui.board import pictures
from game.ui.parts.dialogs import card
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_FIELD = "file name"


class FileBrowser(Scene):
    """A save dialog if `name` is given, which asks before replacing a file. Otherwise an open dialog."""

    overlay = True
    note = ""
    """Shown beside the list while no level is selected."""

    def __init__(
        self,
        app: App,
        title: str,
        folder: Path,
        on_choice: Callable[[Path], object],
        name: str | None = None,
        suffixes: tuple[str, ...] = (levels.SUFFIX,),
    ) -> None:
        """`on_choice` may raise an AtBayError, and the browser then stays open for another try."""
        super().__init__(app)
        self.title, self.on_choice, self.suffixes = title, on_choice, suffixes
        self.saving, self.name = name is not None, name or ""
        self.places = {"My levels": storage.folder("levels")} | ({} if self.saving else {"The game's levels": LEVELS})
        self.general_places = {"Working folder": absolute(Path()), "Home": absolute(Path("~"))}
        self.places |= self.general_places
        self._go(folder)

    def _go(self, folder: Path) -> None:
        self.folder = absolute(folder)
        self.selected: int | None = None
        self.preview: Level | str = ""
        self.entries, self.error = list_folder(self.folder, self.suffixes)

    def draw(self, ui: Ui) -> None:
        inner = card(ui, centred(ui.rect, 1000, 580), self.title)
        foot, places, preview = cut_bottom(inner, 40, 14), cut_left(inner, 160, 14), cut_right(inner, 260, 14)
        ui.label(cut_top(inner, 26, 4), _tail(ui, str(self.folder), inner.w), theme.SMALL, theme.MUTED, terms=False)
        selected, opened = ui.listbox(
            inner, "files", self.entries, self.selected, lambda entry: entry.name, draw=partial(_entry, ui),
            row_height=32, autofocus=not self.saving,
        )  # fmt: skip
        if selected != self.selected and selected is not None:
            self._select(selected)
        self._preview(ui, preview)
        self._foot(ui, foot)
        for name, folder in self.places.items():
            if ui.button(cut_top(places, 36, 6), name, selected=absolute(folder) == self.folder, align="left"):
                self._go(folder)
        if opened and self.selected is not None:
            self._choose(self.entries[self.selected].path)

    def _select(self, index: int) -> None:
        entry, self.selected, self.preview = self.entries[index], index, ""
        if not entry.is_folder:
            self.name = entry.name
        elif not self.saving:
            self.name = ""
        if not entry.is_folder and entry.path.suffix.lower() == levels.SUFFIX and levels.SUFFIX in self.suffixes:
            try:
                self.preview = levels.drawable(levels.draft(entry.path).level)
            except AtBayError as error:
                self.preview = str(error).replace(str(entry.path), entry.name)

    def _preview(self, ui: Ui, rect: Rect) -> None:
        cut_top(rect, 30)
        if isinstance(level := self.preview, str):
            empty = "" if any(not entry.is_folder for entry in self.entries) else "Nothing has been saved here yet."
            ui.paragraph(rect, level or self.error or self.note or empty, theme.SMALL, theme.MUTED, terms=False)
            return
        if level.map and level.map[0]:
            place = cut_top(rect, 170, 8)
            ui.image(pictures.thumbnail(level, ui.px(place).size), place)
        ui.label(cut_top(rect, 26), level.name, colour=theme.GOLD, bold=True, terms=False)
        size = f"{level.board.width} × {level.board.height} tiles, {len(level.fighters)} fighters"
        ui.label(cut_top(rect, 22, 4), size, theme.SMALL, theme.MUTED, terms=False)
        ui.paragraph(rect, level.briefing, theme.SMALL, terms=False)

    def _foot(self, ui: Ui, rect: Rect) -> None:
        cancel, accept = cut_right(rect, 104, 10), cut_right(rect, 104, 10)
        escaping = ui.input.live and ui.input.typing and ui.input.key == "escape"
        placeholder = "A file's name, or a whole path"
        self.name = ui.field(rect, _FIELD, self.name, placeholder, limit=999, autofocus=self.saving)
        typed = self.folder / os.path.expanduser(self.name.strip()) if self.name.strip() else None
        chosen = typed or (None if self.selected is None else self.entries[self.selected].path)
        verb, why_disabled = "Save" if self.saving else "Open", None if chosen else "Choose a file, or type its name."
        if (ui.button(accept, verb, primary=True, disabled=why_disabled) or ui.submitted(_FIELD)) and chosen:
            self._choose(chosen)
        elif ui.button(cancel, "Cancel") or escaping:
            self.back()

    def is_choice(self, folder: Path) -> bool:
        """Whether opening that folder chooses it, and does not list it."""
        return False

    def _choose(self, path: Path) -> None:
        if os.path.isdir(path) and not self.is_choice(path):
            self.name = self.name if self.saving and not os.path.isdir(self.folder / self.name.strip()) else ""
            self._go(path)
            return
        if path.suffix.lower() not in self.suffixes and (self.saving or not os.path.exists(path)):
            path = Path(f"{path}{self.suffixes[0]}")
        if self.saving and os.path.exists(path):
            text = f"{path.name} is already there. What it holds now would be lost."
            self.app.ask("Replace the file?", text, [("Keep it", None), ("Replace", lambda: self._accept(path))])
        else:
            self._accept(path)

    def _accept(self, path: Path) -> None:
        self.app.pop()
        try:
            self.on_choice(path)
        except AtBayError:
            self.app.push(self)
            raise


def _tail(ui: Ui, text: str, width: int) -> str:
    """Shorten a path from its start until it fits the width."""
    while len(text) > 8 and ui.text_width(text, theme.SMALL) > width:
        text = "…" + text[len(text) // 6 + 2 :]
    return text


def _entry(ui: Ui, row: Rect, entry: FileEntry, chosen: bool) -> None:
    row = inset(row, 10, 0)
    icon = centred(cut_left(row, 18, 8), 18, 18)
    if entry.is_folder:
        ui.icon(icon, "editor/folder" if entry.name == entry.path.name else "up", theme.GOLD)
    ui.label(row, entry.name, bold=chosen, terms=False)
