"""A kit in words."""

import pytest

from game.rules.ground import Ground
from game.rules.kit import Kit
from game.text.kits import plain_facts, weapon_details
from tests.drawn import RULES


@pytest.mark.parametrize("ground", Ground)
def test_no_two_weapons_have_the_same_facts(ground):
    facts = [tuple(plain_facts(RULES, Kit(id_), ground)) for id_ in RULES.by_id if ":" not in id_]
    assert len(set(facts)) == len(facts) and max(map(len, facts)) <= 6


def test_reach_is_called_length_beside_a_range():
    assert weapon_details(RULES, Kit("dagger")).startswith("Dagger: hits at 1–2 tiles, damage 4, very short (length 0)")
