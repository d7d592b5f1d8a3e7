"""Matrix games against scipy's linear programming."""

import numpy as np
import pytest

from game.odds.duel import solve
from game.odds.matrix_game import MIX_SIDES, pick, shares, solve_game, solve_games
from game.rules.ground import Ground
from tests.drawn import RULES, kit
from tests.odds.oracles import linprog_game


def assert_solved(payoffs, value, mix, foe_mix, within=1e-5):
    payoffs = np.array(payoffs)
    assert min(*mix, *foe_mix) >= 0
    assert (sum(mix), sum(foe_mix)) == pytest.approx((1, 1), abs=1e-9)
    assert (np.array(mix) @ payoffs).min() >= value - within
    assert (payoffs @ np.array(foe_mix)).max() <= value + within


def random_games(count, seed):
    """Every other one is degenerate: its payoffs are small whole numbers, and some orders stand twice."""
    dice = np.random.default_rng(seed)
    for number in range(count):
        shape = dice.integers(1, 9, 2)
        if number % 2:
            yield dice.uniform(-1, 1, shape)
        else:
            table = dice.integers(-1, 2, shape).astype(float)
            yield table[dice.integers(0, shape[0], shape[0])] if number % 4 else table


def test_values_are_scipys():
    for payoffs in random_games(150, seed=1):
        value, mix, foe_mix = solve_game(payoffs)
        assert value == pytest.approx(linprog_game(payoffs)[0], abs=1e-8)
        assert_solved(payoffs, value, mix, foe_mix)


def test_a_single_game_gets_the_answer_that_a_batch_would_give_it():
    for payoffs in random_games(300, seed=3):
        rows, columns = (np.ones((size, 1), dtype=bool) for size in payoffs.shape)
        value, mix, foe_mix = solve_games(payoffs[:, :, None], rows, columns)
        assert solve_game(payoffs.tolist()) == (round(float(value[0]), 9), shares(mix[:, 0]), shares(foe_mix[:, 0]))


def test_a_games_answer_is_the_same_to_the_bit_in_any_batch():
    games = list(random_games(2000, seed=2))
    payoffs, (rows, columns) = np.full((8, 8, len(games)), 77.0), np.zeros((2, 8, len(games)), bool)
    for number, game in enumerate(games):
        height, width = game.shape
        payoffs[:height, :width, number], rows[:height, number], columns[:width, number] = game, True, True
    values, mixes, foe_mixes = solve_games(payoffs, rows, columns)
    for number, game in enumerate(games):
        assert_solved(game, values[number], mixes[: len(game), number], foe_mixes[: game.shape[1], number], 1e-9)
    for number in range(0, len(games), 25):
        alone = solve_games(*(each[..., [number]] for each in (payoffs, rows, columns)))
        for together, apart in zip((values, mixes, foe_mixes), alone, strict=True):
            assert (together[..., [number]] == apart).all()


def test_the_rounds_of_a_real_duel_are_scipys():
    duel = solve(RULES, kit("broadsword+shield", health=8), kit("halberd/dagger", health=5), Ground.OPEN)
    games = [duel.round_game(position, roll) for position in duel.positions() for roll in duel.rolls(position)]
    for game in games:
        assert_solved(game.payoffs, game.value, game.mix, game.foe_mix)
    assert sum(max(game.mix) < 1 for game in games) > 100
    for game in games[::5]:
        assert game.value == pytest.approx(linprog_game(game.payoffs)[0], abs=1e-7)


def test_ties_go_to_a_sure_order_and_then_to_the_first():
    assert solve_game([[1, -1, 0], [-1, 1, 0], [0, 0, 0], [0, 0, 0]]) == (0, (0, 0, 1, 0), (0, 0, 1))
    assert solve_game([[0.1 + 0.2 - 0.3], [1e-15]])[1] == (1, 0)


def test_a_die_draws_from_a_mix_in_its_exact_shares():
    mix = (0.0, 0.25, 0.0, 0.75, 0.0)
    assert [pick(mix, die) for die in (1, MIX_SIDES // 4, MIX_SIDES // 4 + 1, MIX_SIDES)] == [1, 1, 3, 3]
