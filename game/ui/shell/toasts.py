"""Short notices that come and go at the top of the window."""

from dataclasses import dataclass

from pygame import Rect

from game.ui.widgets import Ui, centred, cut_left, inset, theme

MAX_SHOWN, MAX_WIDTH = 3, 620


@dataclass
class Toast:
    text: str
    bad: bool
    left: float  # seconds


class Toasts:
    def __init__(self) -> None:
        self.showing: list[Toast] = []

    def add(self, text: str, bad: bool) -> None:
        others = [toast for toast in self.showing if toast.text != text]
        self.showing = [*others, Toast(text, bad, min(12, (4.2 if bad else 2.2) + len(text) / 25))][-MAX_SHOWN:]

    def update(self, dt: float) -> None:
        for toast in self.showing:
            toast.left -= dt
        self.showing = [toast for toast in self.showing if toast.left > 0]

    def draw(self, ui: Ui) -> None:
        top = 72
        for toast in self.showing:
            colour, width = theme.BAD if toast.bad else theme.GOLD, min(MAX_WIDTH, ui.text_width(toast.text) + 4)
            height = min(ui.paragraph_height(toast.text, width, terms=False), 6 * ui.line_height())
            card = Rect(ui.rect.centerx - width // 2 - 28, top, width + 56, height + 20)
            if ui.canvas.audit:
                ui.canvas.audit.layer += 1
            ui.box(card.move(0, 3).inflate(6, 6), (0, 0, 0, 90), radius=11)
            ui.box(card, theme.INK, colour, 8)
            inside = inset(card, 14, 10)
            ui.icon(centred(cut_left(inside, 18, 10), 16, 16), "warning" if toast.bad else "star", colour)
            ui.paragraph(inside, toast.text, terms=False)
            top = card.bottom + 8
