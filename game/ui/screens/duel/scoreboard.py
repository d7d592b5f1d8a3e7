"""The top of a bout's screen: each player's face, health, wins and last orders, and the round between them."""

from collections.abc import Sequence
from math import ceil

from pygame import Rect

from game.battle import Round
from game.modes.duel.reads import Unmeant, reader_of
from game.modes.duel.verdict import short_name
from game.rules.level import Level, Side
from game.rules.orders import Action, Order
from game.ui.board import pictures
from game.ui.widgets import Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme

PLATE_HEIGHT = 76
_MOST_PIPS = 5
_DRAIN = 9.0  # health a second at which the pale end of a bar shrinks


class HealthBar:
    """What a blow has just taken stays pale for a moment."""

    def __init__(self, health: int, full: int) -> None:
        self.health, self.full, self._pale = health, full, float(health)

    @property
    def shown(self) -> tuple[int, float]:
        return self.health, self._pale

    def update(self, health: int, dt: float) -> None:
        self.health, self._pale = health, max(health, self._pale - _DRAIN * dt)

    def draw(self, ui: Ui, rect: Rect, side: Side) -> None:
        """It empties towards the edge of the screen."""
        cut, rect = cut_left if side == "red" else cut_right, rect.copy()
        colour = theme.GOOD if 3 * self.health > self.full else theme.BAD
        number = (cut_right if side == "red" else cut_left)(rect, 44, 4)
        ui.label(number, str(self.health), 28, colour, bold=True, align="centre", terms=False)
        ui.tip(rect, f"{self.health} of {self.full}", "Health")
        ui.box(rect, theme.SUNKEN, theme.LINE, 5)
        track = inset(rect, 2)
        for health, ink in ((self._pale, theme.TEXT), (self.health, colour)):
            with ui.clip(cut(track.copy(), round(track.w * health / self.full))):
                ui.box(track, ink, radius=4, sheen=0.16)
        if self._pale > self.health:
            ui.animate()


def draw_frame(ui: Ui, rect: Rect, side: Side) -> Rect:
    """Returns the place for `draw_plate`."""
    ui.block(rect)
    ui.box(rect, theme.INK, theme.mix(theme.SIDES[side], theme.INK, 0.45), 10)
    return inset(rect, 6)


def draw_plate(ui: Ui, rect: Rect, level: Level, man: str, name: str, kit: str, health: HealthBar) -> Rect:
    """A fighter's face, name, kit and health. Returns the place for his wins."""
    side = level.roster[man].side
    cut, other, align = (cut_left, cut_right, "left") if side == "red" else (cut_right, cut_left, "right")
    inside = rect.copy()
    face = cut(inside, inside.h, 10)
    ui.image(pictures.portrait(level, man, ui.px(face).h), face)
    health.draw(ui, cut_bottom(inside, 28, 2), side)
    wins = other(inside, 24 * _MOST_PIPS - 12, 4)
    named = cut(inside, min(inside.w * 3 // 4, ui.text_width(name, 24, True)), 10)
    ui.label(named, name, 24, theme.SIDES[side], bold=True, align=align, terms=False)
    ui.label(inside.move(0, 2), kit, 15, theme.MUTED, align=align, terms=False)
    return wins


def draw_wins(ui: Ui, room: Rect, side: Side, name: str, wins: int, needed: int) -> None:
    """A pip for each bout that he needs, cut off the end of `room` that is nearer the middle of the screen."""
    cut, colour = cut_right if side == "red" else cut_left, theme.SIDES[side]
    ui.tip(room.copy(), f"{name} has won {wins} of the {needed} bouts that take the match.")
    if needed > _MOST_PIPS:
        ui.label(cut(room, 80), f"{wins} of {needed}", theme.LARGE, colour, bold=True, align="centre")
        return
    for pip in range(needed):
        ui.disc(cut(room, 22).center, 8, colour if pip < wins else theme.FAINT, 0 if pip < wins else 2)


def draw_round(ui: Ui, rect: Rect, title: str, subtitle: str, seconds: float | None) -> None:
    """`seconds` are those left on the turn clock, while it runs."""
    ui.box(rect, theme.INK, theme.mix(theme.GOLD, theme.INK, 0.55), 10)
    inside = inset(rect, 8, 5)
    if seconds is not None:
        ink = theme.BAD if seconds <= 3 else theme.TEXT
        ui.box(clock := cut_right(inside, 68, 4), theme.SUNKEN, ink, 8)
        ui.label(clock, f"{ceil(seconds)} s", 26, ink, bold=True, align="centre", terms=False)
        ui.animate()
    ui.label(cut_top(inside, 34), title, 26, theme.GOLD, title=True, align="centre", terms=False)
    ui.label(inside, subtitle, theme.SMALL, theme.MUTED, align="centre", terms=False)


def draw_last_orders(
    ui: Ui, rect: Rect, side: Side, orders: Sequence[Order], rounds: Sequence[Round], unmeant: Unmeant
) -> None:
    """`orders` are his, the latest first, and `rounds` are those fought. One that read the foe is gold."""
    if not orders:
        return
    cut, rect = cut_left if side == "red" else cut_right, rect.copy()
    ui.box(title := cut(rect, 46, 4), theme.INK, radius=6)
    ui.label(title, "Last", theme.SMALL, theme.MUTED, align="centre", terms=False)
    ui.tip(title, "The last orders, the latest beside this word. One in gold was the answer to the other's.")
    for age, (order, fought) in enumerate(zip(orders, reversed(rounds), strict=False)):
        name, read = short_name(order.action), reader_of(fought, unmeant) == side
        ink = theme.GOLD if read else theme.MUTED if age else theme.TEXT
        chip = cut(rect, ui.text_width(name, 15, True) + 38, 4)
        ui.box(chip, theme.INK if age else theme.RAISED, ink if read or not age else None, 6)
        draw_order(ui, chip, order.action, ink, 15)


def draw_order(ui: Ui, rect: Rect, action: Action, ink: theme.Colour, size: int) -> None:
    """An order's icon and short name, in the middle of the rectangle."""
    name = short_name(action)
    line = centred(rect, min(rect.w - 4, ui.text_width(name, size, True) + size + 6), rect.h)
    icon = cut_left(line, size + 2, 4)
    ui.image(pictures.order_icon(action, ui.px(icon).w, ink), icon)
    ui.label(line, name, size, ink, bold=True, terms=False)
