"""Bands, templates, generated maps and the placing of bands."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.bands import band_of, band_text, parse_band
from game.design.generate import KINDS, generate_level, generate_map
from game.design.placement import place_bands, swap_bands
from game.design.template_match import as_design
from game.design.templates import TEMPLATES, Design
from game.design.warnings import design_warnings
from game.errors import AtBayError
from game.files import levels
from game.lab.batch import Batch
from game.rules.faults import level_faults
from game.rules.kit import Kit
from game.rules.level import Level, Objective
from game.rules.terrain import distance
from game.rules.walks import NO_WALK
from tests.drawn import RULES, drawn

DAGGER, SPEAR = (Kit("dagger"),), (Kit("spear"),)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 spear", "3 spear"),
        ("2 pike:10, 1 broadsword+shield", "2 pike:10, 1 broadsword+shield"),
        ("Short Sword,2x dagger,", "1 short-sword, 2 dagger"),
        ("2 mace, 2H, 2 halberd/dagger", "2 great-mace, 2 halberd/dagger"),
    ],
)
def test_a_band_is_read_as_typed(typed, meant):
    assert band_text(parse_band(RULES, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "write a band as"),
        ("3", "name a weapon"),
        ("0 spear", "1 fighter or more"),
        ("999999999 spear", "at most 200"),
        ("2 speer, 1 halberd+shield", "(?s)nearest is 'spear'.*one-handed"),
    ],
)
def test_a_bad_band_is_refused(typed, cause):
    with pytest.raises(AtBayError, match=cause):
        parse_band(RULES, typed)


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
    assert design_warnings(level) == []
    red, blue = ([man.at for man in level.fighters if man.side == side] for side in ("red", "blue"))
    assert min(distance(a, b) for a in red for b in blue) > 4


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


@pytest.mark.parametrize("kind", KINDS)
def test_generated_maps_are_joined_up_varied_and_mirrored_on_request(kind):
    maps = set()
    for seed, (width, height) in enumerate([(16, 10), (17, 11), (24, 15), (31, 12), (16, 30), (40, 25)] * 2):
        mirrored = seed >= 6
        level = generate_level(kind, seed, SPEAR * 7, SPEAR * 7, width, height, mirrored=mirrored)
        board = level.board
        assert (board.width, board.height) == (width, height) and level_faults(level) == []
        assert all(board.walk(tile, level.fighters[0].at) != NO_WALK for tile in board.floor())
        assert level.map == generate_map(kind, seed, width, height, mirrored=mirrored)
        if mirrored:
            assert all(row == row[::-1] for row in level.map)
            places = [man.at for man in level.fighters]
            assert places[7:] == [(width - 1 - x, y) for x, y in places[:7]]
        maps.add(generate_map(kind, seed))
    assert len(maps) == 12


@pytest.mark.parametrize("path", levels.shipped(), ids=lambda path: path.stem)
@pytest.mark.parametrize("count", [1, 9])
def test_any_bands_fit_a_shipped_level(path, count):
    level = place_bands(levels.load(path), SPEAR * count, DAGGER * count)
    assert level_faults(level) == []
    assert (band_of(level, "red"), band_of(level, "blue")) == (SPEAR * count, DAGGER * count)


def test_more_fighters_stand_behind_the_first_and_share_his_stance():
    level = place_bands(drawn("...a.....1", stances={"r1": "hold"}), SPEAR * 3, DAGGER)
    assert [(man.at[0], man.stance) for man in level.fighters] == [
        (3, "hold"),
        (2, "hold"),
        (1, "hold"),
        (9, "advance"),
    ]


def test_whoever_takes_the_place_of_the_target_is_the_target():
    level = drawn("abc...1", objective=Objective("blue", "slay", target="r3"))
    placed = place_bands(level, SPEAR * 2, DAGGER, {"red": ["Ann", "Ann"]})
    assert level_faults(placed) == []
    assert placed.roster[placed.slay_target].at == (2, 0)


def test_swapped_bands_leave_the_ground_its_tasks():
    level = Design("corridor", SPEAR * 2, DAGGER * 4).level()
    swapped = swap_bands(level)
    assert (band_of(swapped, "red"), band_of(swapped, "blue")) == (DAGGER * 4, SPEAR * 2)
    assert swapped.defender == "red"
    assert {(man.side, man.stance) for man in swapped.fighters} == {("red", "hold"), ("blue", "advance")}


def test_a_map_too_small_for_the_bands_says_so():
    with pytest.raises(AtBayError, match="has room for"):
        place_bands(Level((".....",)), SPEAR * 3, SPEAR * 3)
