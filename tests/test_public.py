"""The public Python interface, as its page shows it."""

import copy
import json
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

import game

PAGE = (Path(__file__).parent.parent / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    assert re.fullmatch(r"(red|blue) (rout|objective|round-limit) \d+\n", capsys.readouterr().out)


def test_the_public_names_are_these_and_are_documented():
    assert game.__all__ == ["Action", "AtBayError", "Battle", "Order", "give_orders", "load_level"]
    assert all(getattr(game, name) and f"| `{name}" in PAGE for name in game.__all__)


def test_an_unknown_opponent_or_side_is_our_error():
    view = game.Battle(game.load_level("postern")).view
    with pytest.raises(game.AtBayError, match="recruit, veteran, master"):
        game.give_orders("hints", view, "red", 0)
    with pytest.raises(game.AtBayError, match="red or blue"):
        game.give_orders("recruit", view, "green", 0)


def fought(battle, seed, convert=lambda order: order, rounds=8):
    """The states that the battle goes through."""
    states = []
    while battle.result is None and len(states) < rounds:
        sides = (game.give_orders("veteran", battle.view, side, seed) for side in ("red", "blue"))
        states.append(battle.fight(*({id_: convert(order) for id_, order in side.items()} for side in sides)).after)
    return states


def postern(seed=3):
    return game.Battle(game.load_level("postern"), seed)


def test_orders_and_seeds_that_went_through_json_or_numpy_fight_the_same_battle():
    def through_json(order):
        return game.Order(**json.loads(json.dumps(asdict(order))))

    assert fought(postern("3"), 3.0, through_json) == fought(postern(np.int64(3)), 3) == fought(postern(), 3)
    order = game.Order("close", "b1", np.array([1, 2]), iter([[3.0, 4]]))
    assert repr(order) == repr(game.Order(game.Action.CLOSE, "b1", (1, 2), ((3, 4),)))


JUNK = [object(), 1.5, True, b"red", {"r1": "wait"}, {1: game.Order("wait")}, {1, 2}, [[1, 2, 3]]]
CALLS = {
    "action": lambda junk: game.Order(junk),
    "Action": lambda junk: game.Action(junk),
    **{name: lambda junk, name=name: game.Order("wait", **{name: junk}) for name in ("foe", "towards", "weapon")},
    "path": lambda junk: game.Order("march", path=junk),
    "step": lambda junk: game.Order("march", path=((1, 1), junk)),
    "name": lambda junk: game.load_level(junk),
    "level": lambda junk: game.Battle(junk),
    "seed": lambda junk: postern(junk),
    "red": lambda junk: postern().fight(junk, {}),
    "blue": lambda junk: postern().fight({}, junk),
    "who": lambda junk: game.give_orders(junk, postern().view, "red", 0),
    "view": lambda junk: game.give_orders("recruit", junk, "red", 0),
    "side": lambda junk: game.give_orders("recruit", postern().view, junk, 0),
    "commander's seed": lambda junk: game.give_orders("recruit", postern().view, "red", junk),
}


@pytest.mark.parametrize("argument", CALLS)
def test_every_argument_refuses_what_it_cannot_mean(argument):
    for junk in JUNK:
        with pytest.raises(game.AtBayError):
            CALLS[argument](junk)


def test_a_seed_too_long_to_write_is_refused():
    with pytest.raises(game.AtBayError, match="a seed is a whole number"):
        postern(10**5000)


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, lambda battle: pickle.loads(pickle.dumps(battle))])
def test_a_copy_is_an_independent_battle_with_the_same_dice(copier):
    whole, battle = fought(postern(), 3), postern()
    fought(battle, 3, rounds=4)
    assert fought(copier(battle), 3, rounds=4) == whole[4:]
    assert fought(battle, 3, rounds=4) == whole[4:]


def test_battles_in_threads_end_as_they_do_alone():
    def states(seed):
        return fought(postern(seed), seed)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            together = list(threads.map(states, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(states, range(8)))
