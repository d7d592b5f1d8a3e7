"""The sergeant's advice: the arms that a level's places carry, met as nearly as the band's items allow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.files.progress import Member, Progress
from game.modes.campaign import armoury, deployment, road, training
from game.modes.campaign.definition import Campaign, Chapter
from game.rules.items import ARMOURS, RULES, SHIELD, price_of
from game.rules.kit import Kit
from game.rules.weapons import family

_NO_ATTACK = -4  # stands for the modifier at a range where a weapon cannot attack
_POINTS_PER_MODIFIER = 4  # skill points that make up for one point of modifier: about a step of Attack
_REACH_PER_MODIFIER = 2


def advised_items(chapter: Chapter) -> Counter[str]:
    """The weapons and shields that the sergeant wants for that battle."""
    return Counter(armoury.spoils_of(place.kit for place in chapter.places))


def is_advised(chapter: Chapter, weapon: str) -> bool:
    """Whether a weapon of that family is."""
    return weapon in map(family, advised_items(chapter))


def lacking(progress: Progress, chapter: Chapter) -> list[str]:
    """The advised items that the band does not own."""
    return list((advised_items(chapter) - armoury.owned(progress)).elements())


def wanted_for(campaign: Campaign, progress: Progress, item: str) -> list[Chapter]:
    """The scouted battles for which the band lacks that item."""
    return [chapter for chapter in road.ahead(campaign, progress) if item in lacking(progress, chapter)]


def best_spoils(campaign: Campaign, progress: Progress) -> list[str]:
    """What the sergeant would carry off: what is wanted soonest, then what someone is trained in, then the dearest."""
    left, taken, scouted = list(progress.spoils), list[str](), road.ahead(campaign, progress)
    trained = {weapon for member in progress.band for weapon in training.known_weapons(member)}
    while left and len(taken) < armoury.SPOILS_TAKEN:
        now = armoury.take_spoils(progress, taken)
        owned, needs = armoury.owned(now), [lacking(now, chapter) for chapter in scouted]
        ranks = {
            item: ([item in need for need in needs], not owned[item], family(item) in trained, price_of(item))
            for item in left
        }
        taken.append(max(left, key=ranks.__getitem__))
        left.remove(taken[-1])
    return taken


def as_advised(progress: Progress, chapter: Chapter) -> Progress:
    """The band placed as in the level, and armed from what it owns. Whoever sits out gets what is left."""
    advised = {name: man.kit for name, man in deployment.level_fighters(progress, chapter).items()}
    fighters = [progress.member(name) for name in advised]
    others = [member for member in progress.band if member.name not in advised]
    free = armoury.owned(progress)
    weapons = _share_weapons(fighters, advised, free)
    weapons |= _share_weapons(others, {member.name: member.kit for member in others}, free)
    kits = {name: Kit(weapon) for name, weapon in weapons.items()}
    for name in sorted(advised, key=lambda name: not advised[name].shield):
        kits[name] = _with_extras(kits[name], advised[name], free)
    armour = [ARMOURS.index(item) + 1 for item in free.elements() if item in ARMOURS]
    wearers = sorted((*fighters, *others), key=lambda member: (member.name not in advised, -member.kit.armour))
    for member, worn in zip(wearers, sorted(armour, reverse=True), strict=False):
        kits[member.name] = replace(kits[member.name], armour=worn)
    armed = armoury.rearmed(progress, (armoury.with_arms(member, kits[member.name]) for member in progress.band))
    return replace(armed, places={})


def _share_weapons(members: Sequence[Member], advised: dict[str, Kit], free: Counter[str]) -> dict[str, str]:
    """Each member's main weapon, taken out of `free`. The best fit of member and weapon is settled first."""
    shared: dict[str, str] = {}
    while waiting := [member for member in members if member.name not in shared]:
        _, name, weapon = min(
            (_misfit(member, weapon, advised[member.name].weapon), member.name, weapon)
            for member in waiting
            for weapon in +free
            if weapon in RULES.by_id
        )
        shared[name] = weapon
        free[weapon] -= 1
    return shared


def _misfit(member: Member, weapon: str, advised: str) -> tuple[bool, float]:
    """How badly a weapon stands in for the advised one, in points of modifier, less his skill with it."""
    row = RULES.by_id[weapon]
    wanted = RULES.by_id.get(advised, row)
    ours, theirs = ([_NO_ATTACK if each is None else each for each in one.modifiers] for one in (row, wanted))
    best = [distance for distance, modifier in enumerate(theirs) if modifier == max(theirs)]
    worse = sum(theirs[distance] - ours[distance] for distance in best) / len(best)
    reach = abs(row.reach_max - wanted.reach_max) / _REACH_PER_MODIFIER
    return weapon != advised, worse + reach - training.points_in(member, weapon) / _POINTS_PER_MODIFIER


def _with_extras(kit: Kit, advised: Kit, free: Counter[str]) -> Kit:
    """The kit with the advised second weapon and a shield, if he has a hand for them and they are in `free`."""
    one_handed = RULES.by_id[kit.weapon].hands == 1
    if advised.second and free[advised.second] and (one_handed or advised.sidearm):
        kit = replace(kit, sidearm=advised.sidearm, off_hand=advised.off_hand)
        free[advised.second] -= 1
    if one_handed and not kit.off_hand and free[SHIELD]:
        kit = replace(kit, shield=True)
        free[SHIELD] -= 1
    return kit
