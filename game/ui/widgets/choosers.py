"""Controls that choose a value: segments, tabs, steppers and sliders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import pygame
from pygame import Rect

from game.text import glossary
from game.ui.widgets import theme
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.displays import Displays
from game.ui.widgets.fields import Fields
from game.ui.widgets.inputs import Input, Pointer
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import centred, columns, cut_left, cut_right, inset
from game.ui.widgets.tips import Tips
from game.ui.widgets.typeset import Text

T = TypeVar("T")
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.07


@dataclass
class Choosers:
    canvas: Canvas
    input: Input
    tips: Tips
    labels: Labels
    buttons: Buttons
    displays: Displays
    fields: Fields
    play: Callable[[str], None]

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
        """All the options side by side. It takes the focus as one control; left and right choose."""
        whole, before = self.input.area(rect, id, True, kind="choice"), value
        at = options.index(value) if value in options else -1
        usable = {
            "left": at > 0,
            "right": at < len(options) - 1,
            "enter": self.input.focus_visible,
            "space": self.input.focus_visible,
        }
        if options and (key := self.input.take_key(whole, *(key for key in usable if usable[key]))):
            value = options[(at + (-1 if key == "left" else 1)) % len(options)]
        self.buttons.focus_ring(rect, whole)
        if underlined:
            self.canvas.line(rect.bottomleft, rect.bottomright, theme.LINE)
        else:
            self.canvas.box(rect, theme.SUNKEN, theme.LINE)
        names = [name(option) for option in options]
        cells = columns(
            inset(rect, 0 if underlined else 3), [self.labels.text_width(n, size, True) + 20 for n in names], 2
        )
        for option, label, cell in zip(options, names, cells, strict=True):
            pointer = self.input.area(cell, f"{id}:{label}", label=label, kind="option")
            if pointer.clicked:
                value, self.input.memory.focus = option, whole.id
            self._segment(cell, label, size, option == value, pointer.hovered, underlined)
            if text := (tips(option) if tips else None) or tip or glossary.find(label):
                self.tips.add(cell, text, owner=whole.id if option == value else None)
        if value != before:
            self.play("select")
        return value

    def _segment(self, cell: Rect, label: str, size: float, chosen: bool, hovered: bool, underlined: bool) -> None:
        colour = theme.TEXT if hovered else theme.MUTED
        if chosen and underlined:
            self.canvas.box(Rect(cell.x, cell.bottom - 2, cell.w, 3), theme.GOLD, radius=1.5)
            colour = theme.GOLD
        elif chosen:
            self.canvas.box(cell, theme.GOLD, radius=4, sheen=0.1)
            colour = theme.INK
        elif hovered:
            self.canvas.box(inset(cell, 0, 2 if underlined else 0), theme.RAISED, radius=4)
        self.labels.label(inset(cell, 3, 0), label, size, colour, bold=True, align="centre", terms=False)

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
        """A number between − and +, whose ids are `ID:-` and `ID:+`. Holding one repeats; Shift makes ten steps.

        A click on the number, or Enter, lets it be typed.
        """
        whole, inside = self.input.area(rect, id, True, kind="stepper"), rect.copy()
        change = {"left": -1, "right": 1, None: 0}[self.input.take_key(whole, "left", "right")]
        change += {"shift+left": -10, "shift+right": 10, None: 0}[
            self.input.take_key(whole, "shift+left", "shift+right")
        ]
        self.buttons.focus_ring(rect, whole)
        self.canvas.box(rect, theme.SUNKEN, theme.LINE)
        side = min(rect.h, rect.w // 3)
        for cell, way, enabled in (
            (cut_left(inside, side), -1, value > low),
            (cut_right(inside, side), 1, value < high),
        ):
            pointer = self.input.area(cell, f"{id}:{'+' if way > 0 else '-'}", kind="option")
            if self._repeating(pointer):
                change, self.input.memory.focus = way * (10 if self.input.mods & pygame.KMOD_SHIFT else 1), whole.id
            colour, _ = self.buttons.button_face(inset(cell, 3), pointer, disabled=not enabled)
            self.canvas.icon(centred(cell, 14, 14), "plus" if way > 0 else "minus", colour)
        if change and (moved := min(max(value + change * step, low), high)) != value:
            value = moved
            self.play("select")
        self.labels.label(inside, name(value), bold=True, align="centre", terms=False)
        if tip:
            self.tips.add(rect, tip, owner=whole.id)
        typed = self._typed_number(rect, whole, value)
        return value if typed is None else min(max(typed, low), high)

    def _typed_number(self, rect: Rect, whole: Pointer, value: int) -> int | None:
        """The number, in the frame in which Enter, Tab or a click on another control ends the typing."""
        input, memory, id = self.input, self.input.memory, f"{whole.id}:typed"
        if whole.clicked or (input.focus_visible and input.take_key(whole, "enter")):
            memory.state[id], memory.focus = (str(value), input.time), id
        if id not in memory.state or not input.live:
            return None
        (text, drawn_at), key, active = memory.state.pop(id), input.key, memory.focus == id
        if active and key != "tab":
            text = self.fields.field(rect, id, text, limit=12)
            if memory.focus == id:
                memory.state[id] = text, input.time
                input.animate()
                return None
        memory.state.pop(f"editing {id}", None)
        if active:
            memory.focus = whole.id
        # After a click on the map, or on a tab that hid it, the stepper may stand for something else.
        spot = memory.spot(memory.focus)
        if key == "escape" or (not active and (input.time - drawn_at > 0.5 or (spot and spot.kind == "area"))):
            return None
        number = re.fullmatch(r"\s*([-+]?\d+)\s*", text.replace("−", "-").replace(",", ""))
        return int(number[1]) if number else None

    def _repeating(self, pointer: Pointer) -> bool:
        if not (pointer.held and pointer.hovered and pointer.button == 1):
            return False
        self.input.animate()
        if not pointer.pressed and self.input.time < self.input.memory.state.get("repeat at", 0):
            return False
        self.input.memory.state["repeat at"] = self.input.time + (REPEAT_AFTER if pointer.pressed else REPEAT_EVERY)
        return True

    def slider(
        self, rect: Rect, id: str, value: float, low: float, high: float, step: float = 0.05, *, tip: Text | None = None
    ) -> float:
        pointer, track = self.input.area(rect, id, True, kind="slider"), centred(rect, max(1, rect.w - 20), 6)
        wanted = None
        if key := self.input.take_key(pointer, "left", "right", "home", "end"):
            wanted = {"left": value - step, "right": value + step, "home": low, "end": high}[key]
        elif pointer.held and pointer.button == 1:
            wanted = low + (high - low) * (self.input.mouse[0] - track.x) / track.w
        if wanted is not None:
            value = min(max(round(low + round((wanted - low) / step) * step, 6), low), high)
        share = min(max((value - low) / ((high - low) or 1), 0), 1)
        self.buttons.focus_ring(rect, pointer)
        self.displays.progress(track, share)
        knob = track.x + track.w * share, track.centery
        self.canvas.disc(knob, 10, theme.INK)
        self.canvas.disc(knob, 8.5, theme.WHITE if pointer.hovered or pointer.held else theme.TEXT)
        if tip:
            self.tips.add(rect, tip, owner=pointer.id)
        return value
