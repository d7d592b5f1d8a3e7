"""The review of a duel."""

import pickle
from dataclasses import replace
from itertools import pairwise, product

import pytest

from game.ai.commanders import commander, fight_out
from game.battle import Battle
from game.errors import AtBayError
from game.odds.review import review
from game.odds.summary import duel_odds
from game.rules.ground import Ground
from game.rules.orders import Action, Order
from tests.drawn import RULES, LoadedDice, drawn, kit

YARD = """
    ......#####..
    a...........1
    ......#####..
    """


def one_round(picture, red_order, blue_order, speed=None, test=None, **level):
    level = drawn(picture, **level)
    round_ = Battle(level, dice=LoadedDice(speed, test)).fight({"r1": red_order}, {"b1": blue_order})
    return review(level, [round_]).rounds[0]


@pytest.mark.parametrize("seed", range(3))
def test_it_adds_up_from_the_start_to_the_result_and_for_either_side(seed):
    level = drawn(YARD, red="spear/dagger", blue="short-sword")
    rounds = list(fight_out(Battle(level, seed), commander("recruit"), commander("recruit")))
    red, blue = review(level, rounds), review(level, rounds, "blue")
    assert (
        red.start
        == red.rounds[0].before
        == duel_odds(RULES, kit("spear/dagger"), kit("short-sword"), Ground.OPEN).chance
    )
    assert red.end == {"red": 1, "blue": 0}[rounds[-1].after.result.winner]
    assert red.start + red.speed_dice + red.test_dice + red.choices == pytest.approx(red.end)
    assert all(first.after == second.before for first, second in pairwise(red.rounds))
    assert (blue.start, blue.dice, blue.choices) == pytest.approx((1 - red.start, -red.dice, -red.choices))
    assert pickle.loads(pickle.dumps(red)) == red


def test_the_test_dice_give_nothing_on_average_and_leave_the_choices_alone():
    orders = Order(Action.STRIKE, "b1"), Order(Action.WITHDRAW, "r1")
    by_difference = {
        each: one_round("...a.1....", *orders, speed={"r1": 12}, test={"r1": 1 + max(each, 0), "b1": 1 - min(each, 0)})
        for each in range(-11, 12)
    }
    rounds = [by_difference[own - foes] for own, foes in product(range(12), repeat=2)]
    assert sum(each.test_dice for each in rounds) == pytest.approx(0, abs=1e-9)
    assert by_difference[11].test_dice > 0.1 > 0 > by_difference[-11].test_dice
    assert max(each.choices for each in rounds) - min(each.choices for each in rounds) < 1e-9


def test_winning_the_speed_roll_is_luck():
    orders = Order(Action.SET_UP, "b1"), Order(Action.SET_UP, "r1")
    assert one_round("..a1..", *orders, speed={"r1": 12, "b1": 1}).speed_dice > 0.03
    assert one_round("..a1..", *orders, speed={"r1": 1, "b1": 12}).speed_dice < -0.03


def test_waiting_under_a_blow_is_a_slip():
    seen = one_round("..a1..", Order(Action.WAIT), Order(Action.STRIKE, "r1"), speed={"r1": 12, "b1": 12})
    assert seen.choices < -0.1
    assert seen.slips[0] > 0.1
    assert seen.slips[1] == 0
    assert sum(seen.mixes[0].values()) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize(("edition", "cost"), [(1, 0.05), (2, 0.03)])
def test_marching_into_a_tunnel_with_a_spear_is_a_choice(edition, cost):
    level = drawn("...#########......\n..a..............1\n...#########......", red="spear").in_edition(edition)
    march = Order(Action.MARCH, path=((3, 1), (4, 1), (5, 1)))
    (seen,) = review(level, [Battle(level).fight({"r1": march}, {})]).rounds
    assert (seen.engaged, seen.dice) == (False, 0)
    assert seen.choices < -cost


def test_a_draw_by_the_round_limit_ends_at_a_half():
    level = replace(drawn("a.........1", red="pike"), round_limit=1)
    assert review(level, [Battle(level).fight({}, {})]).end == 0.5


def test_no_rounds_yet():
    seen = review(drawn("a.........1", red="pike"), [])
    assert seen.start == seen.end > 0.7


def test_only_one_against_one():
    with pytest.raises(AtBayError, match="one against one"):
        review(drawn("ab..1"), [])


def test_a_right_guess_counts_as_a_choice_whatever_the_dice_then_do():
    def against_set_up(action, die):
        orders = Order(action, "b1"), Order(Action.SET_UP, "r1")
        return one_round("..a1..", *orders, speed={"r1": 12, "b1": 12}, test={"r1": die, "b1": 13 - die})

    lucky, unlucky, wrong = (
        against_set_up(*each) for each in ((Action.TRICK, 12), (Action.TRICK, 1), (Action.STRIKE, 12))
    )
    assert lucky.guess == pytest.approx(unlucky.guess) and lucky.choices == pytest.approx(unlucky.choices)
    assert lucky.guess > 0.01 and lucky.choices > 0.01 and wrong.guess < -0.01
