"""Each of the veteran's tactics, in a scenario of its own."""

from collections import Counter
from dataclasses import replace

import pytest

from game.battle import Battle
from game.rules.ground import Ground
from game.rules.orders import Action, Order
from tests.ai.scenarios import at_contact, orders, wounded
from tests.drawn import RULES, battle, drawn

READY = dict.fromkeys(("r1", "r2", "b1", "b2"), 12)


MOUTH = """
    ####...........
    ,,,,a.........1
    ####...........
    ...............
"""


@pytest.mark.parametrize(
    ("red", "blue", "ground"), [("dagger", "halberd", Ground.TIGHT), ("halberd", "dagger", Ground.OPEN)]
)
def test_the_veteran_picks_ground_that_suits_his_weapon(red, blue, ground):
    picture = MOUTH if red == "dagger" else "..........######\n.........a,,,,,,\n..........#####1"
    level = drawn(picture, red=red, blue=blue)
    view = at_contact("veteran", level, "recruit")
    assert view.board.ground(view.fighters["r1"].at) is ground
    view = at_contact("recruit", level, "recruit")
    assert view.board.ground(view.fighters["r1"].at) is not ground


def test_the_veteran_draws_a_sidearm_in_a_tunnel_and_not_in_a_field():
    tunnel = battle("####\n.a1.\n####", red="halberd/dagger").view
    assert orders("veteran", tunnel) == {"r1": Order(Action.DRAW, "b1")}
    assert orders("veteran", battle("a...1", red="halberd/dagger").view)["r1"].action is not Action.DRAW


def test_the_veteran_draws_before_he_meets_a_foe_in_a_tunnel_and_so_keeps_his_halberd():
    kit = (
        at_contact("veteran", drawn("...######\na.....1..\n...######", red="halberd/dagger", defender="blue"))
        .fighters["r1"]
        .kit
    )
    assert (kit.weapon, kit.sidearm) == ("dagger", "halberd")


def test_the_veteran_gangs_up():
    view = wounded(battle("a.2\nb.1", speed=READY).view, b2=8)
    assert {order.foe for order in orders("veteran", view).values()} == {"b2"}
    view = battle(
        "1.a......\n.........\n.........\n......b..\n.........\n.........\n.........\n.........\n......2.."
    ).view
    assert (orders("veteran", view)["r2"].foe, orders("recruit", view)["r2"].foe) == ("b1", "b2")


def test_the_veteran_fends_a_foe_who_has_to_close():
    view = battle("a...1", red="halberd", blue="dagger", speed=READY).view
    assert Counter(orders("veteran", view, seed)["r1"].action for seed in range(50))[Action.FEND] > 40


def test_the_veteran_mixes_his_orders():
    view = battle("a.1", red="spear", speed={"r1": 1, "b1": 1}, rules=RULES.in_edition(1)).view
    counts = Counter(orders("veteran", view, seed)["r1"].action for seed in range(200))
    assert sum(count >= 10 for count in counts.values()) >= 2


def test_the_veteran_rushes_a_foe_into_a_pit():
    assert orders("veteran", battle("a1^", red="mace+shield", speed=READY).view)["r1"].action is Action.RUSH


def test_out_of_range_the_veteran_spends_his_edge_and_does_not_set_up_again():
    view = battle("a...1", red="dagger", blue="spear", speed={"r1": 1, "b1": 12}).view
    red, blue = view.state.fighters
    view = Battle(view.level, state=replace(view.state, fighters=(replace(red, edge=2), blue))).view
    assert Action.SET_UP not in {orders("veteran", view, seed)["r1"].action for seed in range(20)}
