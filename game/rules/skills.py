"""Skills, and what they cost in points."""

from dataclasses import dataclass

from game.rules.weapons import Weapon, family

STARTING_POINTS = 10
STARTING_PARRY_CAP = 2  # a shield's bonus counts towards it
SHIELD_COST = 2
ARMOUR_COSTS = (0, 3, 7)
_LADDER = (1, 1, 2, 2, 3, 3, 4, 5, 6)  # the cost of the step up to 0 or less, to 1, ... to 8
TOP_RUNG = len(_LADDER) - 1


@dataclass(frozen=True, slots=True)
class Skill:
    """One fighter's training with one family of weapons."""

    weapon: str
    speed: int  # the trained Speed itself, not a bonus on the weapon's own
    attack: int = 0
    parry: int = 0


def untrained(weapon: Weapon) -> Skill:
    return Skill(family(weapon.id), weapon.speed)


def climb_cost(start: int, end: int) -> int:
    """The points that take Speed or Parry up the ladder from one value to another, TOP_RUNG at most."""
    return sum(_LADDER[max(rung, 0)] for rung in range(start + 1, end + 1))


def skill_cost(weapon: Weapon, skill: Skill) -> int:
    return climb_cost(weapon.speed, skill.speed) + 2 * climb_cost(0, skill.attack) + climb_cost(0, skill.parry)


def speed_for(weapon: Weapon, points: int) -> int:
    """The highest Speed that so many points buy."""
    speed = weapon.speed
    while speed < TOP_RUNG and climb_cost(weapon.speed, speed + 1) <= points:
        speed += 1
    return speed
