"""Panes and lists that scroll."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from pygame import Rect

from game.ui.widgets import theme
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.inputs import Input
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import centred, cut_top, inset
from game.ui.widgets.tips import Tips
from game.ui.widgets.typeset import Text

T = TypeVar("T")
BAR = 12  # the scroll bar's width
NOTCH = 56  # units that one click of the wheel scrolls
ENDLESS = 100_000


@dataclass
class ScrollState:
    offset: float = 0
    height: int = 0
    revealed_row: int | None = None  # the row of a list that was last scrolled to
    takes_focus: bool = True  # no control in it takes the focus, so the pane itself does

    def reveal(self, top: float, bottom: float, room: int) -> None:
        self.offset = min(max(self.offset, bottom - room), top)


@dataclass
class Panes:
    canvas: Canvas
    input: Input
    tips: Tips
    labels: Labels
    buttons: Buttons
    play: Callable[[str], None]

    def scrolled(self, id: str) -> ScrollState:
        """A pane's scroll state: set its `offset` to scroll it."""
        state: ScrollState = self.input.memory.state.setdefault(f"scroll {id}", ScrollState())
        return state

    @contextmanager
    def scroll(self, rect: Rect, id: str, content_height: int | None = None, *, keys: bool = True) -> Iterator[Rect]:
        """Yields the rectangle to lay the content out in. By default its height is what `cut_top` takes."""
        state = self.scrolled(id)
        state.height = state.height if content_height is None else content_height
        scrolls = state.height > rect.h
        self._handle_keys(rect, id, state, keys and scrolls and state.takes_focus)
        state.offset = max(0, min(state.offset, state.height - rect.h))
        top = rect.y - round(state.offset)
        width = rect.w - BAR if scrolls else rect.w
        inner = Rect(rect.x, top, width, ENDLESS if content_height is None else content_height)
        outer, self.input.pane, first = self.input.pane, id, len(self.input.spots)
        try:
            with self.canvas.clip(rect.inflate(8, 0 if scrolls else 8)):
                yield inner
        finally:
            self.input.pane = outer
        state.takes_focus = not any(spot.focusable for spot in self.input.spots[first:])
        if content_height is None and state.height != inner.y - top:
            state.height = inner.y - top
            self.input.animate()
        if scrolls:
            self._scroll_bar(Rect(rect.right - BAR + 3, rect.y, BAR - 3, rect.h), id, state)
        turned = self.input.wheel.turned
        if self.input.live and turned.y and scrolls and self._mouse_in(rect, first):
            state.offset -= turned.y * NOTCH
            turned.y = 0

    def _mouse_in(self, rect: Rect, first: int) -> bool:
        """The mouse is on the pane, or on something that was drawn in it."""
        return rect.collidepoint(self.input.mouse) and any(
            spot.id == self.input.hover for spot in self.input.spots[max(0, first - 1) :]
        )

    def _handle_keys(self, rect: Rect, id: str, state: ScrollState, focusable: bool) -> None:
        pointer = self.input.area(rect, f"{id}:pane", focusable, kind="pane")
        self.buttons.focus_ring(rect, pointer)
        steps = {"up": -NOTCH, "pageup": -rect.h} if state.offset > 0 else {}
        steps |= {"down": NOTCH, "pagedown": rect.h} if state.offset < state.height - rect.h else {}
        if key := self.input.take_key(pointer, *steps):
            state.offset += steps[key]
        if (
            self.input.live
            and self.input.memory.reveal
            and (spot := self.input.memory.spot(self.input.memory.focus))
            and spot.pane == id
        ):
            top = spot.rect.y / self.canvas.scale - rect.y + state.offset
            state.reveal(top - 34, top + spot.rect.h / self.canvas.scale + 8, rect.h)
            self.input.memory.reveal = False

    def _scroll_bar(self, track: Rect, id: str, state: ScrollState) -> None:
        pointer = self.input.area(track, f"{id}:bar", kind="bar")
        length = min(track.h, max(28, track.h * track.h // max(1, state.height)))
        hidden = max(1, state.height - track.h)
        travel = max(1, track.h - length)
        thumb = Rect(track.x + 2, track.y + travel * min(1, state.offset / hidden), track.w - 3, length)
        if pointer.pressed and not thumb.top <= self.input.mouse[1] <= thumb.bottom:
            state.offset = (self.input.mouse[1] - track.y - length / 2) / travel * hidden
        elif pointer.held:
            state.offset += pointer.drag[1] / self.canvas.scale / travel * hidden
        self.canvas.box(Rect(thumb.x, track.y, thumb.w, track.h), theme.SUNKEN, radius=3)
        self.canvas.box(
            thumb, theme.MUTED if pointer.hovered or pointer.held else theme.mix(theme.LINE, theme.FAINT, 0.5), radius=3
        )

    def listbox(
        self,
        rect: Rect,
        id: str,
        items: Sequence[T],
        selected: int | None,
        name: Callable[[T], str] = str,
        *,
        caption: Callable[[T], Text] | None = None,
        row_height: int = theme.ROW,
        draw: Callable[[Rect, T, bool], object] | None = None,
        autofocus: bool = False,
        one_click: bool = False,
        tip: Text | None = None,
    ) -> tuple[int | None, bool]:
        """Returns the selected index, and whether it was opened by Enter or a double click."""
        whole, state = self.input.area(rect, id, True, kind="list", autofocus=autofocus), self.scrolled(id)
        inside, before = inset(rect, 4), selected
        row_height = max(row_height, 48) if caption else row_height
        selected = min(selected, len(items) - 1) if items and selected is not None else None
        at, last, page = -1 if selected is None else selected, len(items) - 1, max(1, inside.h // row_height)
        targets = {"home": 0, "end": last, "pageup": at - page, "pagedown": at + page}
        targets |= ({"up": at - 1} if at > 0 else {}) | ({"down": at + 1} if at < last else {})
        if items and (key := self.input.take_key(whole, *targets)):
            selected = min(max(targets[key], 0), last)
        opened = selected is not None and bool(self.input.take_key(whole, "enter"))
        if selected is not None and selected != state.revealed_row:
            state.reveal(selected * row_height, (selected + 1) * row_height, inside.h)
        state.revealed_row = selected
        self.buttons.focus_ring(rect, whole)
        self.canvas.box(rect, theme.SUNKEN, theme.mix(theme.PANEL, theme.LINE, 0.6))
        if tip:
            self.tips.add(rect, tip, owner=whole.id)
        with self.scroll(inside, id, len(items) * row_height, keys=False) as inner:
            first = int(state.offset // row_height)
            for index in range(first, min(len(items), first + page + 2)):
                row, item = Rect(inner.x, inner.y + index * row_height, inner.w, row_height - 2), items[index]
                pointer = self.input.area(row, f"{id}:{index}", label=name(item), kind="option")
                if pointer.clicked:
                    selected, self.input.memory.focus, opened = index, whole.id, pointer.double or one_click
                self._row(row, index == selected, pointer.hovered and not self.input.focus_visible)
                if draw:
                    draw(row, item, index == selected)
                else:
                    self._row_text(inset(row, 12, 0), name(item), caption(item) if caption else "", index == selected)
        if selected != before:
            self.play("select")
        return selected, opened

    def _row(self, row: Rect, chosen: bool, hovered: bool) -> None:
        if chosen:
            self.canvas.box(row, theme.mix(theme.INK, theme.GOLD, 0.22), radius=4)
            self.canvas.box(Rect(row.x, row.y + 4, 3, row.h - 8), theme.GOLD, radius=1.5)
        elif hovered:
            self.canvas.box(row, theme.PANEL, radius=4)

    def _row_text(self, row: Rect, name: str, caption: Text, chosen: bool) -> None:
        if caption:
            below = centred(row, row.w, 38)
            row = cut_top(below, 21)
            self.labels.label(below, caption, 13, theme.MUTED, terms=False)
        self.labels.label(row, name, bold=chosen or bool(caption), terms=False)
