"""Traits and injuries: named changes to a kit's numbers. The engine and the solver see only the changed kit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.rules.kit import LEAST_SKILL, MOST_HEALTH, MOST_MOVE, Kit, skill_with, skills_of
from game.rules.ruleset import Ruleset
from game.rules.skills import TOP_RUNG, Skill
from game.rules.weapons import family


@dataclass(frozen=True, slots=True)
class Modifier:
    name: str
    health: int = 0
    move: int = 0
    speed: int = 0
    attack: int = 0
    parry: int = 0
    hands: int | None = None  # Speed, Attack and Parry change only for weapons that take so many hands


# The keys of both tables are stored in a campaign's progress.
TRAITS = {
    "tough": Modifier("Tough", health=4),
    "keen": Modifier("Keen", attack=1),
    "quick": Modifier("Quick", speed=2, move=1),
    "guarded": Modifier("Guarded", parry=1, health=2),
    "reckless": Modifier("Reckless", attack=2, health=-4),
    "stolid": Modifier("Stolid", health=6, speed=-1, move=-1),
    "fencer": Modifier("Fencer", attack=1, speed=1, hands=1),
    "broad-backed": Modifier("Broad-backed", attack=1, speed=1, hands=2),
}
INJURIES = {
    "cracked-ribs": Modifier("Cracked ribs", health=-4),
    "cut-hand": Modifier("Cut hand", attack=-1),
    "split-brow": Modifier("Split brow", parry=-1, health=-1),
    "gashed-leg": Modifier("Gashed leg", move=-2, speed=-1),
    "wrenched-shoulder": Modifier("Wrenched shoulder", speed=-2),
}


def modified(rules: Ruleset, kit: Kit, modifiers: Sequence[Modifier]) -> Kit:
    """The kit with those changes, within a kit's limits. Skills change for the weapons that he carries or knows."""
    if not modifiers:
        return kit
    carried = (family(weapon) for weapon in (kit.weapon, kit.second) if weapon)
    weapons = dict.fromkeys((*(skill.weapon for skill in skills_of(rules, kit)), *carried))
    skills = tuple(_modified_skill(rules, skill_with(rules, kit, weapon), modifiers) for weapon in weapons)
    health, move = _within(kit.health + sum(each.health for each in modifiers), 1, MOST_HEALTH), kit.move
    if steps := sum(each.move for each in modifiers):
        move = _within((kit.move or rules.numbers.move - kit.armour) + steps, 1, MOST_MOVE)
    return replace(kit, health=health, move=move, skills=skills)


def _modified_skill(rules: Ruleset, skill: Skill, modifiers: Sequence[Modifier]) -> Skill:
    fitting = [each for each in modifiers if each.hands in (None, rules.by_id[skill.weapon].hands)]
    return Skill(
        skill.weapon,
        _within(skill.speed + sum(each.speed for each in fitting), LEAST_SKILL, TOP_RUNG),
        _within(skill.attack + sum(each.attack for each in fitting), LEAST_SKILL, TOP_RUNG),
        _within(skill.parry + sum(each.parry for each in fitting), LEAST_SKILL, TOP_RUNG),
    )


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(most, value))
