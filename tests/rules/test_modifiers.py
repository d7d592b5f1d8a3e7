"""Traits and injuries."""

import pytest

from game.odds.summary import duel_odds
from game.rules.arms import arms_of
from game.rules.ground import Ground
from game.rules.kit import kit_faults
from game.rules.modifiers import INJURIES, TRAITS, modified
from tests.drawn import RULES, kit


@pytest.mark.parametrize("name", [*TRAITS, *INJURIES])
def test_the_solver_sees_each_as_a_real_help_or_harm(name):
    modifier = (TRAITS | INJURIES)[name]
    plain = kit("battle-axe" if modifier.hands == 2 else "mace", health=10)
    gain = duel_odds(RULES, modified(RULES, plain, [modifier]), plain, Ground.TIGHT).chance - 0.5
    assert gain > 0.03 if name in TRAITS else gain < -0.03


def test_a_weapon_that_he_has_never_learnt_is_changed_too_and_only_if_it_fits():
    novice = kit("halberd", sidearm="dagger", skills=())
    assert [skill.attack for skill in modified(RULES, novice, [TRAITS["fencer"]]).skills] == [0, 1]


def test_a_kit_stays_within_its_limits():
    frail = modified(RULES, kit("dagger", health=2, armour=4), list(INJURIES.values()))
    assert (frail.health, arms_of(RULES, frail).move, list(kit_faults(RULES, frail))) == (1, 1, [])
