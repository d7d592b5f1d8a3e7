"""The fuse that burns once both have chosen: from both edges of the screen to its middle."""

from math import sin

from pygame import Rect

from game.ui.widgets import Ui, centred, theme

_CORD = (176, 142, 92)
_SPARKS = 7


def draw_fuse(ui: Ui, rect: Rect, burnt: float, lit: bool, still: bool) -> None:
    """`burnt` is from 0 to 1. With `still`, it throws no sparks. They fly low, clear of any words."""
    ui.fill(rect, theme.INK)
    cord = centred(rect, rect.w * (1 - burnt), rect.h - 2)
    ui.fill(cord, theme.GOLD if lit else theme.mix(_CORD, theme.INK, 0.45))
    if not lit:
        return
    ui.animate()
    for x, outward in ((cord.left, -1), (cord.right, 1)):
        for radius, colour in ((10, theme.WARN), (7, theme.GOLD), (4, theme.WHITE)):
            ui.disc((x, cord.centery), radius, colour)
        for spark in range(0 if still else _SPARKS):
            age = (burnt * 5 + spark / _SPARKS) % 1
            ui.disc((x + outward * 70 * age, cord.centery - 8 * age * sin(spark * 2.4)), 2.5, theme.GOLD)
