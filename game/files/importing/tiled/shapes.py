"""Which tiles a Tiled shape covers. A solid shape covers those whose centres it holds, and a thin one all under it."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.files.importing.tiled.documents import TiledObject
from game.rules.terrain import Tile

Point = tuple[float, float]
Transform = Callable[[Point], Point]
"""From pixels, counted from a shape's own origin, to tiles of the map."""

_ARC_STEPS = 16  # to a quarter of a circle
_THIN = 0.5  # tiles
_NUDGE = 1e-3


def turned(point: Point, degrees: float) -> Point:
    """Clockwise, as Tiled turns an object about its position."""
    angle = math.radians(degrees % 360)  # infinity becomes NaN here, which is refused with its place later
    cos, sin = round(math.cos(angle), 9), round(math.sin(angle), 9)
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def tile_under(point: Point) -> Tile:
    return math.floor(point[0]), math.floor(point[1])


def outline(shape: TiledObject) -> list[Point]:
    if points := shape.polygon or shape.polyline:
        return [(point.x, point.y) for point in points]
    width, height = shape.width, shape.height
    if not (shape.ellipse or shape.capsule):
        return [(0, 0), (width, 0), (width, height), (0, height)]
    across, down = (width / 2, height / 2) if shape.ellipse else (min(width, height) / 2,) * 2
    centres = ((width - across, height - down), (across, height - down), (across, down), (width - across, down))
    return [
        (x + across * math.cos(angle), y + down * math.sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in (math.pi / 2 * (quarter + step / _ARC_STEPS) for step in range(_ARC_STEPS + 1))
    ]


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def covered(shape: TiledObject, to_map: Transform, spend: Callable[[int], None]) -> list[Tile]:
    """`spend` is told the work ahead, in tiles, and raises if that is too much."""
    points = [to_map(point) for point in outline(shape)]
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*points, strict=True))
    spend(len(points) + int(sum(math.dist(a, b) for a, b in pairwise(points))))
    if shape.polyline:
        closed = points[0] == points[-1]
        corners = map(tile_under, points if closed else points[1:-1])
        return _in_order([*corners, *(tile for a, b in pairwise(points) for tile in _under(a, b))])
    spend(int((right - left) * (bottom - top)))
    if not (shape.polygon or shape.ellipse or shape.capsule) and all(x in (left, right) for x, _ in points):
        return [(x, y) for y in _span(top, bottom) for x in _span(left, right)]
    tiles = _inside(points)
    if max(right - left, bottom - top) > 1:
        tiles += _thin_outline(points) if shape.polygon else _under(*map(to_map, _spine(shape)))
    return _in_order(tiles or [tile_under(middle(points))])


def _in_order(tiles: list[Tile]) -> list[Tile]:
    return sorted(set(tiles), key=lambda tile: tile[::-1])


def _centres_between(low: float, high: float) -> range:
    return range(math.ceil(low - 0.5), math.ceil(high - 0.5))


def _span(low: float, high: float) -> Sequence[int]:
    return _centres_between(low, high) or [math.floor((low + high) / 2)]


def _inside(points: list[Point]) -> list[Tile]:
    crossings: dict[int, list[float]] = {}
    for (x1, y1), (x2, y2) in pairwise([*points, points[0]]):
        for y in _centres_between(min(y1, y2), max(y1, y2)):
            crossings.setdefault(y, []).append(x1 + (y + 0.5 - y1) * (x2 - x1) / (y2 - y1))
    tiles = []
    for y, xs in crossings.items():
        xs.sort()
        tiles += [(x, y) for start, end in zip(xs[::2], xs[1::2], strict=True) for x in _centres_between(start, end)]
    return tiles


def _under(a: Point, b: Point) -> list[Tile]:
    """The tiles that a line passes through. One along the grid takes those to its right, or below it."""
    shares = {0.0, 1.0}
    for start, end in zip(a, b, strict=True):
        lines = range(math.floor(min(start, end)) + 1, math.ceil(max(start, end)))
        shares |= {round((line - start) / (end - start), 9) for line in lines}
    middles = ((low + high) / 2 for low, high in pairwise(sorted(shares)))
    return [tile_under((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)) for share in middles]


def _spine(shape: TiledObject) -> tuple[Point, Point]:
    """The line along the middle of a rectangle, an ellipse or a capsule, which leaves no gap in a thin one."""
    half = min(shape.width, shape.height) / 2
    return (half, half), (shape.width - half, shape.height - half)


def _thin_outline(points: list[Point]) -> list[Tile]:
    """The tiles just inside the edges of a polygon so thin that it could slip between the centres."""
    edges = [(a, b) for a, b in pairwise([*points, points[0]]) if a != b]
    twice_area = sum(a[0] * b[1] - b[0] * a[1] for a, b in edges)
    if abs(twice_area) >= _THIN * sum(math.dist(a, b) for a, b in edges):
        return []
    tiles = []
    for a, b in edges:
        scale = math.copysign(_NUDGE, twice_area) / math.dist(a, b)
        dx, dy = (a[1] - b[1]) * scale, (b[0] - a[0]) * scale
        tiles += _under((a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy))
    return tiles
