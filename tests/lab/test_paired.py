"""Paired differences between two levels' wins."""

from random import Random

import pytest

from game.lab.paired import Wins, difference


def test_only_battles_that_both_fought_are_compared():
    before = Wins.of(range(1, 5), ["red", "blue", None, "blue"])
    after = Wins.of(range(2, 4), ["red", "red"]) | Wins.of(range(4, 6), ["blue", "red"])
    assert difference(before, after, "red")[::3] == (2 / 3, 3)
    assert difference(before, after, "blue")[::3] == (-1 / 3, 3)
    assert difference(before, Wins(), "red") == (0, -1, 1, 0)


def test_the_interval_covers_the_true_difference_95_times_in_100():
    random, covered = Random(1), 0
    for _ in range(1_000):
        pairs = random.choices(
            [("red", "red"), ("blue", "red"), ("red", "blue"), ("blue", "blue")], [50, 15, 5, 30], k=100
        )
        found = difference(*(Wins.of(range(100), winners) for winners in zip(*pairs, strict=True)), "red")
        covered += found.low <= 0.1 <= found.high
    assert covered == pytest.approx(955, abs=20)
