"""Recognising which template a level was made from, so that a sweep of the file can vary its parameters."""

from dataclasses import replace
from itertools import product

from game.design.bands import band_of
from game.design.templates import DOOR, TEMPLATES, Design, Template
from game.errors import AtBayError
from game.rules.level import Level


def as_design(level: Level) -> Design | None:
    """The design that builds exactly this level, apart from name and briefing. None if there is no such design."""
    if level.defender != "red" or level.objectives or level.events:
        return None
    for template in sorted(TEMPLATES.values(), key=lambda template: template.name != level.name.casefold()):
        base = Design(template.name, band_of(level, "red"), band_of(level, "blue"), {}, level.round_limit, level.rules)
        for values in _candidate_values(template, base, level):
            design = replace(base, values=values)
            if (built := _try_build(design)) and replace(built, name=level.name, briefing=level.briefing) == level:
                return design
    return None


def _try_build(design: Design) -> Level | None:
    try:
        return design.level()
    except AtBayError:
        return None


def _candidate_values(template: Template, base: Design, level: Level) -> list[dict[str, int]]:
    """The values that give a map of the level's size. In every template a tile of length is a column of the map."""
    width, length, *others = template.parameters
    columns, rows = len(level.map[0]), len(level.map)
    strengths = [level.doors[0].strength if level.doors else 0]
    choices = {each.name: strengths if each is DOOR else range(each.least, each.most + 1) for each in others}
    extras = list(product(*([(name, value) for value in values] for name, values in choices.items())))
    found = []
    probe_length = max(length.least, min(length.most, columns))
    for across in range(width.least, min(width.most, rows) + 1):
        built = _try_build(replace(base, values={"width": across, "length": probe_length}))
        if built and len(built.map) == rows:
            found += [
                {"width": across, "length": probe_length + columns - len(built.map[0]), **dict(each)} for each in extras
            ]
    return found
