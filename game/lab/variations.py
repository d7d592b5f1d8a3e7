"""The variables of a sweep: their names, how their values are parsed, and how they change a band."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from itertools import cycle, islice, product

from game.ai.commanders import COMMANDERS
from game.design.bands import BETWEEN_KITS, Band, band_text, parse_band
from game.design.templates import DOOR, Design, Parameter, template_named
from game.errors import AtBayError, Faults, printable
from game.files.levels import MOST_FIGHTERS, MOST_ROUNDS
from game.rules.faults import MOST_STRENGTH
from game.rules.kit import LEAST_SKILL, MOST_ARMOUR, MOST_DEXTERITY, MOST_HEALTH, MOST_MOVE, Kit, skill_with, skills_of
from game.rules.level import SIDES, STANCES, TEMPERS, Door, Level
from game.rules.notation import kit_text, parse_kit, squash, suggestion
from game.rules.ruleset import EDITIONS, SPEED_DICE, Options, Ruleset
from game.rules.skills import TOP_RUNG, Skill
from game.rules.weapons import family

MOST_VALUES = 64
DOOR_STRENGTH = "door.strength"
_SWITCH_WORDS = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_SKILLS = ("speed", "attack", "parry")
_RANGE = re.compile(r"([-+]?\d{1,9})\s*(?:\.\.|-)\s*([-+]?\d{1,9})")

Value = int | bool | str
Subject = Design | Level
"""What a sweep starts from: a template filled in, or a level."""


@dataclass(frozen=True, slots=True)
class Variable:
    name: str  # as typed: `width`, `red.weapon`, `rules.reach`
    label: str
    example: str  # values worth trying, as typed
    read: Callable[[str], Value]
    separator: re.Pattern[str] = BETWEEN_KITS


@dataclass(frozen=True, slots=True)
class Axis:
    name: str
    values: tuple[Value, ...]


def value_text(value: Value) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def variables(subject: Subject) -> list[Variable]:
    """The subject's variables, in the order in which their changes are applied."""
    rules = subject.rules
    found: list[Variable] = []
    if isinstance(subject, Design):
        found += map(_template_variable, template_named(subject.template).parameters)
    per_side: list[tuple[str, str, str, Callable[[str], Value]]] = [  # key, label, example, reader
        ("band", "band", "3 spear; 3 dagger", lambda text: band_text(parse_band(rules, text))),
        ("count", "number", "2..6", _integer_reader(1, MOST_FIGHTERS - 1)),
        ("weapon", "weapon", "dagger,broadsword,spear", lambda text: kit_text(parse_kit(rules, text))),
        *((skill, skill.capitalize(), "0..3", _integer_reader(LEAST_SKILL, TOP_RUNG)) for skill in _SKILLS),
        ("dexterity", "Dexterity", "0..2", _integer_reader(0, MOST_DEXTERITY)),
        ("armour", "armour", "0..2", _integer_reader(0, MOST_ARMOUR)),
        ("health", "health", "10,15,20", _integer_reader(1, MOST_HEALTH)),
        ("move", "Move", "3..6", _integer_reader(1, MOST_MOVE)),
        ("stance", "stance", "advance,hold,guard", _choice_reader(*STANCES)),
        ("temper", "temper", "none,bold,wary,sly", _choice_reader(*TEMPERS)),
        ("ai", "commander", "recruit,veteran", _choice_reader(*COMMANDERS)),
    ]
    for side, (key, label, example, read) in product(SIDES, per_side):
        separator = re.compile(";") if key == "band" else BETWEEN_KITS
        found.append(Variable(f"{side}.{key}", f"{side.capitalize()}'s {label}", example, read, separator))
    if isinstance(subject, Level):
        if subject.starting_doors:
            found.append(Variable(DOOR_STRENGTH, "Door's strength", "10,20,30", _integer_reader(1, MOST_STRENGTH)))
        for name, group in _arrival_variables(subject).items():
            found.append(Variable(name, f"Round of '{printable(group)}'", "2..6", _integer_reader(1, MOST_ROUNDS)))
    found.append(Variable("round_limit", "Round limit", "10,20,40", _integer_reader(1, MOST_ROUNDS)))
    found.append(Variable("rules.edition", "Rule: edition", "1,2", _choice_reader(*EDITIONS)))
    for option in fields(Options):
        name, label = f"rules.{option.name}", f"Rule: {option.name.replace('_', ' ')}"
        if option.name == "speed_die":
            found.append(Variable(name, label, "10,12", _choice_reader(*SPEED_DICE)))
        else:
            found.append(Variable(name, label, "on,off", _read_switch))
    return found


def _arrival_variables(level: Level) -> dict[str, str]:
    """`arrival.round`, `arrival2.round`... for the groups that are due by a round, in the order of their events."""
    groups = [group for group, round_ in level.late_groups.items() if round_]
    return {f"arrival{number if number > 1 else ''}.round": group for number, group in enumerate(groups, 1)}


def vary_doors_and_arrivals(original: Level, level: Level, values: Mapping[str, Value]) -> Level:
    """The strength is that of the doors under [[doors]], or of all if none is. `original` names the arrivals."""
    if DOOR_STRENGTH in values:
        doors = level.doors or map(Door, level.starting_doors)
        level = replace(level, doors=tuple(replace(door, strength=int(values[DOOR_STRENGTH])) for door in doors))
    rounds = {group: int(values[name]) for name, group in _arrival_variables(original).items() if name in values}
    events = (replace(each, round=rounds.get(each.arrive, each.round)) if each.round else each for each in level.events)
    return replace(level, events=tuple(events))


def parse_axis(subject: Subject, text: str) -> Axis:
    """`width=1,2,3`, `blue.count=3..8`, `red.weapon=spear,broadsword+shield`, `rules.reach=on,off`."""
    name, _, listed = text.partition("=")
    variable = _find_variable(subject, name.strip())
    words = [word.strip() for word in variable.separator.split(listed) if word.strip()]
    if not words:
        raise AtBayError(f"{variable.name}: give its values, as in {variable.name}={variable.example}")
    values: list[Value] = []
    faults = Faults()
    for word in words:
        with faults.noted(f"{variable.name}: "):
            values += map(variable.read, _expand_range(word))
    if len(values) > MOST_VALUES:
        faults.append(f"{variable.name}: at most {MOST_VALUES} values, not {len(values)}")
    faults.raise_any()
    return Axis(variable.name, tuple(dict.fromkeys(values)))


def vary_band(rules: Ruleset, band: Band, what: str, value: Value) -> Band:
    """The band with one variable changed for all its fighters. Variables that do not affect kits are ignored."""
    if what == "band":
        return parse_band(rules, str(value))
    if what == "count":
        return tuple(islice(cycle(band), int(value)))
    if what == "weapon":
        return tuple(_with_weapons(rules, kit, parse_kit(rules, str(value))) for kit in band)
    if what in _SKILLS:
        return tuple(_with_skill_value(rules, kit, what, int(value)) for kit in band)
    if what in ("dexterity", "armour", "health", "move"):
        return tuple(replace(kit, **{what: value}) for kit in band)  # type: ignore[arg-type]
    return band


def _with_weapons(rules: Ruleset, kit: Kit, arms: Kit) -> Kit:
    """`kit` with the weapons and shield of `arms`. Custom skills carry over from the old main weapon to the new."""
    skills = None
    if kit.skills is not None:
        old = skill_with(rules, kit, kit.weapon)
        gain = old.speed - rules.by_id[kit.weapon].speed
        speed = max(LEAST_SKILL, min(TOP_RUNG, rules.by_id[arms.weapon].speed + gain))
        skills = _with_skill(kit.skills, replace(old, weapon=family(arms.weapon), speed=speed))
    return replace(
        kit, weapon=arms.weapon, shield=arms.shield, sidearm=arms.sidearm, off_hand=arms.off_hand, skills=skills
    )


def _with_skill_value(rules: Ruleset, kit: Kit, skill: str, value: int) -> Kit:
    changed = replace(skill_with(rules, kit, kit.weapon), **{skill: value})  # type: ignore[arg-type]
    return replace(kit, skills=_with_skill(skills_of(rules, kit), changed))


def _with_skill(skills: tuple[Skill, ...], skill: Skill) -> tuple[Skill, ...]:
    return skill, *(other for other in skills if other.weapon != skill.weapon)


def _find_variable(subject: Subject, name: str) -> Variable:
    known = {variable.name: variable for variable in variables(subject)}
    typed = squash(name).replace("armor", "armour")
    for variable in known.values():
        if typed in (squash(variable.name), squash(variable.name.removeprefix("rules."))):
            return variable
    if typed == squash(DOOR_STRENGTH) and DOOR.name in known:
        return known[DOOR.name]
    if typed in ("doorstrength", "arrivalround"):
        raise AtBayError(f"{name}: this level has no {'door' if typed == 'doorstrength' else 'group due by a round'}")
    if isinstance(subject, Level) and squash(name) in ("width", "length"):
        raise AtBayError(
            f"{name}: only a template, or a file as `atbay new` wrote it, has one; try `atbay sweep corridor`"
        )
    own = [each for each in known if not each.startswith("blue.")]
    raise AtBayError(
        f"'{name}' cannot be varied{suggestion(name, known)}. Choose from {', '.join(own)}; and for blue as for red"
    )


def _expand_range(word: str) -> list[str]:
    if not (span := _RANGE.fullmatch(word)):
        return [word]
    numbers = range(int(span[1]), int(span[2]) + 1)
    if not 1 <= len(numbers) <= MOST_VALUES:
        raise AtBayError(f"a span runs upwards, over at most {MOST_VALUES} values, and '{word}' does not")
    return list(map(str, numbers))


def _template_variable(parameter: Parameter) -> Variable:
    if parameter.switch:
        return Variable(parameter.name, parameter.label, "on,off", _read_switch)
    first = max(parameter.least, parameter.default - 1)
    read = _integer_reader(parameter.least, parameter.most)
    return Variable(parameter.name, parameter.label, "0,15,30" if parameter is DOOR else f"{first}..{first + 2}", read)


def _integer_reader(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[-+]?\d{1,9}", text) and least <= int(text) <= most):
            raise AtBayError(f"'{text}' is not a whole number from {least} to {most}")
        return int(text)

    return read


def _choice_reader(*choices: Value) -> Callable[[str], Value]:
    def read(text: str) -> Value:
        for choice in choices:
            if str(choice) == text.casefold():
                return choice
        raise AtBayError(f"'{text}' is not one of {', '.join(map(str, choices))}")

    return read


def _read_switch(text: str) -> bool:
    if text.casefold() not in _SWITCH_WORDS:
        raise AtBayError(f"'{text}' is neither on nor off")
    return _SWITCH_WORDS[text.casefold()]
