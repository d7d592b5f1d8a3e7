"""The last March before a fight, and not going to and fro once it has begun."""

from dataclasses import replace

import pytest

from game import load_level
from game.ai.veteran.command import veteran_intents
from game.battle import Battle
from game.lab.batch import Batch
from game.rules.history import Choice, History
from game.rules.level import Objective
from game.rules.orders import WAIT, Action
from game.rules.view import View
from tests.ai.scenarios import at_contact, last_view, orders
from tests.drawn import drawn

HOLD = {"b1": "hold", "b2": "hold"}


def remembering(level, history):
    view = Battle(level).view
    return View(level, replace(view.state, history=history))


def test_the_short_weapon_goes_first_into_a_held_gap():
    picture = """
        #################
        #,,,,,,,#####,,,#
        #b,a,,,,,,1,,,,,#
        #,,,,,,,#####,,,#
        #################
    """
    level = drawn(picture, floor=",", kits={"r1": "greatsword"}, stances=HOLD, defender="blue")
    assert list(at_contact("veteran", level).engagements["b1"]) == ["r2"]


def test_he_meets_one_holder_and_not_two():
    level = drawn(",,,,,,,\n,,,,,,,\n,,,,,1,\n,a,,,2,\n,,,,,,,\n,,,,,,,", floor=",", stances=HOLD, defender="blue")
    assert len(at_contact("veteran", level).engagements["r1"]) == 1


@pytest.mark.parametrize(("name", "seed"), [("market", 22), ("barricade", 30)])
def test_nobody_walks_into_a_longer_weapon_again_and_again(name, seed):
    assert not Batch(load_level(name)).fight(range(seed, seed + 1)).doubts["pacing"]


def test_a_band_leaves_by_an_exit_at_the_edge_of_a_foes_reach_without_fighting_him():
    objective = Objective("red", "escape", ((8, 3), (8, 4)), count=2)
    rows = "a...........1", "b" + "." * 12, *["." * 13] * 3
    level = drawn("\n".join(rows), blue="halberd", stances=HOLD, objective=objective, defender="blue")
    view = last_view("veteran", level)
    assert view.state.result.rounds == 2 and [man.health for man in view.state.escaped] == [15, 15]


def test_one_who_is_outranged_backs_off_once_at_most():
    level = drawn("..a..1..", red="dagger", blue="javelin")
    backed_off = History(choices={"r1": (Choice(Action.WITHDRAW, "out-of-range", "ready"),)})

    def withdraws(seed, history):
        view = Battle(level, seed, history=history).view
        return any(order.action is Action.WITHDRAW for order in veteran_intents(view, "red")["r1"].chances)

    assert any(withdraws(seed, History()) for seed in range(20))
    assert not any(withdraws(seed, backed_off) for seed in range(20))


def test_while_a_friend_fights_nobody_walks_the_same_ground_a_third_time():
    level = drawn("b..............a1")
    there_and_back = History(trails={"r2": ((5, 0), (10, 0), (5, 0))})
    assert orders("veteran", remembering(level, History()))["r2"].action is Action.MARCH
    assert orders("veteran", remembering(level, there_and_back))["r2"] == WAIT
