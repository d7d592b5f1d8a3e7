"""The chances of tests and Speed rolls, against icepool and against the engine's own roll."""

from collections import Counter
from dataclasses import replace
from itertools import product

import icepool
import pytest

from game.odds.chances import level_chances, roll_chances
from game.odds.lane import Lane
from game.odds.position import Roll
from game.rules.ground import Ground
from game.rules.ruleset import Numbers, Options
from game.rules.speed import roll_speed
from tests.drawn import RULES, kit


@pytest.mark.parametrize("lead", range(-19, 20, 2))
def test_test_odds_are_icepools(lead):
    def levels(margin):
        size = 0 if margin == 0 else 1 if abs(margin) <= 3 else 2 if abs(margin) <= 6 else 3
        return size if margin > 0 else -size

    results = (icepool.d12 + lead - icepool.d12).map(levels)
    expected = [float(results.probability(result)) for result in range(-3, 4)]
    assert level_chances(Numbers(), lead) == pytest.approx(expected)


def test_speed_odds_are_icepools():
    """A dagger at +5 pays 7 against a halberd at +3, and cannot attack from 4 tiles."""
    lane = Lane(RULES, (kit("dagger"), kit("halberd")), Ground.OPEN)
    rolls = icepool.map(
        lambda own, foes: (own >= 10, foes >= 10, own > foes), icepool.d12 + 5 + 2 - 7, icepool.d12 + 3 - 3
    )
    found = roll_chances(lane.pairs[lane.meetings[False, False]], (2, -3))
    assert {(*roll.ready, roll.opening[0]): chance for roll, chance in found.items()} == pytest.approx(
        {tuple(roll): float(rolls.probability(roll)) for roll in rolls.outcomes()}
    )


@pytest.mark.parametrize("options", [Options(), Options(speed_die=10), Options(reach=False), Options(speed=False)])
def test_remembered_speed_rolls_are_those_of_every_pair_of_dice(options):
    rules = replace(RULES, options=options)
    for kits in (("rapier+dagger", "mace"), ("dagger", "spear"), ("pike", "javelin")):
        lane = Lane(rules, tuple(map(kit, kits)), Ground.OPEN)
        for pair, edges in product(lane.pairs.values(), ((0, 0), (2, -3))):
            dice = list(product(range(1, options.speed_die + 1), repeat=2))
            counts = Counter(Roll.of(*rolls, inside) for rolls, inside in (roll_speed(pair, d, edges) for d in dice))
            assert roll_chances(pair, edges) == {roll: count / len(dice) for roll, count in counts.items()}
