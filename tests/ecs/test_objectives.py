"""Objectives, the round limit and draws."""

import pytest

from game.rules.events import Result
from game.rules.level import Objective
from game.rules.orders import Action, Order
from tests.drawn import battle, drawn, fight, kit
from tests.ecs.marches import along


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
