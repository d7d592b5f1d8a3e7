"""The odds of a bout on screen: the card that reveals both kits, and the bar that follows the fight."""

from collections.abc import Mapping

from pygame import Rect

from game.files.fighters import NamedKit
from game.odds.position import Odds
from game.rules.level import SIDES, Side
from game.rules.ruleset import Ruleset
from game.text.chances import percent, rounds_text
from game.ui.parts.kit_cards import lines_of, portrait
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_ABOUT = (
    "Each side's chance of winning from here if both play their best, on an endless strip of this ground. "
    "It does not know what anyone has pressed."
)


def odds_bar(ui: Ui, rect: Rect, chance: float | None) -> None:
    """`chance` is red's."""
    ui.tip(rect, _ABOUT, "Chance to win")
    rect = rect.copy()
    red, blue = cut_left(rect, 50, 6), cut_right(rect, 50, 6)
    track = centred(rect, rect.w, 10)
    ui.box(track, theme.SUNKEN, theme.LINE, 5)
    if chance is None:
        return
    ui.label(red, percent(chance), colour=theme.RED, bold=True, align="right")
    ui.label(blue, percent(1 - chance), colour=theme.BLUE, bold=True)
    ui.box(cut_left(track, round((track.w - 3) * chance), 3), theme.RED, radius=5)
    ui.box(track, theme.BLUE, radius=5)


def versus(
    ui: Ui, over: Rect, rules: Ruleset, kits: tuple[NamedKit, ...], odds: Odds | None, dealt: Mapping[Side, str]
) -> bool:
    """True if it was clicked away."""
    card = centred(over, 800 if any(len(each.name) > 18 for each in kits) else 620, 300)
    ui.fill(over, theme.alpha(theme.INK, 130))
    room = ui.panel(card)
    length = f"With best play, {rounds_text(odds.rounds)}" if odds else ""
    ui.label(cut_bottom(room, 18), length, theme.SMALL, theme.MUTED, align="centre", terms=False)
    odds_bar(ui, inset(cut_bottom(room, 24, 6), 60, 0), odds and odds.chance)
    left, middle, right = columns(room, (3, 1.4, 3))
    ui.label(middle, "against", 20, theme.GOLD, title=True, align="centre", terms=False)
    for side, each, stand in zip(SIDES, kits, (left, right), strict=True):
        name, caption = lines_of(rules, each)
        if side in dealt:
            lot = f"Dealt by lot: {dealt[side]}"
            ui.label(cut_top(stand, 18, 2), lot, theme.SMALL, theme.WARN, align="centre", terms=False)
        portrait(ui, cut_top(stand, stand.h - 52, 2), rules, each.kit, side)
        ui.label(cut_top(stand, 30), name, 24, theme.SIDES[side], bold=True, align="centre", terms=False)
        ui.label(stand, caption, theme.SMALL, theme.MUTED, align="centre", terms=False)
    return ui.area(over, "versus").clicked
