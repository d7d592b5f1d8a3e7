"""Routes, reserves, falling back, and holders who cover one another."""

from dataclasses import replace

from game.battle import Battle
from game.rules.level import LevelEvent, Objective
from game.rules.orders import WAIT, Action, Order
from game.rules.view import View
from tests.ai.scenarios import VETERAN_AND_MASTER, orders, rounds, wounded
from tests.drawn import LoadedDice, battle, drawn


def routed(level, **routes):
    return replace(level, fighters=tuple(replace(man, route=routes.get(man.name, ())) for man in level.fighters))


def without(view, fallen):
    men = tuple(man for man in view.state.fighters if man.id != fallen)
    return View(view.level, replace(view.state, fighters=men, engagements=()))


@VETERAN_AND_MASTER
def test_he_passes_his_waypoints_in_order_even_out_and_back_and_then_attacks(who):
    level = routed(drawn("..........a.........1", defender="blue"), r1=((0, 0), (7, 0), (2, 0)))
    places = [view.fighters["r1"].at[0] for view, _ in zip(rounds(who, level), range(6), strict=False)]
    assert places == [5, 0, 5, 4, 2, 7]


def test_a_holders_post_is_the_end_of_his_route():
    level = routed(drawn("a...................1", stances={"r1": "hold"}, round_limit=4), r1=((7, 0),))
    assert [view.fighters["r1"].at[0] for view in rounds("veteran", level)] == [5, 7, 7, 7]


def test_a_waypoint_on_which_a_friend_stands_is_passed_from_beside_it():
    level = routed(drawn("a..b................1\n.....................", stances={"r2": "hold"}), r1=((3, 0),))
    assert list(rounds("veteran", level))[2].fighters["r1"].at[0] > 5


@VETERAN_AND_MASTER
def test_a_reserve_stays_put_until_a_holder_falls_and_then_takes_his_post(who):
    view = battle("b.......a.........1", stances={"r1": "hold", "r2": "reserve"}).view
    assert orders(who, view)["r2"] == WAIT
    assert orders(who, without(view, "r1"))["r2"].path[-1] == (8, 0)


@VETERAN_AND_MASTER
def test_a_reserve_trades_places_with_a_holder_who_is_badly_hurt(who):
    view = battle("#####\n.ba1.\n#####", stances={"r1": "hold", "r2": "reserve"}).view
    assert orders("veteran", wounded(view, r1=6))["r1"].action is not Action.WITHDRAW
    assert orders(who, wounded(view, r1=5)) == {"r1": Order(Action.WITHDRAW, "b1", (1, 1)), "r2": WAIT}


@VETERAN_AND_MASTER
def test_one_who_falls_back_stands_until_pressed_and_gives_ground_when_he_cannot_strike(who):
    def order(picture, die):
        level = routed(drawn(picture, stances={"r1": "fall-back"}), r1=((0, 0),))
        return orders(who, Battle(level, dice=LoadedDice({"r1": die})).view)["r1"]

    assert order(".....a........1", 1) == WAIT
    assert order(".....a1", 1) == Order(Action.WITHDRAW, "b1", (0, 0))
    assert order(".....a1", 12).action is not Action.WITHDRAW


def test_one_who_falls_back_goes_at_once_if_a_foe_is_getting_behind_him():
    level = routed(drawn("......a\n.......\n.......\n.......\n1......", stances={"r1": "fall-back"}), r1=((0, 0),))
    assert orders("veteran", Battle(level).view)["r1"].path[-1] == (0, 0)


def test_a_holder_fills_a_gap_nearer_the_foe_but_not_one_behind_him_or_far_off():
    def order(picture):
        return orders("veteran", without(battle(picture, stances={"r1": "hold", "r2": "hold"}).view, "r1"))["r2"]

    assert order("b..a.....1").path[-1] == (3, 0)
    assert order("a..b.....1") == order("b.....a.....1") == WAIT


def test_a_holder_whom_the_foe_has_gone_round_falls_back_on_a_friend():
    view = battle("b....a1", stances={"r1": "hold", "r2": "hold"}).view
    assert orders("veteran", view)["r2"].path[-1] == (4, 0)
    view = battle("2...b....a1", stances={"r1": "hold", "r2": "hold"}).view
    assert orders("veteran", view)["r2"] == WAIT


def test_a_holder_near_the_foes_way_out_stays_there():
    escape = Objective("blue", "escape", ((0, 0),))
    view = battle("..b....a1", stances={"r1": "hold", "r2": "hold"}, objective=escape).view
    assert orders("veteran", view)["r2"] == WAIT


def test_a_holder_stays_at_a_shut_door_while_a_foe_is_behind_it():
    view = battle("#########\n2+b....a1\n#########", stances={"r1": "hold", "r2": "hold"}).view
    assert orders("veteran", view)["r2"] == WAIT


@VETERAN_AND_MASTER
def test_men_who_are_yet_to_come_are_neither_foes_nor_gaps(who):
    stances = {"r1": "hold", "r2": "hold", "r3": "reserve"}
    level = drawn("dc.b.a.......1", stances=stances, events=(LevelEvent(round=3, arrive="late"),))
    fighters = tuple(replace(man, group="late") if man.name in ("r1", "b1") else man for man in level.fighters)
    assert set(orders(who, Battle(replace(level, fighters=fighters)).view).values()) == {WAIT}
