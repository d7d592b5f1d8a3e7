"""A kit: a fighter's body, training and weapons, and the ways his weapons change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.rules.ruleset import Ruleset
from game.rules.skills import (
    ARMOUR_COSTS,
    SHIELD_COST,
    STARTING_POINTS,
    TOP_RUNG,
    Skill,
    skill_cost,
    speed_for,
    untrained,
)
from game.rules.weapons import family

MOST_HEALTH = 999
MOST_DEXTERITY = 2
MOST_ARMOUR = 4  # any more and he could not move
MOST_MOVE = 12
LEAST_SKILL = -8
MOST_OFF_HAND_REACH = 1
_STANDARD_ATTACK = 2
_STANDARD_SECOND_ATTACK = 1


@dataclass(frozen=True, slots=True)
class Kit:
    """`Kit("halberd")` is the standard fighter with a halberd."""

    weapon: str
    shield: bool = False
    sidearm: str | None = None
    off_hand: str | None = None
    armour: int = 0
    dexterity: int = 2
    health: int = 15
    skills: tuple[Skill, ...] | None = None  # None: the standard fighter's, for the weapons above
    move: int | None = None  # tiles in a March, whatever his armour. None: the rules' Move, less his armour

    @property
    def second(self) -> str | None:
        return self.sidearm or self.off_hand


def skills_of(rules: Ruleset, kit: Kit) -> tuple[Skill, ...]:
    """His own skills, or the standard fighter's: Attack first, and what is left of the points on Speed."""
    if kit.skills is not None:
        return kit.skills
    main = rules.by_id[kit.weapon]
    first = replace(untrained(main), attack=_STANDARD_ATTACK)
    points = STARTING_POINTS - skill_cost(main, first) - _shield_cost(kit)
    others: tuple[Skill, ...] = ()
    if kit.second:
        weapon = rules.by_id[kit.second]
        second = replace(untrained(weapon), attack=_STANDARD_SECOND_ATTACK)
        points -= skill_cost(weapon, second)
        others = () if second.weapon == first.weapon else (second,)
    return (replace(first, speed=speed_for(main, points)), *others)


def skill_with(rules: Ruleset, kit: Kit, weapon_id: str) -> Skill:
    known = (skill for skill in skills_of(rules, kit) if skill.weapon == family(weapon_id))
    return next(known, None) or untrained(rules.by_id[weapon_id])


def points_spent(rules: Ruleset, kit: Kit) -> int:
    """What the kit would cost a starting fighter. Only armour 0 to 2 has a price."""
    training = sum(skill_cost(rules.by_id[skill.weapon], skill) for skill in skills_of(rules, kit))
    return training + _shield_cost(kit) + ARMOUR_COSTS[kit.armour]


def _shield_cost(kit: Kit) -> int:
    return SHIELD_COST if kit.shield else 0


def draw(rules: Ruleset, kit: Kit, in_a_fight: bool) -> tuple[Kit, str | None]:
    """The kit once its sidearm is drawn, and the weapon that drops."""
    assert kit.sidearm is not None
    drops = in_a_fight and not rules.by_id[kit.weapon].natural
    drawn = replace(kit, weapon=kit.sidearm, sidearm=None if drops else kit.weapon, skills=skills_of(rules, kit))
    return drawn, kit.weapon if drops else None


def pick_up(rules: Ruleset, kit: Kit, weapon_id: str) -> tuple[Kit, str | None]:
    """The kit once that weapon is in hand, and the weapon that drops if he already carries a second one."""
    taken = replace(kit, weapon=weapon_id, skills=skills_of(rules, kit))
    return (taken, kit.weapon) if kit.second else (replace(taken, sidearm=kit.weapon), None)


def kit_faults(rules: Ruleset, kit: Kit) -> Iterator[tuple[str, str]]:
    """Why no fighter can start with this kit: each fault as the field it lies in, and its cause."""
    weapons = {}
    for key, name in (("weapon", kit.weapon), ("sidearm", kit.sidearm), ("off_hand", kit.off_hand)):
        if name in rules.by_id:
            weapons[key] = rules.by_id[name]
        elif name is not None:
            yield key, f"there is no weapon '{name}'"
    main, off = weapons.get("weapon"), weapons.get("off_hand")
    for key, what, carried in (("shield", "a shield", kit.shield), ("off_hand", "an off-hand weapon", kit.off_hand)):
        if carried and main and main.hands != 1:
            kind = "two-handed" if main.hands == 2 else "not held in a hand"
            yield key, f"{what} needs a one-handed main weapon, and '{main.id}' is {kind}"
    for key, what in (("sidearm", "a sidearm"), ("off_hand", "an off-hand weapon")):
        if key in weapons and weapons[key].hands != 1:
            yield key, f"{what} must be one-handed, and '{weapons[key].id}' is not"
    if off and off.reach_max > MOST_OFF_HAND_REACH:
        yield "off_hand", f"an off-hand weapon has reach 1 or less, and '{off.id}' has {off.reach_max}"
    if kit.off_hand and kit.shield:
        yield "off_hand", "a shield and an off-hand weapon need the same hand: keep one"
    if kit.off_hand and kit.sidearm:
        yield "off_hand", "a second weapon is either a sidearm or an off-hand weapon: keep one"
    yield from _out_of_bounds("health", "health", kit.health, 1, MOST_HEALTH)
    yield from _out_of_bounds("dexterity", "the Dexterity bonus", kit.dexterity, 0, MOST_DEXTERITY)
    yield from _out_of_bounds("armour", "armour", kit.armour, 0, MOST_ARMOUR)
    if kit.move is not None:
        yield from _out_of_bounds("move", "Move", kit.move, 1, MOST_MOVE)
    for skill in kit.skills or ():
        if skill.weapon not in rules.by_id:
            yield "skills", f"there is no weapon '{skill.weapon}' to be skilled with"
        for what, value in (("Speed", skill.speed), ("Attack", skill.attack), ("Parry", skill.parry)):
            yield from _out_of_bounds("skills", f"{what} with '{skill.weapon}'", value, LEAST_SKILL, TOP_RUNG)


def _out_of_bounds(key: str, what: str, value: int, least: int, most: int) -> Iterator[tuple[str, str]]:
    if not least <= value <= most:
        yield key, f"{what} must be from {least} to {most}, not {value}"
