"""The things that a sweep can vary, and how each changes a band, a level or a batch."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from itertools import cycle, islice

from game.ai.commanders import OPPONENTS
from game.design.bands import BETWEEN_KITS, Band, band_text, parse_band
from game.design.templates import Design, Parameter, template_named
from game.errors import AtBayError, Faults
from game.files.levels import MOST_FIGHTERS, MOST_ROUNDS
from game.rules.kit import LEAST_SKILL, MOST_ARMOUR, MOST_DEXTERITY, MOST_HEALTH, Kit, skill_with, skills_of
from game.rules.level import SIDES, Level
from game.rules.notation import kit_text, nearest, parse_kit, squash
from game.rules.ruleset import SPEED_DICE, Options, Ruleset
from game.rules.skills import TOP_RUNG, Skill
from game.rules.weapons import family

MOST_VALUES = 64
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_SKILLS = ("speed", "attack", "parry")
_SPAN = re.compile(r"([-+]?\d{1,9})\s*(?:\.\.|-)\s*([-+]?\d{1,9})")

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
    """All that can be varied in it, in the order in which the changes are made."""
    rules = subject.rules
    found: list[Variable] = []
    if isinstance(subject, Design):
        found += map(_of_template, template_named(subject.template).parameters)
    for side in SIDES:
        own = f"{side.capitalize()}'s"
        found += [
            Variable(
                f"{side}.band",
                f"{own} band",
                "3 spear; 3 dagger",
                lambda text: band_text(parse_band(rules, text)),
                re.compile(";"),
            ),
            Variable(f"{side}.count", f"{own} number", "2..6", _whole(1, MOST_FIGHTERS - 1)),
            Variable(
                f"{side}.weapon",
                f"{own} weapon",
                "dagger,broadsword,spear",
                lambda text: kit_text(parse_kit(rules, text)),
            ),
            *(
                Variable(f"{side}.{skill}", f"{own} {skill.capitalize()}", "0..3", _whole(LEAST_SKILL, TOP_RUNG))
                for skill in _SKILLS
            ),
            Variable(f"{side}.dexterity", f"{own} Dexterity", "0..2", _whole(0, MOST_DEXTERITY)),
            Variable(f"{side}.armour", f"{own} armour", "0..2", _whole(0, MOST_ARMOUR)),
            Variable(f"{side}.health", f"{own} health", "10,15,20", _whole(1, MOST_HEALTH)),
            Variable(f"{side}.stance", f"{own} stance", "advance,hold,guard", _one_of("advance", "hold", "guard")),
            Variable(f"{side}.ai", f"{own} commander", "recruit,veteran", _one_of(*OPPONENTS)),
        ]
    found.append(Variable("round_limit", "Round limit", "10,20,40", _whole(1, MOST_ROUNDS)))
    for option in fields(Options):
        name, label = f"rules.{option.name}", f"Rule: {option.name.replace('_', ' ')}"
        if option.name == "speed_die":
            found.append(Variable(name, label, "10,12", _one_of(*SPEED_DICE)))
        else:
            found.append(Variable(name, label, "on,off", _switch))
    return found


def parse_axis(subject: Subject, text: str) -> Axis:
    """`width=1,2,3`, `blue.count=3..8`, `red.weapon=spear,broadsword+shield`, `rules.reach=on,off`."""
    name, _, listed = text.partition("=")
    variable = _variable(subject, name.strip())
    words = [word.strip() for word in variable.separator.split(listed) if word.strip()]
    if not words:
        raise AtBayError(f"{variable.name}: give its values, as in {variable.name}={variable.example}")
    values: list[Value] = []
    faults = Faults()
    for word in words:
        with faults.noted(f"{variable.name}: "):
            values += map(variable.read, _spelt_out(word))
    if len(values) > MOST_VALUES:
        faults.append(f"{variable.name}: at most {MOST_VALUES} values, not {len(values)}")
    faults.raise_any()
    return Axis(variable.name, tuple(dict.fromkeys(values)))


def vary_band(rules: Ruleset, band: Band, what: str, value: Value) -> Band:
    """The band with one thing changed for all its fighters. What is not a matter of kits leaves it as it is."""
    if what == "band":
        return parse_band(rules, str(value))
    if what == "count":
        return tuple(islice(cycle(band), int(value)))
    if what == "weapon":
        return tuple(_rearmed(rules, kit, parse_kit(rules, str(value))) for kit in band)
    if what in _SKILLS:
        return tuple(_trained(rules, kit, what, int(value)) for kit in band)
    if what in ("dexterity", "armour", "health"):
        return tuple(replace(kit, **{what: value}) for kit in band)  # type: ignore[arg-type]
    return band


def _rearmed(rules: Ruleset, kit: Kit, arms: Kit) -> Kit:
    """A fighter with skills of his own is as well trained with the new weapon as he was with the old."""
    skills = None
    if kit.skills is not None:
        old = skill_with(rules, kit, kit.weapon)
        gain = old.speed - rules.by_id[kit.weapon].speed
        speed = max(LEAST_SKILL, min(TOP_RUNG, rules.by_id[arms.weapon].speed + gain))
        skills = _with_skill(kit.skills, replace(old, weapon=family(arms.weapon), speed=speed))
    return replace(
        kit, weapon=arms.weapon, shield=arms.shield, sidearm=arms.sidearm, off_hand=arms.off_hand, skills=skills
    )


def _trained(rules: Ruleset, kit: Kit, skill: str, value: int) -> Kit:
    changed = replace(skill_with(rules, kit, kit.weapon), **{skill: value})  # type: ignore[arg-type]
    return replace(kit, skills=_with_skill(skills_of(rules, kit), changed))


def _with_skill(skills: tuple[Skill, ...], skill: Skill) -> tuple[Skill, ...]:
    return skill, *(other for other in skills if other.weapon != skill.weapon)


def _variable(subject: Subject, name: str) -> Variable:
    known = {variable.name: variable for variable in variables(subject)}
    for variable in known.values():
        if squash(name).replace("armor", "armour") in (
            squash(variable.name),
            squash(variable.name.removeprefix("rules.")),
        ):
            return variable
    if isinstance(subject, Level) and squash(name) in ("width", "length"):
        raise AtBayError(
            f"{name}: only a template, or a file as `atbay new` wrote it, has one; try `atbay sweep corridor`"
        )
    own = [each for each in known if not each.startswith("blue.")]
    raise AtBayError(
        f"'{name}' cannot be varied; the nearest is '{nearest(name, known)}'. "
        f"Choose from {', '.join(own)}; and for blue as for red"
    )


def _spelt_out(word: str) -> list[str]:
    if not (span := _SPAN.fullmatch(word)):
        return [word]
    numbers = range(int(span[1]), int(span[2]) + 1)
    if not 1 <= len(numbers) <= MOST_VALUES:
        raise AtBayError(f"a span runs upwards, over at most {MOST_VALUES} values, and '{word}' does not")
    return list(map(str, numbers))


def _of_template(parameter: Parameter) -> Variable:
    if parameter.switch:
        return Variable(parameter.name, parameter.label, "on,off", _switch)
    first = max(parameter.least, parameter.default - 1)
    return Variable(parameter.name, parameter.label, f"{first}..{first + 2}", _whole(parameter.least, parameter.most))


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[-+]?\d{1,9}", text) and least <= int(text) <= most):
            raise AtBayError(f"'{text}' is not a whole number from {least} to {most}")
        return int(text)

    return read


def _one_of(*choices: Value) -> Callable[[str], Value]:
    def read(text: str) -> Value:
        for choice in choices:
            if str(choice) == text.casefold():
                return choice
        raise AtBayError(f"'{text}' is not one of {', '.join(map(str, choices))}")

    return read


def _switch(text: str) -> bool:
    if text.casefold() not in _SWITCH:
        raise AtBayError(f"'{text}' is neither on nor off")
    return _SWITCH[text.casefold()]
