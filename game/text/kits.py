"""A kit in words."""

from collections import Counter
from collections.abc import Iterable

from game.rules.arms import arms_of
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.kit import Kit, skill_with
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import IGNORES_SHIELD, family
from game.text.numbers import noun_for, signed, span

_LIGHT, _HEAVY = 4, 7  # damage
_LENGTHS = (0, "very short"), (2, "short"), (4, "middling"), (6, "long")  # by the greatest reach
_SLOW, _QUICK = 3, 5  # Speed


def extras(kit: Kit) -> str:
    """Everything in a kit but its main weapon: `shield, sidearm dagger`."""
    parts = ["shield"] if kit.shield else []
    if kit.second:
        parts.append(f"{'sidearm' if kit.sidearm else 'off-hand'} {weapon_name(kit.second).lower()}")
    if kit.armour:
        parts.append(f"armour {kit.armour}")
    return ", ".join(parts)


def kit_name(kit: Kit) -> str:
    return ", ".join(filter(None, (weapon_name(kit.weapon), extras(kit))))


def reach_text(rules: Ruleset, kit: Kit) -> str:
    """`length 0`. The sources call it reach, which beside a range reads as a number of tiles."""
    weapon = rules.by_id[kit.weapon]
    return f"length {span(weapon.reach_min, weapon.reach_max)}"


def _length_words(rules: Ruleset, kit: Kit) -> str:
    """`very short (length 0)`"""
    word = next((word for most, word in _LENGTHS if rules.by_id[kit.weapon].reach_max <= most), "very long")
    return f"{word} ({reach_text(rules, kit)})"


def range_of(rules: Ruleset, kit: Kit) -> str:
    """`hits at 1–4 tiles`: the distances at which the main weapon can attack, given room."""
    modifiers = rules.by_id[kit.weapon].modifiers
    usable = [at for at, each in enumerate(modifiers, 1) if each is not None] if rules.options.ranges else [1]
    if len(usable) != usable[-1] - usable[0] + 1:
        return f"hits at {' or '.join(map(str, usable))} tiles"
    return f"hits at {span(usable[0], usable[-1])} {noun_for(usable[-1], 'tile')}"


def plain_facts(rules: Ruleset, kit: Kit, ground: Ground) -> list[str]:
    """All that sets a weapon apart on that ground: damage, Speed, length, each range, and what it does to defences."""
    hand = arms_of(rules, kit).main
    damage, modifiers = hand.weapon.damage, hand.weapon.modifiers[: LONGEST_RANGE[ground]]
    weight = "Light" if damage <= _LIGHT else "Heavy" if damage >= _HEAVY else "Solid"
    pace = "Slow" if hand.speed <= _SLOW else "Quick" if hand.speed >= _QUICK else "Steady"
    usable = {distance: modifier for distance, modifier in enumerate(modifiers, 1) if modifier is not None}
    best = [distance for distance, modifier in usable.items() if modifier == max(usable.values())]
    where = f"Best at {span(best[0], best[-1])} {noun_for(best[-1], 'tile')}" if best else "No room to swing here"
    facts = [f"{weight} blows: {damage} damage", f"{pace}: Speed {signed(hand.speed)}"]
    facts += [_length_words(rules, kit).capitalize(), f"{where}: {_to_hit([usable[best[0]]])}" if best else where]
    if others := [at for at in usable if at not in best]:
        distances = f"{', '.join(map(str, others))} {noun_for(others[-1], 'tile')}"
        facts.append(f"At {distances}: {_to_hit([usable[at] for at in others])}")
    if hand.weapon.pierce:
        facts.append(f"Pierces {hand.weapon.pierce} armour")
    if IGNORES_SHIELD in hand.weapon.traits:
        facts[-1:] = [f"{facts[-1]} and shields"] if hand.weapon.pierce else [facts[-1], "Ignores shields"]
    return facts


def _to_hit(modifiers: list[int]) -> str:
    return f"{', '.join(map(signed, modifiers))} to hit" if any(modifiers) else "no bonus"


def skills_text(speed: int, attack: int, parry: int) -> str:
    return f"Speed {signed(speed)}, Attack {signed(attack)}, Parry {signed(parry)}"


def weapon_details(rules: Ruleset, kit: Kit, between: str = "\n", trained: bool = True) -> str:
    """Each weapon's reach and damage, skills, and range modifiers, with `between` separating the three.

    If not `trained`, the weapon's own Speed and hands are given in place of the fighter's skills.
    """
    lines = []
    ids = [kit.weapon, kit.second] if kit.second and family(kit.second) != family(kit.weapon) else [kit.weapon]
    for id_ in ids:
        weapon, skill, bare = rules.by_id[id_], skill_with(rules, kit, id_), Kit(id_)
        ranges = "  ".join("X" if modifier is None else signed(modifier) for modifier in weapon.modifiers)
        hands = ("no hands", "one hand", "two hands")[weapon.hands]
        skills = skills_text(kit.dexterity + skill.speed, skill.attack, skill.parry)
        parts = [
            f"{weapon_name(id_)}: {range_of(rules, bare)}, damage {weapon.damage}, {_length_words(rules, bare)}",
            skills if trained else f"Speed {signed(weapon.speed)}, {hands}",
            f"At 1, 2, 3 and 4 tiles:  {ranges}",
        ]
        lines.append(between.join(parts))
    return "\n".join(lines)


def weapons_text(kits: Iterable[Kit]) -> str:
    """`2 × spear, mace`"""
    weapons = Counter(weapon_name(kit.weapon).lower() for kit in kits)
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in weapons.items())
