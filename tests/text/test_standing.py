"""How two fighters stand."""

import pytest

from game.text.standing import apart_text
from tests.drawn import battle


@pytest.mark.parametrize(
    ("picture", "text"),
    [
        ("ab1", "2 tiles away, with somebody in the way."),
        ("a#1", "2 tiles away, with no clear line between."),
        ("a..1", "3 tiles away: out of range of both weapons."),
        ("a....1", "5 tiles away, and not engaged."),
    ],
)
def test_two_who_are_near_and_not_engaged_are_told_why(picture, text):
    assert apart_text(battle(picture).view, "r1", "b1") == text
