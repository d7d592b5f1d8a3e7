"""Keeps the painted terrain in square chunks, and repaints only what an edit has changed."""

from collections.abc import Iterator
from contextlib import suppress
from time import thread_time

import pygame
from pygame import Rect, Surface

from game.rules.board import Board
from game.rules.terrain import Tile
from game.ui.board.bridges import bridges
from game.ui.board.camera import Camera
from game.ui.board.scenery import INFLUENCE, LEAST_DETAILED, OutOfTime, paint, plan

_CHUNK_PIXELS = 256
_MOST_CHUNK_TILES = 8
_SPARE_PIXELS = 2_000_000  # kept beyond what is in view
_EDIT_SECONDS = 0.04  # an edit is worth a slow frame


class Chunks:
    """After a zoom, the picture from before is stretched until there has been time to paint the new one."""

    def __init__(self) -> None:
        self._board: Board | None = None
        self._ground = 1
        self._size = 0
        self._span = 1  # tiles along a chunk's side
        self._painted: dict[Tile, Surface] = {}  # the most lately used last
        self._stale: dict[Tile, Rect] = {}  # the tiles to repaint in each painted chunk
        self._before: list[tuple[Rect, Surface]] = []
        self._plan: Surface | None = None
        self.finished = False
        """Whether the last picture drawn was all freshly painted."""

    def show(self, board: Board, ground: int) -> None:
        """`ground` is how many coats of the ground overlay to give it."""
        old, self._board = self._board, board
        if old is None or (old.width, old.height) != (board.width, board.height):
            self._painted, self._stale, self._before, self._plan = {}, {}, [], None
        elif old.rows != board.rows:
            self._before, self._plan = [], None
            changed = [tile for tile, _ in bridges(old.rows).items() ^ bridges(board.rows).items()]
            for y, (was, now) in enumerate(zip(old.rows, board.rows, strict=True)):
                if was != now:
                    changed += [(x, y) for x in range(board.width) if was[x] != now[x]]
            for tile in changed if self._painted else ():
                self._spoil(Rect(tile, (1, 1)).inflate(2 * INFLUENCE, 2 * INFLUENCE))
        if ground != self._ground:
            self._ground, self._plan = ground, None
            self._spoil(Rect(0, 0, board.width, board.height))

    def draw(self, surface: Surface, camera: Camera, seconds: float) -> None:
        """Spends about that long on painting, and leaves the rest for later frames."""
        board, visible = self._board, camera.visible()
        self.finished = True
        if board is None or not visible:
            return
        if camera.size != self._size:
            self._resize(camera.size)
        if camera.size < LEAST_DETAILED:
            self._stretch(surface, camera, Rect(0, 0, board.width, board.height), self._plan_of(board))
            return
        keys, began = list(self._keys(visible)), thread_time()
        for key in keys:
            image = self._painted.pop(key, None)
            if image is None and thread_time() - began < seconds:
                with suppress(OutOfTime):
                    image = paint(board, self._tiles(key), self._size, self._ground, began + seconds)
            elif image and key in self._stale and thread_time() - began < max(seconds, _EDIT_SECONDS):
                tiles, whole = self._stale.pop(key), self._tiles(key)
                corner = (tiles.x - whole.x) * self._size, (tiles.y - whole.y) * self._size
                image.blit(paint(board, tiles, self._size, self._ground), corner)
            if image:
                self._painted[key] = image
            self.finished &= image is not None and key not in self._stale
        if any(key not in self._painted for key in keys):
            self._draw_stand_in(surface, camera, board)
        else:
            self._before = []
        left, top, step = *camera.origin, self._span * self._size
        surface.fblits(
            [(self._painted[x, y], (left + x * step, top + y * step)) for x, y in keys if (x, y) in self._painted]
        )
        for key in list(self._painted)[: -len(keys) - _SPARE_PIXELS // step**2]:
            del self._painted[key]
            self._stale.pop(key, None)

    def _resize(self, size: int) -> None:
        if self._painted and not self._before:
            self._before = [(self._tiles(key), image) for key, image in self._painted.items()]
        self._painted, self._stale = {}, {}
        self._size, self._span = size, max(1, min(_MOST_CHUNK_TILES, _CHUNK_PIXELS // size))

    def _keys(self, tiles: Rect) -> Iterator[Tile]:
        for y in range(tiles.top // self._span, (tiles.bottom - 1) // self._span + 1):
            for x in range(tiles.left // self._span, (tiles.right - 1) // self._span + 1):
                yield x, y

    def _tiles(self, key: Tile) -> Rect:
        assert self._board
        span = self._span
        return Rect(key[0] * span, key[1] * span, span, span).clip(0, 0, self._board.width, self._board.height)

    def _spoil(self, tiles: Rect) -> None:
        for key in self._keys(tiles):
            if key in self._painted:
                part = tiles.clip(self._tiles(key))
                self._stale[key] = part.union(self._stale.get(key, part))

    def _plan_of(self, board: Board) -> Surface:
        self._plan = self._plan or plan(board, self._ground > 0)
        return self._plan

    def _draw_stand_in(self, surface: Surface, camera: Camera, board: Board) -> None:
        visible = camera.visible()
        covered = sum(part.width * part.height for part in (tiles.clip(visible) for tiles, _ in self._before))
        if covered < visible.width * visible.height:
            for key in self._keys(visible):
                if key not in self._painted:
                    tiles = self._tiles(key)
                    self._stretch(surface, camera, tiles, self._plan_of(board).subsurface(tiles))
        for tiles, image in self._before:
            if any(key not in self._painted for key in self._keys(tiles.clip(visible))):
                self._stretch(surface, camera, tiles, image)

    @staticmethod
    def _stretch(surface: Surface, camera: Camera, tiles: Rect, image: Surface) -> None:
        """Draw what is in view of a picture of those tiles, whatever size it was painted at."""
        if part := tiles.clip(camera.visible()):
            was, size = image.get_width() // tiles.width, camera.size
            cut = image.subsurface((part.x - tiles.x) * was, (part.y - tiles.y) * was, part.w * was, part.h * was)
            surface.blit(pygame.transform.scale(cut, (part.w * size, part.h * size)), camera.rect_of(part.topleft))
