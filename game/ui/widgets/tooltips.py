"""Which tooltip shows: the one under the mouse, the focused control's, or the one that the player has stepped to."""

from itertools import groupby

from pygame import Rect

from game.text import glossary
from game.ui.widgets import theme
from game.ui.widgets.focus import DIRECTIONS, neighbour
from game.ui.widgets.labels import Labels, Tip
from game.ui.widgets.layout import cut_top, inset

DELAY = 0.35
WIDTH = 340


class Tooltips:
    def __init__(self, ui: Labels) -> None:
        self.ui = ui
        self.touring: int | None = None  # which of the screen's tips the keyboard is on
        self.card: Rect | None = None  # where the one on show lies
        self._tips: list[Tip] = []
        self._resting: tuple[Rect | None, float] = None, 0.0

    def toggle_tour(self) -> None:
        self.touring = 0 if self.touring is None else None

    def steer(self, key: str | None) -> None:
        """While touring, Tab and the arrows step and any other key ends the tour."""
        if self._tips and self.touring is not None and (key in DIRECTIONS or key in ("tab", "shift+tab")):
            self.touring = neighbour([tip.place for tip in self._tips], self.touring % len(self._tips), key)
        elif key:
            self.touring = None

    def draw(self) -> None:
        ui = self.ui
        self._tips, self.card = list(ui.tips), None
        if self.touring is not None:
            self._tips = [next(same) for _, same in groupby(self._tips, lambda tip: tip.text)]
            self._tour()
            return
        tip = self._pointed_at()
        if self._resting[0] != (place := tip.place if tip else None):
            self._resting = place, ui.time
        if tip and ui.time - self._resting[1] < DELAY:
            ui.animate()
        elif tip:
            self._show(tip)

    def _pointed_at(self) -> Tip | None:
        ui = self.ui
        if ui.ring:
            return next((tip for tip in self._tips if tip.owner and tip.owner == ui.focused), None)
        top = next((index for index, spot in enumerate(ui.memory.spots) if spot.id == ui.hover), -1)
        under = (tip for tip in reversed(self._tips) if tip.depth > top and tip.place.collidepoint(ui.mouse_px))
        return next(under, None)

    def _tour(self) -> None:
        ui = self.ui
        for tip in self._tips:
            ui.box(self._in_units(tip.place).inflate(4, 0), None, theme.alpha(theme.GOLD, 110), 4)
        note = "Arrows or Tab: next explanation   ·   Esc: done" if self._tips else "Nothing here needs explaining"
        if ui.audit:
            ui.audit.layer += 1
        banner = Rect(ui.rect.centerx - 190, 6, 380, 28)
        ui.box(banner, theme.GOLD, radius=14)
        ui.label(banner, note, theme.SMALL, theme.INK, bold=True, align="centre", terms=False)
        if self._tips:
            tip = self._tips[(self.touring or 0) % len(self._tips)]
            ui.box(self._in_units(tip.place).inflate(8, 4), None, theme.WHITE, 5, 2)
            self._show(tip)

    def _in_units(self, place: Rect) -> Rect:
        return Rect(self.ui.units(place.topleft), self.ui.units(place.size))

    def _show(self, tip: Tip) -> None:
        ui, anchor = self.ui, self._in_units(tip.place)
        title, text = (
            (tip.text.title, tip.text.text) if isinstance(tip.text, glossary.GlossaryEntry) else (tip.title, tip.text)
        )
        width = min(WIDTH, max(ui.text_width(text, 15), ui.text_width(title or "", bold=True)) + 4)
        height = min(ui.paragraph_height(text, width, 15, terms=False), ui.rect.h - 80) + (24 if title else 0)
        if anchor.h > 120 and not ui.ring and self.touring is None:
            anchor = Rect(ui.mouse, (1, 20))
        card = Rect(0, 0, width + 24, height + 18)
        card.midtop = anchor.centerx, anchor.bottom + 8
        if card.bottom > ui.rect.bottom - 6:
            card.bottom = anchor.top - 8
        card.clamp_ip(inset(ui.rect, 6))
        self.card = card
        if ui.audit:
            ui.audit.layer += 1
        ui.box(card.move(0, 3).inflate(6, 6), (0, 0, 0, 90), radius=10)
        ui.box(card, theme.INK, theme.mix(theme.GOLD, theme.INK, 0.45))
        inside = inset(card, 12, 9)
        if title:
            ui.label(cut_top(inside, 22, 2), title, colour=theme.GOLD, bold=True, terms=False)
        ui.paragraph(inside, text, 15, terms=False)
