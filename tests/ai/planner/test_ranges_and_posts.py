"""Getting into range across water or with unusual weapons, and past friends at their posts."""

import pytest

from game.rules.kit import Kit
from game.rules.orders import Action
from game.rules.weapons import Weapon
from tests.ai.scenarios import VETERAN_AND_MASTER, at_contact, last_view, orders, rounds
from tests.drawn import RULES, battle, drawn

OWN = RULES.with_weapons(
    Weapon("sling", 2, 2, 0, None, None, None, 2, 5, 1),
    Weapon("banner", 2, 2, 0, None, None, None, None, 1, 1),
    Weapon("spike", 2, 2, 0, 0, None, None, None, 1, 1),
)


@VETERAN_AND_MASTER
def test_two_sides_meet_across_a_moat(who):
    view = at_contact(who, drawn("a......~~......1", red="javelin", blue="javelin"), who)
    assert view.engagements["r1"]["b1"].footing.can_attack


@VETERAN_AND_MASTER
def test_he_draws_the_weapon_that_reaches_across_a_moat(who):
    level = drawn("a.....~~1", red="dagger/javelin", blue="dagger", defender="blue")
    assert last_view(who, level).state.result.winner == "red"


@VETERAN_AND_MASTER
def test_he_keeps_clear_of_a_foe_whom_he_cannot_answer(who):
    assert orders(who, battle("..a~~1", red="dagger", blue="spear").view)["r1"].action is Action.WITHDRAW
    level = drawn("a........~~1", red="dagger", blue="spear", round_limit=5)
    assert not any(view.state.engagements for view in rounds(who, level))


@VETERAN_AND_MASTER
@pytest.mark.parametrize("arms", [Kit("sling"), Kit("banner", sidearm="dagger")])
def test_he_gets_a_weapon_that_is_useless_toe_to_toe_into_play(who, arms):
    level = drawn(".....a1", red=arms, blue=Kit("banner"), rules=OWN, defender="blue")
    assert last_view(who, level).state.result.winner == "red"


def test_the_veteran_does_not_draw_back_and_forth_for_a_range_that_the_map_does_not_offer():
    level = drawn("a..1", red=Kit("spike", sidearm="sling"), blue=Kit("banner"), rules=OWN, defender="blue")
    assert all(view.fighters["r1"].kit.weapon == "spike" for view in rounds("veteran", level))


@VETERAN_AND_MASTER
@pytest.mark.parametrize("stance", ["hold", "guard"])
def test_a_man_at_his_post_lets_a_friend_by_and_steps_back(who, stance):
    level = drawn("#############\na.b.........1\n#############", stances={"r2": stance}, defender="blue")
    assert all(view.fighters["r2"].at == (2, 1) for view in rounds(who, level))
    assert last_view(who, level).state.result.winner == "red"


def test_he_lets_nobody_by_who_would_only_queue_on_his_post():
    view = battle("#####\nabc1.\n#####", stances={"r2": "hold"}).view
    assert orders("veteran", view)["r2"].action is Action.WAIT
