"""Why a side lost."""

from dataclasses import replace

from game.battle import Battle
from game.modes.battle.debrief import debrief, records, share_left, turning_round
from game.rules.level import LevelEvent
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
