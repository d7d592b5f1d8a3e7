"""Setting runs of text as lines of pixels: wrapped, fitted, and with their glossary terms marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from game.text import glossary
from game.ui.widgets import fonts, theme
from game.ui.widgets.theme import Colour

LEADING = 1.3
LONGEST_LINE, LONGEST_TEXT = 600, 8000  # characters; the rest could not be seen
_WORDS = re.compile(r"\n|[^ \n]+ *| +")


class Run(NamedTuple):
    """A stretch of text with a colour, weight or tooltip of its own."""

    text: str
    colour: Colour | None = None
    bold: bool = False
    tip: "str | glossary.GlossaryEntry | None" = None


Text = str | Run | Sequence[str | Run]


class Style(NamedTuple):
    pixels: int
    colour: Colour = theme.TEXT
    bold: bool = False
    title: bool = False
    terms: bool = False

    def path(self, run: Run) -> str:
        return fonts.TITLE if self.title else fonts.BOLD if self.bold or run.bold else fonts.REGULAR

    def width(self, runs: Sequence[Run]) -> int:
        return sum(fonts.width(run.text, self.path(run), self.pixels) for run in runs)


@dataclass(slots=True)
class TextLine:
    surface: pygame.Surface
    pixels: int
    text: str
    cut: bool = False
    tips: list[tuple[int, int, "str | glossary.GlossaryEntry"]] = field(default_factory=list)  # left, width, tooltip


def hashable(text: Text) -> "str | tuple[str | Run, ...]":
    return text if isinstance(text, str) else (text,) if isinstance(text, Run) else tuple(text)


def plain(text: Text) -> str:
    parts = hashable(text)
    return parts if isinstance(parts, str) else "".join(p if isinstance(p, str) else p.text for p in parts)


def runs_of(text: Text, terms: bool, limit: int = LONGEST_TEXT) -> list[Run]:
    parts, runs = hashable(text), []
    for part in (parts,) if isinstance(parts, str) else parts:
        run = Run(part) if isinstance(part, str) else part
        words = fonts.printable(run.text[:limit])
        limit -= len(words)
        pieces = glossary.split(words) if terms and not run.tip else [(words, run.tip)]
        runs += [run._replace(text=piece, tip=tip) for piece, tip in pieces if piece]
    return runs


def fit(text: Text, style: Style, room: int, smallest: int) -> TextLine:
    """One line in that many pixels: made smaller if that is enough, and otherwise cut short."""
    runs = [run._replace(text=run.text.replace("\n", " ")) for run in runs_of(text, style.terms, LONGEST_LINE)]
    for pixels in range(style.pixels, smallest - 1, -1):
        if style._replace(pixels=pixels).width(runs) <= room:
            return draw(runs, style._replace(pixels=pixels))
    style = style._replace(pixels=max(smallest, round(style.pixels * 0.9)))
    line = draw(ellipsised(runs, style, room), style)
    line.cut = True
    return line


def ellipsised(runs: list[Run], style: Style, room: int) -> list[Run]:
    kept: list[Run] = []
    room -= style.width([Run("…", bold=True)])
    for run in runs:
        count = fitting(run, style, room - style.width(kept))
        kept.append(run._replace(text=run.text[:count]))
        if count < len(run.text):
            break
    return [*kept, Run("…", kept[-1].colour if kept else None)]


def fitting(run: Run, style: Style, room: int) -> int:
    """How many of its characters fit."""
    low, high = 0, min(len(run.text), LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        if fonts.width(run.text[:middle], style.path(run), style.pixels) <= room:
            low = middle
        else:
            high = middle - 1
    return low


def wrap(runs: list[Run], style: Style, room: int) -> list[list[Run]]:
    """Lines that hold every character but the line breaks."""
    lines: list[list[Run]] = [[]]
    for word in _words(runs):
        if word[0].text == "\n":
            lines.append([])
            continue
        bare = [*word[:-1], word[-1]._replace(text=word[-1].text.rstrip(" "))]
        if lines[-1] and style.width(_joined(lines[-1], bare)) > room:
            lines.append([])
        if lines[-1] or style.width(bare) <= room:
            lines[-1] = _joined(lines[-1], word)
            continue
        for run in word:  # longer than a line, as in scripts that have no spaces
            while (count := fitting(run, style, room - style.width(lines[-1]))) < len(run.text):
                count = max(count, 0 if lines[-1] else 1)
                lines[-1].append(run._replace(text=run.text[:count]))
                lines.append([])
                run = run._replace(text=run.text[count:])
            lines[-1].append(run)
    return lines


def _words(runs: list[Run]) -> Iterator[list[Run]]:
    """A word may span runs, as a term and the comma after it do."""
    word: list[Run] = []
    for run in runs:
        for piece in _WORDS.findall(run.text):
            if word and (piece == "\n" or word[-1].text[-1] in " \n"):
                yield word
                word = []
            word.append(run._replace(text=piece))
    if word:
        yield word


def _joined(line: list[Run], word: list[Run]) -> list[Run]:
    if line and line[-1][1:] == word[0][1:]:
        return [*line[:-1], word[0]._replace(text=line[-1].text + word[0].text), *word[1:]]
    return line + word


def draw(runs: Sequence[Run], style: Style, underline: bool = False) -> TextLine:
    """Render one line, with its capital letters centred vertically."""
    height = round(style.pixels * 1.4)
    baseline = round(height / 2 + style.pixels * 0.33)
    surface = pygame.Surface((max(1, style.width(runs)), height), pygame.SRCALPHA)
    line, x = TextLine(surface, style.pixels, "".join(run.text for run in runs)), 0
    for run in runs:
        start, colour = x, run.colour or style.colour
        for piece, ascent in fonts.render(run.text, style.path(run), style.pixels, colour):
            surface.blit(piece, (x, baseline - ascent))
            x += piece.width
        if run.tip:
            line.tips.append((start, x - start, run.tip))
        if run.tip and underline:
            dot = max(1, round(style.pixels / 16))
            for left in range(start, start + style.width([run._replace(text=run.text.rstrip())]), 3 * dot):
                surface.fill(theme.alpha(theme.GOLD, 170), (left, baseline + 3 * dot, dot, dot))
    return line
