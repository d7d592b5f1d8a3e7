"""Placing bands on a map."""

import pytest

from game.design.bands import band_of
from game.design.placement import place_bands, swap_bands
from game.design.templates import Design
from game.errors import AtBayError
from game.files import levels
from game.rules.faults import level_faults
from game.rules.kit import Kit
from game.rules.level import Level, Objective
from tests.drawn import drawn

DAGGER, SPEAR = (Kit("dagger"),), (Kit("spear"),)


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
