"""Text fields, of one line or many."""

from bisect import bisect_right

import pygame
from pygame import Rect

from game.ui.widgets import fonts, theme, typeset
from game.ui.widgets.inputs import Pointer
from game.ui.widgets.layout import inset
from game.ui.widgets.panes import Panes
from game.ui.widgets.text_editing import Editing
from game.ui.widgets.typeset import Run, Style, Text

Rows = list[tuple[int, str]]
"""Each line on screen, with the index at which it starts."""


class Fields(Panes):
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
        pointer = self.area(rect, id, True, label=text, kind="field", autofocus=autofocus)
        inside, state = inset(rect, 10, 7 if multiline else 0), self.memory.state
        active = self.live and self.focused == pointer.id
        border = theme.GOLD if active else theme.FAINT if pointer.hovered else theme.LINE
        self.box(rect, theme.SUNKEN, border, width=2 if active else 1)
        if tip and not active:
            self.tip(rect, tip)
        if not text and placeholder:
            self.label(
                Rect(inside.topleft, (inside.w, 21)) if multiline else inside,
                placeholder,
                colour=theme.FAINT,
                terms=False,
            )
        if state.get("submitted") == id:
            del state["submitted"]
        if not active:
            state.pop(f"editing {id}", None)
            (self.paragraph if multiline else self.label)(inside, text, terms=False)
            return text
        fresh = Editing(text, len(text), len(text) if multiline else 0, limit, multiline)
        editing: Editing = state.setdefault(f"editing {id}", fresh)
        if editing.text != text:  # the scene has changed or refused it
            editing.text = text
            editing.go(editing.caret)
        self._edit(editing, pointer, inside, id)
        with self.clip(inside.inflate(4, 0)):
            self._show_editing(editing, inside)
        pygame.key.set_text_input_rect(self.px(rect))
        return editing.text

    def submitted(self, id: str) -> bool:
        """Enter was pressed in that field, which has just been drawn."""
        return bool(self.memory.state.get("submitted") == id)

    def _rows(self, editing: Editing, width: int) -> Rows:
        text = fonts.printable(editing.text)
        if not editing.multiline:
            return [(0, text.replace("\n", " "))]
        rows, start = [], 0
        for runs in self._wrapped(text, Style(self.pixels(theme.BODY)), width):
            rows.append((start, line := "".join(run.text for run in runs)))
            start += len(line) + (text[start + len(line) : start + len(line) + 1] == "\n")
        return rows

    def _across(self, text: str) -> int:
        return fonts.width(text, fonts.REGULAR, self.pixels(theme.BODY))

    def _index_at(self, row: tuple[int, str], x: float) -> int:
        pixels = self.pixels(theme.BODY)
        return row[0] + typeset.fitting(Run(row[1]), Style(pixels), round(x + pixels / 4))

    def _edit(self, editing: Editing, pointer: Pointer, inside: Rect, id: str) -> None:
        rows, area, key = self._rows(editing, inside.w), self.px(inside), self.key
        at = bisect_right([start for start, _ in rows], editing.caret) - 1
        if pointer.held and pointer.button == 1:
            x, y = self.mouse_px[0] - area.x, self.mouse_px[1] - area.y
            row = int((y + editing.shift) / (self.line_height() * self.scale)) if editing.multiline else 0
            x += 0 if editing.multiline else int(editing.shift)
            editing.go(self._index_at(rows[min(max(row, 0), len(rows) - 1)], x), not pointer.pressed)
        elif pointer.double:
            editing.press("ctrl+a")
        if self.typed:
            editing.insert(self.typed)
            self.typed = ""
        goal = at + {"up": -1, "down": 1}.get((key or "").removeprefix("shift+"), len(rows))
        if key == "enter" and editing.multiline:
            editing.insert("\n")
        elif key == "enter":
            self.memory.state["submitted"], self.memory.focus = id, None
        elif key == "escape":
            self.blur()
        elif key and 0 <= goal < len(rows):
            x = self._across(rows[at][1][: editing.caret - rows[at][0]])
            editing.go(self._index_at(rows[goal], x), key.startswith("shift"))
        elif not (key and editing.press(key)):
            return
        self.key = None

    def _show_editing(self, editing: Editing, inside: Rect) -> None:
        rows, area, style = self._rows(editing, inside.w), self.px(inside), Style(self.pixels(theme.BODY))
        step = round(self.line_height() * self.scale)
        at = bisect_right([start for start, _ in rows], editing.caret) - 1
        caret = self._across(rows[at][1][: editing.caret - rows[at][0]])
        if editing.multiline:
            editing.shift = min(max(editing.shift, (at + 1) * step - area.h), at * step)
            left, top = area.x, area.y - int(editing.shift)
        else:
            editing.shift = min(max(editing.shift, caret - area.w), caret, max(0, self._across(rows[0][1]) - area.w))
            left, top = area.x - int(editing.shift), area.centery - step // 2
        for index, (start, words) in enumerate(rows):
            y = top + index * step
            if not area.top - step < y < area.bottom:
                continue
            low, high = (self._across(words[: max(0, end - start)]) for end in editing.selection)
            self._fill(Rect(left + low, y, high - low, step), theme.mix(theme.SUNKEN, theme.GOLD, 0.36))
            line = self._line(words, style, 10**6, style.pixels)
            place = self._put(line, left, y + step // 2)
            if self.audit:
                self._record(words, [(line, place.clip(area))], "")
        if self.time % 1 < 0.7:
            self._fill(Rect(left + caret, top + at * step, self.thickness(1.5), step), theme.GOLD)
