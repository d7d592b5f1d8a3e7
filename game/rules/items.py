"""Items: the weapons, shields and armour that a campaign's band can own, and their prices."""

from game.rules.kit import Kit
from game.rules.ruleset import Ruleset

RULES = Ruleset()
"""A band goes from level to level, so it owns only the standard weapons."""

SHIELD = "shield"
ARMOURS = ("leather", "mail", "plate", "heavy-plate")  # armour 1 to 4
_PRICES = {SHIELD: 10} | dict(zip(ARMOURS, (24, 54, 90, 130), strict=True))
_PRICE_PER_DAMAGE = 2

ITEMS = (*(weapon.id for weapon in RULES.by_id.values() if not weapon.natural), *_PRICES)
"""Every item's id. A weapon's is the one that a kit uses."""


def is_weapon(item: str) -> bool:
    return item not in _PRICES


def price_of(item: str) -> int:
    return _PRICE_PER_DAMAGE * RULES.by_id[item].damage if is_weapon(item) else _PRICES[item]


def items_of(kit: Kit) -> list[str]:
    """What a kit carries and wears, main weapon first."""
    items = [kit.weapon, kit.second, SHIELD if kit.shield else None, ARMOURS[kit.armour - 1] if kit.armour else None]
    return [item for item in items if item]
