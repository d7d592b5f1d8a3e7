from dataclasses import replace

import pytest

from game.ai.commanders import give_hints, give_orders, uses_opening
from game.ai.intents import intents_of
from game.ai.planner.openings import candidate_openings
from game.ai.veteran.rehearsal import MOST_FIGHTERS, opening_for, opening_of, with_opening_of
from game.battle import Battle
from game.files.plain_data import decode, encode
from game.lab.batch import Batch
from game.lab.report.line_report import line_sentences, opening_json
from game.modes.battle.session import HUMAN
from game.rules.faults import level_faults
from game.rules.level import Fighter, LevelEvent
from game.rules.state import Snapshot
from game.rules.view import View
from tests.benchmarks.route_levels import route_level
from tests.drawn import drawn, kit

# The planner alone sends a spear into the doorway that the two defenders keep, ahead of two daggers.
DOORWAY = route_level(2_000_194)


def unrehearsed(level):
    first, *rest = level.fighters
    return replace(level, fighters=(replace(first, route=(first.at,)), *rest))


def test_the_opening_wins_a_level_that_the_planner_alone_loses():
    own, rehearsed = (Batch(level).fight(range(1, 13)).wins("red") for level in (unrehearsed(DOORWAY), DOORWAY))
    assert own <= 3 and rehearsed >= 9


def test_a_route_to_his_own_tile_costs_no_round_and_leaves_the_ways_to_the_planner():
    level = unrehearsed(DOORWAY)
    assert opening_of(level, "red") is None
    assert give_orders("veteran", Battle(level).view, "red", 0) == give_orders(
        "autopilot", Battle(DOORWAY).view, "red", 0
    )


@pytest.mark.parametrize("who", ["veteran", "master"])
def test_those_who_are_sent_march_to_the_waypoint_whatever_the_seed(who):
    opening, view = opening_of(DOORWAY, "red", who), Battle(DOORWAY).view
    walks = DOORWAY.board.walks_to(opening.via)
    for seed in (1, 2):
        orders = give_orders(who, view, "red", seed)
        for id_ in opening.sent(view):
            path = orders[id_].path
            assert walks[path[-1]] == walks[view.fighters[id_].at] - len(path)


def test_a_save_keeps_to_the_opening_and_the_intents_to_what_a_player_would_meet():
    battle = Battle(DOORWAY, 4)
    while not battle.view.state.engagements:
        restored = Battle.restore(decode(Snapshot, encode(battle.snapshot())))
        orders = give_orders("veteran", battle.view, "red", 4)
        assert orders == give_orders("veteran", restored.view, "red", 9)
        plain = give_orders("veteran", battle.view, "red", 4, rehearses=False)
        assert plain == {id_: each.likeliest for id_, each in intents_of("veteran", battle.view, "red").items()}
        battle.fight(orders, give_orders("veteran", battle.view, "blue", 4))


def test_against_a_player_or_his_stand_ins_the_veteran_keeps_to_the_planner():
    def first_orders(level, foe):
        return {id_: order for id_, order in next(Batch(level, blue=foe).rounds(1)).orders.items() if id_[0] == "r"}

    plain = first_orders(unrehearsed(DOORWAY), "veteran")
    assert first_orders(DOORWAY, "reader") == first_orders(DOORWAY, "autopilot") == plain
    assert first_orders(DOORWAY, "veteran") == first_orders(DOORWAY, "recruit") != plain
    assert not uses_opening("veteran", HUMAN)


def test_a_fall_or_an_arrival_ends_the_opening():
    view, opening = Battle(DOORWAY).view, opening_of(DOORWAY, "red")
    assert opening.sent(view) and opening_for(view, "red") is opening
    assert not opening.sent(View(DOORWAY, replace(view.state, fighters=view.state.fighters[:-1])))
    assert opening_for(View(DOORWAY, replace(view.state, arrived=("help",))), "red") is None


def test_only_the_attacker_of_a_small_level_rehearses():
    crowd = [Fighter("blue", (x, 15), kit("dagger")) for x in range(1, MOST_FIGHTERS)]
    assert opening_of(DOORWAY, "blue") is None
    assert opening_of(replace(DOORWAY, defender=None, objective=None), "red") is None
    assert opening_of(replace(DOORWAY, fighters=(*DOORWAY.fighters, *crowd)), "red") is None


def test_a_hidden_ambush_has_no_part_in_the_choice():
    hidden = Fighter("blue", (5, 4), kit("halberd"), group="ambush")
    level = replace(DOORWAY, fighters=(*DOORWAY.fighters, hidden), events=(LevelEvent(falls="Chief", arrive="ambush"),))
    assert opening_of(level, "red") == opening_of(DOORWAY, "red")


def test_no_opening_sends_a_holder_or_goes_where_the_band_cannot_walk():
    level = drawn("a.......~....\nb.......~....\nc......1~....", stances={"r3": "hold"}, defender="blue")
    openings = candidate_openings(Battle(level).view, "red")
    assert openings and all(each.via[0] < 8 and "r3" not in dict(each.last_rounds) for each in openings)


def test_a_borrowed_opening_becomes_routes_unless_its_waypoint_is_walled_up():
    opening = opening_of(DOORWAY, "red")
    longer = replace(DOORWAY, round_limit=19)
    routes = with_opening_of(longer, DOORWAY, "red").routes
    assert {id_ for id_, route in routes.items() if route == (opening.via,)} == set(dict(opening.last_rounds))
    walled = with_opening_of(replace(longer, map=DOORWAY.board.with_tiles({opening.via: "#"}).rows), DOORWAY, "red")
    assert not list(level_faults(walled)) and (opening.via,) not in walled.routes.values()


def test_the_lab_says_how_the_attackers_open():
    tally, opening = Batch(DOORWAY, detailed=True).fight(range(1, 3)), opening_of(DOORWAY, "red")
    sent = sorted(dict(opening.last_rounds))
    assert opening_json(DOORWAY, tally) == {"side": "red", "via": opening.via, "fighters": sent}
    assert f"by way of {list(opening.via)}" in line_sentences(DOORWAY, tally)[0]
    assert opening_json(DOORWAY, Batch(DOORWAY, "recruit", detailed=True).fight(range(1, 2))) is None


def test_a_master_who_has_rehearsed_marches_as_in_the_rehearsal():
    level = unrehearsed(route_level(5_000_018))

    def marches(who, rehearses):
        battle, given = Battle(level), []
        while not battle.view.state.engagements:
            given.append(give_orders(who, battle.view, "red", 0, rehearses))
            battle.fight(given[-1], give_orders("veteran", battle.view, "blue", 0))
        return given

    assert marches("master", True) == marches("veteran", True) != marches("master", False)


def test_a_hint_is_what_the_master_would_order_with_no_opening():
    view = Battle(DOORWAY).view
    hinted = {id_: hint.order for id_, hint in give_hints(view, "red", 0).items()}
    assert hinted == give_orders("master", view, "red", 0, rehearses=False) != give_orders("master", view, "red", 0)
