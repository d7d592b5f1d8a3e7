"""The panel beside the map, which tells of one battle as far as the band knows it."""

from pygame import Rect

from game.files.progress import Victory
from game.modes.campaign.definition import Chapter
from game.text.campaign import shillings
from game.ui.board import pictures
from game.ui.screens.campaign import words
from game.ui.screens.campaign.estimates import Estimates
from game.ui.screens.campaign.facts import Facts, ground_bar, text_row
from game.ui.screens.campaign.road_map import Standing
from game.ui.widgets import Run, Ui, centred, cut_top, theme

_HEADINGS: dict[Standing, str] = {
    "won": "Won",
    "next": "The next battle",
    "other": "Another way at the fork",
    "scouted": "Scouted",
    "far": "Further on",
    "passed": "A way not taken",
}
_PICTURE = 124


def draw_battle(ui: Ui, room: Rect, facts: Facts, estimates: Estimates, standing: Standing, at_fork: bool) -> None:
    chapter, progress = facts.chapter, facts.progress
    heading = _HEADINGS[standing]
    if at_fork and standing == "next":
        heading = "The way chosen" if progress.way else "One way at the fork"
    elif progress.lost_at and standing == "passed":
        heading = "Lost" if progress.lost_at == chapter.id else "Never reached"
    ui.heading(cut_top(room, 20), heading)
    ui.label(cut_top(room, 32, 6), chapter.level.name, 24, theme.GOLD, title=True, terms=False)
    with ui.scroll(room, f"about {chapter.id}") as inner:
        if victory := next((each for each in progress.victories if each.battle == chapter.id), None):
            _draw_won(ui, inner, chapter, victory)
        elif standing in ("next", "other", "scouted"):
            facts.picture(ui, cut_top(inner, _PICTURE, 8))
            ground_bar(ui, cut_top(inner, 20, 8), estimates.shares(chapter))
            facts.goal(ui, inner)
            facts.pay(ui, inner)
            facts.lacking(ui, inner)
            cut_top(inner, ui.paragraph(inner, chapter.level.briefing, 15, theme.MUTED, terms=False))
        else:
            ui.icon(centred(cut_top(inner, _PICTURE, 8), 56, 56), "lock" if standing == "far" else "cross", theme.LINE)
            cut_top(inner, ui.paragraph(inner, chapter.question, 18, align="centre", terms=False), 10)
            note = "Too far off to scout." if standing == "far" else ""
            cut_top(inner, ui.paragraph(inner, note, 15, theme.MUTED, align="centre", terms=False))


def _draw_won(ui: Ui, room: Rect, chapter: Chapter, victory: Victory) -> None:
    picture = cut_top(room, _PICTURE, 8)
    ui.image(pictures.thumbnail(chapter.level, ui.px(picture).size), picture)
    cut_top(room, ui.paragraph(room, words.victory_summary(victory), 15, theme.GOOD, terms=False), 8)
    if victory.pay:
        prize = Run(f", and {chapter.prize}" if victory.bonus and chapter.prize else "")
        text_row(ui, room, "Paid", [Run(shillings(victory.pay), theme.GOLD, True), prize])
    cut_top(room, ui.paragraph(room, chapter.aftermath, 15, theme.MUTED, terms=False))
