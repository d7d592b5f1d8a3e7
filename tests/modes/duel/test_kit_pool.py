"""The kits that a match offers, and their codes."""

from game.files.fighters import NamedKit
from game.modes.duel.arenas import plain_arena
from game.modes.duel.kit_pool import code_of, kit_pool_for, place_of
from game.rules.kit import Kit


def test_every_kit_has_a_code_of_its_own():
    pool = kit_pool_for([plain_arena()], [NamedKit(Kit("mace"), str(number)) for number in range(20)])
    assert len(pool) == 40
    assert [place_of(*code_of(place)) for place in range(40)] == list(range(40))
