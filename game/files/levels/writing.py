"""Writes a level as a person would type it."""

import re
from dataclasses import asdict, replace
from typing import Any

from game.files.levels.drafts import FORMAT
from game.files.levels.read_events import KEYS_BY_OBJECTIVE
from game.files.levels.read_fighters import SKILL_KEYS, STANDARD, standard_skills
from game.files.levels.read_weapons import NO_ATTACK, RANGES
from game.files.levels.reading import EDITION_BY_FORMAT
from game.files.plain_data import encode
from game.rules.decor import PLAIN, Decor
from game.rules.kit import Kit
from game.rules.level import Door, Fighter, Level, LevelEvent, Objective
from game.rules.ruleset import Options, Ruleset
from game.rules.weapons import Weapon, family, shipped_weapons

Data = dict[str, Any]
_WIDTH = 100
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


class Rows(tuple[str, ...]):
    """The map, which is written between triple quotes."""


def new_text(level: Level) -> str:
    settings = settings_data(level)
    rows = {"map": settings.pop("map")}
    blocks = [pairs_text({"format": FORMAT} | settings), pairs_text(rows)]
    blocks += [fighter_text(level.rules, fighter) for fighter in level.fighters]
    alone = len(level.objectives) == 1
    blocks += [listed_text(name, data) for name, entries in lists_data(level, alone).items() for data in entries]
    blocks += [table_text(name, data) for name, data in tables_data(level, alone).items() if data]
    return "\n".join(blocks)


def fighter_text(rules: Ruleset, fighter: Fighter) -> str:
    data = fighter_data(rules, fighter)
    if sum(isinstance(entry, dict) for entry in data.get("skills", {}).values()) < 2:
        return "[[fighters]]\n" + pairs_text(data)
    skills = data.pop("skills")
    return "[[fighters]]\n" + pairs_text(data) + "".join(f"skills.{pairs_text({k: v})}" for k, v in skills.items())


def listed_text(name: str, data: Data) -> str:
    return f"[[{name}]]\n{pairs_text(data)}"


def table_text(name: str, data: Data) -> str:
    if name == "weapons":
        return "\n".join(f"[weapons.{key_text(id_)}]\n{pairs_text(weapon)}" for id_, weapon in data.items())
    return f"[{name}]\n{pairs_text(data)}"


def settings_data(level: Level) -> Data:
    """The keys above the first table. Like the other `_data` functions, it leaves out default values."""
    data = {key: getattr(level, key) for key in ("name", "briefing", "round_limit", "defender")}
    data |= _changed({"light": level.decor.light}, {"light": PLAIN.light})
    return {key: value for key, value in data.items() if value not in ("", None)} | {"map": Rows(level.map)}


def lists_data(level: Level, first_apart: bool) -> dict[str, list[Data]]:
    """The [[lists]] other than the fighters. With `first_apart`, the first objective goes in [objective] instead."""
    return {
        "doors": [{"at": list(door.at)} | _set_fields(door, Door(door.at)) for door in level.doors],
        "events": [_set_fields(event, LevelEvent()) for event in level.events],
        "objectives": [_objective_data(each) for each in (level.more_objectives if first_apart else level.objectives)],
    }


def tables_data(level: Level, first_apart: bool) -> dict[str, Data]:
    shipped = set(shipped_weapons())
    return {
        "objective": _objective_data(level.objective) if level.objective and first_apart else {},
        "props": _props_data(level.decor),
        "rules": rules_data(level.rules),
        "weapons": {weapon.id: _weapon_data(weapon) for weapon in level.rules.weapons if weapon not in shipped},
    }


def rules_data(rules: Ruleset) -> Data:
    default = {"edition": EDITION_BY_FORMAT[FORMAT]} | asdict(Options())
    return _changed({"edition": rules.edition} | asdict(rules.options), default)


def fighter_data(rules: Ruleset, fighter: Fighter) -> Data:
    kit = fighter.kit
    data: Data = {"side": fighter.side, **({"name": fighter.name} if fighter.name else {}), "at": list(fighter.at)}
    data |= {"weapon": kit.weapon} | _changed(asdict(replace(kit, skills=None)), asdict(Kit(kit.weapon)))
    if kit.skills is not None:
        data["skills"] = _skills_data(rules, kit)
    return data | _set_fields(fighter, Fighter(fighter.side, fighter.at, kit))


def _skills_data(rules: Ruleset, kit: Kit) -> Data:
    """The shortest form that reads back as exactly these skills."""
    skills, standard = kit.skills or (), standard_skills(rules, kit)
    data: Data = {skill.weapon: {key: getattr(skill, key) for key in SKILL_KEYS} for skill in skills}
    opt_out = {} if all(skill.weapon in data for skill in standard) else {STANDARD: False}
    if skills and skills[0].weapon == family(kit.weapon) and skills[1:] == (() if opt_out else standard[1:]):
        data = data[skills[0].weapon]
    return data | opt_out


def _objective_data(objective: Objective) -> Data:
    """Only what its kind uses."""
    data = asdict(objective) | {"goal": [list(tile) for tile in objective.goal]}
    data = {key: data[key] for key in ("side", "kind", *reversed(KEYS_BY_OBJECTIVE[objective.kind]))}
    return data | {"bonus": True} if objective.bonus else data


def _set_fields(value: object, default: object) -> Data:
    """The fields in which a dataclass differs from its default, as plain data."""
    return _changed(encode(value), encode(default))


def _props_data(decor: Decor) -> Data:
    data: Data = {}
    for prop in decor.props:
        data.setdefault(prop.kind, []).append(list(prop.at))
    return data


def _weapon_data(weapon: Weapon) -> Data:
    return {
        "reach": [weapon.reach_min, weapon.reach_max],
        "speed": weapon.speed,
        **{key: NO_ATTACK if value is None else value for key, value in zip(RANGES, weapon.modifiers, strict=True)},
        "damage": weapon.damage,
        "hands": weapon.hands,
        "pierce": weapon.pierce,
        "traits": list(weapon.traits),
    }


def _changed(data: Data, default: Data) -> Data:
    return {key: value for key, value in data.items() if value != default[key]}


def pairs_text(data: Data) -> str:
    return "".join(f"{key_text(key)} = {value_text(value)}\n" for key, value in data.items())


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _quoted(key)


def value_text(value: object) -> str:
    if isinstance(value, Rows):
        rows = [row.rstrip() for row in value]
        if "'''" in (text := "".join(f"{row}\n" for row in rows)) or not all(map(str.isprintable, rows)):
            return _lines(rows, "\n")
        return f"'''\n{text}'''"
    if isinstance(value, str):
        return _lines(value.split("\n"), "") if "\n" in value else _quoted(value)
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text(key)} = {value_text(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = [value_text(each) for each in value]
        if len(line := ", ".join(items)) < _WIDTH:
            return f"[{line}]"
        return "[\n" + "".join(f"    {', '.join(items[at : at + 8])},\n" for at in range(0, len(items), 8)) + "]"
    return str(value).lower()


def _lines(lines: list[str], end: str) -> str:
    return '"""\n' + "\n".join(_quoted(line)[1:-1] for line in lines) + end + '"""'


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f\x7f]', lambda m: _ESCAPES.get(m[0], f"\\u{ord(m[0]):04x}"), text) + '"'
