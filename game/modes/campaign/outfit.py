"""The band as it sets out, and as it comes from progress that was stored before there was money."""

import secrets
from collections import Counter
from dataclasses import replace

from game.files.progress import DEFAULT_DIFFICULTY, Difficulty, Progress
from game.modes.campaign import advice, armoury, market, road, training
from game.modes.campaign.definition import Campaign
from game.rules.weapons import family

_UNSPENT_DIVISOR = 2


def new_progress(campaign: Campaign, difficulty: Difficulty = DEFAULT_DIFFICULTY, run: str = "") -> Progress:
    """`run` seeds the traits that are offered, and by default is new."""
    start = Progress(
        run or secrets.token_hex(8), campaign.band, difficulty=difficulty, purse=campaign.purse, spare=campaign.spare
    )
    return road.with_camp(start)


def outfitted(campaign: Campaign, progress: Progress) -> Progress:
    """Give migrated progress its purse and items.

    The band owns what it carries, each weapon that a member has points in, the campaign's spare items, and what is
    advised for the next battle. Half of its victories' pay is left.
    """
    if progress.outfitted:
        return progress
    names = {member.name for member in progress.band}
    band = (*progress.band, *(member for member in campaign.band if member.name not in names))
    progress = replace(progress, band=band, outfitted=True)
    known = Counter(weapon for member in band for weapon in training.known_weapons(member))
    carried = Counter(map(family, armoury.owned(progress).elements()))
    progress = replace(progress, spare=tuple(((known - carried) | Counter(campaign.spare)).elements()))
    for chapter in road.ways(campaign, progress):
        progress = replace(progress, spare=tuple(sorted((*progress.spare, *advice.lacking(progress, chapter)))))
    pay = sum(campaign.by_id[won.battle].pay for won in progress.victories if won.battle in campaign.by_id)
    return road.with_camp(market.with_income(progress, campaign.purse + pay // _UNSPENT_DIVISOR))
