"""A player's marches, and the foe's threats, where there are doors."""

import pytest

from game.modes.battle.session import Session
from game.modes.battle.threats import threat_of
from game.rules.level import Door
from tests.drawn import drawn

DOOR = 3, 1
TWO_WAYS = """
    #########
    #ab+...1#
    #.###.###
    #.###.###
    #.###.###
    #.....###
    #########
"""


@pytest.mark.parametrize(("bar", "through"), [(None, True), ("red", True), ("blue", False)])
def test_a_march_takes_the_door_unless_breaking_it_is_slower_than_going_round(bar, through):
    level = drawn(TWO_WAYS.replace("ab", ".a"), doors=(Door(DOOR, bar, 30),))
    plan = Session(level, seed=1, saved=False).plan("red")
    assert plan.send(["r1"], (4, 1))
    assert (DOOR in plan.final_orders["r1"].path, plan.marches()["r1"].door is not None) == (through, through)


def test_several_are_sent_through_a_door_and_none_to_stand_in_it():
    plan = Session(drawn("########\n#ab+...#\n######1#"), seed=1, saved=False).plan("red")
    assert plan.send(["r1", "r2"], (4, 1))
    assert {order.path[-1] for order in plan.orders.values()} == {(4, 1), (5, 1)}


@pytest.mark.parametrize(("strength", "threatened"), [(None, True), (2, True), (30, False)])
def test_a_foe_threatens_through_a_door_that_he_can_open_or_break_this_round(strength, threatened):
    doors = (Door(DOOR, "red", strength),) if strength else ()
    threat = threat_of(Session(drawn("#######\n#a.+.1#\n#######", doors=doors), saved=False).view, "b1")
    assert (DOOR in threat.reach, DOOR in threat.march) == (threatened, False)
