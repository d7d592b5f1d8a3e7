from dataclasses import fields, replace

import pytest

from game.ai.commanders import dice_for
from game.ai.veteran.approach import before_contact
from game.ai.veteran.command import veteran, veteran_intents
from game.battle import Battle
from game.files import levels
from game.odds.intent import draw_orders
from game.rules.history import History
from game.rules.level import SIDES
from tests.paths import ROOT


@pytest.mark.parametrize("path", ["levels/ford.toml", "levels/postern.toml", "tests/fixtures/gate.toml"])
def test_remembered_orders_are_those_that_he_would_plan_afresh(path):
    level, remembered = levels.load(ROOT / path), 0
    for seed in range(12):
        # The same name and map, and so the same hash, but another level.
        battle = Battle(level if seed % 3 else replace(level, fighters=level.fighters[::-1]), seed)
        while before_contact(view := battle.view) and not battle.result:
            orders = [veteran(view, side, dice_for(seed, side)) for side in SIDES]
            assert orders == [draw_orders(veteran_intents(view, side), dice_for(seed, side), 1) for side in SIDES]
            battle.fight(*orders)
            orders[0].clear()  # a caller may do as he likes with them
            remembered += 1
    assert remembered >= 12


def test_a_position_covers_the_whole_history():
    assert [each.name for each in fields(History)] == ["orders", "choices", "trails"], "add the new one to `_position`"
