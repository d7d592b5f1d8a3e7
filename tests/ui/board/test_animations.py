"""Animating events leaves the shown fighters as the engine left them, and each action has its own sound."""

from collections import Counter
from random import Random

import pytest

from game.battle import Battle
from game.rules.legality import refusal
from game.rules.level import SIDES, Objective
from game.rules.orders import AIMED, Action, Order
from game.text.narration import beats_of
from game.ui.board import marks
from game.ui.screens.battle.moments import moments_of
from tests.drawn import battle, drawn, fight, kit
from tests.ui.board.pixels import picture, pixels, showing

MELEE = """
    ..^^^^^...
    a.b.1..2..
    .c#.3#.^..
    d.#e,#4...
    ..^...5...
"""
KITS = {"r1": "halberd/dagger", "r2": "mace+shield", "r3": "rapier+dagger", "r4": "teeth/dagger", "r5": "flail+shield"}
KITS |= {"b1": "pike:10/mace", "b2": "claws", "b3": "falchion+shield", "b4": "greatsword/dagger", "b5": "spear"}
READY = {"r1": 12, "b1": 12}


def random_orders(view, side, random):
    orders = {}
    for fighter in view.band(side):
        foes = [other.id for other in view.state.fighters if other.side != side]
        choices = [
            Order(action, foe)
            for foe in view.engagements[fighter.id]
            for action in (*AIMED, Action.RUSH, Action.STRIKE)
        ]
        choices += [Order(Action.MARCH, random.choice(foes)), Order(Action.DRAW), Order(Action.WAIT)]
        choices += [Order(Action.PICK_UP)] * 9
        orders[fighter.id] = random.choice([order for order in choices if not refusal(view, fighter.id, order, orders)])
    return {id_: order for id_, order in orders.items() if not refusal(view, id_, order, orders)}


def assert_shows(board, state):
    shown = {fighter.id: (fighter.at, fighter.health, fighter.kit) for fighter in board.actors.by_id.values()}
    assert shown == {fighter.id: (fighter.at, fighter.health, fighter.kit) for fighter in state.fighters}
    assert Counter(board.actors.dropped) == Counter(state.dropped)
    for fighter in board.actors.by_id.values():
        assert (fighter.shift, fighter.lift, fighter.stride, fighter.opacity, fighter.flash, fighter.scale) == (
            (0, 0),
            (0, 0),
            0,
            1,
            0,
            1,
        )


@pytest.mark.parametrize("manner", ["whole", "by moments", "skipped", "reduced motion"])
def test_after_random_real_rounds_the_shown_state_is_the_engines(manner):
    level = drawn(
        MELEE,
        kits=KITS,
        objective=Objective("red", "escape", ((5, 1), (6, 1), (4, 3), (5, 4)), count=5),
        round_limit=20,
    )
    seen, clock = set(), Random(0)
    for seed in range(5):
        random, game = Random(seed), Battle(level, seed)
        board = showing(game.view)
        board.reduced_motion = manner == "reduced motion"
        while not game.result:
            board.show(game.view)
            fought = game.fight(*(random_orders(game.view, side, random) for side in SIDES))
            seen |= {event.kind for event in fought.events}
            if manner == "whole":
                board.animate(fought.events)
            for moment in [] if manner == "whole" else moments_of(beats_of(level, fought)):
                board.animate(*(beat.events for beat in moment.beats))
            while board.playing:
                board.update(clock.uniform(0, 0.3))
                if manner == "skipped":
                    board.skip()
                elif manner == "whole" and clock.random() < 0.04:
                    picture(board, size=(240, 160))
            assert_shows(board, fought.after)
    assert seen >= {"wounded", "shaken", "stepped", "got-inside", "fell", "rearmed", "set-up", "escaped", "foiled"}


def animating(map_, red_order, blue_order, **given):
    game, sounds = battle(map_, speed=READY, **given), []
    board = showing(game.view, sound=sounds.append)
    board.animate(fight(game, r1=Order(red_order, "b1"), b1=Order(blue_order, "r1")))
    return board, sounds, game


def sounds_of(*given, **named):
    board, sounds, game = animating(*given, **named)
    board.update(60)
    assert_shows(board, game.view.state)
    return sounds


def test_a_lost_strike_is_parried_and_then_the_winners_lands():
    sounds = sounds_of("a.1", Action.STRIKE, Action.STRIKE, red="rapier", blue="broadsword", test={"r1": 8})
    assert sounds == ["swing", "parry", "thrust", "wound"]


def test_a_halberd_rings_off_the_wall_of_a_tunnel_but_not_in_a_field():
    given = {"red": "halberd", "blue": "dagger"}
    assert "wall" in sounds_of("####\n.a1.\n####", Action.STRIKE, Action.SET_UP, **given)
    assert "wall" not in sounds_of("....\n.a1.\n....", Action.STRIKE, Action.SET_UP, **given)
    assert "wall" not in sounds_of("####\n.a1.\n####", Action.SET_UP, Action.STRIKE, test={"r1": 12, "b1": 1}, **given)


def test_a_shove_into_a_pit():
    assert sounds_of("a1^", Action.RUSH, Action.SET_UP, red="mace+shield", test={"r1": 12}) == ["shove", "step", "pit"]


def test_drawing_in_a_fight_drops_the_weapon_and_keeps_the_face():
    board, sounds, game = animating("a.1", Action.DRAW, Action.SET_UP, red="halberd/dagger", test={"r1": 12})
    head = board.actors.by_id["r1"].look.head
    board.update(60)
    assert sounds == ["drop", "draw"] and [each.weapon for each in board.actors.dropped] == ["halberd"]
    board.show(game.view)
    assert board.actors.by_id["r1"].look.head == head


def test_health_falls_hit_by_hit_and_skipping_is_silent():
    given = {"red": "broadsword", "kits": {"b1": kit("dagger", health=20)}, "test": {"r1": 12, "b1": 1}}
    board, sounds, _ = animating("a.1", Action.STRIKE, Action.SET_UP, **given)
    healths = [20]
    while healths[-1] > 12:
        board.update(1 / 60)
        healths.append(board.actors.by_id["b1"].health)
    board.skip()
    assert list(dict.fromkeys(healths)) == [20, 15, 12]
    assert board.actors.by_id["b1"].health == 9 and sounds.count("wound") == 2


def test_speed_shortens_and_reduced_motion_keeps_figures_still():
    def places(**settings):
        board, _, _ = animating("a.1", Action.STRIKE, Action.STRIKE, test={"r1": 9})
        vars(board).update(settings)
        found = []
        while board.playing:
            board.update(1 / 60)
            found.append(tuple((fighter.lift, fighter.flash) for fighter in board.actors.by_id.values()))
        return found

    assert len(places(speed=4)) == pytest.approx(len(places()) / 4, abs=1)
    assert len(set(places(reduced_motion=True))) == 1 < len(set(places()))


def test_the_orders_drawn_for_one_player_leave_no_trace_for_the_next():
    view = battle("1.a.2\n.....", red="spear").view
    board = showing(view)
    clean = pixels(picture(board))
    for foe in ("b1", "b2"):
        assert pixels(picture(board, [marks.Aim("r1", foe), marks.Link("r1", foe)])) != clean
        assert pixels(picture(board)) == clean
