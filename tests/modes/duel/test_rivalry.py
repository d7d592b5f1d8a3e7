"""Finished matches go on the record of the two names."""

import json
from dataclasses import replace

from game.files import rivalries
from game.modes.duel.arenas import plain_arena
from game.modes.duel.match import Match
from game.modes.duel.rivalry import record_of, standing
from game.modes.duel.terms import terms_for
from tests.paths import FIXTURES


def match_of(*names):
    return Match(replace(terms_for(plain_arena(), ("mace", "dagger"), 1, "human", 1), names=names))


def test_the_record_follows_the_names_whoever_sits_where():
    for names in (("Ann", "Bob"), ("bob", "ANN"), ("Bob", "Ann"), ("Ann", ""), ("", "")):
        match_of(*names).concede("blue")
    (rivalry,), _ = rivalries.listing()
    assert standing(rivalry) == "Bob leads 2–1 in matches. Bob has won the last 2."
    assert (record_of(rivalry, "Ann").streak, record_of(rivalry, "Ann").best_streak) == (0, 1)


def test_a_match_that_two_windows_finish_counts_once():
    first = match_of("Ann", "Bob")
    first.begin()
    stale = Match.resume(first.path)
    first.concede("red")
    stale.concede("blue")
    assert [each.winner for each in rivalries.find(("Ann", "Bob")).matches] == ["Bob"]


def test_a_newer_record_is_left_alone_and_a_damaged_one_is_kept():
    path = rivalries.path_of(("Ann", "Bob"))
    path.parent.mkdir(parents=True)
    path.write_text(newer := json.dumps({"kind": "rivalry", "format": 99}), encoding="utf-8")
    (match := match_of("Ann", "Bob")).concede("red")
    assert "newer version" in match.take_save_error() and path.read_text(encoding="utf-8") == newer
    path.write_bytes(b"{")
    (match := match_of("Ann", "Bob")).concede("red")
    assert "A copy is kept" in match.take_save_error() and path.with_suffix(".json.damaged").read_bytes() == b"{"


def test_the_stored_sample_holds_kits_and_habits():
    rivalry = rivalries.FORMAT.read(FIXTURES / "format-2/rivalry.json")
    records = [record_of(rivalry, name) for name in ("Bob", "Cy")]
    assert sorted(each.matches for each in records) == [0, 1]
    assert all(each.kits and round(sum(share for _, share in each.habits), 6) == 1 for each in records)
