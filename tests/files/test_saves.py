import json
import os
import random
from dataclasses import replace

import pytest

from game.ai.commanders import give_orders
from game.battle import Battle
from game.errors import AtBayError
from game.files import replays, saves
from game.rules.ruleset import Numbers
from game.rules.view import View
from tests.benchmarks import durability
from tests.benchmarks.durability import PLAYERS, random_replay
from tests.files.samples import REPLAY, save_at


def sides(fought):
    return ({id_: order for id_, order in fought.orders.items() if id_[0] == side} for side in "rb")


@pytest.mark.parametrize("seed", range(12))
def test_saving_and_resuming_at_any_round_equals_never_stopping(seed):
    replay = random_replay(seed, most_rounds=10)
    slot, save = saves.SaveSlot(), save_at(replay, 0, owner="duel", extra={"wins": [1, 0]})
    for fought in replay.rounds:
        read = saves.read(slot.write(save))
        assert read == save
        battle = Battle.restore(read.snapshot)
        assert battle.fight(*sides(fought)) == fought
        save = replace(read, snapshot=battle.snapshot(), rounds=(*read.rounds, fought))
    left = replays.read(slot.finish(save))
    assert (left, replays.verify(left), saves.listing()) == (replay, None, [])


def test_a_save_keeps_its_own_weapons_and_numbers(tmp_path):
    rules = REPLAY.level.rules
    rules = replace(rules, numbers=Numbers(ready=7), weapons=tuple(replace(each, damage=1) for each in rules.weapons))
    saves.write(tmp_path / "a", saves.Save(Battle(replace(REPLAY.level, rules=rules), 2**70).snapshot(), PLAYERS))
    snapshot = saves.read(tmp_path / "a").snapshot
    assert (snapshot.level.rules, snapshot.seed) == (rules, 2**70)


def test_the_latest_save_is_found_without_reading_any_whole(monkeypatch):
    cut, newest = saves.new_path(REPLAY.level), saves.new_path(REPLAY.level)
    saves.write(newest, save_at(REPLAY, 3))
    cut.write_text(newest.read_text()[:-99])
    os.utime(cut, (0, 0))
    monkeypatch.delattr("game.files.storage.Format.read")
    assert saves.latest().summary.round == 4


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


def test_a_kill_during_saves_leaves_a_file_that_opens(tmp_path):
    assert durability.opened_after_kills(tmp_path, 2) == 2
