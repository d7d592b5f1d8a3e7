"""Which tooltip shows: the one under the mouse, the focused control's, or the one that the player has stepped to."""

from itertools import groupby

from pygame import Rect

from game.rules.ruleset import Numbers
from game.text import glossary
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.focus import DIRECTIONS, neighbour
from game.ui.widgets.inputs import Input
from game.ui.widgets.labels import Labels
from game.ui.widgets.layout import cut_top, inset
from game.ui.widgets.tips import Tip, Tips

DELAY = 0.35
WIDTH = 340


class Tooltips:
    def __init__(self, canvas: Canvas, input: Input, tips: Tips, labels: Labels) -> None:
        self.canvas, self.input, self.tips, self.labels = canvas, input, tips, labels
        self.tour_index: int | None = None  # the tip selected while stepping through all tips by keyboard
        self.card: Rect | None = None  # the visible tooltip
        self._tips: list[Tip] = []
        self._numbers: Numbers | None = None
        self._hovered_since: tuple[Rect | None, float] = None, 0.0

    def toggle_tour(self) -> None:
        self.tour_index = 0 if self.tour_index is None else None

    def steer(self, key: str | None) -> None:
        """During a tour of the tips, Tab and the arrows step and any other key ends the tour."""
        if self._tips and self.tour_index is not None and (key in DIRECTIONS or key in ("tab", "shift+tab")):
            self.tour_index = neighbour([tip.place for tip in self._tips], self.tour_index % len(self._tips), key)
        elif key:
            self.tour_index = None

    def draw(self, numbers: Numbers | None = None) -> None:
        """A term of the glossary is explained under `numbers`, or with None under the latest edition."""
        self._numbers = numbers
        self._tips, self.card = list(self.tips.offered), None
        if self.tour_index is not None:
            self._tips = [next(same) for _, same in groupby(self._tips, lambda tip: tip.text)]
            self._draw_tour()
            return
        tip = self._pointed_at()
        if self._hovered_since[0] != (place := tip.place if tip else None):
            self._hovered_since = place, self.input.time
        if tip and self.input.time - self._hovered_since[1] < DELAY:
            self.input.animate()
        elif tip:
            self._show(tip)

    def _pointed_at(self) -> Tip | None:
        if self.input.focus_visible:
            return next((tip for tip in self._tips if tip.owner and tip.owner == self.input.focused), None)
        top = next((index for index, spot in enumerate(self.input.memory.spots) if spot.id == self.input.hover), -1)
        under = (tip for tip in reversed(self._tips) if tip.depth > top and tip.place.collidepoint(self.input.mouse_px))
        return next(under, None)

    def _draw_tour(self) -> None:
        for tip in self._tips:
            self.canvas.box(self._in_units(tip.place).inflate(4, 0), None, theme.alpha(theme.GOLD, 110), 4)
        note = "Arrows or Tab: next explanation   ·   Esc: done" if self._tips else "Nothing here needs explaining"
        if self.canvas.audit:
            self.canvas.audit.layer += 1
        banner = Rect(self.canvas.rect.centerx - 190, 6, 380, 28)
        self.canvas.box(banner, theme.GOLD, radius=14)
        self.labels.label(banner, note, theme.SMALL, theme.INK, bold=True, align="centre", terms=False)
        if self._tips:
            tip = self._tips[(self.tour_index or 0) % len(self._tips)]
            self.canvas.box(self._in_units(tip.place).inflate(8, 4), None, theme.WHITE, 5, 2)
            self._show(tip)

    def _in_units(self, place: Rect) -> Rect:
        return Rect(self.canvas.units(place.topleft), self.canvas.units(place.size))

    def _show(self, tip: Tip) -> None:
        anchor = self._in_units(tip.place)
        title, text = tip.title, tip.text
        if isinstance(text, glossary.GlossaryEntry):
            title, text = glossary.explain(text.title, self._numbers)
        width = min(WIDTH, max(self.labels.text_width(text, 15), self.labels.text_width(title or "", bold=True)) + 4)
        height = min(self.labels.paragraph_height(text, width, 15, terms=False), self.canvas.rect.h - 80) + (
            24 if title else 0
        )
        if anchor.h > 120 and not self.input.focus_visible and self.tour_index is None:
            anchor = Rect(self.input.mouse, (1, 20))
        card = Rect(0, 0, width + 24, height + 18)
        card.midtop = anchor.centerx, anchor.bottom + 8
        if card.bottom > self.canvas.rect.bottom - 6:
            card.bottom = anchor.top - 8
        card.clamp_ip(inset(self.canvas.rect, 6))
        self.card = card
        if self.canvas.audit:
            self.canvas.audit.layer += 1
        self.canvas.box(card.move(0, 3).inflate(6, 6), (0, 0, 0, 90), radius=10)
        self.canvas.box(card, theme.INK, theme.mix(theme.GOLD, theme.INK, 0.45))
        inside = inset(card, 12, 9)
        if title:
            self.labels.label(cut_top(inside, 22, 2), title, colour=theme.GOLD, bold=True, terms=False)
        self.labels.paragraph(inside, text, 15, terms=False)
