"""Widgets that only show something: panels, bars, dice, key caps and chips."""

import math
from dataclasses import dataclass

from pygame import Rect

from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, paint, svg
from game.ui.widgets.inputs import Input
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import centred, cut_top, inset
from game.ui.widgets.theme import Colour
from game.ui.widgets.typeset import Text


@dataclass
class Displays:
    canvas: Canvas
    input: Input
    labels: Labels

    def panel(self, rect: Rect, title: str = "", *, pad: int = theme.PAD, fill: Colour = theme.PANEL) -> Rect:
        """Returns the rectangle left for its content."""
        self.input.block(rect)
        self.canvas.box(rect, fill, theme.mix(fill, theme.LINE, 0.6), radius=8)
        inside = inset(rect, pad)
        if title:
            inside.update(inside.x, inside.y - pad // 3, inside.w, inside.h + pad // 3)
            self.labels.heading(cut_top(inside, 24, 6), title)
        return inside

    def progress(self, rect: Rect, fraction: float, colour: Colour = theme.GOLD, text: Text = "") -> None:
        radius = min(rect.h / 2, theme.RADIUS)
        self.canvas.box(rect, theme.SUNKEN, theme.LINE, radius)
        with self.canvas.clip(Rect(rect.x, rect.y, round(rect.w * min(max(fraction, 0), 1)), rect.h)):
            self.canvas.box(rect, theme.mix(colour, theme.INK, 0.5) if text else colour, None, radius, sheen=0.12)
        if text:
            self.labels.label(inset(rect, 4, 0), text, min(theme.SMALL, rect.h), bold=True, align="centre")

    def die(self, rect: Rect, value: int | str, colour: Colour = theme.GOLD, lit: bool = True) -> None:
        """A d12, face on. One that is not lit is dark and hollow, so that the two differ in greyscale."""
        side = max(4, round(min(rect.size) * self.canvas.scale))
        key = "die", side, colour, lit
        self.canvas.image(
            self.canvas.shapes.get(key) or self.canvas.shapes.put(key, svg(_d12(side, colour, lit), (side, side))), rect
        )
        size = min(rect.size) * 0.46
        face = centred(rect, min(rect.size), min(rect.size))
        self.labels.label(
            face, str(value), size, theme.INK if lit else theme.TEXT, bold=True, align="centre", terms=False
        )

    def keycap(self, rect: Rect, text: str, colour: Colour = theme.TEXT) -> None:
        self.canvas.box(rect, theme.SUNKEN, theme.LINE, 4)
        size = min(theme.BODY, rect.h * 0.68)
        self.labels.label(inset(rect, 2, 0), text, size, colour, bold=True, align="centre", terms=False)

    def chip(self, rect: Rect, text: Text, colour: Colour = theme.GOLD, tip: Text | None = None) -> None:
        self.canvas.box(rect, theme.mix(colour, theme.INK, 0.8), theme.mix(colour, theme.INK, 0.4), rect.h / 2)
        size = min(theme.SMALL, rect.h * 0.7)
        self.labels.label(inset(rect, 6, 0), text, size, colour, bold=True, align="centre", tip=tip)


def _d12(side: int, colour: Colour, lit: bool) -> str:
    def corner(tenth: int, reach: float) -> str:
        angle = math.tau * tenth / 10
        return f"{side / 2 * (1 + reach * math.sin(angle)):.2f},{side / 2 * (1 - reach * math.cos(angle)):.2f}"

    face = colour if lit else theme.mix(colour, theme.SUNKEN, 0.86)
    edge = theme.mix(colour, theme.INK, 0.62 if lit else 0.45)
    stroke = f'{paint("stroke", edge)} stroke-width="{max(0.8, side / 44):.2f}" stroke-linejoin="round"'
    body = ""
    for tenth, shade in zip(range(0, 10, 2), (0.16, 0.36, 0.46, 0.28, 0.08), strict=True):
        rim = [corner(tenth, 0.72), *(corner(tenth + step, 0.96) for step in range(3)), corner(tenth + 2, 0.72)]
        body += f'<polygon points="{" ".join(rim)}" {paint("fill", theme.mix(face, theme.INK, shade))} {stroke}/>'
    front = " ".join(corner(tenth, 0.72) for tenth in range(0, 10, 2))
    return (
        body + f'<polygon points="{front}" {paint("fill", theme.mix(face, theme.WHITE, 0.14 if lit else 0))} {stroke}/>'
    )
