"""Why a side lost."""

from dataclasses import replace

from game.battle import Battle
from game.modes.battle.debrief import debrief, records, share_left, turning_round
from game.rules.level import LevelEvent, Objective
from game.rules.orders import Action, Order
from tests.drawn import battle, drawn


def test_a_halberd_beaten_in_a_tunnel_is_told_about_range():
    fight = battle("##\na1\n##", red="halberd", blue="dagger", speed={"r1": 1, "b1": 12})
    rounds = []
    while not fight.result:
        rounds.append(fight.fight({"r1": Order(Action.FEND, "b1")}, {"b1": Order(Action.STRIKE, "r1")}))
    level = fight.view.level
    assert debrief(level, rounds, "red")[0].finding.startswith(
        "The halberd fought 2 tests at 1 tile, where the foe's weapon was 7"
    )
    assert debrief(level, rounds, "blue") == []
    assert (turning_round(level, rounds, "blue"), turning_round(level, rounds, "red")) == (1, None)


def test_a_record_counts_blows_wounds_and_right_reads():
    fight = battle("a1", speed={"r1": 12, "b1": 12}, test={"r1": 12, "b1": 1})
    fought = fight.fight({"r1": Order(Action.STRIKE, "b1")}, {"b1": Order(Action.TRICK, "r1")})
    red, blue = records(fight.view.level, [fought]).values()
    lost = 15 - fight.view.state.fighters[1].health
    assert (red.hits, red.dealt, red.taken, red.reads, red.guesses) == (3, lost, 0, 1, 1)
    assert (blue.hits, blue.taken, blue.reads, blue.guesses) == (0, lost, 0, 1)


def test_an_arrival_is_no_gain_in_health_and_an_unsprung_ambush_is_no_loss():
    level = drawn("a.b.1.2.3")
    groups = "", "help", "", "", "lurkers"
    events = LevelEvent(round=1, arrive="help"), LevelEvent(falls="r1", arrive="lurkers")
    fighters = tuple(replace(man, group=group) for man, group in zip(level.fighters, groups, strict=True))
    level = replace(level, fighters=fighters, events=events)
    fought = Battle(level, 1).fight({}, {})
    states = fought.before, fought.after
    assert {share_left(level, state, fought.after, side) for state in states for side in ("red", "blue")} == {1}
    assert turning_round(level, [fought], "red") is None


def fought_out(fight, **orders):
    rounds = []
    while not fight.result:
        given = {id_: order for id_, order in orders.items() if {id_, order.foe} <= fight.view.fighters.keys()}
        rounds.append(fight.fight(*({id_: given[id_] for id_ in given if id_[0] == side} for side in "rb")))
    return rounds


def findings(picture, orders, **level):
    dice = dict.fromkeys(orders, 12)
    fight = battle(picture, speed=dice, test=dice, **level)
    strikes = {id_: Order(Action.STRIKE, foe) for id_, foe in orders.items()}
    return [each.finding for each in debrief(fight.view.level, fought_out(fight, **strikes), "red")]


def test_the_debrief_leads_with_numbers_and_losses():
    assert findings("1a2", {"b1": "r1"})[0] == "Red was outnumbered, 1 against 2."
    timed = {"round_limit": 4, "defender": "blue"}
    assert findings("a1.....b", {"b1": "r1"}, **timed)[0] == "1 of 2 fell, and too few were left to win in time."
    assert findings("a1.....b", {}, **timed)[0] == "Time ran out."


def test_a_winner_is_told_of_a_fall_and_a_missed_bonus():
    bonus = Objective("red", "hold", ((3, 0),), bonus=True)
    told = findings("a1.....b", {"b1": "r1"}, round_limit=4, defender="red", objective=bonus)
    assert told[0].startswith("r1 fell to b1 in round") and told[1] == "A bonus was missed."
