"""Fixtures, standings, and results entered from two windows."""

from dataclasses import replace
from itertools import combinations

import pytest

from game.errors import AtBayError
from game.modes.duel import tournament
from game.modes.duel.arenas import plain_arena
from game.modes.duel.match import Match
from game.modes.duel.terms import terms_for
from game.modes.duel.tournament import Score, Tournament
from tests.paths import FIXTURES

TERMS = terms_for(plain_arena(), ("mace", "dagger"), 1, "human", 1)


def played(kind, names, red_wins=lambda red, blue: red < blue):
    held = Tournament(kind, tuple(names), TERMS)
    while held.next:
        assert all(held.next.players) and not held.champions
        won = red_wins(*held.next.players)
        held = replace(held, scores=(*held.scores, Score((int(won), int(not won)), won)))
    return held


@pytest.mark.parametrize("count", range(3, 9))
def test_everyone_meets_once_in_a_round_robin_and_all_but_one_lose_once_in_a_knockout(count):
    names = "HGFEDCBA"[-count:]
    league, cup = played("round-robin", names), played("knockout", names)
    assert sorted(sorted(each.players) for each in league.fixtures) == sorted(map(sorted, combinations(names, 2)))
    assert [row.name for row in league.table] == sorted(names)
    assert [row.lost for row in cup.table] == [0, *[1] * (count - 1)]
    assert league.champions == cup.champions == ["A"]


def test_three_who_beat_each_other_share_it():
    assert played("round-robin", "ABC", lambda red, blue: red + blue in "ABCA").champions == ["A", "B", "C"]


@pytest.mark.parametrize("names", ["AB", "ABCDEFGHI", "ABa", ("A", "B", "Master")])
def test_bad_entries_are_refused(names):
    with pytest.raises(AtBayError):
        Tournament("knockout", tuple(names), TERMS)


def test_the_first_result_of_a_fixture_stands():
    path = tournament.create(held := Tournament("knockout", tuple("ABC"), TERMS))
    first, stale = Match(held.next_terms(path)), Match(held.next_terms(path))
    first.concede("red")
    stale.concede("blue")
    assert tournament.FORMAT.read(path).scores == (Score((0, 0), False, True),)
    assert "another window" in stale.take_save_error()


def test_the_stored_sample_goes_on():
    held = tournament.FORMAT.read(FIXTURES / "format-2/tournament.json")
    assert held.next == ("Final", ("Ann", held.fixtures[0].winner), None) and held.terms.clock == 10
