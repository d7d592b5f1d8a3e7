"""Orders and hints are legal on any level."""

import random
from dataclasses import replace

import pytest

from game.ai.commanders import commander, fight_out, give_hints
from game.battle import Battle
from game.rules.legality import refusal
from tests.arbitrary import random_level
from tests.drawn import battle


@pytest.mark.parametrize("seed", range(120))
def test_the_veterans_and_the_recruits_orders_are_legal_on_any_level(seed):
    fought = Battle(random_level(random.Random(seed)), seed)
    assert list(fight_out(fought, commander("veteran"), commander("recruit")))[-1].after.result


@pytest.mark.parametrize("seed", range(30))
def test_the_stand_ins_orders_are_legal_on_any_level(seed):
    fought = Battle(random_level(random.Random(seed)), seed)
    assert list(fight_out(fought, commander("reader"), commander("autopilot")))[-1].after.result


def test_a_hint_is_a_legal_order_with_a_reason():
    view = battle("a.1\n...\nb..\n" + "...\n" * 6 + "c..").view
    given = give_hints(view, "red", 0)
    plain = {id_: hint.order for id_, hint in given.items()}
    assert sorted(given) == ["r1", "r2", "r3"]
    assert all(refusal(view, id_, hint.order, plain) is None and hint.why.endswith(".") for id_, hint in given.items())


@pytest.mark.parametrize("seed", range(4))
def test_the_masters_orders_are_legal_on_any_level(seed):
    level = random_level(random.Random(seed))
    level = replace(level, fighters=level.fighters[:4], objective=None)
    assert list(fight_out(Battle(level, seed), commander("master"), commander("veteran")))[-1].after.result
