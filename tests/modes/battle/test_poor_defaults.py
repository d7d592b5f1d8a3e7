"""Whose order is still the default, and when that is a poor one."""

from game.modes.battle.plan import Plan
from game.modes.battle.poor_defaults import poor_default
from game.modes.battle.reading import Reading
from game.odds.intent import certain_intents
from game.rules.orders import Action, Order
from game.ui.screens.battle.order_status import origin_text
from tests.drawn import battle

READY = {"r1": 12, "b1": 12, "b2": 12}


def poor(plan, reply):
    intents = reply and certain_intents({"b1": Order(reply, "r1")})
    return poor_default(Reading(plan, intents, {}), "r1")


def test_a_strike_into_a_set_up_is_poor_until_the_player_gives_it_himself():
    plan = Plan(battle(".a1.", speed=READY).view, "red", 0)
    assert poor(plan, Action.SET_UP).better.order.action is Action.TRICK
    assert poor(plan, Action.TRICK) is None and poor(plan, None) is None
    plan.give("r1", plan.orders["r1"])
    assert poor(plan, Action.SET_UP) is None


def test_only_an_order_given_in_this_round_is_called_the_players():
    fight = battle("2a1.", speed=READY)
    plan = Plan(fight.view, "red", 0)
    assert origin_text(plan, "r1") == "the default"
    plan.aim("r1", "b2")
    assert origin_text(plan, "r1") == "the default, on your target"
    plan.give("r1", Order(Action.TRICK, "b2"))
    plan.aim("r1", "b1")
    assert origin_text(plan, "r1") == "your order"
    fought = fight.fight(plan.final_orders, {})
    plan = Plan(fight.view, "red", 0, fought, plan)
    assert (plan.orders["r1"], origin_text(plan, "r1")) == (Order(Action.STRIKE, "b1"), "the default, on your target")
