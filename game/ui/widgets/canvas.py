"""Painting in units on a surface of real pixels."""

import io
import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.paths import ASSETS
from game.ui.widgets import theme
from game.ui.widgets.audit import Audit
from game.ui.widgets.cache import Cache, surface_bytes
from game.ui.widgets.theme import Colour

Point = Sequence[float]
LARGEST_CACHED_BOX = 90_000  # pixels; a larger box is assembled from cached corners and plain fills
TILE = 256  # pixels; translucent fills are blitted in squares of this size


def svg(body: str, size: tuple[int, int]) -> Surface:
    """Draw SVG shapes whose coordinates are pixels."""
    source = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{body}</svg>'
    return pygame.image.load(io.BytesIO(source.encode()), "shape.svg").convert_alpha()


def paint(part: str, colour: Colour | None) -> str:
    """SVG attributes for a `fill` or a `stroke`."""
    if colour is None:
        return f'{part}="none"'
    return f'{part}="{_hex(colour)}" {part}-opacity="{(*colour, 255)[3] / 255:.3f}"'


def _hex(colour: Colour) -> str:
    return f"#{colour[0]:02x}{colour[1]:02x}{colour[2]:02x}"


def _rounded(
    size: tuple[int, int], fill: Colour | None, border: Colour | None, radius: int, edge: int, sheen: float
) -> Surface:
    (w, h), body, filling, end = size, "", paint("fill", fill), max(radius, edge) + 1
    if w > 2 * end + 1:  # every column between the corners is the same, and SVG is slow
        narrow, image = _rounded((2 * end + 1, h), fill, border, radius, edge, sheen), Surface(size, pygame.SRCALPHA)
        for (x, width), (to_x, to_width) in (
            ((0, end), (0, end)),
            ((end, 1), (end, w - 2 * end)),
            ((end + 1, end), (w - end, end)),
        ):
            pygame.transform.scale(
                narrow.subsurface(x, 0, width, h), (to_width, h), image.subsurface(to_x, 0, to_width, h)
            )
        return image
    if sheen and fill:
        top, bottom = _hex(theme.mix(fill, theme.WHITE, sheen)), _hex(theme.mix(fill, theme.INK, sheen * 1.5))
        stops = f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
        body = f'<defs><linearGradient id="g" x1="0%" y1="0%" x2="0%" y2="100%">{stops}</linearGradient></defs>'
        filling = 'fill="url(#g)"'
    body += f'<rect width="{w}" height="{h}" rx="{radius}" {filling}/>'
    if border:
        place = f'x="{edge / 2}" y="{edge / 2}" width="{w - edge}" height="{h - edge}" rx="{max(0, radius - edge / 2)}"'
        body += f'<rect {place} fill="none" {paint("stroke", border)} stroke-width="{edge}"/>'
    return svg(body, size)


class Canvas:
    """Draws shapes given in layout units, scaled to the pixels of the attached surface."""

    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self.scale = 1.0
        self._size = theme.CANVAS
        self.shapes: Cache[Hashable, Surface] = Cache(20, surface_bytes)
        self.audit: Audit | None = None  # set by tests, to record the text that is drawn

    def attach(self, surface: Surface, share: float) -> None:
        """Draw on `surface` from now on. The scale is `share` of the largest at which `theme.CANVAS` fits."""
        scale = min(surface.width / theme.CANVAS[0], surface.height / theme.CANVAS[1]) * share
        if scale != self.scale:
            self.shapes.clear()
        self.surface, self.scale = surface, scale
        self._size = round(surface.width / scale), round(surface.height / scale)
        surface.set_clip(None)

    @property
    def rect(self) -> Rect:
        """The whole window, in units. Each call returns a new rectangle, which the caller may change."""
        return Rect((0, 0), self._size)

    def px(self, rect: Rect | pygame.FRect) -> Rect:
        scale = self.scale
        left, top = round(rect.x * scale), round(rect.y * scale)
        return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def units(self, pixel: Point) -> tuple[float, float]:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def thickness(self, units: float) -> int:
        return max(1, int(units * self.scale + 0.4))

    @contextmanager
    def clip(self, rect: Rect) -> Iterator[None]:
        """Nothing is painted or clicked outside it."""
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.px(rect)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.fill_px(self.px(rect), colour)

    def fill_px(self, area: Rect, colour: Colour) -> None:
        area = area.clip(self.surface.get_clip())
        if len(colour) == 3:
            self.surface.fill(colour, area)
            return
        if (tile := self.shapes.get(colour)) is None:
            tile = Surface((TILE, TILE), pygame.SRCALPHA)
            tile.fill(colour)
            self.shapes.put(colour, tile)
        for y in range(area.y, area.bottom, TILE):
            for x in range(area.x, area.right, TILE):
                self.surface.blit(tile, (x, y), (0, 0, area.right - x, area.bottom - y))

    def box(
        self,
        rect: Rect,
        fill: Colour | None,
        border: Colour | None = None,
        radius: float = theme.RADIUS,
        width: float = 1,
        sheen: float = 0,
    ) -> None:
        """A rounded rectangle. `sheen` is the strength of a light-to-dark vertical gradient."""
        area = self.px(rect)
        if area.w <= 0 or area.h <= 0 or not area.colliderect(self.surface.get_clip()):
            return
        edge, corner = self.thickness(width), min(round(radius * self.scale), area.w // 2, area.h // 2)
        if area.w * area.h <= LARGEST_CACHED_BOX * (4 if sheen else 1):
            self.surface.blit(self._rounded(area.size, fill, border, corner, edge, sheen), area)
            return
        side = max(corner, edge)
        corners = self._rounded((2 * side, 2 * side), fill, border, corner, edge, 0)
        for x, from_x in ((area.x, 0), (area.right - side, side)):
            for y, from_y in ((area.y, 0), (area.bottom - side, side)):
                self.surface.blit(corners, (x, y), (from_x, from_y, side, side))
        across, down = area.inflate(-2 * side, 0), area.inflate(0, -2 * side)
        for colour, depth in ((fill, side), (border, edge)):
            if colour:
                self.fill_px(Rect(across.x, area.y, across.w, depth), colour)
                self.fill_px(Rect(across.x, area.bottom - depth, across.w, depth), colour)
                self.fill_px(Rect(area.x, down.y, depth, down.h), colour)
                self.fill_px(Rect(area.right - depth, down.y, depth, down.h), colour)
        if fill:
            self.fill_px(across.clip(down), fill)

    def _rounded(
        self, size: tuple[int, int], fill: Colour | None, border: Colour | None, radius: int, edge: int, sheen: float
    ) -> Surface:
        key = size, fill, border, radius, edge, sheen
        return self.shapes.get(key) or self.shapes.put(key, _rounded(*key))

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        a, b = pygame.Vector2(start[0], start[1]) * self.scale, pygame.Vector2(end[0], end[1]) * self.scale
        thick = self.thickness(width)
        if a.x == b.x or a.y == b.y:
            size = (thick, round(abs(a.y - b.y))) if a.x == b.x else (round(abs(a.x - b.x)), thick)
            corner = (
                round(min(a.x, b.x)) - (thick // 2 if a.x == b.x else 0),
                round(min(a.y, b.y)) - (thick // 2 if a.y == b.y else 0),
            )
            self.fill_px(Rect(corner, size), colour)
        else:
            pygame.draw.aaline(self.surface, colour, a, b, thick)

    def lines(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        for start, end in pairwise(points):
            self.line(start, end, colour, width)

    def disc(self, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
        """A filled circle, or a ring if `width` is given."""
        side = 2 * math.ceil(radius * self.scale) + 2
        style = (
            f'fill="none" {paint("stroke", colour)} stroke-width="{width * self.scale}"'
            if width
            else paint("fill", colour)
        )
        shape = self.shape(
            f'<circle cx="{side / 2}" cy="{side / 2}" r="{(radius - width / 2) * self.scale}" {style}/>', (side, side)
        )
        self.surface.blit(shape, (round(centre[0] * self.scale - side / 2), round(centre[1] * self.scale - side / 2)))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        xs, ys = [point[0] * self.scale for point in points], [point[1] * self.scale for point in points]
        left, top = math.floor(min(xs)), math.floor(min(ys))
        corners = " ".join(f"{x - left:.1f},{y - top:.1f}" for x, y in zip(xs, ys, strict=True))
        size = math.ceil(max(xs)) - left + 1, math.ceil(max(ys)) - top + 1
        self.surface.blit(self.shape(f'<polygon points="{corners}" {paint("fill", colour)}/>', size), (left, top))

    def shape(self, body: str, size: tuple[int, int]) -> Surface:
        """A cached `svg`."""
        return self.shapes.get((body, size)) or self.shapes.put((body, size), svg(body, size))

    def image(self, picture: Surface, rect: Rect) -> None:
        """Blit the picture unscaled, centred in the rectangle."""
        self.surface.blit(picture, picture.get_rect(center=self.px(rect).center))

    def icon(self, rect: Rect, name: str, colour: Colour = theme.TEXT) -> None:
        """One of `assets/icons`, as large as fits."""
        side = max(2, round(min(rect.size) * self.scale))
        if (shape := self.shapes.get((name, side, colour))) is None:
            shape = pygame.image.load_sized_svg(ASSETS / "icons" / f"{name}.svg", (side, side)).convert_alpha()
            shape.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
            self.shapes.put((name, side, colour), shape)
        self.image(shape, rect)
