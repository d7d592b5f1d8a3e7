"""A kit in words."""

from game.rules.kit import Kit, skill_with
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import family
from game.text.numbers import signed


def extras(kit: Kit) -> str:
    """All that he has beside his main weapon: `shield, sidearm dagger`."""
    parts = ["shield"] * kit.shield
    if kit.second:
        parts.append(f"{'sidearm' if kit.sidearm else 'off-hand'} {weapon_name(kit.second).lower()}")
    return ", ".join(parts + [f"armour {kit.armour}"] * bool(kit.armour))


def kit_name(kit: Kit) -> str:
    return ", ".join(filter(None, (weapon_name(kit.weapon), extras(kit))))


def reach_text(rules: Ruleset, kit: Kit) -> str:
    weapon = rules.by_id[kit.weapon]
    return f"reach {weapon.reach_min}" + f"–{weapon.reach_max}" * (weapon.reach_max != weapon.reach_min)


def weapon_details(rules: Ruleset, kit: Kit, between: str = "\n", trained: bool = True) -> str:
    """Each of his weapons in three parts, with his numbers for it, or if not `trained` its own Speed."""
    lines = []
    ids = [kit.weapon, kit.second] if kit.second and family(kit.second) != family(kit.weapon) else [kit.weapon]
    for id_ in ids:
        weapon, skill = rules.by_id[id_], skill_with(rules, kit, id_)
        ranges = "  ".join("X" if modifier is None else signed(modifier) for modifier in weapon.modifiers)
        his = f"Speed {signed(kit.dexterity + skill.speed)}, Attack {signed(skill.attack)}, Parry {signed(skill.parry)}"
        parts = [
            f"{weapon_name(id_)}: {reach_text(rules, Kit(id_))}, damage {weapon.damage}",
            his if trained else f"Speed {signed(weapon.speed)}, {('no hands', 'one hand', 'two hands')[weapon.hands]}",
            f"At 1, 2, 3 and 4 tiles:  {ranges}",
        ]
        lines.append(between.join(parts))
    return "\n".join(lines)
