"""The default orders, and the two commanders who stand in for a player."""

from game.ai.commanders import give_orders
from game.ai.intents import intents_of
from game.files import replays
from game.lab.batch import Batch
from game.modes.battle.plan import advice_seed
from game.modes.battle.session import Session
from game.rules.orders import Action, Order
from game.rules.ruleset import Ruleset
from tests.ai.scenarios import orders, wins
from tests.benchmarks.mirrored_battles import mirrored_levels
from tests.drawn import LoadedDice, battle, drawn

SECOND = Ruleset().in_edition(2)


def test_the_default_is_the_plain_order():
    def default(picture, die, **kits):
        return orders("autopilot", battle(picture, speed={"r1": die}, rules=SECOND, **kits).view)["r1"]

    assert default("a1", 12) == Order(Action.STRIKE, "b1")
    assert default("a1", 1) == Order(Action.SET_UP, "b1")
    assert default("a..1", 12, red="dagger", blue="halberd") == Order(Action.CLOSE, "b1")
    assert default("a~~1", 12, red="dagger", blue="halberd") == Order(Action.SET_UP, "b1")


def test_a_fighter_keeps_to_his_target_but_not_to_his_order():
    session = Session(drawn("1a2", rules=SECOND), dice=LoadedDice({"r1": 12}, {"r1": 1, "b2": 12}))
    plan = session.plan("red")
    assert plan.orders["r1"] == Order(Action.STRIKE, "b1")
    plan.give("r1", Order(Action.TRICK, "b2"))
    session.fight(plan, {})
    assert session.plan("red").orders == orders("autopilot", session.view) == {"r1": Order(Action.STRIKE, "b2")}


def test_the_autopilot_is_a_player_who_only_presses_fight_and_a_setting_brings_back_the_veteran():
    for group in mirrored_levels("tuning", 1).values():
        for who, suggestions in (("autopilot", False), ("veteran", True)):
            session = Session(group[0], seed=3, saved=False)
            while not session.result:
                plan = session.plan("red", suggestions)
                assert plan.final_orders == give_orders(who, session.view, "red", advice_seed(3))
                session.fight(plan, give_orders("veteran", session.view, "blue", 3))


def test_the_reader_counters_what_the_foe_shows():
    view = battle(".a1.", speed={"r1": 12, "b1": 12}, blue="claws", rules=SECOND).view
    assert intents_of("veteran", view, "blue")["b1"].likeliest.action is Action.STRIKE
    assert orders("reader", view)["r1"] == Order(Action.SET_UP, "b1")


def test_reading_wins_and_idling_loses():
    level = mirrored_levels("tuning", 1)["doorway"][0]
    assert wins("reader", level, "veteran", 6) >= 4
    assert wins("autopilot", level, "veteran", 6) <= 2


def test_their_replays_can_be_read_back(tmp_path):
    Batch(drawn("a..1"), "reader", "autopilot", record=tmp_path).fight(range(1, 2))
    (path,) = tmp_path.iterdir()
    assert replays.read(path).players == {"red": "reader", "blue": "autopilot"}
