"""The camera: which part of the map shows in a rectangle, and how large."""

from collections.abc import Callable, Iterable, Sequence
from math import floor

from pygame import Rect

from game.rules.terrain import Tile

Point = tuple[float, float]

LEAST_SIZE, MOST_SIZE = 2, 256
_ZOOM_PER_NOTCH = 1.2
_BORDER = 0.3  # tiles kept clear round a fitted map, for heads and badges on its edge
_LEAST_TILES_HIGH = 6.5  # a tiny map is not blown up beyond this
_OVERSHOOT = 1.5  # tiles by which the map's edge may be pulled into the rectangle


class Camera:
    """A tile is always a whole number of pixels. The map stays fitted until somebody pans or zooms."""

    def __init__(self) -> None:
        self.rect = Rect(0, 0, 640, 480)
        self.columns = self.rows = 1
        self.size = 32
        self._exact_size = 32.0  # keeps the part of a pixel that a trackpad has zoomed by
        self._centre: Point = (0.5, 0.5)  # in tiles
        self._framed: Rect | None = Rect(0, 0, 1, 1)
        self.origin = (0, 0)
        """The pixel of the map's top left corner."""

    @property
    def fitted(self) -> bool:
        return self._framed is not None

    @property
    def centre(self) -> Point:
        """The point in the middle of the view, in tiles from the map's top left corner."""
        return self._centre

    def look_at(self, centre: Point, size: int, most: int = MOST_SIZE) -> None:
        """Put that point in the middle, with tiles of `size` pixels, up to `most`."""
        self._framed, self._centre, self.size = None, centre, max(LEAST_SIZE, min(most, size))
        self._update_origin()

    def place(self, rect: Rect) -> None:
        if rect != self.rect:
            self.rect = Rect(rect)
            self._update_origin()

    def cover(self, columns: int, rows: int) -> None:
        """Set the map's size, and fit the camera to it if it changed."""
        if (columns, rows) != (self.columns, self.rows):
            self.columns, self.rows = columns, rows
            self.fit()

    def fit(self, rect: Rect | None = None) -> None:
        self.rect = Rect(rect or self.rect)
        self._framed = Rect(0, 0, self.columns, self.rows)
        self._update_origin()

    def frame(self, tiles: Iterable[Tile], margin: int = 2) -> None:
        """Fit to these tiles, and a margin of tiles round them."""
        whole = Rect(0, 0, self.columns, self.rows)
        boxes = [Rect(_near(x), _near(y), 1, 1) for x, y in tiles] or [whole]
        self._framed = boxes[0].unionall(boxes).inflate(2 * margin, 2 * margin).clip(whole) or whole
        self._update_origin()

    def pan(self, across: float, down: float) -> None:
        """Drag the map by so many pixels."""
        self._framed = None
        self._centre = self._centre[0] - across / self.size, self._centre[1] - down / self.size
        self._update_origin()

    def zoom(self, steps: float, about: Sequence[float] | None = None) -> None:
        """Zoom in by notches of the wheel, or out if they are negative. What lies under `about` stays there."""
        if not steps:
            return
        x, y = about or self.rect.center
        column = self._centre[0] + (x - self.rect.centerx) / self.size  # not `point_at`, whose rounding would add up
        row = self._centre[1] + (y - self.rect.centery) / self.size
        wanted = self._exact_size if round(self._exact_size) == self.size else self.size
        wanted *= _ZOOM_PER_NOTCH ** max(-40, min(40, steps))
        if abs(steps) >= 1:  # a whole notch always shows
            wanted = max(round(wanted), self.size + 1) if steps > 0 else min(round(wanted), self.size - 1)
        least = min(self.size, self._size_for(self.columns, self.rows))
        self._exact_size = max(least, min(MOST_SIZE, wanted))
        self.size = round(self._exact_size)
        self._framed = None
        self._centre = column - (x - self.rect.centerx) / self.size, row - (y - self.rect.centery) / self.size
        self._update_origin()

    def scroll(self, steps: float, slide: Point, mouse: Sequence[float]) -> None:
        """Follow the wheel or a trackpad: zoom about the mouse, and pan by `slide` pixels."""
        self.zoom(steps, mouse)
        if any(slide):
            self.pan(*slide)

    def reveal(self, *tiles: Tile, share: float = 1.0) -> None:
        """Pan just enough to have these tiles in view, or a share of the way there."""
        boxes = [self.rect_of(tile) for tile in tiles]
        if not boxes:
            return
        box = boxes[0].unionall(boxes)
        whole = Rect(self.origin, (self.columns * self.size, self.rows * self.size))
        box.union_ip(box.inflate(2 * self.size, 2 * self.size).clip(whole) or box)
        moved = box.clamp(self.rect)
        if moved != box:
            self.pan((moved.x - box.x) * share, (moved.y - box.y) * share)

    def point_at(self, pixel: Sequence[float]) -> Point:
        """In tiles from the map's top left corner."""
        return (pixel[0] - self.origin[0]) / self.size, (pixel[1] - self.origin[1]) / self.size

    def tile_at(self, pixel: Sequence[float]) -> Tile | None:
        """None off the map, or outside the rectangle."""
        x, y = map(floor, self.point_at(pixel))
        on_map = 0 <= x < self.columns and 0 <= y < self.rows
        return (x, y) if on_map and self.rect.collidepoint(pixel[0], pixel[1]) else None

    def nearest_tile(self, pixel: Sequence[float]) -> Tile:
        x, y = map(floor, self.point_at(pixel))
        return max(0, min(self.columns - 1, x)), max(0, min(self.rows - 1, y))

    def rect_of(self, tile: Tile) -> Rect:
        x, y = _near(tile[0]), _near(tile[1])
        return Rect(self.origin[0] + x * self.size, self.origin[1] + y * self.size, self.size, self.size)

    def centre_of(self, tile: Point) -> tuple[int, int]:
        """The pixel in the middle of a tile, or of a place between tiles."""
        x, y = _near(tile[0]), _near(tile[1])
        return floor(self.origin[0] + (x + 0.5) * self.size), floor(self.origin[1] + (y + 0.5) * self.size)

    def visible(self) -> Rect:
        """The tiles of the map that show, in whole or in part."""
        left, top = map(floor, self.point_at(self.rect.topleft))
        right, bottom = map(floor, self.point_at((self.rect.right - 1, self.rect.bottom - 1)))
        return Rect(left, top, right - left + 1, bottom - top + 1).clip(0, 0, self.columns, self.rows)

    def visibility_test(self) -> Callable[[int, int], bool]:
        """Whether a column and row show now. Unlike a Rect's own test, it takes a tile however far off the map."""
        left, top, width, height = self.visible()
        return lambda x, y: 0 <= x - left < width and 0 <= y - top < height

    def _size_for(self, columns: int, rows: int) -> int:
        across = self.rect.width / (columns + 2 * _BORDER)
        down = self.rect.height / max(_LEAST_TILES_HIGH, rows + 2 * _BORDER)
        return max(LEAST_SIZE, min(MOST_SIZE, int(min(across, down))))

    def _update_origin(self) -> None:
        if (framed := self._framed) is not None:
            self.size = self._size_for(*framed.size)
            self._centre = framed.x + framed.width / 2, framed.y + framed.height / 2
        overshoot = _BORDER if self.fitted else _OVERSHOOT
        x = _clamped(self._centre[0], self.columns, self.rect.width / self.size, overshoot)
        y = _clamped(self._centre[1], self.rows, self.rect.height / self.size, overshoot)
        self._centre = x, y
        self.origin = round(self.rect.centerx - x * self.size), round(self.rect.centery - y * self.size)


def _near(coordinate: float) -> float:
    """A draft may name a tile absurdly far off the map, and pygame's coordinates hold 32 bits."""
    return max(-9999, min(9999, coordinate))


def _clamped(centre: float, tiles: int, span: float, overshoot: float) -> float:
    """Along one axis: a map that is smaller than the view stays in the middle, and a larger one fills it."""
    slack = max(0.0, (tiles - span) / 2 + overshoot)
    return max(tiles / 2 - slack, min(tiles / 2 + slack, centre))
