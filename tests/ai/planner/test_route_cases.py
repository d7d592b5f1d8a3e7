"""Each level in tests/fixtures/routes gets its right value, whichever way up it is drawn."""

from dataclasses import replace

import pytest

from game import load_level
from game.ai.commanders import give_orders
from game.battle import Battle
from game.files.plain_data import decode, encode
from game.lab.batch import Batch
from game.rules.ground import Ground
from game.rules.orders import WAIT, Action
from game.rules.state import Snapshot
from game.rules.view import View
from tests.benchmarks.route_levels import route_level
from tests.route_cases import EVERY_WAY_UP, case


@EVERY_WAY_UP
def test_two_pin_the_postern_and_five_take_the_wide_way_and_nobody_walks_back_out(turn):
    level = turn(case("two-routes"))
    postern = level.roster["r4"].at
    for round_ in Batch(level).rounds(1):
        if round_.before.round in (4, 5, 6):
            blue = [man.at for man in round_.after.fighters if man.side == "blue"]
            at_postern = [at for at in blue if level.board.walk(at, postern) <= 3]
            assert len(at_postern) <= 2 and all(level.board.walk(at, level.roster["r2"].at) <= 8 for at in blue)
            assert at_postern or round_.before.round > 4


@EVERY_WAY_UP
def test_a_runner_takes_the_loop_round_a_foe_who_blocks_the_short_way(turn):
    level = turn(case("pace-blocked-by-foe"))
    tally = Batch(level).fight(range(1, 13))
    assert tally.wins("red") >= 8 and not tally.timeouts and not tally.doubts["pacing"]


@EVERY_WAY_UP
def test_he_walks_round_a_pike_that_he_cannot_reach(turn):
    tally = Batch(turn(case("pike-island"))).fight(range(1, 13))
    assert tally.wins("red") >= 8 and not tally.doubts["pacing"]
    assert not any(blow.weapon.startswith("pike") for blow in tally.hits)


@pytest.mark.parametrize("name", ["pace-blocked-by-foe", "pike-island"])
def test_the_master_finds_those_ways_too(name):
    level = case(name)
    contact = next(each.after for each in Batch(level, red="master").rounds(1) if each.after.engagements)
    assert level.board.walk(contact.fighters[-1].at, level.roster["r1"].at) >= 9


@EVERY_WAY_UP
def test_a_guard_holds_until_the_foe_is_six_steps_off_by_walk(turn):
    level = turn(case("guard-through-wall"))
    for round_ in Batch(level).rounds(1):
        guard, foe = round_.before.fighters
        if level.board.walk(guard.at, foe.at) <= 6:
            assert round_.before.round > 3 and round_.orders["r1"] != WAIT
            return
        assert round_.orders["r1"] == WAIT
    pytest.fail("the foe never came")


@EVERY_WAY_UP
def test_an_idle_holder_takes_the_postern_and_its_man_moves_a_step_up_the_passage(turn):
    level = turn(case("gate"))
    view = View(level, list(Batch(level, blue="recruit").rounds(2))[3].before)
    assert level.board.ground(level.roster["r4"].at) is Ground.TIGHT
    assert view.fighters["r3"].at == level.roster["r4"].at
    assert view.fighters["r4"].at in level.board.steps(level.roster["r4"].at)
    assert level.board.ground(view.fighters["r4"].at) is Ground.TIGHT


def test_the_veteran_defends_the_gate_better_than_the_recruit():
    recruit, veteran = (Batch(case("gate"), who, "recruit").fight(range(1, 61)) for who in ("recruit", "veteran"))
    assert veteran.wins("red") > recruit.wins("red")


@pytest.mark.parametrize("name", ["08-gorge", "10-drain", "tunnel"])
def test_nobody_paces_in_the_shipped_levels_where_they_did(name):

    level = load_level(name if name == "tunnel" else f"campaign/{name}")
    assert not Batch(level).fight(range(1, 7)).doubts["pacing"]


def test_he_does_not_go_to_and_fro_with_a_foe_who_does_so_across_a_river():
    level = route_level(4_000_116)
    red, blue = replace(level.fighters[2], at=(7, 7), route=((7, 7),)), replace(level.fighters[5], at=(12, 10))
    tally = Batch(replace(level, fighters=(red, blue))).fight(range(1, 4))
    assert not tally.doubts["pacing"] and not tally.doubts["no_blow"]


def test_marches_depend_on_no_seed_and_survive_a_save():

    battle = Battle(case("two-routes"), 3)
    while not battle.result:
        orders = give_orders("veteran", battle.view, "blue", 3)
        restored = Battle.restore(decode(Snapshot, encode(battle.snapshot())))
        again = give_orders("veteran", restored.view, "blue", 99)
        assert all(again[id_] == order for id_, order in orders.items() if order.action is Action.MARCH)
        battle.fight(give_orders("veteran", battle.view, "red", 3), orders)


def test_two_routes_is_left_to_the_planner_since_no_opening_clearly_beats_its_split():
    assert not Batch(case("two-routes")).openings()


@pytest.mark.parametrize(
    ("number", "seed"),
    [
        pytest.param(2, 166, id="a holder drawn from his post by a foe who comes and goes"),
        pytest.param(36, 8, id="an outranged master stepping out of a fight and back in"),
        pytest.param(64, 9, id="a defender changing his ground as the foe goes round"),
    ],
)
def test_nobody_paces_where_a_master_attacks(number, seed):
    assert not Batch(route_level(number), "master", seed=1).fight(range(seed, seed + 1)).doubts["pacing"]
