"""The room behind a duellist."""

import pytest

from game.modes.duel.room import room_behind
from tests.drawn import drawn


@pytest.mark.parametrize(
    ("picture", "text"),
    [
        ("#..a1", "2 steps to the wall"),
        (".^a.1", "Pit right behind"),
        (".a1", "1 step to the edge"),
        ("#.......a1", "Room to spare"),
        ("~\n.\na\n1", "1 step to the water"),
        (".T.\n.a.\n..1", "Tree right behind"),
    ],
)
def test_it_is_counted_straight_away_from_the_foe(picture, text):
    level = drawn(picture)
    assert room_behind(level.board, *(man.at for man in level.fighters)).text == text
