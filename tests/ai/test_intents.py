"""Intents are honest: they match the orders really drawn, and know nothing of the seed."""

from collections import Counter
from dataclasses import replace
from itertools import cycle
from math import sqrt

import pytest

from game.ai.commanders import commander, fight_out, give_orders
from game.ai.intents import intents_of
from game.battle import Battle
from game.odds.intent import FACES
from game.rules.level import SIDES, TEMPERS
from game.rules.view import View
from tests.benchmarks.mirrored_battles import mirrored_levels


def levels(edition, bands):
    tempers = cycle(TEMPERS)
    return [
        replace(level, fighters=tuple(replace(man, temper=next(tempers)) for man in level.fighters))
        for group in mirrored_levels("tuning", bands, edition).values()
        for level in group
    ]


def rounds(level, seed, who="veteran"):
    for fought in fight_out(Battle(level, seed), commander(who), commander("recruit")):
        yield View(level, fought.before), fought.orders


def test_intents_match_the_orders_drawn_over_thousands_of_rounds():
    drawn, expected, variance, count = Counter(), Counter(), Counter(), 0
    for seed, level in enumerate(levels(2, 4) * 5 + levels(1, 2)):
        for view, orders in rounds(level, seed):
            count += 1
            intents = intents_of("veteran", view, "red")
            assert intents.keys() == {man.id for man in view.band("red")}
            for id_, intent in intents.items():
                assert orders[id_] in intent.chances
                assert orders[id_].aim == intent.eyes
                assert sum(faces for _, faces in intent.faces) == FACES
                for order, chance in intent.chances.items():
                    for key in (order.action, round(chance, 1)):
                        drawn[key] += orders[id_] == order
                        expected[key] += chance
                        variance[key] += chance * (1 - chance)
    assert count > 2000
    assert sum(variance.values()) > 1000
    for key in expected:
        assert abs(drawn[key] - expected[key]) <= 4 * sqrt(variance[key]) + 0.001, key


def test_the_recruit_shows_his_very_order():
    for view, orders in rounds(levels(2, 1)[0], 1, "recruit"):
        for side in SIDES:
            for id_, intent in intents_of("recruit", view, side).items():
                assert intent.chances == {orders[id_]: 1.0}


def test_the_seed_changes_the_orders_drawn_and_never_the_intents():
    level = levels(2, 1)[0]
    view = max((view for view, _ in rounds(level, 1)), key=lambda view: len(view.state.engagements))
    shown = intents_of("veteran", view, "red")
    given = set()
    for seed in range(60):
        other = Battle(level, seed, state=view.state).view
        given |= give_orders("veteran", other, "red", seed).items()
        assert intents_of("veteran", other, "red") == shown
    assert len(given) > len(shown)
    assert given <= {(id_, order) for id_, intent in shown.items() for order in intent.chances}


@pytest.mark.parametrize("who", ["master", "human"])
def test_the_master_and_a_person_show_none(who):
    assert intents_of(who, Battle(levels(2, 1)[0]).view, "blue") is None
