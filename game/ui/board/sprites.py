"""Turns the SVG files of `assets/art` into pictures. A tile is 100 units, and a sprite is drawn at its (0, 0)."""

import re
from functools import cache
from io import BytesIO
from math import ceil, cos, floor, radians, sin

import pygame

from game.rules.level import Side
from game.ui.board.palette import ART, HEX, Colour
from game.ui.board.sprite_cache import SPRITES, Sprite

UNITS = 100
Box = tuple[float, float, float, float]
Art = str | tuple[tuple[str, int, int], ...]
"""A file's name, or several files laid over each other, each shifted by so many units.

A name may end in groups of the palette, as in `heads/cap:skin-2`: their colours replace those of `skin-0`.
"""

_DOCUMENT = re.compile(r'<svg\b[^>]*?viewBox="([^"]+)"[^>]*>(.*)</svg>', re.DOTALL)


def sprite(
    art: Art,
    size: int,
    paint: Side | Colour | None = None,
    angle: int = 0,
    facing: int = 1,
    stretch: float = 1.0,
) -> Sprite:
    """The art for tiles of `size` pixels: stretched along x, turned clockwise, then mirrored if `facing` is −1.

    If `paint` is a side, the red palette is swapped for that side's. If it is a colour, it replaces pure white.
    """
    key = art, paint, angle, facing, stretch
    if facing < 0:

        def mirrored() -> Sprite:
            image, x, y = sprite(art, size, paint, angle, 1, stretch)
            return Sprite(pygame.transform.flip(image, True, False), -x - image.get_width(), y)

        return SPRITES.get(key, size, mirrored, mirrored)
    turned = (lambda: _turned(sprite(art, size, paint, 0, 1, stretch), angle)) if angle else None
    return SPRITES.get(key, size, lambda: _rasterise(art, size, paint, angle, stretch), turned)


def skewed(art: Art, size: int, paint: Side | None, slant: tuple[float, float]) -> Sprite:
    """The art with its uprights kept, and one unit to the right moved to `slant`: a flat thing turned on a hinge."""
    return _transformed(art, paint, *(each * size / UNITS for each in (*slant, 0, 1)))


def box_of(art: Art) -> Box:
    """Left, top, right and bottom, in units."""
    return _source(art)[0]


@cache
def variants(stem: str) -> tuple[str, ...]:
    """`terrain/tree-0`, `terrain/tree-1` and so on, for as many files as there are."""
    folder, _, name = stem.rpartition("/")
    return tuple(sorted(f"{folder}/{path.stem}" for path in (ART / folder).glob(f"{name}-[0-9]*.svg")))


@cache
def _source(art: Art) -> tuple[Box, str]:
    if isinstance(art, str) and ":" in art:
        name, _, group = art.rpartition(":")
        box, shapes = _source(name)
        return box, _recoloured(shapes, f"{group.partition('-')[0]}-0", group)
    if isinstance(art, str):
        found = _DOCUMENT.search((ART / f"{art}.svg").read_text(encoding="utf-8"))
        assert found, f"{art}.svg needs a viewBox"
        left, top, width, height = map(float, found[1].split())
        return (left, top, left + width, top + height), found[2]
    parts = [(*_source(name), x, y) for name, x, y in art]
    lefts, tops, rights, bottoms = zip(*((b[0] + x, b[1] + y, b[2] + x, b[3] + y) for b, _, x, y in parts), strict=True)
    shapes = "".join(f'<g transform="translate({x} {y})">{text}</g>' for _, text, x, y in parts)
    return (min(lefts), min(tops), max(rights), max(bottoms)), shapes


def _recoloured(shapes: str, drawn_in: str, group: str) -> str:
    for name, value in HEX[drawn_in].items():
        shapes = shapes.replace(value, HEX[group][name])
    return shapes


def _rasterise(art: Art, size: int, paint: Side | Colour | None, angle: int, stretch: float) -> Sprite:
    across, down = cos(radians(angle)) * size / UNITS, sin(radians(angle)) * size / UNITS
    return _transformed(art, paint, across * stretch, down * stretch, -down, across)


def _transformed(art: Art, paint: Side | Colour | None, a: float, b: float, c: float, d: float) -> Sprite:
    """By an SVG matrix, from units to pixels."""
    (left, top, right, bottom), shapes = _source(art)
    if isinstance(paint, str):
        shapes = _recoloured(shapes, "red", paint)
    elif paint:
        shapes = shapes.replace("#ffffff", "#" + bytes(paint[:3]).hex())
    xs = [round(a * x + c * y, 4) for x in (left, right) for y in (top, bottom)]
    ys = [round(b * x + d * y, 4) for x in (left, right) for y in (top, bottom)]
    x, y = floor(min(xs)), floor(min(ys))
    document = (
        f'<svg width="{ceil(max(xs)) - x}" height="{ceil(max(ys)) - y}">'
        f'<g transform="matrix({a:.5f} {b:.5f} {c:.5f} {d:.5f} {-x} {-y})">{shapes}</g></svg>'
    )
    return Sprite(load_svg(document), x, y)


def load_svg(document: str) -> pygame.Surface:
    loaded = pygame.image.load(BytesIO(document.encode()), "art.svg")
    # Blits are several times faster in the usual channel order, and `convert` would need a display.
    return pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.get_size(), "BGRA")


def _turned(straight: Sprite, angle: int) -> Sprite:
    image = pygame.transform.rotate(straight.image, -angle)
    middle = (pygame.Vector2(straight.image.get_size()) / 2 + (straight.x, straight.y)).rotate(angle)
    return Sprite(image, round(middle.x - image.get_width() / 2), round(middle.y - image.get_height() / 2))
