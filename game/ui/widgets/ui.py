"""Ui: the object that a scene draws with."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame import Rect

from game.ui.widgets import theme
from game.ui.widgets.buttons import Buttons
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.charts import Charts
from game.ui.widgets.choosers import Choosers
from game.ui.widgets.displays import Displays
from game.ui.widgets.fields import Fields
from game.ui.widgets.focus import Memory
from game.ui.widgets.inputs import Input
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import centred, cut_left, cut_right, cut_top, inset
from game.ui.widgets.panes import Panes
from game.ui.widgets.tips import Tips
from game.ui.widgets.tooltips import Tooltips
from game.ui.widgets.typeset import Text

if TYPE_CHECKING:
    from game.ui.shell.app import App

T = TypeVar("T")
WIDEST_PAGE = 1640


class Ui:
    """Builds the parts and hands each the others that it needs.

    The parts' drawing methods are bound as attributes, so that a scene writes `ui.button(...)`. To add a widget, write
    it on a part and bind it here. The state of the mouse, the keyboard and the focus is read from `ui.input`.
    """

    def __init__(self, app: "App") -> None:
        self.app, self.keys = app, app.keys
        self.play: Callable[[str], None] = lambda name: app.sound.play(name)

        def play(name: str) -> None:
            self.play(name)  # looked up on each call, since a scene may replace it to silence the widgets

        self.canvas = canvas = Canvas()
        self.input = input = Input(canvas, app.keys)
        self.tips = tips = Tips(canvas, input)
        self.labels = labels = Labels(canvas, input, tips)
        self.tooltips = Tooltips(canvas, input, tips, labels)
        displays = Displays(canvas, input, labels)
        buttons = Buttons(canvas, input, tips, labels, play)
        fields = Fields(canvas, input, tips, labels)
        choosers = Choosers(canvas, input, tips, labels, buttons, displays, fields, play)
        panes = Panes(canvas, input, tips, labels, buttons, play)

        self.px, self.units, self.thickness, self.clip = canvas.px, canvas.units, canvas.thickness, canvas.clip
        self.fill, self.box, self.line, self.disc = canvas.fill, canvas.box, canvas.line, canvas.disc
        self.polygon, self.image, self.icon = canvas.polygon, canvas.image, canvas.icon
        self.area, self.block, self.blur, self.animate = input.area, input.block, input.blur, input.animate
        self.pressed, self.activated = input.pressed, input.activated
        self.tip, self.explain = tips.add, tips.explain
        self.label, self.paragraph, self.heading = labels.label, labels.paragraph, labels.heading
        self.text_width, self.line_height = labels.text_width, labels.line_height
        self.paragraph_height = labels.paragraph_height
        self.panel, self.progress, self.die = displays.panel, displays.progress, displays.die
        self.keycap, self.chip = displays.keycap, displays.chip
        self.button, self.toggle = buttons.button, buttons.toggle
        self.button_face, self.focus_ring = buttons.button_face, buttons.focus_ring
        self.choice, self.tabs = choosers.choice, choosers.tabs
        self.stepper, self.slider = choosers.stepper, choosers.slider
        self.scroll, self.scrolled, self.listbox = panes.scroll, panes.scrolled, panes.listbox
        self.field, self.submitted = fields.field, fields.submitted
        self.chart = Charts(canvas, input, tips, labels).chart

    @property
    def rect(self) -> Rect:
        return self.canvas.rect

    @property
    def surface(self) -> pygame.Surface:
        return self.canvas.surface

    @property
    def scale(self) -> float:
        return self.canvas.scale

    def attach(self, surface: pygame.Surface, share: float) -> None:
        """`Canvas.attach`, which also drops the text rendered at the old scale."""
        scale = self.canvas.scale
        self.canvas.attach(surface, share)
        if self.canvas.scale != scale:
            self.labels.rendered.clear()

    def begin(self, memory: Memory, live: bool) -> None:
        """Start drawing one scene. Only a `live` scene gets input."""
        self.input.begin(memory, live)
        self.tips.offered = []

    def page(self, title: str, subtitle: Text = "", reserved: int = 0) -> Rect:
        """The frame of an ordinary screen: a backdrop, its title and a Back button. Returns the content area.

        So many units are `reserved` for the caller, at the right of the title bar.
        """
        whole = self.rect
        self.backdrop()
        bar = cut_top(whole, 64)
        self.fill(bar, theme.INK)
        self.line(bar.bottomleft, bar.bottomright, theme.mix(theme.GOLD, theme.INK, 0.6))
        margin = max(24, (whole.w - WIDEST_PAGE) // 2)
        bar = inset(bar, margin, 0)
        bar.w -= reserved
        if self.button(centred(cut_left(bar, 92, 20), 92, theme.ROW), "Back", icon="left", align="left"):
            self.app.scene.back()
        used = self.label(bar, title, theme.TITLE, theme.GOLD, title=True, terms=False)
        cut_left(bar, used.w, 24)
        if subtitle and bar.w > 80:
            self.label(bar.move(0, 3), subtitle, colour=theme.MUTED)
        return inset(whole, margin, 20)

    def backdrop(self) -> None:
        """A gradient that darkens towards the bottom of the window."""
        width, height = self.surface.size
        for band in range(24):
            top, bottom = height * band // 24, height * (band + 1) // 24
            self.surface.fill(
                theme.mix((24, 27, 37), (15, 16, 22), band / 23), pygame.Rect(0, top, width, bottom - top)
            )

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
        pointer, state = self.area(rect, id, True, label=name(value), kind="dropdown"), self.input.memory.state
        if self.input.live and f"picked {pointer.id}" in state:
            picked: T = state.pop(f"picked {pointer.id}")
            value = picked if picked in options else value
        if self.activated(pointer) and options:
            self.play("click")

            def choose(option: T) -> None:
                state[f"picked {pointer.id}"] = option

            self.app.pick("", options, choose, name, caption=caption, current=value, under=rect.copy())
        colour, muted = self.button_face(rect, pointer, disabled=not options)
        inside = inset(rect, 10, 0)
        self.icon(centred(cut_right(inside, 14, 4), 14, 14), "down", muted)
        self.label(inside, name(value), colour=colour, terms=False)
        if tip:
            self.tip(rect, tip, owner=pointer.id)
        return value
