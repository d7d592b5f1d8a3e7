"""Marching."""

import pytest

from game.rules.events import Foiled
from game.rules.legality import Refusal, refusal
from game.rules.orders import Action, Order
from tests.drawn import battle, fight, kit, only
from tests.ecs.marches import along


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
