"""The master's tactics, each beside a recruit who fails at it."""

import pytest

from game.ai.commanders import commander
from game.ai.master.duel_values import DuelValues
from game.ai.master.lookahead import flee
from game.ai.master.melee import mix_against
from game.ai.planner.side_plan import SidePlan
from game.ai.stances import FIGHT
from game.battle import Battle
from game.odds.duel import clear_cache
from game.rules.ground import Ground
from game.rules.legality import refusal
from game.rules.level import Objective
from game.rules.orders import Action, Order
from tests.ai.scenarios import at_contact, idle, orders, rounds, wins, wounded
from tests.drawn import RULES, battle, drawn, kit
from tests.odds.best_response import gain_against

BOTH = pytest.mark.parametrize(("who", "succeeds"), [("master", True), ("recruit", False)])


@BOTH
def test_he_holds_a_door(who, succeeds):
    picture = """
        ......#.........
        a.....#........1
        b..............2
        c.....#........3
        ......#.........
    """
    view = at_contact(who, drawn(picture, red="broadsword", blue="broadsword", defender="red"), "recruit")
    fighting = [sum(bool(view.engagements[man.id]) for man in view.band(side)) for side in ("red", "blue")]
    assert (fighting[0] > fighting[1] == 1) == succeeds


@BOTH
def test_he_relieves_a_wounded_front_man(who, succeeds):
    given = orders(who, wounded(battle("#####\n.ba1.\n#####").view, r1=3))
    assert (given == {"r1": Order(Action.WITHDRAW, "b1", (1, 1)), "r2": Order(Action.WAIT)}) == succeeds


@BOTH
def test_he_refuses_a_tunnel_with_pikes_when_there_is_a_way_round(who, succeeds):
    picture = """
        ...................
        ...................
        ...................
        .....#########.....
        .....#########.....
        ..a..,,,,,,,,,...1.
        ..b..#########...2.
    """
    level = drawn(picture, red="pike", blue="dagger", defender="blue")
    view = at_contact(who, level, "recruit")
    grounds = {pair.footing.gap.ground for man in view.band("red") for pair in view.engagements[man.id].values()}
    assert (Ground.TIGHT not in grounds) == succeeds


@BOTH
def test_he_attacks_when_the_objective_needs_it(who, succeeds):
    """A decoy stands nearer than the man whose count is running."""
    objective = Objective("blue", "hold", ((16, 0),), rounds=6)
    level = drawn(
        "2.....a.........1", red="greatsword", blue=kit("dagger", health=8), objective=objective, defender="red"
    )
    assert (list(at_contact(who, level).engagements["r1"]) == ["b1"]) == succeeds


@pytest.mark.parametrize(("edition", "least"), [(1, 0.2), (2, 0.15)])
def test_in_a_duel_he_allows_for_the_wall_behind_him(edition, least):
    def withdraws(picture):
        view = battle(
            picture, red="spear", blue="dagger", speed={"r1": 1, "b1": 2}, rules=RULES.in_edition(edition)
        ).view
        mix = mix_against(view, DuelValues(view), view.fighters["r1"], view.fighters["b1"], FIGHT).mix
        return sum(share for order, share in mix.items() if order.action is Action.WITHDRAW)

    assert withdraws("....a1..") > least
    assert withdraws("####....\n###a1...\n####....") == 0


def sets_up(view, side, dice):
    return {
        man.id: Order(Action.SET_UP, min(view.engagements[man.id]))
        for man in view.band(side)
        if view.engagements[man.id]
    }


def camps(view, side, dice):
    given = commander("recruit")(view, side, dice)
    return {id_: order for id_, order in given.items() if order.action not in (Action.MARCH, Action.CLOSE)}


def flees(view, side, dice):
    plan, given = SidePlan(view, side), {}
    for man in view.band(side):
        order = Order(Action.WITHDRAW, min(view.engagements[man.id])) if view.engagements[man.id] else flee(plan, man)
        if refusal(view, man.id, order) is None:
            given[man.id] = order
    return given


@pytest.mark.parametrize("edition", [1, 2])
def test_he_has_an_answer_to_one_who_only_sets_up(edition):
    assert wins("master", drawn("a.......1", defender="blue", round_limit=20).in_edition(edition), sets_up, 6) == 6


def test_he_has_an_answer_to_those_who_camp_by_a_door():
    picture = """
        .......#.....
        .............
        .......#.....
        .......#.....
        a......#..2..
        b........1...
        c......#..3..
        .......#.....
    """
    level = drawn(picture, red="broadsword", blue="broadsword", defender="blue")
    assert wins("master", level, camps, 12) >= max(7, wins("recruit", level, camps, 12) + 1)


def test_he_has_an_answer_to_one_who_only_runs():
    picture = """
        a............
        b............
        ..#########..
        ..#########..
        ..#########..
        .............
        ............1
    """
    assert wins("master", drawn(picture, defender="blue"), flees, 3) == 3


@pytest.mark.parametrize(
    ("text", "foe", "ground"), [("mace", "mace", Ground.TIGHT), ("halberd", "war-sledge", Ground.TIGHT)]
)
def test_an_exact_best_response_gains_under_a_point(text, foe, ground):
    def policy(view, fighter, foe):
        mix = mix_against(view, DuelValues(view), view.fighters[fighter], view.fighters[foe], FIGHT).mix
        assert orders("master", view)[fighter] in mix
        return mix

    assert gain_against(RULES, kit(text), kit(foe), ground, policy) < 0.01


def test_what_is_cached_never_changes_his_choice():
    level = drawn("a...T...1\nb.......2", kits={"r1": "spear", "b2": "mace"})
    warm = [[view.state for view in rounds("master", level, "veteran")] for _ in range(2)][1]
    cold = []
    for view in rounds("master", level, "veteran"):
        cold.append(view.state)
        clear_cache()
    assert cold[:4] == warm[:4] and cold[-1] == warm[-1]


def test_he_does_not_wait_for_ever_on_a_foe_who_does_not_come():
    *_, view = rounds("master", drawn("####......\na,,,.....1\n####......", red="dagger", blue="pike"), idle)
    assert view.state.result.winner == "red"


def test_with_no_better_ground_to_wait_on_even_the_underdog_comes_at_once():
    assert at_contact("master", drawn("a.........1", red="dagger", blue="halberd")).state.round <= 3


@pytest.mark.parametrize(("health", "solved"), [(15, True), (60, True), (999, False)])
def test_the_master_does_not_stop_to_solve_a_duel_of_hundreds_of_hits(health, solved):
    view = battle("a1", red="short-sword", blue=kit("pike", health=health, armour=4)).view
    assert DuelValues(view).can_solve(*(man.kit for man in view.state.fighters)) == solved
    assert refusal(view, "r1", orders("master", view)["r1"]) is None


def test_he_looks_ahead_past_the_escape_of_the_foe_whom_he_would_flank():
    picture = """
        a.............1...............
        ..............................
        b............................2
    """
    level = drawn(picture, defender="red").with_objectives(Objective("blue", "escape", goal=((17, 0),), count=2))
    assert set(orders("master", Battle(level).view)) == {"r1", "r2"}
