"""What holds on any map under any orders."""

import random
from dataclasses import replace
from itertools import product

import pytest

from game.battle import Battle
from game.rules.level import OTHER
from game.rules.state_faults import state_faults
from tests.arbitrary import random_level, random_orders


def play(seed):
    rng = random.Random(seed)
    battle = Battle(random_level(rng), seed)
    while battle.result is None:
        view = battle.view
        orders = random_orders(view, "red", rng), random_orders(view, "blue", rng)
        yield battle, battle.snapshot(), orders, battle.fight(*orders)


@pytest.mark.parametrize("seed", range(150))
def test_every_battle_ends_with_no_shared_tiles_and_true_engagements(seed):
    for rounds, (battle, *_) in enumerate(play(seed), 1):
        view = battle.view
        assert rounds <= view.level.last_round
        assert len(view.sides) == len(view.fighters)
        assert not list(state_faults(view.level, view.state))
        pairs = product(view.band("red"), view.band("blue"))
        engaged = [(red.id, blue.id) for red, blue in pairs if view.footings(red.id, blue.id)]
        assert [(pair.red, pair.blue) for pair in view.state.engagements] == engaged


@pytest.mark.parametrize("seed", range(150, 210))
def test_neither_restoring_nor_the_order_in_which_entities_were_made_changes_anything(seed):
    rng = random.Random(seed)
    for _, snapshot, orders, fought in play(seed):
        state = snapshot.state
        shuffled = {
            name: tuple(rng.sample(items := getattr(state, name), len(items))) for name in ("fighters", "engagements")
        }
        assert Battle.restore(replace(snapshot, state=replace(state, **shuffled))).fight(*orders) == fought


def turned(level):
    height = len(level.map)
    return tuple(map("".join, zip(*level.map[::-1], strict=True))), lambda x, y: (height - 1 - y, x), False


def mirrored(level):
    return tuple(row[::-1] for row in level.map), lambda x, y: (len(level.map[0]) - 1 - x, y), False


def swapped(level):
    return level.map, lambda x, y: (x, y), True


@pytest.mark.parametrize(("seed", "change"), list(product(range(25), [turned, mirrored, swapped])))
def test_ground_lines_and_engagement_survive_rotation_mirroring_and_swapping_sides(seed, change):
    level = replace(random_level(random.Random(seed)), objective=None)
    rows, move, swaps = change(level)
    men = [replace(man, at=move(*man.at), side=OTHER[man.side] if swaps else man.side) for man in level.fighters]
    other = replace(level, map=rows, fighters=tuple(men))
    for a, b in product(level.board.floor(), repeat=2):
        line, moved = level.board.line(a, b), other.board.line(move(*a), move(*b))
        assert level.board.ground(a) is other.board.ground(move(*a))
        assert (line and (line.distance, line.ground, {move(*tile) for tile in line.between})) == (
            moved and (moved.distance, moved.ground, set(moved.between))
        )

    def engagements(level):
        view, names = Battle(level, dice=Ones()).view, level.roster
        return {
            (names[id_].name, names[foe].name, pair.footing.can_attack, pair.roll)
            for id_, engagements in view.engagements.items()
            for foe, pair in engagements.items()
        }

    assert engagements(level) == engagements(other)


class Ones:
    def roll(self, round_, fighter, purpose, sides):
        return 1
