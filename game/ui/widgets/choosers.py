"""Controls that choose a value: segments, tabs, steppers and sliders."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import pygame
from pygame import Rect

from game.text import glossary
from game.ui.widgets import theme
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.inputs import Pointer
from game.ui.widgets.layout import centred, columns, cut_left, cut_right, inset
from game.ui.widgets.typeset import Text

T = TypeVar("T")
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.07


class Choosers(Buttons):
    def choice(
        self,
        rect: Rect,
        id: str,
        options: Sequence[T],
        value: T,
        name: Callable[[T], str] = str,
        *,
        tips: Callable[[T], Text | None] | None = None,
        tip: Text | None = None,
        size: float = 15,
        underlined: bool = False,
    ) -> T:
        """All the options side by side. One stop for the focus; left and right choose."""
        whole, before = self.area(rect, id, True, kind="choice"), value
        at = options.index(value) if value in options else -1
        ways = ["left"] * (at > 0) + ["right"] * (at < len(options) - 1) + ["enter", "space"] * self.ring
        if options and (key := self.take(whole, *ways)):
            value = options[(at + (-1 if key == "left" else 1)) % len(options)]
        self.focus_ring(rect, whole)
        if underlined:
            self.line(rect.bottomleft, rect.bottomright, theme.LINE)
        else:
            self.box(rect, theme.SUNKEN, theme.LINE)
        names = [name(option) for option in options]
        cells = columns(inset(rect, 0 if underlined else 3), [self.text_width(n, size, True) + 20 for n in names], 2)
        for option, label, cell in zip(options, names, cells, strict=True):
            pointer = self.area(cell, f"{id}:{label}", label=label, kind="option")
            if pointer.clicked:
                value, self.memory.focus = option, whole.id
            self._segment(cell, label, size, option == value, pointer.hovered, underlined)
            if text := (tips(option) if tips else None) or tip or glossary.find(label):
                self.tip(cell, text, owner=whole.id if option == value else None)
        if value != before:
            self.play("select")
        return value

    def _segment(self, cell: Rect, label: str, size: float, chosen: bool, hovered: bool, underlined: bool) -> None:
        ink = theme.TEXT if hovered else theme.MUTED
        if chosen and underlined:
            self.box(Rect(cell.x, cell.bottom - 2, cell.w, 3), theme.GOLD, radius=1.5)
            ink = theme.GOLD
        elif chosen:
            self.box(cell, theme.GOLD, radius=4, sheen=0.1)
            ink = theme.INK
        elif hovered:
            self.box(inset(cell, 0, 2 * underlined), theme.RAISED, radius=4)
        self.label(inset(cell, 3, 0), label, size, ink, bold=True, align="centre", terms=False)

    def tabs(
        self,
        rect: Rect,
        id: str,
        options: Sequence[T],
        value: T,
        name: Callable[[T], str] = str,
        *,
        tip: Text | None = None,
    ) -> T:
        return self.choice(rect, id, options, value, name, tip=tip, size=theme.BODY, underlined=True)

    def stepper(
        self,
        rect: Rect,
        id: str,
        value: int,
        low: int,
        high: int,
        step: int = 1,
        name: Callable[[int], str] = str,
        *,
        tip: Text | None = None,
    ) -> int:
        """A number between − and +, whose ids are `ID:-` and `ID:+`. Holding one repeats; Shift makes ten steps."""
        whole, inside = self.area(rect, id, True, kind="stepper"), rect.copy()
        change = {"left": -1, "right": 1, None: 0}[self.take(whole, "left", "right")]
        change += {"shift+left": -10, "shift+right": 10, None: 0}[self.take(whole, "shift+left", "shift+right")]
        self.focus_ring(rect, whole)
        self.box(rect, theme.SUNKEN, theme.LINE)
        side = min(rect.h, rect.w // 3)
        for cell, way, able in ((cut_left(inside, side), -1, value > low), (cut_right(inside, side), 1, value < high)):
            pointer = self.area(cell, f"{id}:{'+' if way > 0 else '-'}", kind="option")
            if self._repeating(pointer):
                change, self.memory.focus = way * (10 if self.mods & pygame.KMOD_SHIFT else 1), whole.id
            ink, _ = self.face(inset(cell, 3), pointer, disabled=not able)
            self.icon(centred(cell, 14, 14), "plus" if way > 0 else "minus", ink)
        if change and (moved := min(max(value + change * step, low), high)) != value:
            value = moved
            self.play("select")
        self.label(inside, name(value), bold=True, align="centre", terms=False)
        if tip:
            self.tip(rect, tip, owner=whole.id)
        return value

    def _repeating(self, pointer: Pointer) -> bool:
        if not (pointer.held and pointer.hovered and pointer.button == 1):
            return False
        self.animate()
        if not pointer.pressed and self.time < self.memory.state.get("repeat at", 0):
            return False
        self.memory.state["repeat at"] = self.time + (REPEAT_AFTER if pointer.pressed else REPEAT_EVERY)
        return True

    def slider(
        self, rect: Rect, id: str, value: float, low: float, high: float, step: float = 0.05, *, tip: Text | None = None
    ) -> float:
        pointer, track = self.area(rect, id, True, kind="slider"), centred(rect, max(1, rect.w - 20), 6)
        wanted = None
        if key := self.take(pointer, "left", "right", "home", "end"):
            wanted = {"left": value - step, "right": value + step, "home": low, "end": high}[key]
        elif pointer.held and pointer.button == 1:
            wanted = low + (high - low) * (self.mouse[0] - track.x) / track.w
        if wanted is not None:
            value = min(max(round(low + round((wanted - low) / step) * step, 6), low), high)
        share = min(max((value - low) / ((high - low) or 1), 0), 1)
        self.focus_ring(rect, pointer)
        self.progress(track, share)
        knob = track.x + track.w * share, track.centery
        self.disc(knob, 10, theme.INK)
        self.disc(knob, 8.5, theme.WHITE if pointer.hovered or pointer.held else theme.TEXT)
        if tip:
            self.tip(rect, tip, owner=pointer.id)
        return value
