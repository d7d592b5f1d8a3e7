"""Until an ambush is sprung, a battle goes exactly as it would in a level that has none."""

from dataclasses import replace

import pytest

from game.ai.commanders import COMMANDERS, give_hints, give_orders
from game.ai.intents import intents_of
from game.battle import Battle
from game.rules.level import SIDES, Enters, LevelEvent, NewStance, Objective
from tests.drawn import drawn

PASSAGE = """
    ########2###################
    ########+###################
    a,,,,,,,,,,,,,,,,,,,,,,,,,,,
    b,,,,,,,,,,,,,/,,,,,,,,,,,,1
    ##########3#################
"""
TRAP = LevelEvent(
    enters=Enters("red", ((11, 2), (11, 3))),
    message="Now!",
    arrive="ambush",
    open=((8, 1),),
    shut=((14, 3),),
    stance=NewStance("bait", "advance"),
)


def all_that_is_decided(who, view):
    orders = [give_orders(who, view, side, 3) for side in SIDES]
    hints = [give_hints(view, side, 3) for side in SIDES] if who == "master" else None
    return orders, hints, [intents_of(who, view, side) for side in SIDES]


@pytest.mark.parametrize("who", COMMANDERS)
@pytest.mark.parametrize("objective", [None, Objective("red", "escape", goal=((27, 2),))], ids=["rout", "escape"])
def test_orders_hints_and_intents_are_the_same_without_the_ambush(who, objective):
    groups = {"b1": "bait", "b2": "ambush", "b3": "ambush"}
    level = drawn(PASSAGE, floor=",", stances={"b1": "hold"}, groups=groups, events=(TRAP,), objective=objective)
    trapped, plain = Battle(level, 3), Battle(replace(level, fighters=level.fighters[:3], events=()), 3)
    while not trapped.view.state.arrived:
        decided = all_that_is_decided(who, trapped.view)
        assert decided == all_that_is_decided(who, plain.view)
        trapped.fight(*decided[0])
        plain.fight(*decided[0])
    assert trapped.view.state.round > 3
    assert {"b2", "b3"} <= give_orders(who, trapped.view, "blue", 3).keys()
