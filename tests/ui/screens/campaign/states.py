"""Progress at any point of a campaign, made without fighting."""

from dataclasses import replace
from functools import cache

from game.modes.campaign import armoury, results
from game.modes.campaign.definition import FOE
from game.rules.dice import SeededDice
from game.rules.weapons import family
from tests.modes.campaign.autoplay import typical_camps

camps = cache(typical_camps)


def just_after(campaign, chapter, won=True, difficulty="hard"):
    """A typical band's progress as it leaves that battle, in which the last two of it and every foe fell."""
    before = replace(camps(campaign)[chapter.id], difficulty=difficulty)
    parts = {each.name: results.Part(each in before.band[-2:], (family(each.kit.weapon),)) for each in before.band}
    foes = [man for man in chapter.level.fighters if man.side == FOE]
    spoils = tuple(armoury.spoils_of(man.kit for man in foes))
    report = results.Report(won, 9, parts, True, tuple(man.name for man in foes), spoils)
    return results.after_battle(campaign, before, chapter, report, SeededDice(1))
