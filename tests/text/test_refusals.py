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
    assert str(plan.why_not("r1", Order(Action.STRIKE, "b1"))) == "The dagger cannot attack at 3 tiles. Close first."


def test_a_refused_withdrawal_says_why_a_free_tile_will_not_do():
    def cause(picture):
        return Plan(battle(picture).view, "red", 0).why_not("r1", Order(Action.WITHDRAW, "b1")).cause

    assert cause("#a1") == "There is no free tile to step to."
    assert "must end further" in cause("#..\n#a1")
    assert "cuts a corner" in cause("...\n#a1")
