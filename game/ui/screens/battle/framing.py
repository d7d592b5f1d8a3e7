"""Which part of a map to show, so that the figures of a fight are large enough to tell apart."""

from math import ceil

from pygame import Rect

from game.rules.view import View

_FIGHT_TILE, _MARCH_TILE, _MAX_TILE = 50, 28, 62  # tile sizes: enough for a fight, for a march, and the largest
_MIN_GAIN = 1.25  # the view changes only if tiles grow by this factor
_MARGIN = 2


def framing(view: View, room: tuple[int, int], last: Rect | None) -> Rect | None:
    """The tiles to show in `room`, or None for the whole map. They include every fighter and the goal."""
    whole, objective = Rect(0, 0, view.board.width, view.board.height), view.level.objective

    def size(box: Rect) -> float:
        return min(room[0] / box.w, room[1] / box.h)

    tiles = [Rect(tile, (1, 1)) for tile in (*view.sides, *(objective.goal if objective else ()))]
    if not tiles or size(whole) >= (_FIGHT_TILE if view.state.engagements or last else _MARCH_TILE):
        return None
    occupied = tiles[0].unionall(tiles)
    box = occupied.inflate(2 * _MARGIN, 2 * _MARGIN)
    box.inflate_ip(*(max(0, ceil(span / _MAX_TILE) - has) for span, has in zip(room, box.size, strict=True)))
    box = box.clamp(whole).clip(whole)
    if last and last.contains(occupied.inflate(2, 2).clip(whole)) and size(box) < _MIN_GAIN * size(last):
        return last
    return box if size(box) >= _MIN_GAIN * size(whole) else None
