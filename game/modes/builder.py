"""The fighter builder: what a starting fighter's points can buy, and what each purchase costs."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from game.rules.kit import MOST_OFF_HAND_REACH, Kit, kit_faults, points_spent, skill_with, skills_of
from game.rules.ruleset import Ruleset
from game.rules.skills import (
    ARMOUR_COSTS,
    STARTING_PARRY_CAP,
    STARTING_POINTS,
    TOP_RUNG,
    Skill,
    skill_cost,
    untrained,
)
from game.rules.weapons import Weapon, family

Stat = Literal["speed", "attack", "parry"]
STATS: tuple[Stat, ...] = get_args(Stat)
SecondHand = Literal["sidearm", "off_hand"]


@dataclass(frozen=True, slots=True)
class Purchase:
    """The next step up in a skill, armour or shield."""

    kit: Kit  # the kit after the purchase
    cost: int


def carried(kit: Kit) -> tuple[str, ...]:
    """The families of the kit's weapons, main weapon first, without repeats."""
    return tuple(dict.fromkeys(family(weapon) for weapon in (kit.weapon, kit.second) if weapon))


def trained_in(rules: Ruleset, kit: Kit) -> tuple[str, ...]:
    """The weapons carried, then any others with points spent on them."""
    return tuple(dict.fromkeys((*carried(kit), *(skill.weapon for skill in skills_of(rules, kit)))))


def novice(weapon: str) -> Kit:
    """A fighter with every point still to spend."""
    return Kit(weapon, skills=())


def points_left(rules: Ruleset, kit: Kit) -> int:
    """Negative for a kit from a file that spends too much. Armour above the top price is charged at that price."""
    return STARTING_POINTS - points_spent(rules, replace(kit, armour=min(kit.armour, len(ARMOUR_COSTS) - 1)))


def with_skill(rules: Ruleset, kit: Kit, skill: Skill) -> Kit:
    """The kit with that training for its weapon. Weapons in which he has no training are left out."""
    skills = {each.weapon: each for each in (*skills_of(rules, kit), skill)}.values()
    return replace(kit, skills=tuple(each for each in skills if each != untrained(rules.by_id[each.weapon])))


def starting_parry_cap(rules: Ruleset, shield: bool) -> int:
    return STARTING_PARRY_CAP - (rules.numbers.shield if shield else 0)


def too_much_parry(rules: Ruleset, kit: Kit) -> bool:
    return any(skill.parry > starting_parry_cap(rules, kit.shield) for skill in skills_of(rules, kit))


def train(rules: Ruleset, kit: Kit, weapon: str, stat: Stat, parry_cap: int | None = None) -> Purchase | None:
    """One step up in a skill, affordable or not. None at the cap, for Parry a starting fighter's unless told."""
    parry_cap = starting_parry_cap(rules, kit.shield) if parry_cap is None else parry_cap
    skill = skill_with(rules, kit, weapon)
    value = getattr(skill, stat) + 1
    if value > (parry_cap if stat == "parry" else TOP_RUNG):
        return None
    better, row = replace(skill, **{stat: value}), rules.by_id[weapon]
    return Purchase(with_skill(rules, kit, better), skill_cost(row, better) - skill_cost(row, skill))


def untrain(rules: Ruleset, kit: Kit, weapon: str, stat: Stat) -> Kit | None:
    """One step down in a skill, which refunds its points. None if there is no training to undo."""
    skill = skill_with(rules, kit, weapon)
    value = getattr(skill, stat) - 1
    if value < getattr(untrained(rules.by_id[weapon]), stat):
        return None
    return with_skill(rules, kit, replace(skill, **{stat: value}))


def buy_armour(rules: Ruleset, kit: Kit) -> Purchase | None:
    return _priced(rules, kit, replace(kit, armour=kit.armour + 1)) if kit.armour + 1 < len(ARMOUR_COSTS) else None


def buy_shield(rules: Ruleset, kit: Kit) -> Purchase | None:
    """None if the kit has a shield already, no hand for one, or too much Parry to add it to."""
    shielded = replace(kit, shield=True, skills=skills_of(rules, kit))
    if kit.shield or any(kit_faults(rules, shielded)) or too_much_parry(rules, shielded):
        return None
    return _priced(rules, kit, shielded)


def second_weapons(rules: Ruleset, kit: Kit, hand: SecondHand) -> list[str]:
    """The weapons allowed as a sidearm, or in the off hand if any shield is put down."""
    if hand == "off_hand" and rules.by_id[kit.weapon].hands != 1:
        return []
    return [weapon.id for weapon in rules.weapons if fits(hand, weapon)]


def fits(hand: SecondHand, weapon: Weapon) -> bool:
    return weapon.hands == 1 and (hand == "sidearm" or weapon.reach_max <= MOST_OFF_HAND_REACH)


def equip_main(rules: Ruleset, kit: Kit, weapon: str) -> Kit:
    """Change the main weapon, dropping whatever it leaves no hand for. Skills do not change."""
    changed = replace(kit, weapon=weapon)
    return changed if rules.by_id[weapon].hands == 1 else replace(changed, shield=False, off_hand=None)


def equip_second(kit: Kit, hand: SecondHand, weapon: str | None) -> Kit:
    """Change or remove the second weapon. An off-hand weapon replaces a shield. Skills do not change."""
    sidearm, off_hand = (weapon, None) if hand == "sidearm" else (None, weapon)
    return replace(kit, sidearm=sidearm, off_hand=off_hand, shield=kit.shield and not off_hand)


def equip_shield(kit: Kit, shield: bool) -> Kit:
    """Take up or put down a shield. It replaces an off-hand weapon."""
    return replace(kit, shield=shield, off_hand=None if shield else kit.off_hand)


def with_main(rules: Ruleset, kit: Kit, weapon: str) -> Kit:
    """Like `equip_main`, but the old weapon's points move to the new one."""
    return _retrained(rules, kit, equip_main(rules, kit, weapon), kit.weapon, weapon)


def with_second(rules: Ruleset, kit: Kit, hand: SecondHand, weapon: str | None) -> Kit:
    """Like `equip_second`, but the old weapon's points move to the new one."""
    return _retrained(rules, kit, equip_second(kit, hand, weapon), kit.second, weapon)


def build_faults(rules: Ruleset, kit: Kit) -> list[str]:
    """Why the kit is not a legal starting fighter; empty if it is."""
    if faults := [cause for _, cause in kit_faults(rules, kit)]:
        return faults
    if kit.armour >= len(ARMOUR_COSTS):
        return [f"a starting fighter has armour {len(ARMOUR_COSTS) - 1} at most"]
    standard = Kit(kit.weapon)
    if kit.health > standard.health:
        faults.append(f"a starting fighter has {standard.health} health, not {kit.health}")
    if too_much_parry(rules, kit):
        faults.append(f"a starting fighter has Parry +{STARTING_PARRY_CAP} at most, counting his shield")
    if points_left(rules, kit) < 0:
        faults.append(f"he has spent {points_spent(rules, kit)} points of {STARTING_POINTS}")
    return faults


def _priced(rules: Ruleset, kit: Kit, better: Kit) -> Purchase:
    return Purchase(better, points_left(rules, kit) - points_left(rules, better))


def _retrained(rules: Ruleset, before: Kit, after: Kit, old: str | None, new: str | None) -> Kit:
    """Move the points of a weapon that is no longer carried to its replacement, or refund them if it has none."""
    kept = tuple(skill for skill in skills_of(rules, before) if skill.weapon in carried(after))
    kit = replace(after, skills=kept)
    if not old or not new or family(old) in carried(after) or family(new) in carried(before):
        return kit
    was, row = skill_with(rules, before, old), rules.by_id[new]
    skill = replace(untrained(row), attack=was.attack, parry=was.parry)
    points = skill_cost(rules.by_id[old], was)
    while skill.speed < TOP_RUNG and skill_cost(row, faster := replace(skill, speed=skill.speed + 1)) <= points:
        skill = faster
    return with_skill(rules, kit, skill)
