"""Laying a screen out by cutting rectangles. Each `cut_` shrinks its rectangle in place and returns the piece."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pygame import Rect

from game.ui.widgets.theme import GAP


def cut_top(rect: Rect, height: float, gap: float = 0) -> Rect:
    piece = Rect(rect.x, rect.y, rect.w, height)
    rect.update(rect.x, piece.bottom + gap, rect.w, max(0, rect.h - piece.h - gap))
    return piece


def cut_bottom(rect: Rect, height: float, gap: float = 0) -> Rect:
    piece = Rect(rect.x, rect.bottom - int(height), rect.w, height)
    rect.h = max(0, int(rect.h - piece.h - gap))
    return piece


def cut_left(rect: Rect, width: float, gap: float = 0) -> Rect:
    piece = Rect(rect.x, rect.y, width, rect.h)
    rect.update(piece.right + gap, rect.y, max(0, rect.w - piece.w - gap), rect.h)
    return piece


def cut_right(rect: Rect, width: float, gap: float = 0) -> Rect:
    piece = Rect(rect.right - int(width), rect.y, width, rect.h)
    rect.w = max(0, int(rect.w - piece.w - gap))
    return piece


def inset(rect: Rect, x: float, y: float | None = None) -> Rect:
    y = x if y is None else y
    return Rect(rect.x + x, rect.y + y, max(0, rect.w - 2 * x), max(0, rect.h - 2 * y))


def centred(rect: Rect, width: float, height: float) -> Rect:
    return Rect(rect.x + (rect.w - width) // 2, rect.y + (rect.h - height) // 2, width, height)


def columns(rect: Rect, shares: int | Sequence[float], gap: float = GAP) -> list[Rect]:
    """So many equal columns, or one for each weight."""
    return [Rect(start, rect.y, size, rect.h) for start, size in _spans(rect.x, rect.w, shares, gap)]


def rows(rect: Rect, shares: int | Sequence[float], gap: float = GAP) -> list[Rect]:
    return [Rect(rect.x, start, rect.w, size) for start, size in _spans(rect.y, rect.h, shares, gap)]


def grid(rect: Rect, across: int, down: int, gap: float = GAP) -> list[Rect]:
    """The cells, in reading order."""
    return [cell for row in rows(rect, down, gap) for cell in columns(row, across, gap)]


def _spans(start: int, length: int, shares: int | Sequence[float], gap: float) -> list[tuple[int, int]]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (length - gap * (len(weights) - 1)) / (sum(weights) or 1)
    edges = [round(edge) for edge in accumulate((weight * unit + gap for weight in weights), initial=start)]
    return [(left, max(0, round(right - left - gap))) for left, right in pairwise(edges)]
