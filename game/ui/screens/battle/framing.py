"""Which part of a map to show, so that the figures of a fight are large enough to read."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.rules.arrivals import arrivals_due
from game.rules.terrain import Tile, distance
from game.rules.view import View

_SIZES = (96, 88, 80, 72, 64, 56, 48, 40, 34, 28)  # of a tile, in units; there are few, so that sprites are reused
_LEAST_SIZES = {8: 80, 16: 64}  # by the most fighters engaged; a figure is 0.9 of a tile tall, or more
_LEAST_IN_A_CROWD = 48
_OVERVIEW = 0.7  # a battle opens on the whole map if that leaves the figures this share of their size
_SOON = 2  # rounds
_SIDE, _ABOVE, _BELOW = 0.3, 0.75, 0.3  # tiles kept clear round those shown: above are heads and the round's summary
_ELBOW_ROOM = 1  # further tiles on each side, given up only to keep the least size


class Framing(NamedTuple):
    area: FRect  # in tiles
    size: int  # of a tile, in units


def framing(view: View, room: tuple[int, int], focus: str | None, last: Framing | None) -> Framing | None:
    """What to show in `room`, or None for the whole map. The `last` is kept for as long as it will do.

    Before a fight it is everybody, those who are soon due, and the goals. In one it is as much of the fighting as fits
    round `focus` at a readable size, and then whoever else fits.
    """
    whole = _box([(0, 0), (view.board.width - 1, view.board.height - 1)])
    engaged = [man.at for man in view.state.fighters if view.engagements[man.id]]
    others = [*(man.at for man in view.state.fighters if not view.engagements[man.id])]
    others += (tile for objective in view.level.objectives for tile in objective.goal)
    due = (each for each in arrivals_due(view.level, view.state.arrived) if each.round - view.state.round < _SOON)
    others += (man.at for arrival in due for man in arrival.fighters.values())
    if engaged:
        least = next((size for most, size in _LEAST_SIZES.items() if len(engaged) <= most), _LEAST_IN_A_CROWD)
        start = view.fighters[focus].at if focus and view.engagements.get(focus) else _middle(engaged)
        shown = _gathered([start], engaged, room, least)
        shown = _gathered(shown, others, room, max(_size_for(_box(shown), room, _LEAST_SIZES[8]), least))
    elif not others or _size_for(_box(others), room) == 0:
        return None
    else:
        shown, least = others, _SIZES[-1]
    box = _box(shown)
    roomy = box.inflate(2 * _ELBOW_ROOM, 2 * _ELBOW_ROOM).clip(whole)
    size = max(_size_for(roomy, room), _size_for(box, room, _LEAST_SIZES[8 if engaged else 16]), least)
    enough = _OVERVIEW * size if view.state.round == 1 else size
    if not engaged and min(room[0] / whole.w, room[1] / whole.h) >= enough:
        return None
    if last and last.area.contains(box) and max(least, 0.85 * size) <= last.size:
        return last
    area = FRect(0, 0, room[0] / size, room[1] / size).move_to(center=box.center)
    return Framing(area.clamp(whole), size)


def _box(tiles: Sequence[Tile]) -> FRect:
    xs, ys = zip(*tiles, strict=True)
    left, top = min(xs) - _SIDE, min(ys) - _ABOVE
    return FRect(left, top, max(xs) + 1 + _SIDE - left, max(ys) + 1 + _BELOW - top)


def _size_for(box: FRect, room: tuple[int, int], most: int = _SIZES[0]) -> int:
    """The largest size at which the box fits, or 0 if none does."""
    return next((size for size in _SIZES if size <= min(most, room[0] / box.w, room[1] / box.h)), 0)


def _middle(tiles: Sequence[Tile]) -> Tile:
    return min(tiles, key=lambda tile: sum(distance(tile, other) for other in tiles))


def _gathered(shown: Sequence[Tile], more: Sequence[Tile], room: tuple[int, int], size: int) -> list[Tile]:
    """`shown`, and the nearest of `more` that still fit with them at that size."""
    gathered = list(shown)
    for tile in sorted(more, key=lambda tile: distance(tile, shown[0])):
        if _size_for(_box([*gathered, tile]), room) >= size:
            gathered.append(tile)
    return gathered
