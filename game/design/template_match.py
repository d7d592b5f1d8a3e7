"""Telling which template a level was made from, so that a sweep of the file can vary its width."""

from dataclasses import replace
from itertools import product

from game.design.bands import band_of
from game.design.templates import TEMPLATES, Design, Template
from game.errors import AtBayError
from game.rules.level import Level


def as_design(level: Level) -> Design | None:
    """The design that gives exactly this level, but for its name and briefing. None once it has been redrawn."""
    if level.defender != "red" or level.objective:
        return None
    for template in sorted(TEMPLATES.values(), key=lambda template: template.name != level.name.casefold()):
        bare = Design(template.name, band_of(level, "red"), band_of(level, "blue"), {}, level.round_limit, level.rules)
        for values in _fitting(template, bare, level):
            design = replace(bare, values=values)
            if (made := _made(design)) and replace(made, name=level.name, briefing=level.briefing) == level:
                return design
    return None


def _made(design: Design) -> Level | None:
    try:
        return design.level()
    except AtBayError:
        return None


def _fitting(template: Template, bare: Design, level: Level) -> list[dict[str, int]]:
    """The values that give a map of the level's size. In every template a tile of length is a column of the map."""
    width, length, *others = template.parameters
    columns, rows = len(level.map[0]), len(level.map)
    extras = list(product(*([(each.name, value) for value in range(each.least, each.most + 1)] for each in others)))
    found = []
    trial = max(length.least, min(length.most, columns))
    for across in range(width.least, min(width.most, rows) + 1):
        made = _made(replace(bare, values={"width": across, "length": trial}))
        if made and len(made.map) == rows:
            found += [{"width": across, "length": trial + columns - len(made.map[0]), **dict(each)} for each in extras]
    return found
