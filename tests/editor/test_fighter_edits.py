"""Changes to a level's fighters and objective."""

from dataclasses import replace

from game.editor import fighter_edits, objective_edits
from game.modes import builder
from game.rules.faults import level_faults
from game.rules.kit import kit_faults, skill_with
from game.rules.level import Objective
from game.rules.skills import Skill
from tests.drawn import RULES, kit
from tests.editor.samples import PASSAGE, places


def test_fighters_are_placed_only_on_free_floor_and_trade_places_when_moved():
    for tile in ((0, 0), (2, 1), (9, 9)):
        assert fighter_edits.place(PASSAGE, replace(PASSAGE.fighters[0], at=tile)) is PASSAGE
    assert fighter_edits.move(PASSAGE, 0, (0, 0)) is PASSAGE
    assert places(fighter_edits.move(PASSAGE, 0, (5, 1))) == {"r1": (5, 1), "r2": (2, 1), "b1": (0, 1)}


def test_a_copy_stands_near_and_has_no_name():
    double = fighter_edits.copy(PASSAGE, 0).fighters[-1]
    assert (double.at, double.name, double.kit) == ((1, 1), "", PASSAGE.fighters[0].kit)


def test_equipping_never_leaves_a_faulty_kit():
    shielded = kit("broadsword+shield/dagger")
    assert fighter_edits.with_main(RULES, shielded, "halberd") == kit("halberd/dagger")
    assert fighter_edits.with_second(RULES, shielded, "off_hand", "dagger") == kit("broadsword+dagger")
    assert builder.equip_shield(kit("rapier+dagger"), True) == kit("rapier+shield")
    assert fighter_edits.with_second(RULES, kit("rapier+dagger"), "sidearm", "mace") == kit("rapier/mace")


def test_a_trained_fighter_is_not_left_untrained_by_a_new_weapon():
    trained = builder.with_skill(RULES, kit("spear"), Skill("spear", 5, 3, 1))
    rearmed = fighter_edits.with_main(RULES, trained, "pike:10")
    assert skill_with(RULES, rearmed, "pike:10") == skill_with(RULES, kit("pike"), "pike")
    assert skill_with(RULES, rearmed, "spear") == Skill("spear", 5, 3, 1)
    assert not list(kit_faults(RULES, rearmed))


def test_the_first_goal_tile_makes_an_objective_for_the_attacker():
    level = objective_edits.toggle_goal(replace(PASSAGE, objective=None, defender="blue"), 0, (6, 1), [(6, 1), (6, 0)])
    assert level.objective == Objective("red", "escape", ((6, 1),))
    assert objective_edits.toggle_goal(level, 0, (6, 1), [(6, 1)]).objective.goal == ()


def test_slay_finds_a_target_and_follows_his_name():
    nameless = replace(PASSAGE, fighters=tuple(replace(fighter, name="") for fighter in PASSAGE.fighters))
    level = objective_edits.set_kind(nameless, 0, "slay")
    assert level.slay_target == "r1"
    for name in ("", "Wat"):
        level = fighter_edits.update(level, 0, replace(level.fighters[0], name=name))
    assert (level.objective.target, level_faults(level)) == ("Wat", [])
