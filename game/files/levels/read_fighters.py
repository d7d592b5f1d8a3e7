"""Reads a level's fighters, with their kits and skills."""

import re
from dataclasses import replace
from typing import Any

from game.files.levels.drafts import MOST_FIGHTERS, PLACEHOLDER_WEAPON
from game.files.levels.read_weapons import named_weapon
from game.files.levels.tables import TableReader, quote
from game.rules.kit import Kit, skills_of
from game.rules.level import FIGURES, SIDES, SIZES, STANCES, TEMPERS, Fighter
from game.rules.notation import squash
from game.rules.ruleset import Ruleset
from game.rules.skills import Skill
from game.rules.weapons import family

EQUIPMENT_KEYS = ("weapon", "shield", "sidearm", "off_hand")
KIT_KEYS = (*EQUIPMENT_KEYS, "armour", "dexterity", "health", "move", "skills")
FIGHTER_KEYS = ("side", "name", "at", *KIT_KEYS, "stance", "temper", "route", "group", "figure", "size", "notes")
SKILL_KEYS = ("speed", "attack", "parry")
STANDARD = "standard"


def read_fighters(top: TableReader, rules: Ruleset, misplaced: dict[str, str]) -> tuple[Fighter, ...]:
    misplaced = misplaced | dict.fromkeys(SKILL_KEYS, "in his skills, as in skills = { attack = 3 }")
    for key in ("arrive", "arrives", "arrival", "round"):
        misplaced[key] = 'under [[events]]: give him group = "help", and an event round = 4 and arrive = "help"'
    return tuple(_fighter(table, rules) for table in top.listed("fighters", FIGHTER_KEYS, MOST_FIGHTERS, misplaced))


def standard_skills(rules: Ruleset, kit: Kit) -> tuple[Skill, ...]:
    """The defaults that a `skills` table overrides. Empty if the kit has an unknown weapon."""
    known = kit.weapon in rules.by_id and (kit.second is None or kit.second in rules.by_id)
    return skills_of(rules, replace(kit, skills=None)) if known else ()


def read_kit(table: TableReader, rules: Ruleset) -> Kit:
    table.require("weapon", '"short-sword"')
    kit = _equipment(table, rules)
    body: dict[str, Any] = {key: table.number(key, getattr(kit, key)) for key in ("armour", "dexterity", "health")}
    body["move"] = table.number("move", 1) if "move" in table else None
    return replace(kit, **body, skills=_skills(table, rules, kit) if "skills" in table else None)


def _fighter(table: TableReader, rules: Ruleset) -> Fighter:
    table.require("side", '"red"')
    table.require("at", "[8, 3]")
    kit = read_kit(table, rules)
    return Fighter(
        at=table.one_tile("at") or (0, 0),
        side=table.word("side", SIDES) or SIDES[0],
        kit=kit,
        stance=table.word("stance", STANCES) or "advance",
        name=table.text("name").strip(),
        temper=table.word("temper", TEMPERS),
        route=table.tiles("route"),
        group=table.text("group").strip(),
        figure=table.word("figure", FIGURES),
        size=table.word("size", SIZES) or "normal",
    )


def _equipment(table: TableReader, rules: Ruleset) -> Kit:
    """`weapon` may hold the whole kit, as on the command line."""
    main, *rest = (part.strip() for part in re.split("([+/])", table.text("weapon"), maxsplit=4))
    shield = table.flag("shield", False)
    names = {key: (key, name) for key in ("sidearm", "off_hand") if squash(name := table.text(key)) not in ("", "none")}
    for sign, name in zip(rest[::2], rest[1::2], strict=True):
        key = "sidearm" if sign == "/" else "shield" if squash(name) == "shield" else "off_hand"
        if key in names or (key == "shield" and key in table and not shield):
            table.fault("weapon", f"his {key} is given twice, and one is {quote(name)}: keep one")
        elif key == "shield":
            shield = True
        else:
            names[key] = ("weapon", name)
    if ("weapon" in table and (*table.place, "weapon") not in table.collector.guessed) or main:
        names["weapon"] = ("weapon", main)
    ids = {key: named_weapon(table.collector, (*table.place, at), rules, name) for key, (at, name) in names.items()}
    return Kit(ids.get("weapon", PLACEHOLDER_WEAPON), shield, ids.get("sidearm") or None, ids.get("off_hand") or None)


def _skills(fighter: TableReader, rules: Ruleset, kit: Kit) -> tuple[Skill, ...] | None:
    """Those named, in the file's order, and then the standard fighter's for his other weapons."""
    collector, place, data = fighter.collector, (*fighter.place, "skills"), fighter.values["skills"]
    if not isinstance(data, dict):
        fighter.fault("skills", f"must be a table such as {{ speed = 3, attack = 2 }}, not {quote(data)}")
        return None
    by_weapon = {name: entry for name, entry in data.items() if isinstance(entry, dict)}
    misplaced = {squash(weapon.id): "before a table, as in dagger = { attack = 2 }" for weapon in rules.weapons}
    main_weapon_data = {key: value for key, value in data.items() if key not in by_weapon}
    main = TableReader(collector, place, main_weapon_data, (*SKILL_KEYS, STANDARD), misplaced)
    standard = {skill.weapon: skill for skill in standard_skills(rules, kit)} if main.flag(STANDARD, True) else {}
    tables = [(kit.weapon, main)] if any(key in main for key in SKILL_KEYS) else []
    for name, entry in by_weapon.items():
        table = TableReader(collector, (*place, name), entry, SKILL_KEYS)
        tables.append((named_weapon(collector, table.place, rules, name), table))
    skills: dict[str, Skill] = {}
    for id_, table in tables:
        weapon, speed = (family(id_), rules.by_id[id_].speed) if id_ in rules.by_id else (id_, 0)
        if weapon in skills:
            collector.add(table.place, f"his skills with '{weapon}' are given twice: keep one")
        base = standard.get(weapon, Skill(weapon, speed))
        skills[weapon] = Skill(weapon, *(table.number(key, getattr(base, key)) for key in SKILL_KEYS))
    return (*skills.values(), *(skill for weapon, skill in standard.items() if weapon not in skills))
