"""The shipped arenas."""

from itertools import combinations_with_replacement

from game.battle import Battle
from game.files.fighters import NamedKit
from game.modes.duel.arenas import armed, ground_of, in_reach, plain_arena, shipped_arenas
from game.modes.duel.kit_pool import kit_pool_for
from game.rules.ground import Ground
from tests.drawn import drawn, kit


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


def test_every_pair_of_kits_starts_in_reach_on_every_arena():
    for arena in shipped_arenas():
        reaches = {arena.rules.by_id[each.kit.weapon].modifiers: each for each in kit_pool_for([arena])}
        for pair in combinations_with_replacement(reaches.values(), 2):
            assert Battle(in_reach(armed(arena, *pair), "red")).view.state.engagements, (arena.name, pair)


def test_they_stop_at_the_longer_reach_and_either_side_may_take_the_odd_step():
    def places(weapon, first):
        level = armed(plain_arena(Ground.OPEN), NamedKit(kit(weapon)), NamedKit(kit("dagger")))
        return [man.at[0] for man in in_reach(level, first).fighters]

    assert places("pike", "red") == places("pike", "blue") == [6, 10]
    assert (places("broadsword", "red"), places("broadsword", "blue")) == ([7, 10], [6, 9])


def test_a_pair_who_start_a_long_winding_walk_apart_are_brought_together():
    level = drawn("a,,,,,\n#####,\n1,,,,,")
    assert Battle(in_reach(level, "blue")).view.state.engagements
