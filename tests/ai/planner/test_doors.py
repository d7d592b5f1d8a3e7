from dataclasses import replace

import pytest

from game.ai.commanders import commander, fight_out, give_hints
from game.ai.intents import intents_of
from game.battle import Battle
from game.rules.events import DoorMoved, DoorStruck
from game.rules.level import Door, Objective
from game.rules.orders import Action, Order
from tests.ai.scenarios import VETERAN_AND_MASTER, at_contact, idle, orders
from tests.drawn import LoadedDice, drawn, kit, only

EVERY_PLANNER = pytest.mark.parametrize("who", ["veteran", "master", "autopilot", "reader"])
HOLD = {"b1": "hold"}

DOOR_OR_ROUND = """
    ###########
    #a,,,+,,,1#
    #,#######,#
    #,#######,#
    #,#######,#
    #,,,,,,,,,#
    ###########
"""


def events_of(who, level, foe=idle, dice=None):
    battle = Battle(level, 0, dice=dice) if dice else Battle(level, 0)
    foe = commander(foe) if isinstance(foe, str) else foe
    return [event for round_ in fight_out(battle, commander(who), foe) for event in round_.events]


def shut_by(events):
    return [event.fighter for event in only(events, DoorMoved) if not event.open]


@EVERY_PLANNER
def test_he_opens_a_door_that_saves_a_walk(who):
    view = at_contact(who, drawn(DOOR_OR_ROUND, floor=",", stances=HOLD))
    assert view.doors[5, 1].open
    assert view.fighters["r1"].at[1] == 1


@EVERY_PLANNER
@pytest.mark.parametrize(("strength", "broken"), [(4, True), (40, False)])
def test_he_breaks_a_barred_door_only_if_that_is_quicker_than_going_round(who, strength, broken):
    level = drawn(DOOR_OR_ROUND, floor=",", stances=HOLD, doors=(Door((5, 1), "blue", strength),))
    assert at_contact(who, level).doors[5, 1].strength == (0 if broken else strength)


@VETERAN_AND_MASTER
def test_a_goal_behind_a_door_is_reached(who):
    level = drawn("a..+...#1", objective=Objective("red", "escape", goal=((6, 0),)))
    battle = Battle(level, 0)
    list(fight_out(battle, commander(who), idle))
    assert battle.result.winner == "red"


@EVERY_PLANNER
@pytest.mark.parametrize(
    "picture",
    [
        "#########\n#cba+,,1#\n#########",
        "#########\n#c,b#,,,#\n#,,a+,,1#\n#,,,#,,,#\n#########",
    ],
    ids=["passage", "room"],
)
def test_the_axe_is_brought_to_a_barred_door(who, picture):
    level = drawn(picture, floor=",", red="dagger", kits={"r3": "battle-axe"}, stances=HOLD, round_limit=9)
    (at,) = level.starting_doors
    blows = only(events_of(who, replace(level, doors=(Door(at, "blue", 30),))), DoorStruck)
    assert {blow.fighter for blow in blows} == {"r3"}
    assert blows[-1].strength == 0


FLIGHT = """
    ##############################
    #1,,,,,,,a,/,,,,,,,,,,,,,,,,,#
    ##############################
"""
WAY_OUT = Objective("red", "escape", goal=((28, 1),))


@EVERY_PLANNER
@pytest.mark.parametrize(
    ("pursuer", "bar", "shut"), [("short-sword", "red", True), ("teeth", None, True), ("short-sword", None, False)]
)
def test_he_stops_to_shut_a_door_on_a_pursuer_who_would_have_to_break_it(who, pursuer, bar, shut):
    level = drawn(FLIGHT, floor=",", kits={"b1": kit(pursuer, move=5)}, objective=WAY_OUT, doors=(Door((11, 1), bar),))
    assert shut_by(events_of(who, level, "veteran")) == (["r1"] if shut else [])


@VETERAN_AND_MASTER
def test_the_last_man_through_shuts_the_door(who):
    picture = FLIGHT.replace(",,a,", "b,a,")
    level = drawn(picture, floor=",", objective=replace(WAY_OUT, count=2), doors=(Door((11, 1), "red"),))
    level = replace(level, fighters=(*level.fighters[:2], replace(level.fighters[2], kit=kit("mace", move=4))))
    assert shut_by(events_of(who, level, "veteran")) == ["r2"]


@VETERAN_AND_MASTER
def test_a_holder_goes_to_bar_the_gate_and_leaves_it_barred(who):
    picture = "################\n#,a,,/,,,,,,,,1#\n################"
    level = drawn(picture, floor=",", stances={"r1": "hold"}, doors=(Door((5, 1), "red", 99),), round_limit=8)
    assert only(events_of(who, level, "veteran"), DoorMoved) == [DoorMoved((5, 1), False, "r1")]


@VETERAN_AND_MASTER
def test_both_leaves_of_a_gate_are_shut(who):
    doors = (Door((1, 0), "red"), Door((1, 1), "red"))
    level = drawn("a/............1\nb/.............", stances={"r1": "hold", "r2": "hold"}, doors=doors, round_limit=3)
    assert sorted(shut_by(events_of(who, level, "veteran"))) == ["r1", "r2"]


@VETERAN_AND_MASTER
def test_a_defender_does_not_lift_his_own_bar(who):
    level = drawn("a.+..1", doors=(Door((2, 0), "red"),), round_limit=5)
    assert only(events_of(who, level), DoorMoved)
    assert not only(events_of(who, replace(level, defender="red")), DoorMoved)


PIKE_AT_THE_DOOR = """
    .=...
    a/1..
    .=...
"""


def outranged(**level):
    """Neither is ready."""
    level = drawn(PIKE_AT_THE_DOOR, red="dagger", blue="pike", **level)
    return Battle(level, dice=LoadedDice(speed={"r1": 1, "b1": 1})).view


@pytest.mark.parametrize("who", ["veteran", "master", "reader"])
def test_he_shuts_a_door_across_the_line_of_a_pike(who):
    assert orders(who, outranged())["r1"] == Order(Action.DOOR, towards=(1, 1))


def test_the_intent_and_the_hint_show_the_door():
    view, shut = outranged(), Order(Action.DOOR, towards=(1, 1))
    assert intents_of("veteran", view, "red")["r1"].chances == {shut: 1}
    assert "Shuts the door" in give_hints(view, "red", 0)["r1"].why


@VETERAN_AND_MASTER
@pytest.mark.parametrize("stance", ["advance", "hold"])
@pytest.mark.parametrize("foes_stance", ["advance", "hold"])
def test_a_door_is_not_opened_and_shut_for_ever(who, stance, foes_stance):
    stances = {"r1": stance, "b1": foes_stance}
    level = drawn(PIKE_AT_THE_DOOR, red="dagger", blue="pike", stances=stances, round_limit=20)
    assert shut_by(events_of(who, level, "veteran", LoadedDice(speed={"r1": 1, "b1": 1}))) == ["r1"]
