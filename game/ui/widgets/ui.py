"""Ui: every widget, as the methods of one object that a scene draws with."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame import Rect

from game.ui.widgets import theme
from game.ui.widgets.charts import Charts
from game.ui.widgets.layout import centred, cut_left, cut_right, cut_top, inset
from game.ui.widgets.tooltips import Tooltips
from game.ui.widgets.typeset import Text

if TYPE_CHECKING:
    from game.ui.shell.app import App

T = TypeVar("T")
WIDEST_PAGE = 1640


class Ui(Charts):
    def __init__(self, app: "App") -> None:
        super().__init__(app.keys, lambda name: app.sound.play(name))
        self.app = app
        self.tooltips = Tooltips(self)

    def page(self, title: str, subtitle: Text = "") -> Rect:
        """The frame of an ordinary screen: a backdrop, its title and a way back. Returns the room that is left."""
        whole = self.rect
        self.backdrop()
        bar = cut_top(whole, 64)
        self.fill(bar, theme.INK)
        self.line(bar.bottomleft, bar.bottomright, theme.mix(theme.GOLD, theme.INK, 0.6))
        margin = max(24, (whole.w - WIDEST_PAGE) // 2)
        bar = inset(bar, margin, 0)
        if self.button(centred(cut_left(bar, 92, 20), 92, theme.ROW), "Back", icon="left", align="left"):
            self.app.scene.back()
        used = self.label(bar, title, theme.TITLE, theme.GOLD, title=True, terms=False)
        cut_left(bar, used.w, 24)
        if subtitle and bar.w > 80:
            self.label(bar.move(0, 3), subtitle, colour=theme.MUTED)
        return inset(whole, margin, 20)

    def backdrop(self) -> None:
        """Dusk, darkening towards the foot of the window."""
        width, height = self.surface.size
        for band in range(24):
            top, foot = height * band // 24, height * (band + 1) // 24
            self.surface.fill(theme.mix((24, 27, 37), (15, 16, 22), band / 23), pygame.Rect(0, top, width, foot - top))

    def dropdown(
        self,
        rect: Rect,
        id: str,
        options: Sequence[T],
        value: T,
        name: Callable[[T], str] = str,
        *,
        caption: Callable[[T], Text] | None = None,
        tip: Text | None = None,
    ) -> T:
        """Shows the value, and opens a list of the options. The choice is returned in a later frame."""
        pointer, state = self.area(rect, id, True, label=name(value), kind="dropdown"), self.memory.state
        if self.live and f"picked {pointer.id}" in state:
            picked: T = state.pop(f"picked {pointer.id}")
            value = picked if picked in options else value
        if self.activated(pointer) and options:
            self.play("click")

            def choose(option: T) -> None:
                state[f"picked {pointer.id}"] = option

            self.app.pick("", options, choose, name, caption=caption, current=value, under=rect.copy())
        ink, soft = self.face(rect, pointer, disabled=not options)
        inside = inset(rect, 10, 0)
        self.icon(centred(cut_right(inside, 14, 4), 14, 14), "down", soft)
        self.label(inside, name(value), colour=ink, terms=False)
        if tip:
            self.tip(rect, tip, owner=pointer.id)
        return value
