"""The solver against the real engine, and against a foe who knows the policy."""

from dataclasses import replace
from itertools import product
from statistics import fmean, stdev

import pytest

from game.ai.commanders import fight_out
from game.battle import Battle
from game.odds.board_round import solve_round
from game.odds.duel import solve
from game.odds.position import Roll, locate
from game.odds.summary import odds_from
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.orders import Action, Order
from game.rules.ruleset import Options
from tests.drawn import RULES, LoadedDice, kit
from tests.odds.arena import arena, lane_commander, view_of
from tests.odds.best_response import gain_against

TIGHT, RESTRICTED, OPEN = Ground
BEAST = Kit("claws", sidearm="javelin", health=8)  # he cannot drop his claws, so he can Draw again and again


def fought(rules, own, foe, ground, battles):
    """For each real battle of best play on the arena: whether red won, and the rounds for which they were engaged."""
    level, wins, lengths = arena(rules, own, foe, ground), [], []
    for seed in range(battles):
        rounds = list(fight_out(Battle(level, seed), lane_commander, lane_commander))
        wins.append(rounds[-1].after.result.winner == "red")
        lengths.append(sum(bool(each.before.engagements) for each in rounds))
    return wins, lengths


@pytest.mark.parametrize(
    ("own", "foe", "ground"), [("dagger", "halberd", OPEN), ("halberd/dagger", "mace+shield", RESTRICTED)]
)
def test_real_battles_agree_within_their_interval(own, foe, ground):
    odds = solve(RULES, kit(own), kit(foe), ground).odds()
    for sample, expected in zip(fought(RULES, kit(own), kit(foe), ground, 250), (odds.win, odds.rounds), strict=True):
        assert fmean(sample) == pytest.approx(expected, abs=3 * stdev(sample) / len(sample) ** 0.5)


@pytest.mark.parametrize(
    ("options", "own", "foe", "ground"),
    [
        (Options(), kit("rapier+dagger"), kit("mace+shield/javelin", armour=1), OPEN),
        (Options(), BEAST, kit("halberd/dagger", health=8), OPEN),
        (Options(reach=False), kit("flail+shield"), kit("spear"), RESTRICTED),
        (Options(speed_die=10), kit("scorpion-claws"), kit("pike:10"), OPEN),
        (Options(ranges=False), kit("rapier+dagger"), kit("mace+shield"), OPEN),
        (Options(speed=False), kit("greatsword"), kit("teeth"), TIGHT),
    ],
)
def test_a_payoff_is_the_mean_of_what_the_engine_does_with_every_test_die(options, own, foe, ground):
    rules = replace(RULES, options=options)
    duel, level = solve(rules, own, foe, ground), arena(rules, own, foe, ground)
    rounds = [(position, roll) for position in duel.positions() for roll in duel.rolls(position)]

    def value_after(view, orders, difference):
        scratch = Battle.imagine(view, LoadedDice(test={"r1": 1 + max(difference, 0), "b1": 1 - min(difference, 0)}))
        scratch.fight({"r1": orders[0]}, {"b1": orders[1]})
        if scratch.result:
            return 1 if scratch.result.winner == "red" else -1
        kits, _, position, _ = locate(scratch.view, "r1", "b1")
        drawn = kits[0].weapon != own.weapon, kits[1].weapon != foe.weapon
        return duel.value(position._replace(drawn=drawn))

    for number, (position, roll) in enumerate(rounds[:: len(rounds) // 4]):
        game, view = duel.round_game(position, roll), view_of(level, position, roll)
        cells = list(product(enumerate(game.actions), enumerate(game.foe_actions)))
        for (row, action), (column, answer) in cells[number % 4 :: 4]:
            orders = Order(action, "b1"), Order(answer, "r1")
            mean = sum((12 - abs(each)) * value_after(view, orders, each) for each in range(-11, 12)) / 144
            assert game.payoffs[row][column] == pytest.approx(0.999 * mean, abs=1e-8)


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize(
    ("ready", "action", "answer"),
    [(False, Action.FEND, Action.CLOSE), (False, Action.FEND, Action.RUSH), (True, Action.SET_UP, Action.FEND)],
)
def test_the_solver_and_the_engine_agree_on_what_the_editions_differ_in(edition, ready, action, answer):
    rules, kits = RULES.in_edition(edition), (kit("broadsword", health=9), kit("scimitar+shield", health=9))
    duel, roll = solve(rules, *kits, RESTRICTED), Roll((ready, True))
    game, view = duel.round_game(duel.start, roll), view_of(arena(rules, *kits, RESTRICTED), duel.start, roll)
    mean = 0
    for difference in range(-11, 12):
        scratch = Battle.imagine(view, LoadedDice(test={"r1": 1 + max(difference, 0), "b1": 1 - min(difference, 0)}))
        scratch.fight({"r1": Order(action, "b1")}, {"b1": Order(answer, "r1")})
        ended = scratch.result and (1 if scratch.result.winner == "red" else -1)
        mean += (12 - abs(difference)) / 144 * (ended or duel.value(locate(scratch.view, "r1", "b1").position))
    for solved in (game, solve_round(view, "r1", "b1")):
        row, column = game.actions.index(action), game.foe_actions.index(answer)
        assert solved.payoffs[row][column] == pytest.approx(0.999 * mean, abs=1e-8)


def test_a_foe_who_knows_the_solved_mix_gains_nothing_even_by_waiting():
    def policy(view, fighter, foe):
        game = solve_round(view, fighter, foe, rough=True)
        return dict(zip(game.orders, game.mix, strict=True))

    kits = kit("broadsword", health=8), kit("dagger", health=5)
    assert -1e-5 < gain_against(RULES, *kits, RESTRICTED, policy, may_wait=True) < 0.001


def test_a_foe_who_knows_that_he_never_mixes_gains_much():
    def policy(view, fighter, foe):
        return {next(iter(odds_from(view, fighter, foe).mix)): 1}

    assert gain_against(RULES, kit("mace", health=10), kit("mace", health=10), TIGHT, policy) > 0.03
