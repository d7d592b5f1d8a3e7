"""Kits as people type them, and the errors for impossible ones."""

import pytest

from game.errors import AtBayError
from game.rules.notation import kit_text, nearest, parse_kit
from tests.drawn import RULES


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("pike:10", "pike:10"),
        ("Short Sword + Shield", "short-sword+shield"),
        ("rapier+dagger", "rapier+dagger"),
        ("HALBERD/short_sword", "halberd/short-sword"),
        ("mace/dagger+shield", "mace+shield/dagger"),
        ("mace, 2H", "great-mace"),
        ("falcion", "falchion"),
    ],
)
def test_a_typed_kit(typed, text):
    assert kit_text(parse_kit(RULES, typed)) == text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("halbred", "nearest is 'halberd'"),
        ("pike:11", "from 5 to 10"),
        ("halberd+shield", "two-handed"),
        ("teeth+shield", "not held in a hand"),
        ("rapier+broadsword", "reach 1 or less"),
        ("dagger/spear", "one-handed"),
        ("mace+shield+dagger", "same hand"),
        ("mace+", "write a fighter as"),
        ("", "write a fighter as"),
    ],
)
def test_a_kit_that_cannot_be(typed, cause):
    with pytest.raises(AtBayError, match=cause):
        parse_kit(RULES, typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("armor", "armour"), ("ta", "at"), ("axe", "battle-axe"), ("arrives", None), ("round", None), ("+", None)],
)
def test_a_word_is_suggested_only_when_it_is_really_near(typed, meant):
    assert nearest(typed, ["armour", "at", "route", "battle-axe"]) == meant
