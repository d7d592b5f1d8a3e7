"""A bout's verdict, in words."""

import pytest

from game.battle import Battle
from game.modes.duel.verdict import deeds, split_text, turning_round, turning_text, worst_slips
from game.odds.review import Review, RoundReview
from game.rules.ground import Ground
from game.rules.orders import Action, Order
from tests.drawn import LoadedDice, drawn

PLAYERS = {"red": "Ann", "blue": "Bo"}
STRIKE, SET_UP, TRICK = Action.STRIKE, Action.SET_UP, Action.TRICK


def rounds_of(*pairs):
    """Each is the first round of a bout in which both are ready."""
    level, dice = drawn("..a1.."), LoadedDice({"r1": 12, "b1": 12}, None)
    return [Battle(level, dice=dice).fight({"r1": Order(red, "b1")}, {"b1": Order(blue, "r1")}) for red, blue in pairs]


@pytest.mark.parametrize(
    ("pairs", "text"),
    [
        (
            [(TRICK, SET_UP), (SET_UP, STRIKE), (STRIKE, TRICK), (STRIKE, STRIKE), (TRICK, STRIKE)],
            "Ann read Bo 3 times in 5. Bo read Ann once.",
        ),
        ([(STRIKE, SET_UP), (STRIKE, STRIKE)], "Bo read Ann once in 2, and still lost. Ann never read Bo."),
        ([(STRIKE, STRIKE)] * 2, "Neither read the other. Ann played Strike twice and Bo played Strike twice."),
        ([], "They never came to blows."),
    ],
    ids=["both", "the loser", "neither", "no rounds"],
)
def test_it_leads_with_who_read_whom(pairs, text):
    assert deeds(rounds_of(*pairs), "red", PLAYERS) == text


def test_the_turning_round_is_the_winners_best_and_the_split_is_his():
    chances = (0.5, 0.5, 0.6, 0.7), (0.7, 0.7, 0.5, 0.2), (0.2, 0.2, 0.2, 0.0)
    review = Review(0.5, tuple(RoundReview(n, Ground.OPEN, True, *each) for n, each in enumerate(chances, 1)))
    turning = turning_round(review, "blue")
    assert turning_text(turning, *rounds_of((STRIKE, SET_UP)), "blue", PLAYERS) == (
        "It turned in round 2: Bo's Set up answered Ann's Strike, and Bo went from 30% to 80%."
    )
    assert split_text(review, "blue", PLAYERS).endswith("Choices moved it by +10, and dice by +40.")
    assert turning_round(review, None) is None


def test_a_bout_of_no_rounds_has_no_turning_round_and_no_slips():
    assert turning_round(Review(0.5, ()), "red") is None and worst_slips(Review(0.5, ()), [], PLAYERS) == []
