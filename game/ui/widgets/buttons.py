"""Buttons and toggles."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.text import glossary
from game.ui.shell.keys import KeyAction
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.inputs import Input, Pointer
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import centred, cut_left, cut_right, cut_top, inset
from game.ui.widgets.theme import Colour
from game.ui.widgets.tips import Tips
from game.ui.widgets.typeset import Run, Text, plain

TALL = 58  # a button this high has its key in the corner, and not beside the label


@dataclass
class Buttons:
    canvas: Canvas
    input: Input
    tips: Tips
    labels: Labels
    play: Callable[[str], None]

    def button(
        self,
        rect: Rect,
        label: str,
        *,
        id: str = "",
        key: KeyAction | None = None,
        hint: str = "",
        caption: Text = "",
        icon: str = "",
        selected: bool = False,
        disabled: str | bool | None = None,
        primary: bool = False,
        danger: bool = False,
        flat: bool = False,
        size: float = theme.BODY,
        align: str = "centre",
        colour: Colour | None = None,
        tip: Text | None = None,
        autofocus: bool = False,
        quiet: bool = False,
    ) -> bool:
        """True when pressed. `disabled` is the reason that it cannot be, shown on hover and focus."""
        pointer = self.input.area(rect, id or label or icon, True, label=label, kind="button", autofocus=autofocus)
        fired = bool(key and self.input.pressed(key)) | self.input.activated(pointer)
        if primary and self.input.focused == pointer.id:
            self.input.memory.state["primary"] = pointer.id
        accent = colour or (theme.BAD if danger else theme.GOLD)
        text_colour, muted = self.button_face(rect, pointer, accent, selected, bool(disabled), primary, flat)
        if (danger or colour) and not (disabled or primary):
            text_colour = accent
        inside = inset(rect, 10 if rect.w > 90 else 3, 0)
        hint = hint or (self.input.keys.cap(key) if key else "")
        hint_shown = bool(hint and label) and self._hint(
            rect, inside, hint, self.labels.text_width(label, size, True), muted
        )
        if icon:
            side = min(rect.h - 12, size + 4)
            self.canvas.icon(centred(cut_left(inside, side, 6) if label else rect, side, side), icon, text_colour)
        if caption:
            inside = centred(inside, inside.w, self.labels.line_height(size) + 17)
            inside.y += 5 if hint_shown and rect.h >= TALL else 0
            top = cut_top(inside, self.labels.line_height(size))
            self.labels.label(inside, caption, 13, muted, align=align, terms=False)
            inside = top
        if label:
            self.labels.label(inside, label, size, text_colour, bold=True, align=align, terms=False)
        self._button_tip(rect, pointer, label, tip, disabled, "" if hint_shown else hint)
        if fired and not quiet:
            self.play("refuse" if disabled else "click")
        return fired and not disabled

    def _hint(self, rect: Rect, inside: Rect, hint: str, label_width: int, colour: Colour) -> bool:
        """Draw the shortcut's key cap if there is room, and return whether there was."""
        width = max(18, self.labels.text_width(hint, theme.TINY, True) + 7)
        if rect.h >= TALL:
            cap = Rect(rect.x + 5, rect.y + 4, width, 15)
        elif label_width + width + 4 <= inside.w:
            cap = centred(cut_right(inside, width, 4), width, 18).move(3, 0)
        else:
            return False
        self.canvas.box(cap, (0, 0, 0, 46), theme.alpha(colour, 80), 4)
        self.labels.label(cap, hint, theme.TINY, colour, bold=True, align="centre", terms=False)
        return True

    def _button_tip(
        self, rect: Rect, pointer: Pointer, label: str, tip: Text | None, disabled: str | bool | None, hint: str
    ) -> None:
        entry = None if tip else glossary.find_unambiguous(label)
        notes = [Run(disabled, theme.WARN)] if disabled and isinstance(disabled, str) else []
        notes += [Run(f"Key: {hint}", theme.MUTED)] if hint else []
        text = entry.text if entry else tip
        if notes:
            lines = [Run(plain(text)), *notes] if text else notes
            text = [part for line in lines for part in ("\n", line)][1:]
        if text:
            self.tips.add(rect, text, entry.title if entry else None, pointer.id)

    def button_face(
        self,
        rect: Rect,
        pointer: Pointer,
        accent: Colour = theme.GOLD,
        selected: bool = False,
        disabled: bool = False,
        primary: bool = False,
        flat: bool = False,
    ) -> tuple[Colour, Colour]:
        """Draw a control's background and border. Returns the colours for its label and for secondary text."""
        hovered = pointer.hovered and not self.input.focus_visible
        self.focus_ring(rect, pointer)
        if disabled:
            self.canvas.box(
                rect, None if flat else theme.mix(theme.PANEL, theme.BACK, 0.4), None if flat else theme.RAISED
            )
            return theme.FAINT, theme.FAINT
        fill = accent if primary else theme.mix(theme.INK, accent, 0.25) if selected else theme.RAISED
        border = theme.mix(accent, theme.WHITE, 0.3) if primary else accent if selected else theme.LINE
        if pointer.held and hovered:
            fill = theme.mix(fill, theme.INK, 0.2)
        elif hovered:
            fill, border = theme.mix(fill, theme.WHITE, 0.1), theme.mix(border, accent, 0.6)
        if selected or hovered or primary or not flat:
            self.canvas.box(rect, fill, border, width=2 if selected else 1, sheen=0.12 if primary else 0.04)
        if primary:
            return theme.INK, theme.mix(theme.INK, accent, 0.2)
        return theme.TEXT, theme.mix(theme.MUTED, theme.TEXT, 0.6) if selected else theme.MUTED

    def focus_ring(self, rect: Rect, pointer: Pointer) -> None:
        if pointer.focused:
            self.canvas.box(rect.inflate(6, 6), None, theme.WHITE, theme.RADIUS + 3, 2)

    def toggle(self, rect: Rect, label: str, on: bool, *, id: str = "", tip: Text | None = None) -> bool:
        pointer = self.input.area(rect, id or label, True, label=label, kind="toggle")
        if self.input.activated(pointer):
            on = not on
            self.play("click")
        self.focus_ring(rect, pointer)
        inside = rect.copy()
        track = centred(cut_left(inside, 40, 10), 40, 22)
        border = theme.GOLD if on or pointer.hovered else theme.FAINT
        self.canvas.box(track, theme.GOLD if on else theme.SUNKEN, border, 11)
        self.canvas.disc(
            (track.right - 11 if on else track.x + 11, track.centery), 7.5, theme.INK if on else theme.MUTED
        )
        self.labels.label(inside, label, terms=not tip)
        if tip:
            self.tips.add(rect, tip, owner=pointer.id)
        return on
