"""Tallies and their intervals."""

from dataclasses import replace

import pytest
from scipy.stats import binomtest

from game.ai.commanders import give_orders
from game.battle import Battle
from game.lab.batch import Batch
from game.lab.stats import Ending, Tally, interval
from game.rules.events import Wounded
from game.rules.level import Objective
from tests.drawn import drawn, only
from tests.lab.sample import BATCH, LEVEL


@pytest.mark.parametrize(("wins", "battles"), [(0, 20), (20, 20), (1, 2), (37, 100), (2000, 4000)])
def test_the_interval_is_wilsons(wins, battles):
    assert interval(wins, battles) == pytest.approx(tuple(binomtest(wins, battles).proportion_ci(method="wilson")))


def test_a_tally_agrees_with_battles_fought_by_hand():
    batch = Batch(LEVEL, "veteran", "recruit", seed=7)
    results, living, left = [], 0, 0
    for seed in range(7_000_001, 7_000_006):
        battle = Battle(LEVEL, seed)
        while not battle.result:
            view = battle.view
            living += len(view.fighters)
            battle.fight(give_orders("veteran", view, "red", seed), give_orders("recruit", view, "blue", seed))
        results.append(battle.result)
        left += len(battle.view.band("red"))
    tally = batch.fight(range(1, 6))
    assert tally.wins("red") == sum(result.winner == "red" for result in results)
    assert tally.mean_rounds == sum(result.rounds for result in results) / 5
    assert (tally.fighter_rounds, tally.survivors("red")) == (living, left / 5)


def test_every_fighter_is_accounted_for(tally):
    assert tally.wins("red") + tally.wins("blue") + tally.draws == tally.battles == 40
    for side, foe in (("red", "blue"), ("blue", "red")):
        fallen = sum(tally.heat(side, falls=True).values())
        assert fallen == round(40 * (2 - tally.survivors(side)))
        assert fallen == sum(kills for blow, kills in tally.kills.items() if blow.side == foe)
    assert {blow[:2] for blow in tally.hits} == {("red", "spear"), ("blue", "broadsword")}


def test_the_damage_counts_each_further_hit_at_half():
    batch = Batch(LEVEL, seed=7)
    wounds = [wound for fought in batch.rounds(7_000_001) for wound in only(fought.events, Wounded)]
    tally, further = batch.fight(range(1, 2)), sum(wound.hits - 1 for wound in wounds)
    assert further and (tally.hits.total(), tally.damage.total()) == (
        len(wounds) + further,
        5 * len(wounds) + 3 * further,
    )


def test_the_curve_is_the_defenders_win_rate_under_each_round_limit(tally):
    curve = tally.standing("red")
    assert curve[-1] == tally.rate("red") < curve[0] == 1
    assert curve[5] == replace(BATCH, level=replace(LEVEL, round_limit=6)).fight(range(1, 41)).rate("red")


def test_a_time_out_leaves_both_standing_and_a_mutual_rout_neither():
    tally = Tally()
    tally.endings.update([Ending(None, "rout", 1), Ending("blue", "rout", 2), Ending(None, "round-limit", 3)])
    assert tally.standing("red") == [2 / 3, 1 / 3, 1 / 3]
    assert (tally.holds_until("red"), tally.holds_until("blue"), tally.timeouts) == (1, None, 1)


def test_those_who_escape_survive():
    level = drawn(".a.........1", objective=Objective("red", "escape", goal=((0, 0),)))
    tally = Batch(level).fight(range(1, 3))
    assert (tally.wins("red", "objective"), tally.survivors("red")) == (2, 1)
