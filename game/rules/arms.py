"""Arms: a kit with its weapons and skills looked up, ready to fight with."""

from dataclasses import dataclass
from functools import lru_cache

from game.rules.kit import Kit, draw, skill_with
from game.rules.ruleset import Ruleset
from game.rules.weapons import Weapon


@dataclass(frozen=True, slots=True)
class Hand:
    """A weapon, with its bearer's numbers for it."""

    weapon: Weapon
    speed: int  # Dexterity bonus + trained Speed
    attack: int
    parry: int


@dataclass(frozen=True, slots=True, eq=False)
class Arms:
    """Get these from `arms_of`. They compare by identity, which makes them a cheap key for caches."""

    rules: Ruleset
    kit: Kit
    main: Hand
    off: Hand | None
    move: int


@lru_cache(maxsize=4096)
def arms_of(rules: Ruleset, kit: Kit) -> Arms:
    def hand(weapon_id: str) -> Hand:
        skill = skill_with(rules, kit, weapon_id)
        return Hand(rules.by_id[weapon_id], kit.dexterity + skill.speed, skill.attack, skill.parry)

    off = hand(kit.off_hand) if kit.off_hand else None
    return Arms(rules, kit, hand(kit.weapon), off, kit.move or max(0, rules.numbers.move - kit.armour))


@lru_cache(maxsize=1024)
def with_sidearm(arms: Arms) -> Arms:
    """As he would be with his sidearm drawn."""
    return arms_of(arms.rules, draw(arms.rules, arms.kit, in_a_fight=False)[0]) if arms.kit.sidearm else arms
