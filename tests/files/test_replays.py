from dataclasses import replace

from game.files import replays
from tests.benchmarks import durability
from tests.files.samples import REPLAY


def test_verify_names_the_first_round_that_differs_and_how():
    third = REPLAY.rounds[2]
    man, *others = third.after.fighters
    after = replace(third.after, fighters=(replace(man, edge=9), *others))
    cases = {
        f"at its end, {man.id} edge was recorded as 9, and is now {man.edge}": replace(third, after=after),
        f"event {len(third.events)} was recorded as nothing": replace(third, events=third.events[:-1]),
    }
    for how, altered in cases.items():
        difference = replays.verify(replace(REPLAY, rounds=(*REPLAY.rounds[:2], altered, *REPLAY.rounds[3:])))
        assert str(difference).startswith(f"round 3 differs: {how}")
    assert replays.verify(replace(REPLAY, seed=8)).round == 1


def test_a_replay_shows_what_happened_after_the_rules_change(tmp_path, monkeypatch):
    replays.write(tmp_path / "a", REPLAY)
    monkeypatch.setattr("game.rules.dice.SeededDice.roll", lambda *_: 1)
    assert replays.read(tmp_path / "a") == REPLAY
    assert replays.verify(REPLAY) is not None


def test_recorded_battles_verify_in_a_fresh_process_with_another_hash_seed(tmp_path):
    durability.record(tmp_path, 6)
    replays.write(tmp_path / f"wrong{replays.SUFFIX}", replace(REPLAY, seed=8))
    assert durability.verified_elsewhere(tmp_path) == 6
