"""Tallies, trials and sweeps."""

import pickle
from dataclasses import dataclass, replace

import pytest
from scipy.stats import binomtest

from game.ai.commanders import give_orders
from game.battle import Battle
from game.design.bands import band_of, parse_band
from game.design.templates import Design
from game.errors import AtBayError
from game.lab.batch import MOST_BATTLES, Batch
from game.lab.runner import Runner
from game.lab.stats import Ending, Tally, interval
from game.lab.sweep import sweep_cells
from game.lab.variations import parse_axis, variables, vary_band
from game.rules.kit import Kit, skill_with
from game.rules.level import Objective
from game.rules.skills import Skill
from game.workers import Workers
from tests.drawn import RULES, drawn

LEVEL = drawn("a....1\nb....2", red="spear", blue="broadsword+shield", defender="red", round_limit=9)
BATCH = Batch(LEVEL, "recruit", "recruit")
CORRIDOR = Design("corridor", parse_band(RULES, "2 spear"), parse_band(RULES, "mace, dagger"))


@pytest.fixture(scope="module")
def tally():
    return BATCH.fight(range(1, 41))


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
    assert tally.damage.total() == 5 * tally.hits.total()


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


@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_typical_seed_replays_as_that_sides_win(tally, side):
    assert BATCH.replay(tally.typical(side)).result.winner == side


def test_no_two_seeds_share_a_battle():
    assert replace(BATCH, seed=1).battle_seed(1) > BATCH.battle_seed(MOST_BATTLES)


def test_the_result_does_not_depend_on_how_it_is_shared_out(tally):
    assert BATCH.fight(range(25, 41)) + BATCH.fight(range(1, 25)) == tally
    assert Runner([BATCH], 40).run(1) == Runner([BATCH], 40).run(2) == [tally]


def test_a_trial_settles_a_frame_at_a_time(tally):
    workers, trial, seen = Workers(0), Runner([BATCH, BATCH], 40), []
    while not trial.done:
        if trial.poll(workers, "live"):
            seen.append(trial.fought)
        workers.pump()
    assert seen[:2] == [1, 2] and trial.tallies == [tally, tally]


def levels_of(subject, *axes):
    return [cell.batch.level for cell in sweep_cells(subject, [parse_axis(subject, axis) for axis in axes])]


@pytest.mark.parametrize("subject", [CORRIDOR, LEVEL], ids=["template", "level"])
def test_every_variable_changes_the_batch(subject):
    for variable in variables(subject):
        cells = sweep_cells(subject, [parse_axis(subject, f"{variable.name}={variable.example}")], seed=3)
        assert len({cell.batch for cell in cells}) == len(cells) > 1, variable.name
        assert {cell.batch.seed for cell in cells} == {3}


def test_a_cell_that_changes_nothing_fights_the_levels_own_battles(tally):
    (level,) = levels_of(LEVEL, "red.count=2", "rules.reach=on")
    assert replace(BATCH, level=level).fight(range(1, 41)) == tally


def test_a_skill_is_for_the_new_weapon_whichever_axis_comes_first():
    (level,) = levels_of(CORRIDOR, "red.attack=4", "Red Weapon=Short Sword")
    assert [skill_with(RULES, kit, kit.weapon).attack for kit in band_of(level, "red")] == [4, 4]
    assert band_of(level, "red")[0].weapon == "short-sword"


def test_a_new_weapon_keeps_the_man_and_his_training():
    champion = Kit("halberd", armour=2, health=30, skills=(Skill("halberd", 1, 4, 2),))
    (level,) = levels_of(drawn("a..1", red=champion), "red.weapon=dagger")
    (kit,) = band_of(level, "red")
    assert (kit.armour, kit.health, skill_with(RULES, kit, "dagger")) == (2, 30, Skill("dagger", 4, 4, 2))


def test_a_new_weapon_replaces_all_the_arms_and_keeps_any_other_field_of_a_kit():
    @dataclass(frozen=True)
    class KitWithMorale(Kit):
        morale: int = 0

    band = KitWithMorale("mace", shield=True, sidearm="dagger", morale=3), KitWithMorale("rapier", off_hand="dagger")
    assert vary_band(RULES, band, "weapon", "spear") == (KitWithMorale("spear", morale=3), KitWithMorale("spear"))


def test_a_greater_count_repeats_the_band():
    (level,) = levels_of(CORRIDOR, "blue.count=3")
    assert [kit.weapon for kit in band_of(level, "blue")] == ["mace", "dagger", "mace"]


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        (["wdith=1"], "nearest is 'width'"),
        (["width"], "give its values"),
        (["width=0,x"], "(?s)'0' is not.*'x' is not"),
        (["width=3..1"], "runs upwards"),
        (["red.health=1..900"], "at most 64"),
        (["rules.speed_die=8"], "not one of 10, 12"),
        (["width=1", "Width=2"], "two different things"),
        (["red.count=150", "blue.count=1,150"], "with red.count 150, blue.count 150: .*at most 200"),
    ],
)
def test_a_bad_sweep_is_refused(axes, cause):
    with pytest.raises(AtBayError, match=cause):
        levels_of(CORRIDOR, *axes)


def test_a_batch_sent_to_a_worker_again_is_fought_by_the_very_rules_that_its_caches_hold(monkeypatch):
    used = []
    monkeypatch.setattr("game.lab.batch.Battle", lambda level, seed: used.append(level.rules) or Battle(level, seed))
    for _ in range(2):
        pickle.loads(pickle.dumps(BATCH)).fight(range(1, 2))
    assert used[0] is used[1] and used[0] == BATCH.level.rules
