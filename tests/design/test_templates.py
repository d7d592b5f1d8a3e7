"""Levels built from templates."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.bands import band_of
from game.design.templates import TEMPLATES, Design
from game.design.warnings import design_warnings
from game.errors import AtBayError
from game.files import levels
from game.lab.batch import Batch
from game.rules.faults import level_faults
from game.rules.kit import Kit
from game.rules.terrain import distance

DAGGER, SPEAR = (Kit("dagger"),), (Kit("spear"),)


@st.composite
def designs(draw):
    template = draw(st.sampled_from(list(TEMPLATES.values())))
    values = {
        each.name: draw(st.sampled_from([each.least, each.default, each.most]) | st.integers(each.least, each.most))
        for each in template.parameters
    }
    red = draw(st.sampled_from([1, 3, 199]) | st.integers(1, 199))
    return Design(template.name, DAGGER * red, DAGGER * draw(st.just(200 - red) | st.integers(1, 200 - red)), values)


@given(designs())
@settings(max_examples=60)
def test_any_design_within_its_bounds_is_faultless_or_refused(design):
    try:
        level = design.level()
    except AtBayError as error:
        assert design.template == "room" and "enlarge it" in str(error)
        return
    assert level_faults(level) == []
    assert (band_of(level, "red"), band_of(level, "blue")) == (design.red, design.blue)
    assert max(level.board.width, level.board.height) <= levels.MOST_TILES
    warned = [each.code for each in design_warnings(level)]
    outlasts_a_dagger = any(door.strength > 4 * (level.last_round - 1) for door in level.doors)
    assert warned == [] or (outlasts_a_dagger and warned == ["foes-behind-door"])
    red, blue = ([man.at for man in level.fighters if man.side == side] for side in ("red", "blue"))
    assert min(distance(a, b) for a in red for b in blue) > 4


def test_a_door_that_the_attackers_cannot_break_in_time_is_warned_of():
    level = Design("corridor", DAGGER, DAGGER, {"width": 1, "door": 999}).level()
    assert [each.code for each in design_warnings(level)] == ["foes-behind-door"]


def test_a_design_out_of_bounds_lists_every_fault():
    with pytest.raises(AtBayError, match=r"width is from 1 to 64, not 0\n.*has no doors"):
        Design("corridor", SPEAR, SPEAR, {"width": 0, "doors": 2}).level()


@pytest.mark.parametrize("width", [1, 2, 3])
def test_the_fight_for_a_corridor_is_fought_in_it(width):
    level = Design("corridor", DAGGER * 3, DAGGER * 6, {"width": width, "length": 8}).level()
    narrow = {x for x, column in enumerate(zip(*level.map, strict=True)) if len(column) - column.count("#") == width}
    assert len(narrow) == 8
    assert all(man.at[0] in narrow for man in level.fighters if man.side == "red")
    tally = Batch(level).fight(range(1, 4))
    heat = tally.heat("red")
    assert tally.timeouts == 0
    assert sum(count for (x, _), count in heat.items() if x in narrow) > 0.9 * sum(heat.values())
