"""A sweep's variables and cells."""

from dataclasses import dataclass, replace

import pytest

from game.design.bands import band_of, parse_band
from game.design.templates import Design
from game.errors import AtBayError
from game.lab.sweep import sweep_cells
from game.lab.variations import parse_axis, variables, vary_band
from game.rules.kit import Kit, skill_with
from game.rules.skills import Skill
from tests.drawn import RULES, drawn
from tests.lab.sample import BATCH, LEVEL

CORRIDOR = Design("corridor", parse_band(RULES, "2 spear"), parse_band(RULES, "mace, dagger"))


def levels_of(subject, *axes):
    return [cell.batch.level for cell in sweep_cells(subject, [parse_axis(subject, axis) for axis in axes])]


@pytest.mark.parametrize("subject", [CORRIDOR, LEVEL], ids=["template", "level"])
def test_every_variable_changes_the_batch(subject):
    for variable in variables(subject):
        cells = sweep_cells(subject, [parse_axis(subject, f"{variable.name}={variable.example}")], seed=3)
        assert len({cell.batch for cell in cells}) == len(cells) > 1, variable.name
        assert {cell.batch.seed for cell in cells} == {3}


def test_a_cell_that_changes_nothing_fights_the_levels_own_battles(tally):
    (level,) = levels_of(LEVEL, "red.count=2", "rules.reach=on")
    assert replace(BATCH, level=level).fight(range(1, 41)) == tally


def test_a_skill_is_for_the_new_weapon_whichever_axis_comes_first():
    (level,) = levels_of(CORRIDOR, "red.attack=4", "Red Weapon=Short Sword")
    assert [skill_with(RULES, kit, kit.weapon).attack for kit in band_of(level, "red")] == [4, 4]
    assert band_of(level, "red")[0].weapon == "short-sword"


def test_a_new_weapon_keeps_the_man_and_his_training():
    champion = Kit("halberd", armour=2, health=30, skills=(Skill("halberd", 1, 4, 2),))
    (level,) = levels_of(drawn("a..1", red=champion), "red.weapon=dagger")
    (kit,) = band_of(level, "red")
    assert (kit.armour, kit.health, skill_with(RULES, kit, "dagger")) == (2, 30, Skill("dagger", 4, 4, 2))


def test_a_new_weapon_replaces_all_the_arms_and_keeps_any_other_field_of_a_kit():
    @dataclass(frozen=True)
    class KitWithMorale(Kit):
        morale: int = 0

    band = KitWithMorale("mace", shield=True, sidearm="dagger", morale=3), KitWithMorale("rapier", off_hand="dagger")
    assert vary_band(RULES, band, "weapon", "spear") == (KitWithMorale("spear", morale=3), KitWithMorale("spear"))


def test_a_temper_is_for_the_whole_side_and_goes_with_its_band_in_a_swap():
    (level,) = levels_of(CORRIDOR, "blue.temper=Bold", "blue.count=3")
    assert {(man.side, man.temper) for man in level.fighters} == {("red", None), ("blue", "bold")}
    swapped = replace(BATCH, level=level).with_sides_swapped().level
    assert {(man.side, man.temper) for man in swapped.fighters} == {("red", "bold"), ("blue", None)}


def test_a_greater_count_repeats_the_band():
    (level,) = levels_of(CORRIDOR, "blue.count=3")
    assert [kit.weapon for kit in band_of(level, "blue")] == ["mace", "dagger", "mace"]


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        (["wdith=1"], "nearest is 'width'"),
        (["width"], "give its values"),
        (["width=0,x"], "(?s)'0' is not.*'x' is not"),
        (["width=3..1"], "runs upwards"),
        (["red.health=1..900"], "at most 64"),
        (["rules.speed_die=8"], "not one of 10, 12"),
        (["width=1", "Width=2"], "two different things"),
        (["red.count=150", "blue.count=1,150"], "with red.count 150, blue.count 150: .*at most 200"),
    ],
)
def test_a_bad_sweep_is_refused(axes, cause):
    with pytest.raises(AtBayError, match=cause):
        levels_of(CORRIDOR, *axes)
