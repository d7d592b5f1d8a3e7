"""`atbay duel`: its arguments become the terms of a match."""

import pytest

from game.cli.duel import duel_terms, with_options
from game.errors import AtBayError
from game.files import fighters
from game.files.fighters import NamedKit
from game.modes.duel.arenas import ground_of
from game.rules.kit import Kit
from tests.paths import FIXTURES


def terms(a=None, b=None, ground=None, arena=None, best_of=5, blue="human", seed=3, edition=None):
    return duel_terms(a, b, ground, arena, best_of, blue, seed, edition)


def test_the_default_is_hot_seat_on_restricted_ground_with_saved_fighters_in_the_rack():
    fighters.create(wat := NamedKit(Kit("mace", skills=()), "Wat"))
    found = terms()
    assert (ground_of(found.arenas[0]), found.blue, found.fixed, found.rack[-1]) == ("restricted", "human", False, wat)
    assert terms("wat", "Short Sword").rack == (wat, NamedKit(Kit("short-sword")))


@pytest.mark.parametrize("typed", ["Old Tom", "old-tom", " OLDTOM "])
def test_duel_and_odds_find_a_saved_fighter_by_the_same_spellings(atbay, typed):
    fighters.create(tom := NamedKit(Kit("mace", health=5), "Old Tom"))
    assert terms(typed, "dagger").rack[0] == tom
    assert atbay("odds", typed, "dagger", "--ground=tight", "--json").json["fighters"] == ["Old Tom", "dagger"]


def test_a_name_typed_exactly_comes_before_one_that_is_alike():
    names = "Old Tom", "Old-Tom", "???"
    for name in names:
        fighters.create(NamedKit(Kit("mace"), name))
    assert tuple(terms(name.lower(), "dagger").rack[0].name for name in names) == names
    assert fighters.find("!!!") is None


def test_flags():
    found = terms("halberd/dagger", "pike:10", ground="Open", best_of=3, blue="master")
    assert found.rack == (NamedKit(Kit("halberd", sidearm="dagger")), NamedKit(Kit("pike:10")))
    assert (ground_of(found.arenas[0]), found.best_of, found.blue, found.fixed, found.seed) == (
        "open",
        3,
        "master",
        True,
        3,
    )
    assert terms(arena="The Oubliette").arenas[0].name == "The Oubliette"


def test_the_edition_is_the_flags_or_else_the_arenas():
    old = str(FIXTURES / "format-1/level.toml")
    found = terms(), terms(edition="1"), terms(arena=old), terms(arena=old, edition="2")
    assert [each.arenas[0].rules.edition for each in found] == [2, 1, 1, 2]


def test_any_level_is_an_arena_without_its_objective():
    arena = terms(arena="postern").arenas[0]
    assert (len(arena.fighters), arena.objective, arena.defender) == (2, None, None)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"a": "halberd"}, "both kits"),
        ({"a": "halbred", "b": "mace"}, "nearest is 'halberd'"),
        ({"ground": "tihgt"}, "--ground.*'tight'"),
        ({"blue": "mastre"}, "--blue.*'master'"),
        ({"best_of": 0}, "--best-of"),
        ({"arena": "oubliete"}, "oubliette"),
        ({"arena": "lists", "ground": "tight"}, "open ground"),
    ],
)
def test_bad_input_names_the_cause(given, said):
    with pytest.raises(AtBayError, match=said):
        terms(**given)


def test_kits_are_drafted_unless_they_are_named_or_the_rack_is_asked_for():
    cases = (terms(), False), (terms(), True), (terms("mace", "pike"), False)
    assert [with_options(each, rack, None, None, None).draft for each, rack in cases] == [True, False, False]
    found = with_options(terms(), False, " Ann , Bob", 70, 10)
    assert (found.names, found.handicap, found.clock) == (("Ann", "Bob"), 70, 10)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (("Ann,ann", None, None), "--names: Two"),
        (("a,b,c", None, None), "--names"),
        ((None, 0, 1), "(?s)--handicap.*--clock"),
    ],
)
def test_bad_options_name_the_cause(given, said):
    with pytest.raises(AtBayError, match=said):
        with_options(terms(), False, *given)
