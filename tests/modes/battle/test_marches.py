"""March previews, and several fighters sent to one tile."""

from game.battle import Battle
from game.modes.battle.plan import Plan
from game.rules.events import Stepped
from tests.drawn import battle, drawn, only


def test_the_preview_stops_where_the_foes_reach_does():
    fight = Battle(drawn("a......1", blue="halberd"))
    plan = Plan(fight.view, "red", 0)
    plan.send(["r1"], (6, 0))
    march = plan.marches()["r1"]
    assert (march.steps[-1], march.rest, march.meets) == ((3, 0), ((4, 0), (5, 0), (6, 0)), ("b1",))
    assert tuple(step.end for step in only(fight.fight(plan.orders, {}).events, Stepped)) == march.steps


def test_a_column_sent_to_one_tile_keeps_its_order():
    plan = Plan(battle("############\ncba........1\n############").view, "red", 0)
    plan.send(plan.band, (5, 1))
    assert [plan.orders[id_].path[-1] for id_ in ("r1", "r2", "r3")] == [(6, 1), (5, 1), (4, 1)]
