"""Fighters' display names."""

from dataclasses import replace

from game.text.names import names_of
from tests.drawn import drawn


def test_nameless_fighters_get_names_and_namesakes_numbers():
    level = drawn("ab.123", blue="teeth")
    named = dict(zip(level.fighters, ("", "Aldous", "", "", "Grey"), strict=True))
    level = replace(level, fighters=tuple(replace(fighter, name=name) for fighter, name in named.items()))
    assert list(names_of(level).values()) == ["Wat", "Aldous", "Wolf 1", "Wolf 2", "Grey"]
