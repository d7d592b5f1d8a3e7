import json
import os
import random
from dataclasses import replace

import pytest

from game.ai.commanders import give_orders
from game.battle import Battle
from game.errors import AtBayError
from game.files import replays, rounds, saves
from game.files.records import RecordSummary
from game.files.storage import DamagedFile, NewerFile
from game.rules.ruleset import Numbers
from game.rules.view import View
from tests.benchmarks import durability
from tests.benchmarks.durability import PLAYERS, random_replay

REPLAY = random_replay(7, most_rounds=5)


def save_at(replay, index, **more):
    return saves.Save(replay.snapshot(index), replay.players, replay.rounds[:index], **more)


def sides(fought):
    return ({id_: order for id_, order in fought.orders.items() if id_[0] == side} for side in "rb")


@pytest.mark.parametrize("seed", range(12))
def test_saving_and_resuming_at_any_round_equals_never_stopping(seed):
    replay = random_replay(seed, most_rounds=10)
    path, save = saves.new_path(replay.level), save_at(replay, 0, owner="duel", extra={"wins": [1, 0]})
    for fought in replay.rounds:
        saves.write(path, save)
        read = saves.read(path)
        assert read == save
        battle = Battle.restore(read.snapshot)
        assert battle.fight(*sides(fought)) == fought
        save = replace(read, snapshot=battle.snapshot(), rounds=(*read.rounds, fought))
    left = replays.read(saves.finish(path, save))
    assert (left, replays.verify(left), saves.listing()) == (replay, None, [])


def test_a_save_keeps_its_own_weapons_and_numbers(tmp_path):
    rules = REPLAY.level.rules
    rules = replace(rules, numbers=Numbers(ready=7), weapons=tuple(replace(each, damage=1) for each in rules.weapons))
    saves.write(tmp_path / "a", saves.Save(Battle(replace(REPLAY.level, rules=rules), 2**70).snapshot(), PLAYERS))
    snapshot = saves.read(tmp_path / "a").snapshot
    assert (snapshot.level.rules, snapshot.seed) == (rules, 2**70)


def test_each_round_is_encoded_once_however_often_the_battle_is_saved(tmp_path, monkeypatch):
    encoded, line, replay = [], rounds._line, random_replay(7, most_rounds=5)
    monkeypatch.setattr(rounds, "_line", lambda fought, before: encoded.append(fought) or line(fought, before))
    for index in range(5):
        saves.write(tmp_path / "a", save_at(replay, index))
    assert encoded == list(replay.rounds[:4])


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


def test_one_bad_file_never_blocks_the_others():
    good, cut, newer, altered = paths = [saves.new_path(REPLAY.level) for _ in range(4)]
    for path in paths:
        saves.write(path, save_at(REPLAY, 3))
    text = good.read_text()
    cut.write_text(text[:-99])
    newer.write_text(future := text.replace('"format":1', '"format":2'))
    altered.write_text(text.replace('"r1"', '"r9"'))
    good.with_name(f"folder{saves.SUFFIX}").mkdir()
    entries = {entry.path: entry for entry in saves.listing()}
    assert entries[good].summary == RecordSummary("Arbitrary", PLAYERS, 4)
    assert "cut short" in entries[cut].problem and "newer version" in entries[newer].problem
    with pytest.raises(DamagedFile):
        saves.read(altered)
    altered.unlink()
    assert (saves.latest().path, len(entries)) == (good, 5)
    with pytest.raises(NewerFile):
        saves.write(newer, save_at(REPLAY, 1))
    assert newer.read_text() == future
    with pytest.raises(DamagedFile, match="not a replay file"):
        replays.read(good)


def test_the_latest_save_is_found_without_reading_any_whole(monkeypatch):
    cut, newest = saves.new_path(REPLAY.level), saves.new_path(REPLAY.level)
    saves.write(newest, save_at(REPLAY, 3))
    cut.write_text(newest.read_text()[:-99])
    os.utime(cut, (0, 0))
    monkeypatch.delattr("game.files.storage.Format.read")
    assert saves.latest().summary.round == 4


def test_a_file_that_another_tool_laid_out_afresh_still_lists_and_opens():
    replays.write(path := replays.new_path(REPLAY.level), REPLAY)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1, sort_keys=True))
    assert (replays.read(path), replays.listing()[0].summary.name) == (REPLAY, "Arbitrary")


def alter(document, rng):
    """Change one value, at any depth."""
    holder, key = document, "data"
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.95:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    alike = {int: [0, -1, 1, 3, 99, 10**30], str: ["", "r1", "b2", "r9", "pike", "red", "draw"], bool: [True, False]}
    holder[key] = rng.choice(alike.get(type(holder[key]), []) * 3 + [None, [], {}, "b1", 1.5, [0, 0]])


def test_cut_or_altered_files_raise_only_our_error_and_what_opens_can_be_played(tmp_path):
    rng, path, opened = random.Random(0), tmp_path / "a", 0
    saves.write(path, save_at(REPLAY, 2))
    text = path.read_text()
    for attempt in range(300):
        alter(document := json.loads(text), rng)
        path.write_text(json.dumps(document) if attempt % 10 else text[: rng.randrange(len(text) - 1)])
        try:
            save = saves.read(path)
        except AtBayError:
            continue
        opened += 1
        level, battle = save.snapshot.level, Battle.restore(save.snapshot)
        battle.fight(*(give_orders("veteran", battle.view, side, 0) for side in ("red", "blue")))
        if [View(level, fought.after) for fought in save.rounds]:
            replays.verify(replays.Replay(level, save.snapshot.seed, save.players, save.rounds))
    assert 10 < opened < 200


def test_recorded_battles_verify_in_a_fresh_process_with_another_hash_seed(tmp_path):
    durability.record(tmp_path, 6)
    replays.write(tmp_path / f"wrong{replays.SUFFIX}", replace(REPLAY, seed=8))
    assert durability.verified_elsewhere(tmp_path) == 6


def test_a_kill_during_saves_leaves_a_file_that_opens(tmp_path):
    assert durability.opened_after_kills(tmp_path, 2) == 2
