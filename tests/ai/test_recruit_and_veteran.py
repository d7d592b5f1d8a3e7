"""The recruit stays plain, and each of the veteran's tactics has its scenario."""

import random
from collections import Counter

import pytest

from game.ai.commanders import commander, fight_out
from game.battle import Battle
from game.rules.ground import Ground
from game.rules.level import Objective
from game.rules.orders import Action, Order
from tests.ai.scenarios import at_contact, orders, rounds, wounded
from tests.arbitrary import random_level
from tests.drawn import battle, drawn

READY = dict.fromkeys(("r1", "r2", "b1", "b2"), 12)


@pytest.mark.parametrize(
    ("picture", "die", "order"),
    [
        ("1.......a......2", 6, Order(Action.MARCH, "b2")),
        ("a.1", 12, Order(Action.STRIKE, "b1")),
        ("a..1", 12, Order(Action.CLOSE, "b1")),
        ("a.1", 1, Order(Action.SET_UP, "b1")),
    ],
)
def test_the_recruit(picture, die, order):
    assert orders("recruit", battle(picture, blue="scimitar", speed={"r1": die}).view) == {"r1": order}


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
    view = battle("a.1", red="spear", speed={"r1": 1, "b1": 1}).view
    counts = Counter(orders("veteran", view, seed)["r1"].action for seed in range(200))
    assert sum(count >= 10 for count in counts.values()) >= 2


def test_the_veteran_rushes_a_foe_into_a_pit():
    assert orders("veteran", battle("a1^", red="mace+shield", speed=READY).view)["r1"].action is Action.RUSH


@pytest.mark.parametrize("who", ["veteran", "master"])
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


@pytest.mark.parametrize("who", ["veteran", "master"])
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


@pytest.mark.parametrize("seed", range(120))
def test_their_orders_are_legal_on_any_level(seed):
    fought = Battle(random_level(random.Random(seed)), seed)
    assert list(fight_out(fought, commander("veteran"), commander("recruit")))[-1].after.result
