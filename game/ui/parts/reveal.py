"""The reveal of one exchange: both orders flip, the counter is called, and the dice roll. It fits any size."""

from collections.abc import Mapping
from math import cos, pi
from typing import NamedTuple

from pygame import Rect

from game.rules.events import Tested, Throw
from game.rules.level import Level
from game.rules.ruleset import TEST_DIE
from game.text.calls import call_of, order_name
from game.text.numbers import signed, with_minus
from game.ui.board import pictures
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

SIZE = 660, 106
"""Its usual size. All of it is scaled by the height that it is given, so keep about these proportions."""

_TUMBLES = 7  # faces that a rolling die shows


class Progress(NamedTuple):
    """How far each step of a reveal has got, from 0 to 1. A step starts when the one before it is over."""

    flip: float = 1
    call: float = 1
    roll: float = 1


def draw_box(ui: Ui, rect: Rect) -> None:
    ui.box(rect, theme.INK, theme.LINE, 10 * rect.h / SIZE[1])


def draw_reveal(
    ui: Ui, rect: Rect, level: Level, test: Tested, names: Mapping[str, str], progress: Progress, swap: bool = False
) -> None:
    """Red is on the left, or with `swap` on the right. Nothing shows before its step. `draw_box` goes under it."""
    scale = rect.h / SIZE[1]
    inside = inset(rect, 8 * scale)
    head = cut_top(inside, 24 * scale, 4 * scale)
    throws = (test.second, test.first) if swap else (test.first, test.second)
    left, middle, right = columns(head, (1, 2.6, 1), 4)
    for throw, half, place, cut in zip(
        throws, columns(inside, 2, 12 * scale), (left, right), (cut_left, cut_right), strict=True
    ):
        colour, align = theme.SIDES[level.roster[throw.fighter].side], "left" if place is left else "right"
        ui.label(place, names[throw.fighter], 18 * scale, colour, bold=True, align=align, terms=False)
        face = cut(half, half.h, 6 * scale)
        ui.image(pictures.portrait(level, throw.fighter, ui.px(face).h), face)
        _draw_order(ui, cut(half, 124 * scale, 6 * scale), throw, colour, progress.flip, scale)
        if progress.roll > 0:
            won = progress.roll >= 1 and throw.fighter == test.winner
            die = cut(half, 56 * scale, 2 * scale)
            ui.die(centred(die, die.w, die.w), _face(throw, progress.roll), colour, won)
            if progress.roll >= 1:
                _draw_total(ui, half, throw, won, scale)
    if progress.call > 0 and (call := call_of(test, names)):
        colour = theme.SIDES[level.roster[call.favours].side]
        pill = centred(middle, min(middle.w, ui.text_width(call.text, 16 * scale, True) + 28 * scale), middle.h)
        ui.box(pill, theme.mix(theme.INK, colour, 0.3), colour, pill.h / 2)
        ui.label(inset(pill, 8, 0), call.text, 16 * scale, bold=True, align="centre", terms=False)


def draw_reveal_line(
    ui: Ui, rect: Rect, level: Level, test: Tested, names: Mapping[str, str], progress: Progress
) -> None:
    """A reveal in one line, for exchanges that are shown together. It ends with the outcome."""
    rect = rect.copy()
    outcome = cut_right(rect, 140, 4)
    if progress.roll >= 1:
        margin = abs(test.first.total - test.second.total)
        text = f"won by {margin}" if test.winner else "distracted: cannot win" if margin else "a tie"
        ui.label(
            outcome, text, 14, theme.SIDES[level.roster[test.winner].side] if test.winner else theme.TEXT, terms=False
        )
    for throw, half, cut in zip((test.first, test.second), columns(rect, 2, 8), (cut_right, cut_left), strict=True):
        colour, align = theme.SIDES[level.roster[throw.fighter].side], "right" if cut is cut_right else "left"
        total = cut(half, 36, 10)
        if progress.roll >= 1:
            won = throw.fighter == test.winner
            ui.box(inset(total, 0, 1), colour if won else theme.PANEL)
            ink = theme.INK if won else theme.MUTED
            ui.label(total, with_minus(throw.total), 16, ink, bold=True, align="centre", terms=False)
        icon = centred(cut(half, 20, 6), 20, 20)
        order = cut(half, 96, 6)
        if progress.flip >= 0.5:
            if throw.action:
                ui.image(pictures.order_icon(throw.action, ui.px(icon).w, theme.TEXT), icon)
            ui.label(
                order, order_name(throw), 15, theme.TEXT if throw.action else theme.FAINT, align=align, terms=False
            )
        ui.label(half, Run(names[throw.fighter], colour, True), 16, align=align, terms=False)


def _draw_order(ui: Ui, rect: Rect, throw: Throw, colour: theme.Colour, flip: float, scale: float) -> None:
    """A card that turns over: its back narrows to an edge, and its face widens again."""
    width = round(abs(cos(flip * pi)) * 6) / 6  # in steps, so that few boxes are rendered
    card = centred(rect, max(4, rect.w * width), rect.h)
    if flip < 0.5:
        ui.box(card, theme.mix(theme.INK, colour, 0.45), colour, 6 * scale, 2)
        if width > 0.4:
            ui.label(card, "?", 30 * scale, bold=True, align="centre", terms=False)
        return
    ui.box(card, theme.RAISED if throw.action else theme.SUNKEN, colour if throw.action else theme.LINE, 6 * scale, 2)
    if width < 0.8:
        return
    inside = inset(rect, 4 * scale)
    if throw.action:
        icon = cut_top(inside, 30 * scale)
        ui.image(pictures.order_icon(throw.action, ui.px(icon).h, theme.TEXT), icon)
    ink = theme.TEXT if throw.action else theme.MUTED
    ui.label(inside, order_name(throw), 18 * scale, ink, bold=True, align="centre", terms=False)


def _face(throw: Throw, roll: float) -> int:
    """The face that is up: a different one at each tumble, and the real one at the end."""
    tumbles_left = 0 if roll >= 1 else _TUMBLES - int(roll * _TUMBLES)
    return (throw.die - 1 + 5 * tumbles_left) % TEST_DIE + 1


def _draw_total(ui: Ui, rect: Rect, throw: Throw, won: bool, scale: float) -> None:
    working = f"{throw.die}{signed(bonus) if (bonus := throw.total - throw.die) else ''} ="
    ui.label(cut_top(rect, 20 * scale), working, 14 * scale, theme.MUTED, align="centre", terms=False)
    ink = theme.GOLD if won else theme.MUTED
    ui.label(rect, with_minus(throw.total), 32 * scale, ink, bold=True, align="centre", terms=False)
