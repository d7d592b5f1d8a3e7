"""Generated maps."""

import pytest

from game.design.generate import KINDS, generate_level, generate_map
from game.rules.faults import level_faults
from game.rules.kit import Kit
from game.rules.walks import NO_WALK

DAGGER, SPEAR = (Kit("dagger"),), (Kit("spear"),)


@pytest.mark.parametrize("kind", KINDS)
def test_generated_maps_are_joined_up_varied_and_mirrored_on_request(kind):
    maps = set()
    for seed, (width, height) in enumerate([(16, 10), (17, 11), (24, 15), (31, 12), (16, 30), (40, 25)] * 2):
        mirrored = seed >= 6
        level = generate_level(kind, seed, SPEAR * 7, SPEAR * 7, width, height, mirrored=mirrored)
        board = level.board
        assert (board.width, board.height) == (width, height) and level_faults(level) == []
        assert all(board.walk(tile, level.fighters[0].at) != NO_WALK for tile in board.floor())
        assert level.map == generate_map(kind, seed, width, height, mirrored=mirrored)
        if mirrored:
            assert all(row == row[::-1] for row in level.map)
            places = [man.at for man in level.fighters]
            assert places[7:] == [(width - 1 - x, y) for x, y in places[:7]]
        maps.add(generate_map(kind, seed))
    assert len(maps) == 12
