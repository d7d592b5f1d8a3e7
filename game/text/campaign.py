"""Money, items, traits and injuries in words."""

from collections import Counter
from collections.abc import Iterable

from game.rules.items import ARMOURS, RULES, SHIELD
from game.rules.kit import Kit
from game.rules.modifiers import Modifier
from game.rules.notation import weapon_name
from game.text.kits import range_of, reach_text
from game.text.numbers import listed, plural, signed

_HANDS = {1: "one-handed", 2: "two-handed"}


def shillings(count: int) -> str:
    return plural(count, "shilling")


def item_name(item: str) -> str:
    """`Pike 10`, `Shield`, `Leather armour`."""
    return f"{weapon_name(item)} armour" if item in ARMOURS else weapon_name(item)


def counted(item: str, count: int) -> str:
    """`Spear`, `Spear ×2`."""
    return f"{item_name(item)} ×{count}" if count > 1 else item_name(item)


def items_text(items: Iterable[str]) -> str:
    """`pike 10 and spear ×2`"""
    names = [counted(item, count).lower() for item, count in Counter(items).items()]
    return listed(names, len(names))


def item_facts(item: str) -> str:
    """What it does, in one short line."""
    if item == SHIELD:
        return f"Parry {signed(RULES.numbers.shield)}, with a one-handed weapon"
    if item in ARMOURS:
        grade = ARMOURS.index(item) + 1
        return f"{grade} less damage from a blow, Move {signed(-grade)}"
    weapon = RULES.by_id[item]
    at = range_of(RULES, Kit(item)).removeprefix("hits ")
    return f"{weapon.damage} damage {at}, {reach_text(RULES, Kit(item))}, {plural(weapon.hands, 'hand')}"


def effect_text(modifier: Modifier) -> str:
    """`Attack +2, Health −3`"""
    changes = {
        "Attack": modifier.attack,
        "Parry": modifier.parry,
        "Speed": modifier.speed,
        "Health": modifier.health,
        "Move": modifier.move,
    }
    gains_first = sorted(changes.items(), key=lambda change: change[1] < 0)
    text = ", ".join(f"{name} {signed(by)}" for name, by in gains_first if by)
    return f"{text} with a {_HANDS[modifier.hands]} weapon" if modifier.hands else text
