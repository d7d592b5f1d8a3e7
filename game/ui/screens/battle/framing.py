"""Which part of a map to show, so that the figures of a fight are large enough to tell apart."""

from math import ceil

from pygame import Rect

from game.rules.view import View

_ROOMY, _LEAST, _MOST = 50, 28, 62  # units a tile: good for a fight, for a march, and as near as it is worth coming
_WORTH = 1.25  # the gain in size that is worth a change of view
_MARGIN = 2


def framing(view: View, room: tuple[int, int], last: Rect | None) -> Rect | None:
    """The tiles to show in so many units, or None for the whole map. Everyone, and the goal, is always among them."""
    whole, objective = Rect(0, 0, view.board.width, view.board.height), view.level.objective

    def size(box: Rect) -> float:
        return min(room[0] / box.w, room[1] / box.h)

    tiles = [Rect(tile, (1, 1)) for tile in (*view.sides, *(objective.goal if objective else ()))]
    if not tiles or size(whole) >= (_ROOMY if view.state.engagements or last else _LEAST):
        return None
    held = tiles[0].unionall(tiles)
    box = held.inflate(2 * _MARGIN, 2 * _MARGIN)
    box.inflate_ip(*(max(0, ceil(span / _MOST) - has) for span, has in zip(room, box.size, strict=True)))
    box = box.clamp(whole).clip(whole)
    if last and last.contains(held.inflate(2, 2).clip(whole)) and size(box) < _WORTH * size(last):
        return last
    return box if size(box) >= _WORTH * size(whole) else None
