"""A level's events, groups that arrive, several objectives, and what stays secret."""

import pickle
from dataclasses import replace

import pytest

from game.ai.commanders import COMMANDERS, give_orders
from game.battle import Battle
from game.rules.arrivals import arrivals_due
from game.rules.events import Announced, Arrived, DoorMoved, Engaged, Result
from game.rules.level import SIDES, Door, Enters, LevelEvent, NewStance, Objective
from game.rules.orders import Action, Order, march
from game.rules.winning import objectives_met
from game.text.goals import arrival_text, progress
from game.text.names import names_of
from game.text.narration import beats_of
from tests.drawn import LoadedDice, battle, drawn, fight, kit, only

KILL = {"kits": {"b1": kit("mace", health=1)}, "speed": {"r1": 12}, "test": {"r1": 12, "b1": 1}}
STRIKE = Order(Action.STRIKE, "b1")


def along(*columns):
    return march(tuple((x, 0) for x in columns))


def test_a_group_arrives_as_its_round_ends_and_is_engaged_at_once():
    fought = battle("a2.......1", groups={"b2": "late"}, events=(LevelEvent(round=2, message="Ho!", arrive="late"),))
    (due,) = arrivals_due(fought.view.level, fought.view.state.arrived)
    assert (list(fought.view.fighters), arrival_text(due, 1)) == (["r1", "b1"], "1 more for Blue in 2 rounds")
    assert fight(fought) == ()
    assert fight(fought) == (Announced("Ho!"), Arrived("b2", (1, 0)), Engaged("r1", "b2"))
    assert fought.view.state.engagements[0].rolls and "b2" in fought.view.state.step_order
    assert fight(fought) == ()


def test_one_whose_tile_is_taken_arrives_on_the_nearest_by_walk_and_displaces_nobody():
    late = {"b2": "late", "b3": "late"}
    fought = battle(".#a23.......1", groups=late, events=(LevelEvent(round=1, arrive="late"),))
    events = fight(fought, r1=along(3))
    assert only(events, Arrived) == [Arrived("b3", (4, 0)), Arrived("b2", (2, 0))]


@pytest.mark.parametrize(("order", "fires"), [(along(1), False), (along(1, 2), True), (along(1, 2, 3), True)])
def test_tiles_set_an_event_off_once_even_if_marched_over(order, fires):
    events = (LevelEvent(enters=Enters("red", ((2, 0), (12, 0))), message="Click."),)
    fought = battle("a...........1", events=events)
    assert bool(only(fight(fought, r1=order), Announced)) is fires
    assert fight(fought) == ()


def test_events_fire_in_order_and_before_the_battle_is_judged():
    events = (
        LevelEvent(opened=(6, 0), message="Next round."),
        LevelEvent(falls="b1", arrive="heir", open=((6, 0),), shut=((4, 0),)),
        LevelEvent(opened=(6, 0), message="At once."),
    )
    fought = battle("a1../.+..2", groups={"b2": "heir"}, events=events, doors=(Door((6, 0), "red"),), **KILL)
    happened = DoorMoved((6, 0), True), Arrived("b2", (9, 0)), DoorMoved((4, 0), False), Announced("At once.")
    assert fight(fought, r1=STRIKE)[-4:] == happened
    assert fight(fought) == (Announced("Next round."),)


@pytest.mark.parametrize(
    ("when", "result"), [({"round": 3}, None), ({"enters": Enters("red", ((5, 0),))}, Result("red", "rout", 1))]
)
def test_only_a_group_due_by_a_round_saves_a_side_from_rout(when, result):
    fought = battle("a1......2", groups={"b2": "help"}, events=(LevelEvent(**when, arrive="help"),), **KILL)
    fight(fought, r1=STRIKE)
    assert fought.result == result


@pytest.mark.parametrize("who", COMMANDERS)
def test_every_commander_copes_with_a_side_that_is_yet_to_come(who):
    fought = battle("a.......1", groups={"b1": "help"}, events=(LevelEvent(round=3, arrive="help"),))
    assert fought.fight(*(give_orders(who, fought.view, side, 1) for side in SIDES)).after.result is None


def test_a_group_takes_a_new_stance():
    events = (LevelEvent(round=1, stance=NewStance("watch", "advance")),)
    fought = battle("a..............1", groups={"b1": "watch"}, stances={"b1": "hold"}, events=events)
    assert give_orders("veteran", fought.view, "blue", 1)["b1"].action is Action.WAIT
    fight(fought)
    assert give_orders("veteran", fought.view, "blue", 1)["b1"].action is Action.MARCH


def ambush():
    """The hidden wolves come first in the file, and would raise the round limit and number their fellow."""
    plain = drawn("abc.........12", blue="teeth")
    plain = replace(plain, fighters=tuple(replace(man, name="") for man in plain.fighters[:-1]))
    hidden = tuple(replace(plain.fighters[-1], at=(x, 0), group="Lurkers") for x in (7, 8, 9))
    events = (LevelEvent(enters=Enters("red", ((4, 0),)), message="Surprise", arrive="Lurkers"),)
    return plain, replace(plain, fighters=hidden + plain.fighters, events=events)


def test_a_view_is_the_same_with_an_ambush_as_without_until_it_is_sprung():
    plain, trapped = ambush()
    without, with_ambush = Battle(plain, 3), Battle(trapped, 3)
    assert (with_ambush.view.level, with_ambush.view.state) == (without.view.level, without.view.state)
    assert trapped.last_round == plain.last_round
    assert names_of(plain).items() <= names_of(trapped).items()
    assert not any(word in pickle.dumps(with_ambush.view) for word in (b"Lurkers", b"Surprise"))
    assert not only(fight(Battle.imagine(with_ambush.view, LoadedDice()), r3=along(3, 4)), Arrived)
    assert [each.fighter for each in only(fight(with_ambush, r3=along(3, 4)), Arrived)] == ["b2", "b3", "b4"]
    assert with_ambush.view.level.roster == trapped.roster
    assert with_ambush.view.level.last_round == plain.last_round


def test_an_announced_arrival_gives_away_nothing_else_of_its_event():
    events = (LevelEvent(round=2, message="Secret", arrive="late", open=((3, 0),)),)
    view = battle("a..+..12", groups={"b2": "late"}, events=events).view
    assert view.level.events == (LevelEvent(round=2, arrive="late"),)


def test_any_objective_wins_but_a_bonus_only_counts():
    bonus = Objective("red", "hold", ((1, 0),), bonus=True)
    ways = Objective("blue", "hold", ((0, 0),)), bonus, Objective("red", "escape", ((2, 0),))
    fought = Battle(drawn("a............1").with_objectives(*ways))
    fight(fought, r1=along(1))
    assert fought.result is None
    fight(fought, r1=along(2))
    assert fought.result == Result("red", "objective", 2)
    assert objectives_met(fought.view.level, fought.view.state) == list(ways[1:])


def test_a_target_who_is_yet_to_come_has_not_fallen():
    events, slay = (LevelEvent(round=5, arrive="lord"),), Objective("red", "slay", target="b2")
    fought = battle("a.......12", groups={"b2": "lord"}, events=events, objective=slay)
    assert (fight(fought), fought.result) == ((), None)


def test_an_objective_that_is_lost_is_announced_once():
    ways = Objective("red", "hold", ((5, 0),)), Objective("blue", "escape", ((0, 0),), count=2)
    level = drawn(".a1.......2", kits=KILL["kits"]).with_objectives(*ways)
    fought = Battle(level, dice=LoadedDice(KILL["speed"], KILL["test"]))
    told = [[beat.text for beat in beats_of(level, fought.fight(orders, {}))] for orders in ({"r1": STRIKE}, {})]
    assert told[0][-1] == "Blue can no longer get 2 fighters to the marked ground."
    assert told[1] == ["Both sides wait."]
    assert progress(level, fought.view.state, {}, 1)[1] == 0
