"""What holds on any map under any orders."""

import random
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from itertools import islice, product

import pytest

from game.battle import Battle
from game.files import levels, replays
from game.rules.dice import SeededDice
from game.rules.level import OTHER
from game.rules.state_faults import state_faults
from game.rules.view import View
from game.text.narration import beats_of
from tests.arbitrary import random_level, random_living_level, random_orders


def play(seed):
    """A negative seed gives a level with doors and events."""
    rng = random.Random(seed)
    battle = Battle(random_living_level(rng) if seed < 0 else random_level(rng), seed)
    while battle.result is None:
        view = battle.view
        orders = random_orders(view, "red", rng), random_orders(view, "blue", rng)
        yield battle, battle.snapshot(), orders, battle.fight(*orders)


@pytest.mark.parametrize("seed", range(-100, 150))
def test_every_battle_ends_with_no_shared_tiles_and_true_engagements(seed):
    for rounds, (battle, *_) in enumerate(play(seed), 1):
        view = battle.view
        assert rounds <= view.level.last_round
        assert len(view.sides) == len(view.fighters)
        assert not list(state_faults(battle.snapshot().level, view.state))
        afresh = View(view.level, view.state)
        assert (view.arms, view.engagements) == (afresh.arms, afresh.engagements)
        pairs = product(view.band("red"), view.band("blue"))
        engaged = [(red.id, blue.id) for red, blue in pairs if view.footings(red.id, blue.id)]
        assert [(pair.red, pair.blue) for pair in view.state.engagements] == engaged


@pytest.mark.parametrize("seed", [*range(-140, -100), *range(150, 210)])
def test_neither_restoring_nor_the_order_in_which_entities_were_made_changes_anything(seed):
    rng = random.Random(seed)
    for _, snapshot, orders, fought in play(seed):
        state = snapshot.state
        shuffled = {
            name: tuple(rng.sample(items := getattr(state, name), len(items))) for name in ("fighters", "engagements")
        }
        assert Battle.restore(replace(snapshot, state=replace(state, **shuffled))).fight(*orders) == fought


@pytest.mark.parametrize("seed", range(-10, 10))
def test_the_cells_of_a_crowded_battle_find_the_same_fighters(seed, monkeypatch):
    plain = [fought for *_, fought in play(seed)]
    monkeypatch.setattr("game.ecs.world._FEW", 0)
    assert [fought for *_, fought in play(seed)] == plain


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


def moved_to(value, move):
    """A copy of plain data with each of its tiles moved."""
    if is_dataclass(value):
        return replace(value, **{each.name: moved_to(getattr(value, each.name), move) for each in fields(value)})
    if not isinstance(value, tuple):
        return value
    is_tile = len(value) == 2 and all(type(each) is int for each in value)
    return move(*value) if is_tile else tuple(moved_to(each, move) for each in value)


class WatchedDice(SeededDice):
    """Counts the lots that pick among equal tiles, which favour no direction but do not turn with the map."""

    def __init__(self, seed):
        super().__init__(seed)
        object.__setattr__(self, "lots", [])

    def roll(self, round_, fighter, purpose, sides):
        if purpose not in ("speed", "test", "order"):
            self.lots.append(purpose)
        return super().roll(round_, fighter, purpose, sides)


@pytest.mark.parametrize("change", [turned, mirrored])
def test_a_round_with_doors_and_events_goes_the_same_on_a_turned_map(change):
    compared = Counter()
    for seed in range(-200, -170):
        for _, snapshot, orders, fought in islice(play(seed), 10):
            level, state, dice = snapshot.level, snapshot.state, WatchedDice(seed)
            rows, move, _ = change(level)
            parts = "fighters", "doors", "events", "objective", "more_objectives"
            other = replace(level, map=rows, **{name: moved_to(getattr(level, name), move) for name in parts})
            parts = "fighters", "doors", "dropped", "escaped"
            there = replace(state, **{name: moved_to(getattr(state, name), move) for name in parts})
            turned_orders = ({id_: moved_to(order, move) for id_, order in given.items()} for given in orders)
            events = Battle(other, state=there, dice=dice).fight(*turned_orders).events
            if not dice.lots:
                assert events == moved_to(fought.events, move)
                compared.update(event.kind for event in events)
    assert min(compared[kind] for kind in ("door-moved", "door-struck", "arrived", "announced", "engaged")) > 0


@pytest.mark.parametrize("seed", range(-215, -200))
def test_a_battle_with_doors_and_events_is_stored_and_verified(seed, tmp_path):
    played = list(play(seed))
    level = played[0][1].level
    assert levels.parse(levels.text_of(level)).faultless() == level
    replay = replays.Replay(level, seed, {"red": "human", "blue": "human"}, tuple(each[-1] for each in played))
    replays.write(path := tmp_path / "battle.replay.json", replay, durable=False)
    assert replays.read(path) == replay
    assert replays.verify(replay) is None
    for fought in replay.rounds:
        assert sum(len(beat.events) for beat in beats_of(level, fought)) == len(fought.events)


class Ones:
    def roll(self, round_, fighter, purpose, sides):
        return 1
