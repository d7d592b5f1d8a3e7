"""How a member grows: skill points, which he banks separately for each weapon, and traits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.errors import AtBayError
from game.files.progress import MOST_POINTS, Member, Progress
from game.modes import builder
from game.rules.dice import SeededDice
from game.rules.items import RULES
from game.rules.kit import Kit, skill_with, skills_of
from game.rules.modifiers import TRAITS
from game.rules.skills import TOP_RUNG, skill_cost
from game.rules.weapons import family

PARRY_CAP = TOP_RUNG  # the lower cap is for starting fighters
POINTS_PER_WEAPON = 2  # for a survivor of a victory, with each weapon that he hit with
PRACTICE = 1  # points that each victory gives the band, to hand to any member
TRAIT_VICTORIES = (2, 5, 9)  # after so many of his own, a member chooses a trait
TRAITS_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Step:
    """One step up in a member's Speed, Attack or Parry with a weapon."""

    member: Member  # after the step, with the weapon's bank not yet charged
    weapon: str
    stat: builder.Stat
    cost: int  # points


def steps(member: Member, weapon: str) -> list[Step]:
    """The next step in each skill that is not at its top, affordable or not."""
    weapon = family(weapon)
    purchases = {stat: builder.train(RULES, member.kit, weapon, stat, PARRY_CAP) for stat in builder.STATS}
    return [Step(replace(member, kit=each.kit), weapon, stat, each.cost) for stat, each in purchases.items() if each]


def points_lacking(progress: Progress, step: Step) -> int:
    """The points that the step needs beyond the weapon's bank."""
    return max(0, step.cost - progress.member(step.member.name).banked.get(step.weapon, 0))


def learn(progress: Progress, step: Step) -> Progress:
    """Take the step, paid for from the weapon's bank and then from the band's practice points."""
    lacking = points_lacking(progress, step)
    if lacking > progress.practice:
        raise AtBayError(f"{step.member.name} has too few points for that")
    member = with_points(step.member, [step.weapon], lacking - step.cost)
    return replace(progress.with_member(member), practice=progress.practice - lacking)


def with_points(member: Member, weapons: Iterable[str], points: int) -> Member:
    banked = member.banked | {weapon: min(member.banked.get(weapon, 0) + points, MOST_POINTS) for weapon in weapons}
    return replace(member, banked={weapon: left for weapon, left in banked.items() if left})


def points_in(member: Member, weapon: str) -> int:
    """The points that the member has spent on the weapon."""
    return skill_cost(RULES.by_id[weapon], skill_with(RULES, member.kit, weapon))


def can_train(member: Member, weapon: str | None = None) -> bool:
    """Whether any of the member's banks (or that weapon's) can pay for a step by itself."""
    banks = ((each, points) for each, points in member.banked.items() if weapon in (None, each))
    return any(step.cost <= points for each, points in banks for step in steps(member, each))


def known_weapons(member: Member) -> list[str]:
    """The weapons that the member carries or has points in, spent or banked, shortest first."""
    trained = (skill.weapon for skill in skills_of(RULES, member.kit))
    return by_length({*trained, *member.banked, *builder.carried(member.kit)})


def kit_with(member: Member, weapon: str) -> Kit:
    """What he would fight with if that were his main weapon, whether or not the band owns one."""
    held = family(member.kit.weapon) == weapon
    return (member if held else replace(member, kit=builder.equip_main(RULES, member.kit, weapon))).fighting_kit


def by_length(weapons: Iterable[str]) -> list[str]:
    return sorted(weapons, key=lambda weapon: (RULES.by_id[weapon].reach_max, weapon))


def traits_offered(progress: Progress, member: Member) -> list[str]:
    """The traits from which he may now choose one; none if no choice is due. Reloading does not change them."""
    if len(member.traits) >= sum(member.deeds.victories >= needed for needed in TRAIT_VICTORIES):
        return []
    dice, others = SeededDice(progress.run), [trait for trait in TRAITS if trait not in member.traits]
    return sorted(others, key=lambda trait: dice.roll(len(member.traits), member.name, trait, 10**6))[:TRAITS_OFFERED]


def take_trait(progress: Progress, name: str, trait: str) -> Progress:
    member = progress.member(name)
    if trait not in traits_offered(progress, member):
        raise AtBayError(f"{name} cannot choose that trait now")
    return progress.with_member(replace(member, traits=(*member.traits, trait)))
