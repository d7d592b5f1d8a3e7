"""Which way each fighter takes."""

from game.ai.planner.commitment import turning_cost
from game.ai.planner.costs import Costs
from game.ai.planner.grid import grid_of
from game.ai.planner.side_plan import SidePlan
from game.battle import Battle
from game.rules.ground import Ground
from game.rules.level import Objective
from game.rules.orders import Action, Order
from tests.ai.scenarios import VETERAN_AND_MASTER, last_view, orders, rounds
from tests.drawn import drawn

TUNNEL_AND_FIELD = """
    ..................
    ..................
    ..................
    ....#########.....
    .ab.,,,,,,,,1.....
    ....#########.....
"""


def test_the_short_weapon_takes_the_tunnel_and_the_long_one_the_field():
    level = drawn(TUNNEL_AND_FIELD, kits={"r1": "dagger", "r2": "halberd"}, stances={"b1": "hold"}, defender="blue")
    view = list(rounds("veteran", level, rehearses=False))[1]
    assert [view.board.ground(view.fighters[id_].at) is Ground.TIGHT for id_ in ("r1", "r2")] == [True, False]


@VETERAN_AND_MASTER
def test_a_free_exit_is_better_than_a_nearer_guarded_one(who):
    objective = Objective("red", "escape", ((0, 0), (17, 0)))
    view = last_view(who, drawn("..1...a...........", stances={"b1": "hold"}, objective=objective))
    assert [(man.at, man.health) for man in view.state.escaped] == [((17, 0), 15)]


def test_with_no_time_for_the_long_way_he_takes_the_short_one():
    objective = Objective("red", "escape", ((0, 0), (17, 0)))
    level = drawn("..1...a...........", stances={"b1": "hold"}, objective=objective, round_limit=2)
    assert orders("veteran", Battle(level).view)["r1"].path[-1] == (0, 0)


def test_each_time_that_he_has_turned_back_another_turn_costs_him_more():
    battle = Battle(drawn("..........a..........\n#####################\n1...................."))
    grid, costs = grid_of(battle.view.board), []
    for step, behind in ((11, 0), (10, 20), (11, 0)):
        battle.fight({"r1": Order(Action.MARCH, path=((step, 0),))}, {})
        back, on = (Costs(grid, {0: grid.set_of([(x, 0)])}) for x in (behind, 20 - behind))
        assert turning_cost(battle.view, battle.view.fighters["r1"], on) == 0
        costs.append(turning_cost(battle.view, battle.view.fighters["r1"], back))
    assert 0 < costs[0] < costs[1] < costs[2]


def test_fronts_that_nobody_can_reach_do_not_make_a_general_melee_of_a_small_fight():
    level = drawn(
        """
        ##################
        ####,,,,,,,,,,,,##
        ####,##########,##
        #,,,b,,,#######,##
        #,O,,,O,#####,,,,#
        #,,,,,,,#####,,14#
        ,c,,,,,a+,,,,,,25#
        #,,,,,,,#####,,36#
        #,O,,,O,#####,,,,#
        #,,,,,,,##########
        ##################
        """,
        floor=",",
        stances=dict.fromkeys(("r1", "r2", "r3"), "hold"),
    )
    plan = SidePlan(Battle(level).view, "blue")
    assert len(plan.ways.distinct) > 8
    assert len({share.way for share in plan.share_out(plan.free).values()}) == 2
