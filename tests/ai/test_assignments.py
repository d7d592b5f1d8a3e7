"""The opponents keep their stances and play for the objective."""

from collections import Counter
from dataclasses import replace

import pytest

from game.ai.planner.side_plan import SidePlan
from game.battle import Battle
from game.rules.level import Objective
from game.rules.orders import Action, Order
from tests.ai.scenarios import VETERAN_AND_MASTER, at_contact, last_view, orders, rounds
from tests.drawn import LoadedDice, battle, drawn, kit


@VETERAN_AND_MASTER
@pytest.mark.parametrize(
    "objective", [Objective("red", "escape", ((0, 0),)), Objective("red", "hold", ((0, 0),), rounds=2)]
)
def test_he_plays_the_objective(who, objective):
    *_, view = rounds(who, drawn(".......a.....1", objective=objective))
    assert (view.state.result.winner, view.state.result.cause) == ("red", "objective")


def test_the_veteran_goes_for_the_man_he_must_slay():
    level = drawn("1.....a.......2", objective=Objective("red", "slay", target="b2"))
    assert list(at_contact("veteran", level).engagements["r1"]) == ["b2"]


def test_the_veteran_spoils_a_foes_hold():
    level = drawn("a..........1", objective=Objective("blue", "hold", ((4, 0), (11, 0)), rounds=2), round_limit=4)
    *_, view = rounds("veteran", level)
    assert view.state.result.cause == "round-limit"


@VETERAN_AND_MASTER
@pytest.mark.parametrize(
    ("stance", "gap", "stays"), [("hold", 4, True), ("guard", 7, True), ("guard", 6, False), ("advance", 9, False)]
)
def test_he_keeps_his_stance(who, stance, gap, stays):
    level = drawn("a" + "." * (gap - 1) + "1", stances={"r1": stance}, round_limit=3, defender="blue")
    assert all(view.fighters["r1"].at == (0, 0) for view in rounds(who, level)) == stays


def test_one_who_holds_returns_to_his_tile():
    fought = battle("a.........1", stances={"r1": "hold"})
    fought.fight({"r1": Order(Action.MARCH, path=((1, 0), (2, 0)))}, {})
    assert orders("veteran", fought.view)["r1"].path == ((1, 0), (0, 0))


STOUT = kit("mace", health=999)


@VETERAN_AND_MASTER
def test_a_guard_who_has_left_his_post_stays_roused(who):
    fought = battle("a" + "." * 20 + "1", stances={"r1": "guard"}, defender="blue")
    assert orders(who, fought.view)["r1"].action is Action.WAIT
    fought.fight({"r1": Order(Action.MARCH, path=((1, 0),))}, {})
    fought.fight(orders(who, fought.view), {})
    assert fought.view.fighters["r1"].at == (6, 0)


@VETERAN_AND_MASTER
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
    result = last_view(who, drawn(picture, blue=STOUT, objective=objective, defender="blue", **more)).state.result
    assert (result.winner, result.cause) == ("red", "objective")


@VETERAN_AND_MASTER
def test_a_man_who_left_his_post_to_get_in_range_does_not_go_back_to_be_outranged(who):
    view = battle("..a...1", red="dagger", blue="spear", stances={"r1": "hold"}).view
    red, blue = view.state.fighters
    state = replace(view.state, fighters=(replace(red, at=(4, 0)), blue), engagements=())
    view = Battle(view.level, state=state, dice=LoadedDice({"r1": 1})).view
    assert Counter(orders(who, view, seed)["r1"].action for seed in range(20))[Action.WITHDRAW] < 10


@VETERAN_AND_MASTER
def test_with_the_count_nearly_run_he_stays_on_the_goal_even_if_outranged(who):
    objective = Objective("red", "hold", ((2, 0),), rounds=2)
    view = battle("..a...1", red="dagger", blue="spear", objective=objective, speed={"r1": 12, "b1": 1}).view
    assert {orders(who, view, seed)["r1"].action for seed in range(20)} == {Action.SET_UP}


@pytest.mark.parametrize("kind", ["escape", "hold"])
@pytest.mark.parametrize(
    ("picture", "more", "fights"),
    [
        ("ab......1.....", {}, True),
        ("ab......1.....", {"round_limit": 6}, False),
        ("ab......1.....", {"blue": STOUT}, False),
        ("1.......ab....", {}, False),
    ],
    ids=["barred", "no time", "too weak", "a free way"],
)
def test_a_band_fights_for_a_barred_way_to_its_goal_if_it_has_the_time_and_the_strength(kind, picture, more, fights):
    view = battle(picture, objective=Objective("red", kind, ((13, 0),)), stances={"b1": "hold"}, **more).view
    assert ({each.kind for each in SidePlan(view, "red").assignments.values()} == {"fight"}) == fights
