"""The match: bouts, retirement, draws, and what a save holds."""

import json
from dataclasses import replace

import pytest

from game.ai.commanders import give_orders
from game.errors import AtBayError
from game.files import replays, saves
from game.files.fighters import NamedKit
from game.modes.duel.arenas import plain_arena
from game.modes.duel.kit_pool import kit_pool_for
from game.modes.duel.match import Match
from game.modes.duel.terms import MatchTerms
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.level import SIDES
from tests.paths import FIXTURES


def terms(ground=Ground.RESTRICTED, round_limit=30, seed=1, **changes):
    arena = replace(plain_arena(ground), round_limit=round_limit)
    return MatchTerms((arena,), **{"rack": kit_pool_for([arena]), "seed": seed} | changes)


def fight_a_round(match):
    bout = match.bout
    return match.fight(*(give_orders("recruit", bout.view, side, bout.seed) for side in SIDES))


def fight_a_bout(match, picks=None):
    match.begin(picks)
    while match.bout:
        fight_a_round(match)
    return match.outcomes[-1]


def test_best_of_five_retires_each_winning_kit_and_leaves_a_replay_of_each_bout():
    match, winners = Match(terms()), []
    while not match.over:
        wanted = {"red": winners[-1] if winners else 0, "blue": 6}
        outcome = fight_a_bout(match, wanted)
        assert not set(outcome.picks) & set(winners)
        winners.append(outcome.picks[SIDES.index(outcome.winner)])
        assert list(match.retired) == winners
    assert match.wins(match.winner) == 3 and len(match.outcomes) <= 5
    kept = replays.listing()
    assert len(kept) == len(match.outcomes)
    assert all(replays.verify(replays.read(entry.path)) is None for entry in kept)
    assert saves.listing() == []


def test_a_drawn_bout_does_not_count_and_retires_nothing():
    match = Match(terms(round_limit=2, best_of=1))
    match.begin({"red": 0, "blue": 1})
    match.fight({}, {})
    match.fight({}, {})
    assert match.outcomes[-1].winner is None
    assert not match.over and match.retired == {}
    match.begin({"red": 0, "blue": 1})
    assert match.picks == (0, 1)


def test_the_best_of_an_even_number_can_end_level():
    ends = set()
    for seed in range(6):
        match = Match(terms(seed=seed, best_of=2, rack=(NamedKit(Kit("mace")),) * 2, fixed=True))
        while not match.over:
            assert fight_a_bout(match).picks == (0, 1)
        assert match.retired == {}
        ends.add((match.winner is None, *sorted(map(match.wins, SIDES))))
    assert ends == {(True, 1, 1), (False, 0, 2)}


def test_resuming_at_every_round_and_between_bouts_equals_never_stopping():
    straight, resumed = Match(terms(best_of=3)), Match(terms(best_of=3))
    while not straight.over:
        if not straight.bout:
            straight.begin()
            resumed.begin()
        else:
            assert fight_a_round(straight) == fight_a_round(resumed)
        if not resumed.over:
            resumed = Match.resume(resumed.path)
            assert (resumed.bout and resumed.bout.rounds) == (straight.bout and straight.bout.rounds)
    assert resumed.outcomes == straight.outcomes


def test_a_match_saved_by_the_first_version_goes_on(tmp_path):
    fixture = FIXTURES / "format-1/duel.save.json"
    (path := tmp_path / fixture.name).write_bytes(fixture.read_bytes())
    match = Match.resume(path)
    assert (len(match.outcomes), len(match.retired), match.bout.view.state.round) == (1, 1, 3)
    assert fight_a_round(match).before.round == 3


@pytest.mark.parametrize("change", [{"picks": [0, 99]}, {"terms": {}}, {"outcomes": "none"}])
def test_an_altered_match_is_refused_by_name(change):
    match = Match(terms())
    match.begin()
    save = saves.read(match.path)
    saves.write(match.path, replace(save, extra={"match": json.loads(json.dumps(save.extra["match"])) | change}))
    with pytest.raises(AtBayError, match=match.path.name):
        Match.resume(match.path)


def test_a_folder_that_cannot_be_written_is_reported_once_and_the_match_goes_on(home):
    (home / "saves").write_text("in the way")
    match = Match(terms())
    match.begin()
    assert "could not be saved" in match.take_save_error()
    fight_a_round(match)
    assert match.take_save_error() is None and match.bout.view.state.round == 2


def test_the_ais_pick_ignores_the_players_and_suits_the_ground():
    def pick(ground, seed, own):
        match = Match(terms(ground, seed=seed, blue="master"))
        return match.begin({"red": own}).view.arms["b1"].main.weapon

    assert pick(Ground.OPEN, 0, 0) == pick(Ground.OPEN, 0, 20)
    tight, open_ = (sum(pick(ground, seed, 0).reach_max for seed in range(5)) for ground in ("tight", "open"))
    assert tight + 10 < open_


def test_what_was_seen_goes_on_from_bout_to_bout_and_through_a_save():
    match = Match(terms())
    bout = match.begin()
    while match.bout:
        fight_a_round(match)
    seen = bout.view.state.history.choices
    for going_on in (Match.resume(match.path), match):
        history = going_on.begin().view.state.history
        assert seen["r1"] and history.choices == seen and not history.orders
    for _ in range(3):
        fight_a_round(match)
    assert Match.resume(match.path).bout.view.state == match.bout.view.state
