"""Seeded dice."""

from game.rules.dice import SeededDice


def test_dice_are_a_stable_hash():
    assert [SeededDice(7).roll(round_, "r1", "test", 12) for round_ in range(1, 9)] == [12, 7, 1, 3, 12, 7, 5, 7]
