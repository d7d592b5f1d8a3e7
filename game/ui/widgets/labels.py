"""Labels, paragraphs and headings."""

from collections.abc import Hashable, Sequence

from pygame import Rect

from game.ui.widgets import theme, typeset
from game.ui.widgets.audit import Shown
from game.ui.widgets.cache import Cache, surface_bytes
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.inputs import Input
from game.ui.widgets.theme import Colour
from game.ui.widgets.tips import Tips
from game.ui.widgets.typeset import LEADING, Run, Style, Text, TextLine

ALIGNMENTS = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
SMALLEST = 11  # units; no label shrinks below this


class Labels:
    def __init__(self, canvas: Canvas, input: Input, tips: Tips) -> None:
        self.canvas, self.input, self.tips = canvas, input, tips
        self.rendered: Cache[Hashable, TextLine] = Cache(12, lambda line: surface_bytes(line.surface))
        self._wraps: Cache[Hashable, list[list[Run]]] = Cache(1, lambda _: 0)

    def pixels(self, size: float) -> int:
        return max(4, round(size * self.canvas.scale))

    def line_height(self, size: float = theme.BODY) -> int:
        return round(size * LEADING)

    def text_width(self, text: Text, size: float = theme.BODY, bold: bool = False, title: bool = False) -> int:
        line = self.fitted_line(text, Style(self.pixels(size), theme.TEXT, bold, title), 10**6, self.pixels(size))
        return int(line.surface.width / self.canvas.scale) + 2

    def label(
        self,
        rect: Rect,
        text: Text,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        title: bool = False,
        align: str = "left",
        tip: Text | None = None,
        terms: bool = True,
        shrink: bool = True,
    ) -> Rect:
        """One line, centred vertically. Returns the part of the rectangle that it took."""
        area, pixels = self.canvas.px(rect), self.pixels(size)
        if self.input.pane and not self.canvas.audit and not area.colliderect(self.canvas.surface.get_clip()):
            return rect.copy()
        smallest = min(pixels, self.pixels(max(SMALLEST, size * 0.8))) if shrink else pixels
        line = self.fitted_line(text, Style(pixels, colour, bold, title, terms and not tip), area.w, smallest)
        x = area.x + round((area.w - line.surface.width) * ALIGNMENTS[align])
        place = self.blit_line(line, x, area.centery)
        if tip:
            self.tips.add(rect, tip)
        elif line.cut:
            self.tips.add(rect, typeset.plain(text)[: typeset.LONGEST_LINE])
        if self.canvas.audit and self.input.live:
            self.record(
                text, [(line, place)], "ellipsised" if line.cut else "clipped" if line.pixels * 0.8 > area.h else ""
            )
        return Rect(x / self.canvas.scale, rect.y, place.w / self.canvas.scale + 1, rect.h)

    def paragraph(
        self,
        rect: Rect,
        text: Text,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: str = "left",
        terms: bool = True,
    ) -> int:
        """Wrapped from the top, and cut short if the rectangle is too low. Returns the height that it took."""
        area, step = self.canvas.px(rect), self.line_height(size)
        style = Style(self.pixels(size), colour, bold, False, terms)
        wrapped = self.wrap(text, style, rect.w)
        count = min(len(wrapped), max(1, (rect.h + step // 4) // step))
        cut, clip, placed = count < len(wrapped), self.canvas.surface.get_clip(), []
        for index, runs in enumerate(wrapped[:count]):
            middle = round((rect.y + (index + 0.5) * step) * self.canvas.scale)
            if not self.canvas.audit and not clip.top - style.pixels < middle < clip.bottom + style.pixels:
                continue
            if cut and index == count - 1:
                runs = typeset.ellipsised(runs, style, area.w)
            if (line := self.rendered.get(key := (tuple(runs), style))) is None:
                last = [run._replace(text=run.text.rstrip(" ")) for run in runs[-1:]]
                line = self.rendered.put(key, typeset.draw(runs[:-1] + last, style, underline=True))
            x = area.x + round((area.w - line.surface.width) * ALIGNMENTS[align])
            placed.append((line, self.blit_line(line, x, middle)))
        if cut:
            self.tips.add(rect, typeset.plain(text)[:1500])
        if self.canvas.audit and self.input.live:
            self.record(text, placed, "clipped" if cut else "")
        return count * step

    def paragraph_height(
        self, text: Text, width: int, size: float = theme.BODY, *, bold: bool = False, terms: bool = True
    ) -> int:
        style = Style(self.pixels(size), bold=bold, terms=terms)
        return len(self.wrap(text, style, width)) * self.line_height(size)

    def heading(self, rect: Rect, text: str, colour: Colour = theme.GOLD, tip: Text | None = None) -> None:
        """Small capitals, followed by a horizontal line."""
        used = self.label(rect, text.upper(), 13, colour, bold=True, tip=tip)
        if used.right + 16 < rect.right:
            self.canvas.line((used.right + 8, rect.centery), rect.midright, theme.LINE)

    def fitted_line(self, text: Text, style: Style, room: int, smallest: int) -> TextLine:
        key = typeset.hashable(text), style, room, smallest
        return self.rendered.get(key) or self.rendered.put(key, typeset.fit(text, style, room, smallest))

    def wrap(self, text: Text, style: Style, width: int) -> list[list[Run]]:
        room = int(width * self.canvas.scale)
        key = typeset.hashable(text), style.pixels, style.bold, style.terms, room
        return self._wraps.get(key) or self._wraps.put(
            key, typeset.wrap(typeset.runs_of(text, style.terms), style, room)
        )

    def blit_line(self, line: TextLine, x: int, middle: int) -> Rect:
        place = Rect((x, middle - line.surface.height // 2), line.surface.size)
        self.canvas.surface.blit(line.surface, place)
        for left, width, tip in line.tips:
            self.tips.add_px(Rect(x + left, place.y, width, place.h), tip)
        return place

    def record(self, text: Text, placed: Sequence[tuple[TextLine, Rect]], fault: str) -> None:
        """Add drawn text to the audit, with any layout fault that it has."""
        assert self.canvas.audit
        words, clip = typeset.plain(text), self.canvas.surface.get_clip()
        boxes = [place.inflate(-2, -round(line.pixels * 0.65)) for line, place in placed if line.text.strip()]
        if not boxes:
            return
        whole = boxes[0].unionall(boxes)
        if self.input.pane:  # what a pane hides above and below can be scrolled to
            whole.update(whole.x, clip.y, whole.w, min(1, clip.h))
        if not self.canvas.surface.get_rect().contains(whole):
            fault = "off-screen"
        elif clip and not clip.contains(whole):
            fault = "clipped"
        if fault:
            self.canvas.audit.note(fault, words)
        if seen := tuple(part for line in boxes if (part := line.clip(clip))):
            self.canvas.audit.shown.append(Shown(words, seen, self.canvas.audit.layer))
