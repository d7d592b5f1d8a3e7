"""Reads a level's own weapons, and validates weapons."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.errors import AtBayError
from game.files.levels.drafts import MOST_WEAPONS, PLACEHOLDER_WEAPON
from game.files.levels.source import fatal_error
from game.files.levels.tables import FaultCollector, TableReader, as_int, as_pair, normal_key, normal_letters, quote
from game.files.levels.toml_index import Keys
from game.rules.kit import LEAST_SKILL, MOST_HEALTH
from game.rules.notation import squash, weapon_id
from game.rules.ruleset import Ruleset
from game.rules.skills import TOP_RUNG
from game.rules.weapons import TRAITS, Weapon

RANGES = ("tight", "restricted", "open", "extended")
NO_ATTACK = "X"
_KEYS = ("like", "reach", "reach_min", "reach_max", "speed", *RANGES, "damage", "hands", "pierce", "traits")
_BLANK = Weapon("", 0, 0, 0, None, None, None, None, damage=1, hands=1)
_MOST = 20
BOUNDS = {
    "reach_min": (0, _MOST),
    "reach_max": (0, _MOST),
    "speed": (LEAST_SKILL, TOP_RUNG),
    **dict.fromkeys(RANGES, (-_MOST, _MOST)),
    "damage": (1, MOST_HEALTH),
    "hands": (0, 2),
    "pierce": (0, _MOST),
}


def weapon_faults(weapon: Weapon) -> Iterator[tuple[str, str]]:
    """Each fault as (key, cause)."""
    for key, (least, most) in BOUNDS.items():
        if (value := getattr(weapon, key)) is not None and not least <= value <= most:
            yield key, f"must be from {least} to {most}, not {value}"
    if weapon.reach_min > weapon.reach_max:
        yield "reach", f"the least reach, {weapon.reach_min}, is more than the greatest, {weapon.reach_max}"
    if all(modifier is None for modifier in weapon.modifiers):
        yield "tight", f"the weapon can attack at no range: give a modifier for one of {', '.join(RANGES)}"


def named_weapon(collector: FaultCollector, place: Keys, rules: Ruleset, name: str) -> str:
    """The id that a typed name means. An unknown name is a fault, and comes back as it is."""
    if collector.full and name not in rules.by_id:
        return name
    try:
        return weapon_id(rules, name if name in rules.by_id else normal_letters(name[:80]))
    except AtBayError as error:
        guess = collector.nearest(name, [weapon.id for weapon in rules.weapons])
        cause = str(error).removesuffix(f"; the nearest is '{guess}'")
        collector.add(place, cause, guess=guess if cause != str(error) else None)
        return name


def read_weapons(top: TableReader, rules: Ruleset, misplaced: dict[str, str]) -> Ruleset:
    collector, data = top.collector, top.values.get("weapons", {})
    if not isinstance(data, dict):
        top.fault("weapons", "each of a level's own weapons is a table under its name, such as [weapons.glaive]")
        return rules
    if len(data) > MOST_WEAPONS:
        raise fatal_error(
            collector.file, collector.line(("weapons",)), f"the level has over the limit of {MOST_WEAPONS} weapons"
        )
    shipped, own = rules, set()
    for name, entry in data.items():
        place = ("weapons", name)
        id_ = custom_weapon_id(shipped, name)
        table = TableReader(collector, place, entry, _KEYS, misplaced)
        if not is_weapon_name(id_):
            collector.add(place, "a weapon's name is up to 40 letters, with no + / or :, and is not 'shield' or 'none'")
        elif squash(id_) in own:
            collector.add(place, f"the weapon '{id_}' is given twice: keep one")
        else:
            own.add(squash(id_))
            rules = rules.with_weapons(_weapon(table, rules, id_))
    return rules


def is_weapon_name(id_: str) -> bool:
    return squash(id_) not in ("", "shield", "none") and len(id_) <= 40 and not set(id_) & set("+/:")


def custom_weapon_id(shipped: Ruleset, name: str) -> str:
    """The id of `[weapons.NAME]`: a shipped weapon's, if it is one of its names."""
    try:
        return weapon_id(shipped, normal_letters(name[:80]))
    except AtBayError:
        return "-".join(normal_letters(name).lower().replace("_", " ").split())


def _weapon(table: TableReader, rules: Ruleset, id_: str) -> Weapon:
    base = rules.by_id.get(id_)
    if like := table.text("like"):
        like = named_weapon(table.collector, (*table.place, "like"), rules, like)
        base = rules.by_id.get(like, rules.by_id[PLACEHOLDER_WEAPON])
    if base is None:
        base = _BLANK
        table.require("damage", '5, or start from another weapon with like = "spear"')
        if "reach_max" not in table:
            table.require("reach", "[2, 3]")
    changes: dict[str, Any] = {}
    for key, (least, most) in BOUNDS.items():
        if key in RANGES and isinstance(value := table.values.get(key), str) and as_int(value) is None:
            changes[key] = None
            if normal_key(value) != normal_key(NO_ATTACK):
                table.fault(key, f'must be a whole number, or "X" for no attack, not {quote(value)}')
        elif key in table:
            changes[key] = table.number(key, getattr(base, key) or 0, least, most)
    weapon = replace(base, id=id_, traits=_traits(table, base), **changes | _reach(table))
    for key, cause in weapon_faults(weapon):
        if (*table.place, key) not in table.collector.guessed:
            table.fault(key, cause)
    return weapon


def _reach(table: TableReader) -> dict[str, int]:
    if "reach" not in table:
        return {}
    value = table.values["reach"]
    span = as_pair(value if isinstance(value, list) else [value, value])
    if "reach_min" in table or "reach_max" in table:
        table.fault("reach", "give either reach, or reach_min and reach_max")
    elif span is None or not all(0 <= end <= _MOST for end in span):
        table.fault("reach", f"must be a number from 0 to {_MOST} or a span such as [5, 6], not {quote(value)}")
    else:
        return {"reach_min": span[0], "reach_max": span[1]}
    return {}


def _traits(table: TableReader, base: Weapon) -> tuple[str, ...]:
    value = table.values.get("traits", list(base.traits))
    known = {squash(trait): trait for trait in TRAITS}
    if isinstance(value, str):
        value = [value] if squash(value) in known else value.replace(",", " ").split()
    traits = []
    for typed in value if isinstance(value, list) else [value]:
        if isinstance(typed, str) and squash(typed) in known:
            traits.append(known[squash(typed)])
        else:
            table.fault("traits", f"there is no trait {quote(typed)}", table.collector.nearest(quote(typed), TRAITS))
    return tuple(dict.fromkeys(traits))
