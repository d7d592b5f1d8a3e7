"""Marches that are cut short."""

from game.modes.battle.halts import halts_text, may_stop
from game.odds.intent import certain_intents
from game.rules.orders import WAIT, Action, Order
from game.text.names import names_of
from game.text.summary import round_summary
from tests.drawn import battle

PATH = tuple((x, 0) for x in range(1, 6))
MARCH, CHARGE = Order(Action.MARCH, path=PATH), Order(Action.MARCH, "r1")


def test_a_foe_who_may_march_into_reach_is_named_beforehand_and_afterwards():
    fight = battle("a........1")
    view, names = fight.view, names_of(fight.view.level)
    assert may_stop(view, "r1", PATH, certain_intents({"b1": CHARGE})) == may_stop(view, "r1", PATH, None) == "b1"
    assert may_stop(view, "r1", PATH, certain_intents({"b1": WAIT})) is None
    fought = fight.fight({"r1": MARCH}, {"b1": CHARGE})
    short = 5 - fight.view.fighters["r1"].at[0]
    assert short and halts_text(view.level, fought, ["r1"], names).startswith(f"b1 stopped r1's march {short} tile")
    assert round_summary(fought, names) == "r1 met b1."


def test_a_march_that_no_foe_can_come_near_has_no_warning_and_no_report():
    fight = battle("a.............1")
    view = fight.view
    assert may_stop(view, "r1", PATH, None) is None
    assert not halts_text(view.level, fight.fight({"r1": MARCH}, {"b1": CHARGE}), ["r1"], names_of(view.level))
