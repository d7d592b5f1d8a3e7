"""Labels, paragraphs and headings, and the tooltips that they offer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.text import glossary
from game.ui.shell.keys import Keys
from game.ui.widgets import theme, typeset
from game.ui.widgets.audit import Audit, Shown
from game.ui.widgets.cache import Cache
from game.ui.widgets.focus import Memory
from game.ui.widgets.inputs import Inputs
from game.ui.widgets.theme import Colour
from game.ui.widgets.typeset import LEADING, Run, Style, Text, TextLine

ALIGNMENTS = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
SMALLEST = 11  # units; no label shrinks below this


class Tip(NamedTuple):
    place: Rect  # pixels
    text: Text | glossary.GlossaryEntry
    title: str | None
    owner: str | None  # the control whose focus shows it
    depth: int  # how many widgets were drawn before it


class Labels(Inputs):
    def __init__(self, keys: Keys, play: Callable[[str], None]) -> None:
        super().__init__(keys, play)
        self.audit: Audit | None = None
        self.tips: list[Tip] = []
        self._lines: Cache[list[TextLine]] = Cache(20)
        self._wraps: Cache[list[list[Run]]] = Cache(1)

    def rescaled(self) -> None:
        super().rescaled()
        self._lines.clear()

    def begin(self, memory: Memory, live: bool) -> None:
        super().begin(memory, live)
        self.tips = []

    def pixels(self, size: float) -> int:
        return max(4, round(size * self.scale))

    def line_height(self, size: float = theme.BODY) -> int:
        return round(size * LEADING)

    def text_width(self, text: Text, size: float = theme.BODY, bold: bool = False, title: bool = False) -> int:
        line = self._line(text, Style(self.pixels(size), theme.TEXT, bold, title), 10**6, self.pixels(size))
        return int(line.surface.width / self.scale) + 2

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
        """One line, in the middle of the rectangle's height. Returns the part of the rectangle that it took."""
        area, pixels = self.px(rect), self.pixels(size)
        if self.pane and not self.audit and not area.colliderect(self.surface.get_clip()):
            return rect.copy()
        smallest = min(pixels, self.pixels(max(SMALLEST, size * 0.8))) if shrink else pixels
        line = self._line(text, Style(pixels, colour, bold, title, terms and not tip), area.w, smallest)
        x = area.x + round((area.w - line.surface.width) * ALIGNMENTS[align])
        place = self._put(line, x, area.centery)
        if tip:
            self.tip(rect, tip)
        elif line.cut:
            self.tip(rect, typeset.plain(text)[: typeset.LONGEST_LINE])
        if self.audit and self.live:
            self._record(
                text, [(line, place)], "ellipsised" if line.cut else "clipped" if line.pixels * 0.8 > area.h else ""
            )
        return Rect(x / self.scale, rect.y, place.w / self.scale + 1, rect.h)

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
        area, step = self.px(rect), self.line_height(size)
        style = Style(self.pixels(size), colour, bold, False, terms)
        wrapped = self._wrapped(text, style, rect.w)
        count = min(len(wrapped), max(1, (rect.h + step // 4) // step))
        cut, clip, placed = count < len(wrapped), self.surface.get_clip(), []
        for index, runs in enumerate(wrapped[:count]):
            middle = round((rect.y + (index + 0.5) * step) * self.scale)
            if not self.audit and not clip.top - style.pixels < middle < clip.bottom + style.pixels:
                continue
            if cut and index == count - 1:
                runs = typeset.ellipsised(runs, style, area.w)
            if (lines := self._lines.get(key := (tuple(runs), style))) is None:
                last = [run._replace(text=run.text.rstrip(" ")) for run in runs[-1:]]
                line = typeset.draw(runs[:-1] + last, style, underline=True)
                lines = self._lines.put(key, [line], line.surface)
            x = area.x + round((area.w - lines[0].surface.width) * ALIGNMENTS[align])
            placed.append((lines[0], self._put(lines[0], x, middle)))
        if cut:
            self.tip(rect, typeset.plain(text)[:1500])
        if self.audit and self.live:
            self._record(text, placed, "clipped" if cut else "")
        return count * step

    def paragraph_height(
        self, text: Text, width: int, size: float = theme.BODY, *, bold: bool = False, terms: bool = True
    ) -> int:
        return len(self._wrapped(text, Style(self.pixels(size), bold=bold, terms=terms), width)) * self.line_height(
            size
        )

    def heading(self, rect: Rect, text: str, colour: Colour = theme.GOLD, tip: Text | None = None) -> None:
        """Small capitals, with a rule to their right."""
        used = self.label(rect, text.upper(), 13, colour, bold=True, tip=tip)
        if used.right + 16 < rect.right:
            self.line((used.right + 8, rect.centery), rect.midright, theme.LINE)

    def tip(
        self, rect: Rect, text: Text | glossary.GlossaryEntry, title: str | None = None, owner: str | None = None
    ) -> None:
        """Show the text while the mouse rests on the rectangle."""
        self._offer(self.px(rect), text, title, owner)

    def explain(self, rect: Rect, term: str) -> None:
        self.tip(rect, glossary.explain(term))

    def _offer(
        self, place: Rect, text: Text | glossary.GlossaryEntry, title: str | None = None, owner: str | None = None
    ) -> None:
        if self.live and text and (place := place.clip(self.surface.get_clip())):
            self.tips.append(Tip(place, text, title, owner, len(self._spots)))

    def _line(self, text: Text, style: Style, room: int, smallest: int) -> TextLine:
        key = typeset.frozen(text), style, room, smallest
        if (lines := self._lines.get(key)) is None:
            line = typeset.fit(text, style, room, smallest)
            lines = self._lines.put(key, [line], line.surface)
        return lines[0]

    def _wrapped(self, text: Text, style: Style, width: int) -> list[list[Run]]:
        room = int(width * self.scale)
        key = typeset.frozen(text), style.pixels, style.bold, style.terms, room
        return self._wraps.get(key) or self._wraps.put(
            key, typeset.wrap(typeset.runs_of(text, style.terms), style, room)
        )

    def _put(self, line: TextLine, x: int, middle: int) -> Rect:
        place = Rect((x, middle - line.surface.height // 2), line.surface.size)
        self.surface.blit(line.surface, place)
        for left, width, tip in line.tips:
            self._offer(Rect(x + left, place.y, width, place.h), tip)
        return place

    def _record(self, text: Text, placed: Sequence[tuple[TextLine, Rect]], fault: str) -> None:
        assert self.audit
        words, clip = typeset.plain(text), self.surface.get_clip()
        ink = [place.inflate(-2, -round(line.pixels * 0.65)) for line, place in placed if line.text.strip()]
        if not ink:
            return
        whole = ink[0].unionall(ink)
        if self.pane:  # what a pane hides above and below can be scrolled to
            whole.update(whole.x, clip.y, whole.w, min(1, clip.h))
        if not self.surface.get_rect().contains(whole):
            fault = "off-screen"
        elif clip and not clip.contains(whole):
            fault = "clipped"
        if fault:
            self.audit.note(fault, words)
        if seen := tuple(part for line in ink if (part := line.clip(clip))):
            self.audit.shown.append(Shown(words, seen, self.audit.layer))
