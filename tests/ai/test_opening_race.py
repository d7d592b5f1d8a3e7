from collections import Counter
from random import Random
from statistics import mean, pvariance

import pytest

from game.ai.planner.openings import Opening
from game.ai.veteran.luck import luck_of_round
from game.ai.veteran.opening_race import best_opening
from game.ai.veteran.scratch_battle import Trial
from game.lab.batch import Batch
from game.rules.view import View
from tests.drawn import drawn

OPENINGS = [Opening((x, 0), (("r1", 1),), 2) for x in range(20)]
COST = 50


def race(own, means, budget=10_000, noise=0.2, seed=0):
    """The winner, and the battles that each opening was given."""
    rng, fought = Random(seed), Counter()

    def trial(opening, number):
        assert number == fought[opening]
        fought[opening] += 1
        score = rng.gauss(means.get(opening, 0.4) if opening else own, noise)
        return Trial(score > 0.6, score, COST)

    return best_opening(OPENINGS, trial, budget), fought


def test_a_clearly_better_opening_is_found_through_the_noise_and_gets_the_battles():
    results = [race(0.4, {OPENINGS[13]: 0.65}, seed=seed) for seed in range(40)]
    assert sum(winner == OPENINGS[13] for winner, _ in results) >= 37
    assert mean(fought[OPENINGS[13]] for _, fought in results) > 2 * mean(fought[OPENINGS[2]] for _, fought in results)


def test_a_slightly_better_opening_does_not_replace_the_planners_plan():
    assert race(0.4, {OPENINGS[13]: 0.42}, noise=0)[0] is None


def test_nothing_else_is_tried_if_the_planners_plan_wins_well_every_time():
    winner, fought = race(1.0, {OPENINGS[0]: 1.1}, noise=0)
    assert winner is None and set(fought) == {None}
    assert race(0.8, {OPENINGS[0]: 1.0}, noise=0)[0] == OPENINGS[0]


@pytest.mark.parametrize("budget", [0, 500, 3_000])
def test_the_race_keeps_to_its_budget_after_the_planners_first_battles(budget):
    _, fought = race(0.4, {}, budget, noise=0.05)
    assert fought.total() * COST <= max(budget, 4 * COST)


def test_luck_averages_nothing_and_explains_much_of_who_wins():
    level = drawn("......\n.a..1.\n......", red="spear", blue="broadsword+shield")
    lucks, leads = [], []
    for seed in range(400):
        rounds = list(Batch(level).rounds(seed))
        lucks.append(sum(luck_of_round(View(level, each.before), each.events, "red") for each in rounds))
        leads.append(sum(man.health if man.side == "red" else -man.health for man in rounds[-1].after.fighters))
    assert abs(mean(lucks)) < 3 * (pvariance(lucks) / len(lucks)) ** 0.5
    assert pvariance([lead - 0.6 * luck for lead, luck in zip(leads, lucks, strict=True)]) < 0.6 * pvariance(leads)
