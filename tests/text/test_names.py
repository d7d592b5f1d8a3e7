"""Fighters' display names."""

from dataclasses import replace

from game.text.names import names_of, shorter_names, with_strangers_named
from tests.drawn import drawn


def test_nameless_fighters_get_names_and_namesakes_numbers():
    level = drawn("ab.123", blue="teeth")
    named = dict(zip(level.fighters, ("", "Aldous", "", "", "Grey"), strict=True))
    level = replace(level, fighters=tuple(replace(fighter, name=name) for fighter, name in named.items()))
    assert list(names_of(level).values()) == ["Wat", "Aldous", "Wolf 1", "Wolf 2", "Grey"]


def test_a_shortened_name_keeps_the_word_that_tells_who_he_is():
    shortest = {"The Prior": "Prior", "Sir Guy the Red": "Guy", "Old Mother": "Mother", "Captain 2": "Captain", "": ""}
    assert {name: shorter_names(name)[-1] for name in shortest} == shortest


def test_the_nameless_men_of_a_run_of_battles_share_no_name():
    level = drawn("a.1234", kits={"b4": "teeth"})
    level = replace(level, fighters=(level.fighters[0], *(replace(man, name="") for man in level.fighters[1:])))
    battles = [list(names_of(with_strangers_named(level, number)).values()) for number in range(12)]
    assert {(names[0], names[-1]) for names in battles} == {("r1", "Wolf")}
    assert len({name for names in battles for name in names[1:-1]}) == 36
