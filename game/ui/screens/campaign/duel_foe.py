"""The choice of the coming foe whom a screen's duel odds are against."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.files.progress import Progress
from game.modes.campaign import scouting
from game.modes.campaign.definition import Chapter
from game.rules.kit import Kit
from game.ui.screens.campaign import words
from game.ui.widgets import Ui

ODDS_TIP = (
    "The chance to win a duel with that foe, with best play, on the ground where that battle is mostly fought. "
    f"Traits and injuries count. No foe is given more than {scouting.MOST_FOE_HEALTH} health."
)


class Foe(NamedTuple):
    chapter: Chapter
    kit: Kit
    name: str


def foes_in(progress: Progress, chapters: Sequence[Chapter]) -> list[Foe]:
    """One for each kit that the scouts know of in each battle, the most typical first."""
    found = []
    for chapter in chapters:
        level = scouting.scouted_level(progress, chapter)
        for kit in scouting.foe_kits(level):
            men = [man for man in scouting.known_foes(level).values() if man.kit == kit]
            kind = words.foe_kind(level, men[0])
            name = f"{kind} (1 of {len(men)})" if len(men) > 1 else men[0].name or kind
            found.append(Foe(chapter, kit, name))
    return found


def foe_dropdown(ui: Ui, rect: Rect, foes: Sequence[Foe], foe: Foe, *, with_battle: bool = False) -> Foe:
    def name(each: Foe) -> str:
        return f"Against {each.name}" + (f"  ·  {each.chapter.level.name}" if with_battle else "")

    return ui.dropdown(rect, "foe", foes, foe, name, tip=ODDS_TIP)
