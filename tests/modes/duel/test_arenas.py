"""The shipped arenas."""

from game.modes.duel.arenas import ground_of, plain_arena, shipped_arenas
from game.rules.ground import Ground


def test_the_arenas_are_the_same_from_either_end_and_cover_every_ground():
    arenas = shipped_arenas()
    assert len(arenas) >= 5 and {ground_of(arena) for arena in arenas} == set(Ground)
    assert any("^" in "".join(arena.map) for arena in arenas)
    for arena in arenas:
        (x, y), blue = (man.at for man in arena.fighters)
        assert arena.map == tuple(row[::-1] for row in reversed(arena.map))
        assert blue == (arena.board.width - 1 - x, arena.board.height - 1 - y)
    for ground in Ground:
        board = plain_arena(ground).board
        assert set(map(board.ground, board.floor())) == {ground}
