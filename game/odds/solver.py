"""Solves a lane duel: a discounted zero-sum stochastic game (Shapley, 1953).

A layer is all the states at one pair of healths. Wounds lead only to lower layers, so layers are solved by backward
induction. Harmless rounds stay in the layer, whose values are the fixed point of Shapley's equation. That is found by
the policy iteration of Pollatschek and Avi-Itzhak (1969), which is Newton's method on the equation: solve every round's
matrix game on the current values, evaluate both mixes exactly by a linear solve, and repeat. It can cycle, so later
steps are damped whenever the error fails to fall. No step goes through BLAS, whose last bits differ between machines.
"""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.odds.health import HealthBuckets
from game.odds.matrix_game import Floats, Ints, solve_games
from game.odds.position import DISCOUNT
from game.odds.transitions import Branches, Games, Transitions

_CONVERGED = 1e-8
_MOST_STEPS = 300
_UNDAMPED_STEPS = 6
_LEAST_STEP_SIZE = 1 / 16
_STATISTICS_DISCOUNT = 1 - 1e-10  # keeps the sums of wins and rounds finite when a duel never ends

on_progress: ContextVar[Callable[[float], object] | None] = ContextVar("on_progress", default=None)
"""Is told each further share of a pass over a duel's layers. The values take one pass, and the statistics another."""


class Play(NamedTuple):
    """Rounds with best play, in several layers."""

    payoffs: Floats  # [his order, the foe's, layer, game]
    values: Floats  # [layer, game]
    mix: Floats  # [order, layer, game]
    foe_mix: Floats


class Solution:
    """`values[his health bucket, the foe's, state]`, for fighter 0.

    A layer is done when one more round would move no value, or sooner if a step has moved none by `tolerance`.
    """

    def __init__(
        self, transitions: Transitions, buckets: tuple[HealthBuckets, HealthBuckets], tolerance: float = 0
    ) -> None:
        self.transitions, self.buckets, self.tolerance = transitions, buckets, tolerance
        self.values = np.zeros((len(buckets[0]), len(buckets[1]), transitions.stalemate + 1))
        self.values[0], self.values[:, 0] = -1, 1
        self._after = [np.array([buckets[who].after(wound[who]) for wound in transitions.wounds]).T for who in (0, 1)]
        self.steps = 0
        if transitions.states:
            self.games = transitions.tabulate(list(transitions.games))
            for own, foes in self._diagonals():
                self._solve_layers(own, foes)

    def play(self, games: Games, own: Ints, foes: Ints) -> Play:
        """Best play in those games, in the layers with those health buckets."""
        at_targets = self.at_targets(self.values, own, foes)
        return _play(games, _expected(games, games.wounding, at_targets), at_targets)

    def at_targets(self, table: Floats, own: Ints, foes: Ints) -> Floats:
        """What the table holds for each target of a branch: [layer, target]."""
        found: Floats = table[self._after[0][own], self._after[1][foes]]
        return found.reshape(len(own), -1)

    @cached_property
    def statistics(self) -> Floats:
        """The chance of a win, of a loss, and the rounds to come, each laid out like `values`."""
        statistics = np.zeros((3, *self.values.shape))
        statistics[0, :, 0], statistics[1, 0] = 1, 1
        for own, foes in self._diagonals() if self.transitions.states else ():
            play, wounding = self.play(self.games, own, foes), self.games.wounding
            taken, game = _branch_chances(play, wounding), wounding.cell % len(self.transitions.games)
            gains = np.empty((len(own), 3, self.transitions.stalemate))
            for kind, table in enumerate(statistics):
                weighted = taken * self.at_targets(table, own, foes).take(wounding.target, 1)
                gains[:, kind] = self._mean_over_rolls(_sums(game, weighted, len(self.transitions.games)))
            gains[:, 2] += 1
            statistics[:, own, foes, :-1] = self._evaluate_policy(play, _STATISTICS_DISCOUNT, gains).swapaxes(0, 1)
        return statistics

    def _diagonals(self) -> Iterator[tuple[Ints, Ints]]:
        """Layers that do not lead to one another, lowest first."""
        height, width = self.values.shape[:2]
        for total in range(2, height + width - 1):
            own = np.arange(max(1, total - width + 1), min(height, total))
            yield own, total - own
            if report := on_progress.get():
                report(len(own) / ((height - 1) * (width - 1)))

    def _solve_layers(self, own: Ints, foes: Ints) -> None:
        """Each layer takes its own steps and stops by itself, so its values do not depend on the batch."""
        wounds = _expected(self.games, self.games.wounding, self.at_targets(self.values, own, foes))
        guess = self._first_guess(own, foes)
        least_error, step_size = np.full(len(own), np.inf), np.ones(len(own))
        for step in range(_MOST_STEPS):
            self.steps += 1
            play = _play(self.games, wounds, guess)
            change = self._mean_over_rolls(play.values) - guess[:, :-1]
            error = abs(change).max(axis=1)
            unconverged = error > _CONVERGED
            newton_step = change
            if unconverged.any():
                newton_step = self._evaluate_policy(play, DISCOUNT, change[:, None])[:, 0]
            self.values[own, foes, :-1] = guess[:, :-1] + np.where(unconverged[:, None], newton_step, change)
            active = np.flatnonzero(unconverged & (abs(newton_step).max(axis=1) > self.tolerance))
            if not len(active):
                return
            if step >= _UNDAMPED_STEPS:  # Newton's method can cycle: shorter steps break the cycle
                step_size = np.where(
                    error < least_error, np.minimum(step_size * 2, 1), np.maximum(step_size / 2, _LEAST_STEP_SIZE)
                )
            guess[:, :-1] += step_size[:, None] * newton_step
            own, foes, wounds, guess = own[active], foes[active], wounds[active], guess[active]
            least_error, step_size = np.minimum(error, least_error)[active], step_size[active]

    def _first_guess(self, own: Ints, foes: Ints) -> Floats:
        weaker, stronger = self.values[own - 1, foes], self.values[own, foes - 1]
        inner = np.clip(weaker + stronger - self.values[own - 1, foes - 1], weaker, stronger)
        first, foe_first = (own == 1)[:, None], (foes == 1)[:, None]
        guess: Floats = np.where(first, (3 * stronger - 1) / 4, np.where(foe_first, (3 * weaker + 1) / 4, inner))
        guess[(first & foe_first)[:, 0]] = guess[:, -1] = 0
        return guess

    def _mean_over_rolls(self, values: Floats) -> Floats:
        """From [layer, game] to [layer, state]."""
        transitions = self.transitions
        weighted = (values[:, None] * transitions.source_chances).reshape(len(values), -1)
        return _sums(transitions.sources.ravel(), weighted, transitions.stalemate)

    def _evaluate_policy(self, play: Play, discount: float, gains: Floats) -> Floats:
        """The sum of `gains[layer, kind, state]` over all the harmless rounds to come with those mixes."""
        transitions, harmless, size = self.transitions, self.games.harmless, self.transitions.stalemate
        taken = _branch_chances(play, harmless)
        layer, branch = np.nonzero(taken)
        game = harmless.cell[branch] % len(transitions.games)
        moves = (layer * (size + 1) + harmless.target[branch]) * size + transitions.sources.take(game, 1)
        chances = taken[layer, branch] * discount * transitions.source_chances.take(game, 1)
        flow = np.bincount(moves.ravel(), chances.ravel(), len(gains) * (size + 1) * size)
        flow = flow.reshape(len(gains), size + 1, size)  # [layer, to, from]
        totals = gains.copy()
        for start, end in self._blocks:
            if end < size:
                onward = flow[:, None, end:size, start:end] * totals[:, :, end:, None]
                totals[:, :, start:end] += np.add.accumulate(onward, axis=2)[:, :, -1]
            own_flow = np.eye(end - start) - flow[:, start:end, start:end]
            totals[:, :, start:end] = _eliminate(np.concatenate((own_flow, totals[:, :, start:end]), axis=1))
        return totals

    @cached_property
    def _blocks(self) -> list[tuple[int, int]]:
        """Runs of states that lead only to themselves and to later ones, the last first."""
        drawn = [place.drawn for place, _ in self.transitions.states]
        starts = sorted(map(drawn.index, set(drawn))) if self.transitions.lane.draws_are_final else [0]
        return list(pairwise([*starts, len(drawn)]))[::-1]


def _play(games: Games, wounds: Floats, at_targets: Floats) -> Play:
    _, size, count = games.legal.shape
    layers = len(at_targets)
    payoffs = (wounds + _expected(games, games.harmless, at_targets)) * DISCOUNT
    payoffs = np.ascontiguousarray(payoffs.reshape(layers, size, size, count).transpose(1, 2, 0, 3))
    values, mix, foe_mix = solve_games(payoffs.reshape(size, size, -1), *np.tile(games.legal, layers))
    return Play(payoffs, values.reshape(layers, -1), mix.reshape(size, layers, -1), foe_mix.reshape(size, layers, -1))


def _expected(games: Games, branches: Branches, at_targets: Floats) -> Floats:
    """What those branches add to each payoff: [layer, cell]."""
    _, size, count = games.legal.shape
    return _sums(branches.cell, at_targets.take(branches.target, 1) * branches.chance, size * size * count)


def _branch_chances(play: Play, branches: Branches) -> Floats:
    """The chance that a round of its game goes down each branch: [layer, branch]."""
    cells = play.mix.swapaxes(0, 1)[:, :, None] * play.foe_mix.swapaxes(0, 1)[:, None]
    taken: Floats = cells.reshape(len(cells), -1).take(branches.cell, 1) * branches.chance
    return taken


def _sums(bins: Ints, weights: Floats, size: int) -> Floats:
    return np.array([np.bincount(bins, layer, size) for layer in weights], np.float64)


def _eliminate(columns: Floats) -> Floats:
    """Gauss-Jordan on [system, column, row], with right-hand sides last. The diagonal dominates: no row swaps."""
    size = columns.shape[2]
    for at in range(size):
        column, rest = columns[:, at : at + 1], columns[:, at + 1 :]
        row = rest[:, :, at : at + 1] / column[:, :, at : at + 1]
        rest -= row * column
        rest[:, :, at : at + 1] = row
    return columns[:, size:]
