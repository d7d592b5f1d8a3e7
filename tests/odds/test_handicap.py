"""The handicap gives the odds that it promises."""

import pytest

from game.odds.handicap import find_handicap
from game.odds.summary import duel_odds
from game.rules.ground import Ground
from tests.drawn import RULES, kit


@pytest.mark.parametrize(("foe", "target"), [("halberd", 50), ("mace", 30), ("dagger", 80)])
def test_the_changed_kits_solve_to_the_target(foe, target):
    kits = kit("dagger"), kit(foe)
    found = find_handicap(RULES, kits, Ground.TIGHT, target)
    chance = duel_odds(RULES, *found.applied(RULES, kits), Ground.TIGHT).chance
    assert found.reached and chance == pytest.approx(target / 100, abs=0.0201)


def test_an_even_duel_is_left_alone():
    kits = kit("mace"), kit("mace")
    assert find_handicap(RULES, kits, Ground.TIGHT).applied(RULES, kits) == kits
