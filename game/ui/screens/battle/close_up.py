"""Moves the camera in on an exchange, and back to where it was."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Vector2

from game.rules.terrain import Tile
from game.ui.board.camera import Camera

_SECONDS = 0.35
_CLOSER = 1.45
_LEAST_TILES_HIGH = 5.2
_MARGIN = 2.6, 3.6  # tiles left round a pair: across, and down, where the reveal needs room too
_REVEAL_SHARE = 0.28  # of the board's height, that a reveal and its words cover
_HEAD = -0.35, 0.75  # tiles below the top of his row: an edge between these shows a fighter without his head
_RAISED = 0.25  # tiles by which the pair stands above the middle, clear of the reveal


class _Shot(NamedTuple):
    centre: Vector2
    size: int


class CloseUp:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._wide: _Shot | None = None
        self._move: tuple[_Shot, _Shot] | None = None
        self._share = 0.0

    @property
    def active(self) -> bool:
        return self._wide is not None

    def move_in(self, tiles: Sequence[Tile], everybody: Sequence[Tile]) -> None:
        rect, xs, ys = self._camera.rect, [x for x, _ in tiles], [y for _, y in tiles]
        self._wide = wide = self._wide or self._now()
        fits = min(rect.w / (max(xs) - min(xs) + _MARGIN[0]), rect.h / (max(ys) - min(ys) + _MARGIN[1]))
        size = min(wide.size * _CLOSER, rect.h / _LEAST_TILES_HIGH, fits)
        centre = Vector2(min(xs) + max(xs) + 1, min(ys) + max(ys) + 1) / 2 + (0, _RAISED)
        self._start(self._sparing_heads(_Shot(centre, max(wide.size, int(size))), tiles, everybody))

    def move_out(self, tiles: Sequence[Tile] = (), everybody: Sequence[Tile] = ()) -> None:
        """Back to the wide view, raised if need be so that the reveal hides none of these tiles."""
        wide, rows = self._wide or self._now(), [y for _, y in tiles]
        high = self._camera.rect.h / wide.size
        top = wide.centre.y - high / 2
        hidden = min(max(rows) + 1.2 - top - high * (1 - _REVEAL_SHARE), min(rows) - 0.5 - top) if rows else 0
        if hidden > 0:
            self._wide = wide
            self._start(self._sparing_heads(_Shot(wide.centre + Vector2(0, hidden), wide.size), tiles, everybody))
        elif self._wide:
            self._start(wide)

    def update(self, seconds: float) -> None:
        if not self._move:
            return
        (start, end), self._share = self._move, min(1.0, self._share + seconds / _SECONDS)
        eased = self._share**2 * (3 - 2 * self._share)
        x, y = start.centre.lerp(end.centre, eased)
        self._camera.look_at((x, y), round(start.size + (end.size - start.size) * eased))
        if self._share == 1:
            self._move, self._wide = None, None if end is self._wide else self._wide

    def end(self) -> None:
        """Cut back to the wide view."""
        self.move_out()
        self.update(_SECONDS)

    def let_go(self) -> None:
        """Leave the camera where it is: the player has taken it."""
        self._wide = self._move = None

    def _sparing_heads(self, shot: _Shot, tiles: Sequence[Tile], everybody: Sequence[Tile]) -> _Shot:
        """Shifted up or down, so that the top edge cuts as few heads off as it can while `tiles` stay in view."""
        wide, high = (side / shot.size for side in self._camera.rect.size)
        top, rows = shot.centre.y - high / 2, [y for _, y in tiles]
        others = [y for x, y in everybody if abs(x + 0.5 - shot.centre.x) < wide / 2 + 0.3]
        least, most = max(rows) + 1 - high * (1 - _REVEAL_SHARE) - top, min(rows) + _HEAD[0] - top
        shifts = [0, *(step / 10 for step in range(-12, 13) if min(0, least) <= step / 10 <= most)]
        shift = min(shifts, key=lambda by: (sum(_HEAD[0] < top + by - y < _HEAD[1] for y in others), abs(by)))
        return _Shot(shot.centre + Vector2(0, shift), shot.size)

    def _now(self) -> _Shot:
        return _Shot(Vector2(self._camera.centre), self._camera.size)

    def _start(self, end: _Shot) -> None:
        self._move, self._share = (self._now(), end), 0.0
