"""Why a side lost."""

from game.modes.battle.debrief import debrief, worst_round
from game.rules.orders import Action, Order
from tests.drawn import battle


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
    assert (worst_round(level, rounds, "red"), worst_round(level, rounds, "blue")) == (1, None)
