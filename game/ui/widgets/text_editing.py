"""The caret and selection of a text field, and what each key does to them."""

import re
from contextlib import suppress
from dataclasses import dataclass

import pygame

from game.ui.widgets import fonts


@dataclass
class TextEditing:
    text: str
    caret: int
    anchor: int  # the other end of the selection
    limit: int
    multiline: bool
    scroll: float = 0  # pixels that the view has scrolled

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def move_caret(self, index: int, selecting: bool = False) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not selecting:
            self.anchor = self.caret

    def insert(self, typed: str) -> None:
        """Replace the selection with the typed text, up to the length limit."""
        start, end = self.selection
        typed = fonts.printable(typed.replace("\r\n", "\n"))
        typed = typed if self.multiline else typed.replace("\n", " ")
        typed = typed[: max(0, self.limit - len(self.text) + end - start)]
        self.text = self.text[:start] + typed + self.text[end:]
        self.move_caret(start + len(typed))

    def press(self, chord: str) -> bool:
        """Apply an editing key. Returns False if it is not one."""
        *modifiers, key = chord.split("+")
        start, end = self.selection
        if key in ("left", "right"):
            collapses = start != end and "shift" not in modifiers
            edge = start if key == "left" else end
            self.move_caret(
                edge if collapses else self._next_index(key == "right", "ctrl" in modifiers), "shift" in modifiers
            )
        elif key in ("home", "end"):
            line_end = (self.text + "\n").index("\n", self.caret)
            self.move_caret(
                self.text.rfind("\n", 0, self.caret) + 1 if key == "home" else line_end, "shift" in modifiers
            )
        elif key in ("backspace", "delete"):
            if start == end:
                self.move_caret(self._next_index(key == "delete", "ctrl" in modifiers), selecting=True)
            self.insert("")
        elif chord == "ctrl+a":
            self.anchor, self.caret = 0, len(self.text)
        elif chord in ("ctrl+c", "ctrl+x", "ctrl+v"):
            self._clipboard(key)
        else:
            return False
        return True

    def _next_index(self, forward: bool, by_word: bool) -> int:
        rest = self.text[self.caret :] if forward else self.text[: self.caret][::-1]
        word = re.match(r"\s*\S*", rest)
        return self.caret + (word.end() if by_word and word else 1) * (1 if forward else -1)

    def _clipboard(self, key: str) -> None:
        start, end = self.selection
        with suppress(pygame.error, ValueError):  # the system has no clipboard, or it holds no text
            if key == "v":
                self.insert(pygame.scrap.get_text())
            elif start != end:
                pygame.scrap.put_text(self.text[start:end])
                if key == "x":
                    self.insert("")
