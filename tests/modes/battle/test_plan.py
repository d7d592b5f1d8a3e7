"""Giving orders: suggestions, and what carries over to the next round."""

import random

from game.modes.battle.plan import Plan, advice_seed
from game.modes.battle.session import Session
from game.rules.level import SIDES
from game.rules.orders import WAIT, Action, Order
from tests.drawn import LoadedDice, battle, drawn
from tests.positions import random_level


def session_of(picture, speed=None, **level):
    return Session(drawn(picture, **level), seed=1, dice=LoadedDice(speed))


def test_whatever_is_tried_the_plan_can_be_fought():
    for seed in range(15):
        rng = random.Random(seed)
        session = Session(random_level(rng), seed=seed, saved=False)
        while not session.result:
            plans = [session.plan(side) for side in SIDES]
            for plan in plans * 3:
                fighter, foe = (
                    rng.choice(plan.band),
                    rng.choice([id_ for id_ in plan.view.fighters if id_ not in plan.band]),
                )
                order = plan.order_for(fighter, rng.choice(list(Action)))
                rng.choice(
                    (
                        lambda: plan.give(fighter, order),  # noqa: B023
                        lambda: plan.aim(fighter, foe),  # noqa: B023
                        lambda: plan.send(plan.band[: rng.randint(1, 3)], (rng.randrange(7), rng.randrange(5))),  # noqa: B023
                    )
                )()
                assert set(plan.orders) == set(plan.band)
            session.fight(*plans)


def test_suggestions_do_not_use_the_battles_seed():
    assert all(advice_seed(seed) != seed for seed in range(100))


def test_a_long_march_goes_on_and_then_he_stays():
    session = session_of("a............\n############.\n1............")
    plan = session.plan("red")
    assert plan.send(["r1"], (8, 0))
    for at in ((5, 0), (8, 0), (8, 0)):
        session.fight(plan, {})
        assert session.view.fighters["r1"].at == at
        plan = session.plan("red")
    assert plan.orders["r1"] == WAIT


def test_one_who_has_arrived_joins_a_fight_near_him_but_one_told_to_wait_does_not():
    session = session_of("..a......1\nb.........\nc.........")
    plan = session.plan("red")
    plan.send(["r2"], (1, 1))
    for id_ in ("r1", "r3"):
        plan.give(id_, WAIT)
    session.fight(plan, {})
    plan = session.plan("red")
    assert plan.chosen == {"r1", "r2", "r3"}
    session.fight(plan, {"b1": Order(Action.MARCH, "r1")})
    assert session.view.engagements["r1"] and session.plan("red").chosen == {"r3"}


def test_a_chosen_target_carries_over():
    session = session_of("1a2")
    other = {"b1": "b2", "b2": "b1"}[session.plan("red").target("r1")]
    plan = session.plan("red")
    plan.give("r1", Order(Action.SET_UP, other))
    session.fight(plan, {})
    assert session.plan("red").orders["r1"].aim == other


def test_a_withdrawal_that_needs_a_waiting_friend_is_taken_back_when_he_goes():
    plan = Plan(battle("####\n.ba1\n####").view, "red", 0)
    plan.send(["r2"], (0, 1))
    assert "Wait" in plan.give("r1", Order(Action.WITHDRAW, "b1")).remedy
    plan.give("r2", WAIT)
    assert plan.give("r1", Order(Action.WITHDRAW, "b1")) is None
    plan.send(["r2"], (0, 1))
    assert plan.orders["r1"].action is not Action.WITHDRAW
