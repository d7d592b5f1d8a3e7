"""Earning and spending skill points. Each member banks points separately for each weapon."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle import Round
from game.files.progress import Member, Progress, Victory
from game.modes import builder
from game.modes.battle.round_events import events_by_type
from game.modes.campaign.definition import BAND
from game.rules.kit import Kit, skill_with, skills_of
from game.rules.level import Level
from game.rules.ruleset import Ruleset
from game.rules.skills import TOP_RUNG, skill_cost
from game.rules.weapons import family

RULES = Ruleset()
PARRY_CAP = TOP_RUNG  # the lower cap is for starting fighters
PRACTICE = 1  # points that each victory gives the band, to hand to any member
CHOOSABLE_WEAPONS = [weapon.id for weapon in RULES.weapons if not weapon.natural]
"""The weapons that any member may take up."""


def victory_of(progress: Progress, battle: str, level: Level, rounds: Sequence[Round]) -> Victory:
    """A survivor earns a point for each weapon that he hit with. One who has escaped is a survivor."""
    names, end = {member.name for member in progress.band}, rounds[-1].after
    band = {id_: man.name for id_, man in level.roster.items() if man.side == BAND and man.name in names}
    standing = {man.id for man in end.fighters + end.escaped}
    hits = dict.fromkeys(
        (wound.by, family(wound.weapon))
        for fought in rounds
        for wound in events_by_type(fought).wounds
        if wound.weapon in RULES.by_id
    )
    earned = {name: tuple(weapon for by, weapon in hits if by == id_) for id_, name in band.items() if id_ in standing}
    fallen = tuple(name for id_, name in band.items() if id_ not in standing)
    return Victory(battle, len(rounds), progress.setbacks, earned, fallen)


def rewarded(progress: Progress, victory: Victory) -> Progress:
    """The progress after a victory. Fallen members return with everything they had."""
    band = tuple(_with_point_for(member, *victory.earned.get(member.name, ())) for member in progress.band)
    won, practice = (*progress.victories, victory), progress.practice + PRACTICE
    return replace(progress, band=band, victories=won, practice=practice, setbacks=0, places={}, untold=True)


def with_member(progress: Progress, member: Member) -> Progress:
    return replace(progress, band=tuple(member if each.name == member.name else each for each in progress.band))


def practised(progress: Progress, name: str, weapon: str) -> Progress:
    """Move one of the band's practice points into that member's bank for the weapon."""
    return replace(
        with_member(progress, _with_point_for(progress.member(name), weapon)), practice=progress.practice - 1
    )


def trained(member: Member, weapon: str, kit: Kit) -> Member:
    """The member with that kit's skill in the weapon, paid for from the weapon's bank."""
    skill, row = skill_with(RULES, kit, weapon), RULES.by_id[weapon]
    left = member.banked.get(weapon, 0) - skill_cost(row, skill) + points_in(member, weapon)
    banked = {each: points for each, points in (member.banked | {weapon: left}).items() if points}
    return replace(member, kit=builder.with_skill(RULES, member.kit, skill), banked=banked)


def kit_with_only(member: Member, weapon: str) -> Kit:
    """The member's kit with that weapon alone."""
    return replace(member.kit, weapon=weapon, shield=False, sidearm=None, off_hand=None)


def points_in(member: Member, weapon: str) -> int:
    """The points that the member has spent on the weapon."""
    return skill_cost(RULES.by_id[weapon], skill_with(RULES, member.kit, weapon))


def can_train(member: Member, weapon: str | None = None) -> bool:
    """Whether any of the member's banks (or that weapon's) can pay for a skill step."""
    return any(
        step.cost <= points
        for each, points in member.banked.items()
        for stat in builder.STATS
        if weapon in (None, each) and (step := builder.train(RULES, member.kit, each, stat, PARRY_CAP))
    )


def known_weapons(member: Member) -> list[str]:
    """The weapons in which the member has points, spent or banked, shortest first."""
    return by_length({*(skill.weapon for skill in skills_of(RULES, member.kit)), *member.banked})


def by_length(weapons: set[str]) -> list[str]:
    return sorted(weapons, key=lambda weapon: (RULES.by_id[weapon].reach_max, weapon))


def _with_point_for(member: Member, *weapons: str) -> Member:
    return replace(member, banked=member.banked | {weapon: member.banked.get(weapon, 0) + 1 for weapon in weapons})
