"""Keeps the painted terrain in square chunks, and repaints only what an edit has changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, inf
from time import thread_time

import pygame
from pygame import Rect, Surface

from game.rules.board import Board
from game.rules.decor import PLAIN, Decor
from game.rules.terrain import DOORS, Tile
from game.ui.board.bridges import bridges
from game.ui.board.camera import Camera
from game.ui.board.night import LIGHT_REACH, dim
from game.ui.board.scenery import INFLUENCE, LEAST_DETAILED, OutOfTime, overview, paint
from game.ui.widgets.cache import OVERHEAD, Cache, surface_bytes

_CHUNK_PIXELS = 256
_MOST_CHUNK_TILES = 8
_SPARE_BYTES = 6_000_000  # cached beyond what is in view
_EDIT_SECONDS = 0.04  # an edit must show at once, even at the cost of a slow frame
_KEPT_A_FRAME = 6  # stretched pictures
_FINE = 0.5  # a picture with more pixels than this to one on screen may be squeezed by a part of one, unnoticed


@dataclass(slots=True)
class _Chunk:
    image: Surface
    stale: Rect | None = None  # the tiles to repaint


def _span_at(size: int) -> int:
    return max(1, min(_MOST_CHUNK_TILES, _CHUNK_PIXELS // size))


class Chunks:
    """After a zoom, the picture from before is stretched until there has been time to paint the new one.

    What was in view at the zoom before is kept, since a playback goes to and fro between two.
    """

    def __init__(self) -> None:
        self._board: Board | None = None
        self._decor = PLAIN
        self._ground = 1
        self._size = 0
        self._span = 1  # tiles along a chunk's side
        self._painted: Cache[Tile, _Chunk] = Cache(0, lambda chunk: surface_bytes(chunk.image))  # `draw` sets the limit
        self._in_view: list[tuple[Tile, _Chunk]] = []
        self._other_zooms: dict[int, list[tuple[Tile, _Chunk]]] = {}  # by size, what was last in view
        self._previous_zoom: list[tuple[Rect, Surface]] = []
        self._overview: Surface | None = None
        self._missing = False  # some that are in view have not been painted
        self.finished = False
        """Whether the last `draw` had every visible chunk up to date."""

    def show(self, board: Board, ground: int, decor: Decor = PLAIN) -> None:
        """`ground` is how many times the ground overlay is painted: 0 hides it, and 2 is bold."""
        old, self._board = self._board, board
        old_decor, self._decor = self._decor, decor
        if old is None or (old.rows, old_decor, self._ground) != (board.rows, decor, ground):
            self._other_zooms, self._in_view = {}, []
        if old is None or (old.width, old.height, old_decor.light) != (board.width, board.height, decor.light):
            self._painted.clear()
            self._previous_zoom, self._overview = [], None
        elif old.rows != board.rows or old_decor != decor:
            self._previous_zoom, self._overview = [], None
            changed = [tile for tile, _ in bridges(old.rows).items() ^ bridges(board.rows).items()]
            for y, (was, now) in enumerate(zip(old.rows, board.rows, strict=True)):
                if was != now:
                    changed += [(x, y) for x in range(board.width) if was[x] != now[x]]
            changed += [prop.at for prop in set(old_decor.props) ^ set(decor.props)]
            for tile in changed if self._painted.used else ():
                swung = old.terrain(tile) in DOORS and board.terrain(tile) in DOORS  # which moves no torch
                reach = LIGHT_REACH + 1 if decor.light == "night" and not swung else INFLUENCE
                self._invalidate(Rect(tile, (1, 1)).inflate(2 * reach, 2 * reach))
        if ground != self._ground:
            self._ground, self._overview = ground, None
            self._invalidate(Rect(0, 0, board.width, board.height))

    def draw(self, surface: Surface, camera: Camera, seconds: float) -> None:
        """`paint`, and draw what there is."""
        board, visible = self._board, camera.visible()
        self.paint(camera, seconds)
        if board is None or not visible:
            return
        if camera.size < LEAST_DETAILED:
            self._stretch(surface, camera, Rect(0, 0, board.width, board.height), self._overview_of(board))
            return
        if self._missing:
            self._draw_placeholder(surface, camera, board, zooming=not seconds)
        left, top, step = *camera.origin, self._span * self._size
        surface.fblits([(chunk.image, (left + x * step, top + y * step)) for (x, y), chunk in self._in_view])

    def paint(self, camera: Camera, seconds: float) -> None:
        """Paint missing chunks for about `seconds` of CPU time, leaving the rest for later frames."""
        board, visible = self._board, camera.visible()
        self.finished = True
        if board is None or not visible:
            return
        if camera.size != self._size:
            self._resize(camera.size)
        if camera.size < LEAST_DETAILED:
            return
        keys, began, step = list(self._keys(visible)), thread_time(), self._span * self._size
        self._painted.limit = len(keys) * (4 * step**2 + OVERHEAD) + _SPARE_BYTES
        self._in_view = []
        # Look them all up first, so that painting a new chunk cannot evict a visible one.
        for key, chunk in [(key, self._painted.get(key)) for key in keys]:
            if chunk is None and thread_time() - began < seconds:
                with suppress(OutOfTime):
                    image = paint(board, self._tiles(key), self._size, self._ground, began + seconds, self._decor)
                    chunk = self._painted.put(key, _Chunk(image))
            elif chunk and chunk.stale and thread_time() - began < max(seconds, _EDIT_SECONDS):
                tiles, whole, chunk.stale = chunk.stale, self._tiles(key), None
                corner = (tiles.x - whole.x) * self._size, (tiles.y - whole.y) * self._size
                chunk.image.blit(paint(board, tiles, self._size, self._ground, inf, self._decor), corner)
            if chunk:
                self._in_view.append((key, chunk))
            self.finished &= chunk is not None and not chunk.stale
        self._missing = len(self._in_view) < len(keys)
        if not self._missing:
            self._previous_zoom = []

    def _resize(self, size: int) -> None:
        if self._in_view:
            self._other_zooms = dict([*list(self._other_zooms.items())[-1:], (self._size, self._in_view)])
        if self._in_view and not self._previous_zoom:
            widest = min(self._other_zooms) if size < self._size else self._size  # it leaves the fewest gaps
            self._previous_zoom = [(self._tiles(key, widest), chunk.image) for key, chunk in self._other_zooms[widest]]
        self._painted.clear()
        self._in_view = []
        self._size, self._span = size, _span_at(size)
        for key, chunk in self._other_zooms.pop(size, ()):
            self._painted.put(key, chunk)

    def _keys(self, tiles: Rect) -> Iterator[Tile]:
        for y in range(tiles.top // self._span, (tiles.bottom - 1) // self._span + 1):
            for x in range(tiles.left // self._span, (tiles.right - 1) // self._span + 1):
                yield x, y

    def _tiles(self, key: Tile, size: int = 0) -> Rect:
        assert self._board
        span = _span_at(size) if size else self._span
        return Rect(key[0] * span, key[1] * span, span, span).clip(0, 0, self._board.width, self._board.height)

    def _invalidate(self, tiles: Rect) -> None:
        for key in self._keys(tiles):
            if chunk := self._painted.get(key):
                part = tiles.clip(self._tiles(key))
                chunk.stale = part.union(chunk.stale or part)

    def _overview_of(self, board: Board) -> Surface:
        if self._overview is None:
            self._overview = overview(board, self._ground > 0)
            if self._decor.light == "night":
                dim(self._overview)
        return self._overview

    def _draw_placeholder(self, surface: Surface, camera: Camera, board: Board, zooming: bool) -> None:
        """Once the zoom has ended, each picture is stretched for the last time, and is then only copied."""
        visible, size = camera.visible(), camera.size
        old = [tiles for tiles, _ in self._previous_zoom]
        for tiles in (self._tiles(key) for key in self._keys(visible) if key not in self._painted):
            shown = tiles.clip(visible)
            if sum(part.w * part.h for part in map(shown.clip, old)) < shown.w * shown.h:
                self._stretch(surface, camera, tiles, self._overview_of(board).subsurface(tiles))
        to_keep = 0 if zooming else _KEPT_A_FRAME
        for index, (tiles, image) in enumerate(self._previous_zoom):
            if not tiles.colliderect(visible) or all(key in self._painted for key in self._keys(tiles.clip(visible))):
                continue
            if to_keep and 1 / _FINE > tiles.w * size / image.width != 1:
                image, to_keep = pygame.transform.scale(image, (tiles.w * size, tiles.h * size)), to_keep - 1
                self._previous_zoom[index] = tiles, image
            if image.width == tiles.w * size:
                surface.blit(image, camera.rect_of(tiles.topleft))
            else:
                self._stretch(surface, camera, tiles, image)

    @staticmethod
    def _stretch(surface: Surface, camera: Camera, tiles: Rect, image: Surface) -> None:
        """Draw what is in view of a picture of those tiles, whatever size it was painted at."""
        place = Rect(camera.rect_of(tiles.topleft).topleft, (tiles.w * camera.size, tiles.h * camera.size))
        if not (part := place.clip(surface.get_clip())):
            return
        by = image.width / place.w
        left, top = int((part.x - place.x) * by), int((part.y - place.y) * by)
        right, bottom = ceil((part.right - place.x) * by), ceil((part.bottom - place.y) * by)
        cut = image.subsurface(Rect(left, top, right - left, bottom - top).clip(image.get_rect()))
        if by > _FINE and surface.get_masks() == cut.get_masks():
            pygame.transform.scale(cut, part.size, surface.subsurface(part))
        else:
            size = round(cut.width / by), round(cut.height / by)
            surface.blit(pygame.transform.scale(cut, size), (place.x + round(left / by), place.y + round(top / by)))
