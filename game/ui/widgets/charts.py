"""A simple line chart."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pygame import Rect

from game.text.chances import percent
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, paint
from game.ui.widgets.inputs import Input
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import cut_bottom, cut_left, cut_top
from game.ui.widgets.theme import Colour
from game.ui.widgets.tips import Tips

Span = tuple[float, float]


@dataclass(frozen=True)
class Series:
    points: Sequence[tuple[float, float]]
    colour: Colour = theme.GOLD
    name: str = ""
    dashed: bool = False


@dataclass
class Charts:
    canvas: Canvas
    input: Input
    tips: Tips
    labels: Labels

    def chart(
        self,
        rect: Rect,
        series: Sequence[Series],
        x_range: Span | None = None,
        y_range: Span = (0, 1),
        x_name: str = "",
        y_format: Callable[[float], str] = percent,
        marks: Sequence[float] = (),
    ) -> Rect:
        """`marks` are x values of vertical lines. Hovering shows the nearest points. Returns the plot area."""
        xs = [x for one in series for x, _ in one.points] or [0]
        left, right = x_range or (min(xs), max(xs))
        x_span, (low, high), plot = (right - left) or 1, y_range, rect.copy()
        self._legend(cut_top(plot, 18 if any(one.name for one in series) else 0, 8), series)
        x_axis, y_axis = cut_bottom(plot, 16, 7), cut_left(plot, 38, 6)
        plot.w = max(1, plot.w - 10)

        def at(x: float, y: float) -> tuple[float, float]:
            up = min(max((y - low) / ((high - low) or 1), 0), 1)
            return plot.x + plot.w * (x - left) / x_span, plot.bottom - plot.h * up

        self.canvas.fill(plot, theme.SUNKEN)
        parts = 4 if plot.h >= 120 else 2 if plot.h >= 36 else 1
        for value in (low + (high - low) * part / parts for part in range(parts + 1)):
            y = at(left, value)[1]
            self.canvas.line((plot.x, y), (plot.right, y), theme.RAISED)
            self.labels.label(
                Rect(y_axis.x, y - 8, y_axis.w, 16), y_format(value), theme.TINY, theme.MUTED, align="right"
            )
        name_end = self.labels.label(x_axis, x_name, theme.TINY, theme.MUTED).right if x_name else x_axis.x - 20
        step = _tick_step(x_span * 48 / plot.w)
        for tick in range(math.ceil(left / step) * step, math.floor(right) + 1, step):
            if (x := at(tick, low)[0]) - 12 > name_end:
                self.labels.label(
                    Rect(x - 18, x_axis.y, 36, x_axis.h), str(tick), theme.TINY, theme.MUTED, align="centre"
                )
        for mark in marks:
            self.canvas.line(at(mark, low), at(mark, high), theme.FAINT)
        frame = plot.inflate(8, 8)
        curves = "".join(self._curve([at(*point) for point in one.points], frame, one) for one in series)
        self.canvas.surface.blit(self.canvas.shape(curves, self.canvas.px(frame).size), self.canvas.px(frame))
        if self.input.live and plot.collidepoint(self.input.mouse):
            x = min(xs, key=lambda x: abs(at(x, low)[0] - self.input.mouse[0]))
            found = [(one, y) for one in series for other, y in one.points if other == x]
            for one, y in found:
                self.canvas.disc(at(x, y), 4, one.colour)
            text = "\n".join(f"{one.name} {y_format(y)}".strip() for one, y in found)
            self.tips.add(plot, text, f"{x_name.capitalize()} {x:g}".strip())
        return plot

    def _curve(self, points: list[tuple[float, float]], frame: Rect, series: Series) -> str:
        scaled = [f"{(x - frame.x) * self.canvas.scale:.1f} {(y - frame.y) * self.canvas.scale:.1f}" for x, y in points]
        if len(points) == 1:
            self.canvas.disc(points[0], 3, series.colour)
        if not any(a != b for a, b in pairwise(scaled)):
            return ""
        dashes = f'stroke-dasharray="{5 * self.canvas.scale} {5 * self.canvas.scale}"' if series.dashed else ""
        stroke = (
            f'{paint("stroke", series.colour)} stroke-width="{2 * self.canvas.scale}" stroke-linejoin="round" {dashes}'
        )
        return f'<path d="M{" L".join(scaled)}" fill="none" {stroke}/>'

    def _legend(self, row: Rect, series: Sequence[Series]) -> None:
        cut_left(row, 44)
        for one in (one for one in series if one.name):
            swatch = cut_left(row, 16, 6)
            for start, end in ((0, 6), (10, 16)) if one.dashed else ((0, 16),):
                self.canvas.line((swatch.x + start, row.centery), (swatch.x + end, row.centery), one.colour, 2)
            cut_left(row, self.labels.label(row, one.name, 13, theme.MUTED).w, 14)


def _tick_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, ... that is large enough."""
    power = 10 ** max(0, math.floor(math.log10(max(least, 1))))
    return next(int(power * factor) for factor in (1, 2, 5, 10) if power * factor >= least)
