"""Recognising the template that a level was made from."""

from dataclasses import replace

import pytest

from game.design.template_match import as_design
from game.design.templates import Design
from game.files import levels
from game.rules.kit import Kit

DAGGER, SPEAR = (Kit("dagger"),), (Kit("spear"),)


@pytest.mark.parametrize(
    ("template", "values"),
    [
        ("corridor", {"width": 3, "length": 21, "roof": 0}),
        ("doorway", {}),
        ("room", {"width": 8, "length": 12, "doors": 3, "pillars": 1}),
        ("bridge", {"width": 1, "pit": 1}),
        ("field", {"width": 5, "length": 4}),
    ],
)
def test_a_file_is_known_for_its_template_until_it_is_redrawn(template, values):
    level = levels.parse(levels.text_of(Design(template, SPEAR * 3, DAGGER * 9, values, 12).level())).level
    design = as_design(level)
    assert design.template == template and values.items() <= design.values.items()
    assert as_design(replace(level, map=("T" + level.map[0][1:], *level.map[1:]))) is None
