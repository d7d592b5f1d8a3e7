"""A band's text form."""

import pytest

from game.design.bands import band_text, parse_band
from game.errors import AtBayError
from tests.drawn import RULES


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 spear", "3 spear"),
        ("2 pike:10, 1 broadsword+shield", "2 pike:10, 1 broadsword+shield"),
        ("Short Sword,2x dagger,", "1 short-sword, 2 dagger"),
        ("2 mace, 2H, 2 halberd/dagger", "2 great-mace, 2 halberd/dagger"),
    ],
)
def test_a_band_is_read_as_typed(typed, meant):
    assert band_text(parse_band(RULES, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "write a band as"),
        ("3", "name a weapon"),
        ("0 spear", "1 fighter or more"),
        ("999999999 spear", "at most 200"),
        ("2 speer, 1 halberd+shield", "(?s)nearest is 'spear'.*one-handed"),
    ],
)
def test_a_bad_band_is_refused(typed, cause):
    with pytest.raises(AtBayError, match=cause):
        parse_band(RULES, typed)
