"""Text fields, of one line or many."""

from bisect import bisect_right
from dataclasses import dataclass

import pygame
from pygame import Rect

from game.ui.widgets import fonts, theme, typeset
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.inputs import Input, Pointer
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import inset
from game.ui.widgets.text_editing import TextEditing
from game.ui.widgets.tips import Tips
from game.ui.widgets.typeset import Run, Style, Text

Rows = list[tuple[int, str]]
"""Each line on screen, with the index at which it starts."""


@dataclass
class Fields:
    canvas: Canvas
    input: Input
    tips: Tips
    labels: Labels

    def field(
        self,
        rect: Rect,
        id: str,
        text: str,
        placeholder: str = "",
        *,
        multiline: bool = False,
        limit: int = 200,
        autofocus: bool = False,
        tip: Text | None = None,
    ) -> str:
        """Returns the text as it now stands. Enter ends a single line, Esc ends either kind."""
        pointer = self.input.area(rect, id, True, label=text, kind="field", autofocus=autofocus)
        inside, state = inset(rect, 10, 7 if multiline else 0), self.input.memory.state
        active = self.input.live and self.input.focused == pointer.id
        border = theme.GOLD if active else theme.FAINT if pointer.hovered else theme.LINE
        self.canvas.box(rect, theme.SUNKEN, border, width=2 if active else 1)
        if tip and not active:
            self.tips.add(rect, tip)
        if not text and placeholder:
            self.labels.label(
                Rect(inside.topleft, (inside.w, 21)) if multiline else inside,
                placeholder,
                colour=theme.FAINT,
                terms=False,
            )
        if state.get("submitted") == id:
            del state["submitted"]
        if not active:
            state.pop(f"editing {id}", None)
            (self.labels.paragraph if multiline else self.labels.label)(inside, text, terms=False)
            return text
        fresh = TextEditing(text, len(text), len(text) if multiline else 0, limit, multiline)
        editing: TextEditing = state.setdefault(f"editing {id}", fresh)
        if editing.text != text:  # the scene has changed or refused it
            editing.text = text
            editing.move_caret(editing.caret)
        self._edit(editing, pointer, inside, id)
        with self.canvas.clip(inside.inflate(4, 0)):
            self._show_editing(editing, inside)
        place = self.canvas.px(rect)
        pygame.key.set_text_input_rect(Rect(self.input.points(place.topleft), self.input.points(place.size)))
        return editing.text

    def submitted(self, id: str) -> bool:
        """Enter was pressed in that field, which has just been drawn."""
        return bool(self.input.memory.state.get("submitted") == id)

    def _rows(self, editing: TextEditing, width: int) -> Rows:
        text = fonts.printable(editing.text)
        if not editing.multiline:
            return [(0, text.replace("\n", " "))]
        rows, start = [], 0
        for runs in self.labels.wrap(text, Style(self.labels.pixels(theme.BODY)), width):
            rows.append((start, line := "".join(run.text for run in runs)))
            start += len(line)
            if text.startswith("\n", start):
                start += 1
        return rows

    def _width(self, text: str) -> int:
        return fonts.width(text, fonts.REGULAR, self.labels.pixels(theme.BODY))

    def _index_at(self, row: tuple[int, str], x: float) -> int:
        pixels = self.labels.pixels(theme.BODY)
        return row[0] + typeset.fitting(Run(row[1]), Style(pixels), round(x + pixels / 4))

    def _edit(self, editing: TextEditing, pointer: Pointer, inside: Rect, id: str) -> None:
        rows, area, key = self._rows(editing, inside.w), self.canvas.px(inside), self.input.key
        at = bisect_right([start for start, _ in rows], editing.caret) - 1
        if pointer.held and pointer.button == 1:
            x, y = self.input.mouse_px[0] - area.x, self.input.mouse_px[1] - area.y
            row = (
                int((y + editing.scroll) / (self.labels.line_height() * self.canvas.scale)) if editing.multiline else 0
            )
            x += 0 if editing.multiline else int(editing.scroll)
            editing.move_caret(self._index_at(rows[min(max(row, 0), len(rows) - 1)], x), not pointer.pressed)
        elif pointer.double:
            editing.press("ctrl+a")
        if self.input.typed:
            editing.insert(self.input.typed)
            self.input.typed = ""
        target_row = at + {"up": -1, "down": 1}.get((key or "").removeprefix("shift+"), len(rows))
        if key == "enter" and editing.multiline:
            editing.insert("\n")
        elif key == "enter":
            self.input.memory.state["submitted"], self.input.memory.focus = id, None
        elif key == "escape":
            self.input.blur()
        elif key and 0 <= target_row < len(rows):
            x = self._width(rows[at][1][: editing.caret - rows[at][0]])
            editing.move_caret(self._index_at(rows[target_row], x), key.startswith("shift"))
        elif not (key and editing.press(key)):
            return
        self.input.key = None

    def _show_editing(self, editing: TextEditing, inside: Rect) -> None:
        rows, area, style = self._rows(editing, inside.w), self.canvas.px(inside), Style(self.labels.pixels(theme.BODY))
        step = round(self.labels.line_height() * self.canvas.scale)
        at = bisect_right([start for start, _ in rows], editing.caret) - 1
        caret = self._width(rows[at][1][: editing.caret - rows[at][0]])
        if editing.multiline:
            editing.scroll = min(max(editing.scroll, (at + 1) * step - area.h), at * step)
            left, top = area.x, area.y - int(editing.scroll)
        else:
            editing.scroll = min(max(editing.scroll, caret - area.w), caret, max(0, self._width(rows[0][1]) - area.w))
            left, top = area.x - int(editing.scroll), area.centery - step // 2
        for index, (start, words) in enumerate(rows):
            y = top + index * step
            if not area.top - step < y < area.bottom:
                continue
            low, high = (self._width(words[: max(0, end - start)]) for end in editing.selection)
            self.canvas.fill_px(Rect(left + low, y, high - low, step), theme.mix(theme.SUNKEN, theme.GOLD, 0.36))
            line = self.labels.fitted_line(words, style, 10**6, style.pixels)
            place = self.labels.blit_line(line, left, y + step // 2)
            if self.canvas.audit:
                self.labels.record(words, [(line, place.clip(area))], "")
        if self.input.time % 1 < 0.7:
            self.canvas.fill_px(Rect(left + caret, top + at * step, self.canvas.thickness(1.5), step), theme.GOLD)
