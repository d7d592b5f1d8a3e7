"""The words for an order that cannot be given."""

from game.modes.battle.plan import Plan
from game.rules.orders import Action, Order
from tests.drawn import battle


def test_a_refusal_says_what_would_help():
    plan = Plan(battle("a.1", red="dagger", blue="halberd", speed={"b1": 12}).view, "red", 0)
    before = dict(plan.orders)
    assert "Get inside first" in str(plan.give("r1", Order(Action.STRIKE, "b1")))
    assert plan.orders == before
    plan = Plan(battle("a..1", red="dagger", blue="halberd").view, "red", 0)
    assert str(plan.why_not("r1", Order(Action.STRIKE, "b1"))) == "His dagger cannot attack at 3 tiles. Close first."
