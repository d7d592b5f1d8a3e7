"""Solves a lane duel, from its last wounds back to its first.

A layer is all the stances at one pair of healths. Wounds lead to lower layers, which are solved first; bloodless
rounds stay in the layer, whose values are found by Newton's method: solve every round's game on a guess, work out
exactly what those mixes are worth, and guess that. No step goes through BLAS, whose last bits differ between machines.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.odds.health import HealthBuckets
from game.odds.matrix_game import Floats, Ints, solve_games
from game.odds.position import DISCOUNT
from game.odds.transitions import Branches, Games, Transitions

_SETTLED = 1e-8
_MOST_STEPS = 300
_BOLD_STEPS = 6
_LEAST_STRIDE = 1 / 16
_LASTS = 1 - 1e-10  # in counting wins and rounds: it keeps the sums finite when a duel never ends


class Play(NamedTuple):
    """Rounds with best play, in several layers."""

    payoffs: Floats  # [his order, the foe's, layer, game]
    values: Floats  # [layer, game]
    mix: Floats  # [order, layer, game]
    foe_mix: Floats


class Solution:
    """`values[his grade, the foe's, stance]`, for fighter 0.

    A layer is done when one more round would move no value, or sooner if a step has moved none by `last_leap`.
    """

    def __init__(self, tables: Transitions, grades: tuple[HealthBuckets, HealthBuckets], last_leap: float = 0) -> None:
        self.tables, self.grades, self.last_leap = tables, grades, last_leap
        self.values = np.zeros((len(grades[0]), len(grades[1]), tables.limbo + 1))
        self.values[0], self.values[:, 0] = -1, 1
        self._after = [np.array([grades[who].after(wound[who]) for wound in tables.wounds]).T for who in (0, 1)]
        self.steps = 0
        if tables.stances:
            self.games = tables.lay_out(list(tables.games))
            for own, foes in self._diagonals():
                self._settle(own, foes)

    def play(self, games: Games, own: Ints, foes: Ints) -> Play:
        """Best play in those games, in the layers with those grades."""
        ahead = self.ahead(self.values, own, foes)
        return _play(games, _expected(games, games.wounding, ahead), ahead)

    def ahead(self, table: Floats, own: Ints, foes: Ints) -> Floats:
        """What the table holds for each target of a branch: [layer, target]."""
        found: Floats = table[self._after[0][own], self._after[1][foes]]
        return found.reshape(len(own), -1)

    @cached_property
    def outlook(self) -> Floats:
        """The chance of a win, of a loss, and the rounds to come, each laid out like `values`."""
        outlook = np.zeros((3, *self.values.shape))
        outlook[0, :, 0], outlook[1, 0] = 1, 1
        for own, foes in self._diagonals() if self.tables.stances else ():
            play, wounding = self.play(self.games, own, foes), self.games.wounding
            taken, game = _taken(play, wounding), wounding.cell % len(self.tables.games)
            gains = np.empty((len(own), 3, self.tables.limbo))
            for kind, table in enumerate(outlook):
                worth = taken * self.ahead(table, own, foes).take(wounding.target, 1)
                gains[:, kind] = self._before_the_roll(_sums(game, worth, len(self.tables.games)))
            gains[:, 2] += 1
            outlook[:, own, foes, :-1] = self._in_the_long_run(play, _LASTS, gains).swapaxes(0, 1)
        return outlook

    def _diagonals(self) -> Iterator[tuple[Ints, Ints]]:
        """Layers that do not lead to one another, lowest first."""
        height, width = self.values.shape[:2]
        for total in range(2, height + width - 1):
            own = np.arange(max(1, total - width + 1), min(height, total))
            yield own, total - own

    def _settle(self, own: Ints, foes: Ints) -> None:
        """Each layer takes its own steps and stops by itself, so its values do not depend on its company."""
        wounds = _expected(self.games, self.games.wounding, self.ahead(self.values, own, foes))
        guess = self._first_guess(own, foes)
        least_error, stride = np.full(len(own), np.inf), np.ones(len(own))
        for step in range(_MOST_STEPS):
            self.steps += 1
            play = _play(self.games, wounds, guess)
            change = self._before_the_roll(play.values) - guess[:, :-1]
            error = abs(change).max(axis=1)
            unsettled = error > _SETTLED
            leap = change
            if unsettled.any():
                leap = self._in_the_long_run(play, DISCOUNT, change[:, None])[:, 0]
            self.values[own, foes, :-1] = guess[:, :-1] + np.where(unsettled[:, None], leap, change)
            going = np.flatnonzero(unsettled & (abs(leap).max(axis=1) > self.last_leap))
            if not len(going):
                return
            if step >= _BOLD_STEPS:  # Newton's method can go round in circles: shorter strides break them
                stride = np.where(error < least_error, np.minimum(stride * 2, 1), np.maximum(stride / 2, _LEAST_STRIDE))
            guess[:, :-1] += stride[:, None] * leap
            own, foes, wounds, guess = own[going], foes[going], wounds[going], guess[going]
            least_error, stride = np.minimum(error, least_error)[going], stride[going]

    def _first_guess(self, own: Ints, foes: Ints) -> Floats:
        weaker, stronger = self.values[own - 1, foes], self.values[own, foes - 1]
        inner = np.clip(weaker + stronger - self.values[own - 1, foes - 1], weaker, stronger)
        first, foe_first = (own == 1)[:, None], (foes == 1)[:, None]
        guess: Floats = np.where(first, (3 * stronger - 1) / 4, np.where(foe_first, (3 * weaker + 1) / 4, inner))
        guess[(first & foe_first)[:, 0]] = guess[:, -1] = 0
        return guess

    def _before_the_roll(self, values: Floats) -> Floats:
        """From [layer, game] to [layer, stance]."""
        tables = self.tables
        weighted = (values[:, None] * tables.source_chances).reshape(len(values), -1)
        return _sums(tables.sources.ravel(), weighted, tables.limbo)

    def _in_the_long_run(self, play: Play, lasts: float, gains: Floats) -> Floats:
        """The sum of `gains[layer, kind, stance]` over all the bloodless rounds to come with those mixes."""
        tables, bloodless, size = self.tables, self.games.bloodless, self.tables.limbo
        taken = _taken(play, bloodless)
        layer, branch = np.nonzero(taken)
        game = bloodless.cell[branch] % len(tables.games)
        moves = (layer * (size + 1) + bloodless.target[branch]) * size + tables.sources.take(game, 1)
        chances = taken[layer, branch] * lasts * tables.source_chances.take(game, 1)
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
        """Runs of stances that lead only to themselves and to later ones, the last first."""
        drawn = [place.drawn for place, _ in self.tables.stances]
        starts = sorted(map(drawn.index, set(drawn))) if self.tables.lane.draws_are_final else [0]
        return list(pairwise([*starts, len(drawn)]))[::-1]


def _play(games: Games, wounds: Floats, ahead: Floats) -> Play:
    _, size, count = games.legal.shape
    layers = len(ahead)
    payoffs = (wounds + _expected(games, games.bloodless, ahead)) * DISCOUNT
    payoffs = np.ascontiguousarray(payoffs.reshape(layers, size, size, count).transpose(1, 2, 0, 3))
    values, mix, foe_mix = solve_games(payoffs.reshape(size, size, -1), *np.tile(games.legal, layers))
    return Play(payoffs, values.reshape(layers, -1), mix.reshape(size, layers, -1), foe_mix.reshape(size, layers, -1))


def _expected(games: Games, branches: Branches, ahead: Floats) -> Floats:
    """What those branches add to each payoff: [layer, cell]."""
    _, size, count = games.legal.shape
    return _sums(branches.cell, ahead.take(branches.target, 1) * branches.chance, size * size * count)


def _taken(play: Play, branches: Branches) -> Floats:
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
