"""A batch's seeds and replays."""

import gc
import pickle
from dataclasses import replace

import pytest

from game.battle import Battle
from game.lab.batch import MOST_BATTLES
from tests.lab.sample import BATCH


@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_typical_seed_replays_as_that_sides_win(tally, side):
    assert BATCH.replay(tally.typical(side)).result.winner == side


def test_no_two_seeds_share_a_battle():
    assert replace(BATCH, seed=1).battle_seed(1) > BATCH.battle_seed(MOST_BATTLES)


def test_a_batch_sent_to_a_worker_again_is_fought_by_the_very_rules_that_its_caches_hold(monkeypatch):
    used = []
    monkeypatch.setattr("game.lab.batch.Battle", lambda level, seed: used.append(level.rules) or Battle(level, seed))
    for _ in range(2):
        pickle.loads(pickle.dumps(BATCH)).fight(range(1, 2))
    assert used[0] is used[1] and used[0] == BATCH.level.rules


def test_a_level_sent_to_a_worker_again_is_the_very_one_that_its_caches_hold():
    first, second = (pickle.loads(pickle.dumps(replace(BATCH.level))) for _ in range(2))
    assert first is second and first == BATCH.level


@pytest.mark.parametrize("who", ["veteran", "master", "reader"])
def test_battles_leave_no_cycles_so_a_run_need_not_collect(who):
    batch = replace(BATCH, red=who, blue="veteran")
    batch.fight(range(1, 2))  # the first one imports and caches
    gc.collect()
    gc.disable()
    try:
        batch.fight(range(2, 5))
        assert gc.collect() == 0
    finally:
        gc.enable()
