"""Marching, and winning."""

import pytest

from game.battle import Battle
from game.rules.events import Foiled, Result
from game.rules.legality import Refusal, refusal
from game.rules.level import Objective
from game.rules.orders import Action, Order
from game.rules.ruleset import Options, Ruleset
from tests.drawn import battle, drawn, fight, kit, only


def along(*columns, row=0):
    return Order(Action.MARCH, path=tuple((x, row) for x in columns))


def columns(fought):
    return {id_: man.at[0] for id_, man in fought.view.fighters.items()}


@pytest.mark.parametrize(("armour", "reached"), [(0, 5), (2, 3)])
def test_a_march_goes_as_far_as_his_move(armour, reached):
    fought = battle("a............1", red=kit("mace", armour=armour))
    fight(fought, r1=along(*range(1, 9)))
    assert columns(fought)["r1"] == reached


def test_a_column_advances_together_whatever_the_step_order():
    fought = battle("abc..........1", speed={"r1": 12, "r2": 8, "r3": 1})
    fight(fought, **dict.fromkeys(("r1", "r2", "r3"), Order(Action.MARCH, "b1")))
    assert columns(fought) == {"r1": 5, "r2": 6, "r3": 7, "b1": 13}


def test_two_friends_bound_for_each_others_tiles_trade_places():
    fought = battle("ab..........1")
    fight(fought, r1=along(1, 2), r2=along(0))
    assert columns(fought) == {"r1": 2, "r2": 0, "b1": 12}


def test_a_foes_step_stops_a_march_too():
    fought = battle("a......1", blue="spear", speed={"r1": 1, "b1": 12})
    fight(fought, r1=Order(Action.MARCH, "b1"), b1=Order(Action.MARCH, "r1"))
    assert columns(fought) == {"r1": 1, "b1": 5}


def test_an_engaged_fighter_marches_2_and_only_if_nobody_aims_at_him():
    fought = battle(".....a1")
    assert only(fight(fought, r1=along(4, 3, 2), b1=Order(Action.SET_UP, "r1")), Foiled) == [
        Foiled("r1", Action.MARCH, "pinned")
    ]
    assert columns(fought)["r1"] == 5
    fight(fought, r1=along(4, 3, 2))
    assert columns(fought)["r1"] == 3


@pytest.mark.parametrize("order", [along(2), along(1, 2, 3), along(-1)])
def test_a_path_is_single_steps_over_floor(order):
    assert refusal(battle("a..#1").view, "r1", order) is Refusal.BROKEN_PATH


def test_hold_needs_rounds_in_a_row_with_no_foe_on_the_goal():
    fought = battle("a.......1.", objective=Objective("red", "hold", ((0, 0), (9, 0)), rounds=2))
    held = []
    for orders in ({}, {"b1": along(9)}, {"b1": along(8)}, {}):
        fight(fought, **orders)
        held.append(fought.view.state.held)
    assert (held, fought.result) == ([1, 0, 1, 2], Result("red", "objective", 4))


def test_those_who_escape_leave_the_board_and_the_last_man_out_wins():
    fought = battle(".ab.......1", objective=Objective("red", "escape", ((0, 0),), count=2))
    fight(fought, r1=along(0))
    assert (list(fought.view.fighters), fought.result) == (["r2", "b1"], None)
    fight(fought, r2=along(1, 0))
    assert fought.result == Result("red", "objective", 2)


def test_slay():
    frail = {"b1": kit("dagger", health=1)}
    fought = battle("a1......2", kits=frail, objective=Objective("red", "slay", target="b1"), test={"r1": 12})
    fight(fought, r1=Order(Action.STRIKE, "b1"))
    assert fought.result == Result("red", "objective", 1)


@pytest.mark.parametrize("defender", ["red", "blue", None])
def test_at_the_round_limit_the_defender_wins(defender):
    fought = battle("a......1", round_limit=2, defender=defender)
    fight(fought)
    assert fight(fought) == (Result(defender, "round-limit", 2),)


def test_the_limit_is_8_rounds_a_fighter_and_at_least_40():
    assert (drawn("a.1").last_round, drawn("abc.123").last_round) == (40, 48)


def test_if_both_sides_have_nobody_left_it_is_a_draw():
    frail = kit("short-sword", health=1)
    fought = battle("a1\n2b", red=frail, blue=frail)
    strikes = {"r1": "b1", "b1": "r2", "r2": "b2", "b2": "r1"}
    fight(fought, **{id_: Order(Action.STRIKE, foe) for id_, foe in strikes.items()})
    assert fought.result == Result(None, "rout", 1)


@pytest.mark.parametrize("sides", [10, 12])
def test_the_speed_die(sides):
    level = drawn("a......1", rules=Ruleset(Options(speed_die=sides)))
    assert {Battle(level, seed).view.fighters["r1"].die for seed in range(120)} == set(range(1, sides + 1))
