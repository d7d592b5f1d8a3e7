"""The selected region of the map, and the one that was last copied."""

from dataclasses import dataclass, replace

from game.editor import region_edits
from game.editor.state import EditorState
from game.errors import AtBayError
from game.files.importing.found_map import Area
from game.rules.level import Level
from game.rules.terrain import Tile


@dataclass(frozen=True)
class _Lifted:
    """Each move starts again from `under`, so a region wipes out nothing that it only passes over."""

    under: Level
    source: Level | None  # what is being pasted. None: a part of `under` is being moved.
    area: Area
    turns: int = 0


class Region:
    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.copied: tuple[Level, Area] | None = None
        self.select(None)

    @property
    def area(self) -> Area | None:
        """None once the map has been changed in another way, as by Undo."""
        return self._area if self.state.level.map == self._level.map else None

    def select(self, area: Area | None) -> None:
        self._area, self._level = area, self.state.level
        self._lifted: _Lifted | None = None

    def move_to(self, to: Tile, turn: bool = False) -> None:
        if (area := self.area) and (turn or to != area[:2]):
            lifted = self._lifted if self._level is self.state.level else None
            lifted = lifted or _Lifted(self.state.level, None, area)
            self._put(replace(lifted, turns=lifted.turns + turn), to, "Turn a region" if turn else "Move a region")

    def paste(self, to: Tile) -> None:
        if self.copied:
            self.state.document.history.end_group()
            self._put(_Lifted(self.state.level, *self.copied), to, "Paste")

    def crop(self) -> None:
        if self.area:
            self._finish(region_edits.crop(self.state.level, self.area), "Crop")

    def clear(self) -> None:
        if self.area:
            self._finish(region_edits.clear(self.state.level, self.area), "Clear a region")

    def _finish(self, level: Level, description: str) -> None:
        self.state.choose(None)
        self.state.change(level, description)
        self.select(None)

    def _put(self, lifted: _Lifted, to: Tile, description: str) -> None:
        under, board = lifted.under, lifted.under.board
        width, height = lifted.area[2:][:: -1 if lifted.turns % 2 else 1]
        if width > board.width or height > board.height:
            raise AtBayError(f"A region of {width} × {height} does not fit. Enlarge the map on the Map tab first.")
        to = min(max(to[0], 0), board.width - width), min(max(to[1], 0), board.height - height)
        places = region_edits.places_of(lifted.area, to, lifted.turns)
        level = region_edits.paste(under, lifted.source, places) if lifted.source else region_edits.move(under, places)
        self.state.change(level, description, "region")
        self._area, self._level, self._lifted = Area(*to, width, height), self.state.level, lifted
