"""Legal levels that a plain march at the foe does not win."""

from collections import Counter
from dataclasses import replace

import pytest

from game.ai.master.duel_values import DuelValues
from game.battle import Battle
from game.rules.kit import Kit
from game.rules.level import Objective
from game.rules.orders import Action
from game.rules.weapons import Weapon
from tests.ai.scenarios import at_contact, orders, rounds
from tests.drawn import RULES, LoadedDice, battle, drawn, kit

BOTH = pytest.mark.parametrize("who", ["veteran", "master"])
OWN = RULES.with_weapons(
    Weapon("sling", 2, 2, 0, None, None, None, 2, 5, 1),
    Weapon("banner", 2, 2, 0, None, None, None, None, 1, 1),
    Weapon("spike", 2, 2, 0, 0, None, None, None, 1, 1),
)
STOUT = kit("mace", health=999)


def end(who, level):
    *_, view = rounds(who, level)
    return view


@BOTH
def test_two_sides_meet_across_a_moat(who):
    view = at_contact(who, drawn("a......~~......1", red="javelin", blue="javelin"), who)
    assert view.engagements["r1"]["b1"].footing.can_attack


@BOTH
def test_he_draws_the_weapon_that_reaches_across_a_moat(who):
    level = drawn("a.....~~1", red="dagger/javelin", blue="dagger", defender="blue")
    assert end(who, level).state.result.winner == "red"


@BOTH
def test_he_keeps_clear_of_a_foe_whom_he_cannot_answer(who):
    assert orders(who, battle("..a~~1", red="dagger", blue="spear").view)["r1"].action is Action.WITHDRAW
    level = drawn("a........~~1", red="dagger", blue="spear", round_limit=5)
    assert not any(view.state.engagements for view in rounds(who, level))


@BOTH
@pytest.mark.parametrize("arms", [Kit("sling"), Kit("banner", sidearm="dagger")])
def test_he_gets_a_weapon_that_is_useless_toe_to_toe_into_play(who, arms):
    level = drawn(".....a1", red=arms, blue=Kit("banner"), rules=OWN, defender="blue")
    assert end(who, level).state.result.winner == "red"


def test_the_veteran_does_not_draw_back_and_forth_for_a_range_that_the_map_does_not_offer():
    level = drawn("a..1", red=Kit("spike", sidearm="sling"), blue=Kit("banner"), rules=OWN, defender="blue")
    assert all(view.fighters["r1"].kit.weapon == "spike" for view in rounds("veteran", level))


@BOTH
@pytest.mark.parametrize("stance", ["hold", "guard"])
def test_a_man_at_his_post_lets_a_friend_by_and_steps_back(who, stance):
    level = drawn("#############\na.b.........1\n#############", stances={"r2": stance}, defender="blue")
    assert all(view.fighters["r2"].at == (2, 1) for view in rounds(who, level))
    assert end(who, level).state.result.winner == "red"


def test_he_lets_nobody_by_who_would_only_queue_on_his_post():
    view = battle("#####\nabc1.\n#####", stances={"r2": "hold"}).view
    assert orders("veteran", view)["r2"].action is Action.WAIT


@BOTH
def test_a_guard_does_not_turn_back_when_his_way_leads_off_round_a_wall(who):
    level = drawn("a...........\n###########.\n1...........", stances={"r1": "guard"}, defender="blue")
    assert end(who, level).state.result.winner == "red"


@BOTH
@pytest.mark.parametrize(
    ("picture", "objective", "more"),
    [
        ("......ab.......1", Objective("red", "escape", ((0, 0),), count=2), {"stances": {"r2": "guard"}}),
        ("1..........a.#2", Objective("red", "hold", ((0, 0), (10, 0))), {"kits": {"b1": kit("mace", health=4)}}),
        ("2" + "." * 14 + "a" + "." * 18 + "1", Objective("red", "slay", target="b1"), {"kits": {"b1": "mace"}}),
    ],
    ids=["a guard must escape too", "a foe stands on the other goal tile", "the wrong foe is nearer"],
)
def test_he_sees_an_objective_through(who, picture, objective, more):
    result = end(who, drawn(picture, blue=STOUT, objective=objective, defender="blue", **more)).state.result
    assert (result.winner, result.cause) == ("red", "objective")


@BOTH
def test_a_man_who_left_his_post_to_get_in_range_does_not_go_back_to_be_outranged(who):
    view = battle("..a...1", red="dagger", blue="spear", stances={"r1": "hold"}).view
    red, blue = view.state.fighters
    state = replace(view.state, fighters=(replace(red, at=(4, 0)), blue), engagements=())
    view = Battle(view.level, state=state, dice=LoadedDice({"r1": 1})).view
    assert Counter(orders(who, view, seed)["r1"].action for seed in range(20))[Action.WITHDRAW] < 10


@BOTH
def test_with_the_count_nearly_run_he_stays_on_the_goal_even_if_outranged(who):
    objective = Objective("red", "hold", ((2, 0),), rounds=2)
    view = battle("..a...1", red="dagger", blue="spear", objective=objective, speed={"r1": 12, "b1": 1}).view
    assert {orders(who, view, seed)["r1"].action for seed in range(20)} == {Action.SET_UP}


def test_out_of_range_the_veteran_spends_his_edge_and_does_not_set_up_again():
    view = battle("a...1", red="dagger", blue="spear", speed={"r1": 1, "b1": 12}).view
    red, blue = view.state.fighters
    view = Battle(view.level, state=replace(view.state, fighters=(replace(red, edge=2), blue))).view
    assert Action.SET_UP not in {orders("veteran", view, seed)["r1"].action for seed in range(20)}


@pytest.mark.parametrize(("health", "solved"), [(15, True), (60, True), (999, False)])
def test_the_master_does_not_stop_to_solve_a_duel_of_hundreds_of_hits(health, solved):
    view = battle("a1", red="short-sword", blue=kit("pike", health=health, armour=4)).view
    assert DuelValues(view).can_solve(*view.state.fighters) == solved
