"""The odds of a bout on screen: the banner that names both kits, and the bar that follows the fight."""

from collections.abc import Mapping

from pygame import Rect

from game.files.fighters import NamedKit
from game.odds.position import Odds
from game.rules.level import SIDES, Side
from game.rules.ruleset import Ruleset
from game.text.chances import percent, rounds_text
from game.text.kits import range_of
from game.ui.widgets import Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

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
    ui: Ui, rect: Rect, rules: Ruleset, kits: tuple[NamedKit, ...], odds: Odds | None, dealt: Mapping[Side, str]
) -> None:
    """It lies under the fighters through the first round, and stops nobody from playing."""
    ui.box(rect, theme.INK, theme.LINE, 10)
    left, middle, right = columns(inset(rect, 14, 5), 3, 16)
    odds_bar(ui, cut_top(middle, 24), odds and odds.chance)
    length = f"With best play, {rounds_text(odds.rounds)}" if odds else ""
    ui.label(middle, length, theme.SMALL, theme.MUTED, align="centre", terms=False)
    for side, each, place, align in zip(SIDES, kits, (left, right), ("left", "right"), strict=True):
        ui.label(cut_top(place, 24), each.title, 19, theme.SIDES[side], bold=True, align=align, terms=False)
        caption = f"Dealt by lot: {dealt[side]}" if side in dealt else range_of(rules, each.kit)
        ui.label(place, caption, theme.SMALL, theme.WARN if side in dealt else theme.MUTED, align=align, terms=False)
