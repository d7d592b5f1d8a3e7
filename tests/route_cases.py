"""Levels on which a commander once lost his way, and their mirror images and quarter turns."""

from dataclasses import replace

import pytest

from game.editor.map_edits import flip
from game.files import levels
from tests.paths import FIXTURES


def case(name):
    return levels.load(FIXTURES / "routes" / f"{name}.toml")


def transposed(level):
    fighters = tuple(replace(man, at=man.at[::-1]) for man in level.fighters)
    objective = level.objective and replace(level.objective, goal=tuple(tile[::-1] for tile in level.objective.goal))
    rows = tuple("".join(column) for column in zip(*level.map, strict=True))
    return replace(level, map=rows, fighters=fighters, objective=objective)


_VIEWS = {
    "as drawn": lambda level: level,
    "mirrored": lambda level: flip(level, True),
    "a quarter turn": lambda level: flip(transposed(level), True),
    "a half turn": lambda level: flip(flip(level, True), False),
    "turned and mirrored": transposed,
}
EVERY_WAY_UP = pytest.mark.parametrize("turn", _VIEWS.values(), ids=_VIEWS)
