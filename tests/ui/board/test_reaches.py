"""The reach that is shown agrees with the engine."""

from dataclasses import replace

import pytest

from game.battle import Battle
from game.ui.board.reaches import reach_of
from tests.drawn import drawn


@pytest.mark.parametrize("weapon", ["dagger", "broadsword", "halberd", "rapier+dagger"])
def test_shown_reach_is_what_the_engine_finds_with_a_foe_on_each_tile(weapon):
    level = drawn("........\n..#.....\n...a....\n...b..T.\n........\n1.......", red=weapon)
    view = Battle(level).view
    friends = {tile: side for tile, side in view.sides.items() if side == "red"}
    found = {}
    for tile in set(level.board.floor()) - set(friends):
        moved = replace(level, fighters=(*level.fighters[:2], replace(level.fighters[2], at=tile)))
        if (pair := Battle(moved).view.engagements["r1"].get("b1")) and pair.footing.can_attack:
            found[tile] = pair.footing.range_modifier
    assert found and reach_of(level.board, friends, "red", (3, 2), view.arms["r1"]) == found
