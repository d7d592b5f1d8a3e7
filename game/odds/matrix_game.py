"""Solves many small zero-sum games at once, by the simplex method.

Only element-wise arithmetic is used, so a game's answer is the same to the last bit on any machine and in any batch.
"""

from collections.abc import Sequence
from itertools import accumulate, count

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

MIX_SIDES = 1_000_000
"""A mix is given in millionths, so a die with this many sides draws from it exactly."""

_PRECISION = 2.0**-36  # payoffs are rounded to this, so that equal orders tie exactly
_LEAST_GAIN = 1e-10
_LEAST_PIVOT = 1e-8
_GREEDY_PIVOTS = 16  # after so many, Bland's rule, which cannot cycle
_MOST_PIVOTS = 400


def solve_game(payoffs: Sequence[Sequence[float]]) -> tuple[float, tuple[float, ...], tuple[float, ...]]:
    """The value to the player who picks a row and wants it high, his best mix, and the foe's."""
    if pure := _saddle_point(payoffs):
        return pure
    table = np.array(payoffs, dtype=np.float64)[:, :, None]
    rows, columns = (np.ones((size, 1), dtype=np.bool_) for size in table.shape[:2])
    value, mix, foe_mix = solve_games(table, rows, columns)
    return round(float(value[0]), 9), shares(mix[:, 0]), shares(foe_mix[:, 0])


def _saddle_point(payoffs: Sequence[Sequence[float]]) -> tuple[float, tuple[float, ...], tuple[float, ...]] | None:
    """What `solve_games` gives for a game that needs no mix, in a fraction of the time that arrays take to set up."""
    worst = [round(min(row) / _PRECISION) for row in payoffs]
    best = [round(max(column) / _PRECISION) for column in zip(*payoffs, strict=True)]
    if (value := max(worst)) < min(best):
        return None
    mix, foe_mix = [0.0] * len(worst), [0.0] * len(best)
    mix[worst.index(value)] = foe_mix[best.index(value)] = 1.0
    return round(value * _PRECISION, 9), tuple(mix), tuple(foe_mix)


def shares(mix: Floats) -> tuple[float, ...]:
    """A mix in whole millionths that add up to a million."""
    parts = [round(share * MIX_SIDES) for share in mix.tolist()]
    parts[parts.index(max(parts))] += MIX_SIDES - sum(parts)
    return tuple(part / MIX_SIDES for part in parts)


def pick(mix: Sequence[float], die: int) -> int:
    """The index that a roll from 1 to MIX_SIDES draws from a mix."""
    bounds = accumulate(round(share * MIX_SIDES) for share in mix)
    return next((index for index, bound in enumerate(bounds) if die <= bound), mix.index(max(mix)))


def solve_games(payoffs: Floats, rows: Flags, columns: Flags) -> tuple[Floats, Floats, Floats]:
    """Values and both mixes of `payoffs[row, column, game]`, where `rows[row, game]` and `columns` are the legal ones.

    A pure strategy is preferred to an equally good mix, and the first of equal orders to the others.
    """
    payoffs = np.rint(payoffs * (1 / _PRECISION)) * _PRECISION
    worst = np.where(rows, np.where(columns[None], payoffs, np.inf).min(axis=1), -np.inf)
    best = np.where(columns, np.where(rows[:, None], payoffs, -np.inf).max(axis=0), np.inf)
    values, ceiling = worst.max(axis=0), best.min(axis=0)
    mix = (np.arange(len(rows))[:, None] == worst.argmax(axis=0)).astype(np.float64)
    foe_mix = (np.arange(len(columns))[:, None] == best.argmin(axis=0)).astype(np.float64)
    mixed = np.flatnonzero(values < ceiling)
    if len(mixed):
        rows, columns, payoffs = rows.take(mixed, 1), columns.take(mixed, 1), payoffs.take(mixed, 2)
        legal = rows[:, None] & columns[None]
        low = np.where(rows, worst.take(mixed, 1), np.inf).min(axis=0)
        span = np.where(columns, best.take(mixed, 1), -np.inf).max(axis=0) - low
        scaled, mix[:, mixed], foe_mix[:, mixed] = _simplex(((payoffs - low) / span + 1) * legal, columns)
        values[mixed] = (scaled - 1) * span + low
    return values, mix, foe_mix


def _simplex(payoffs: Floats, columns: Flags) -> tuple[Floats, Floats, Floats]:
    """Maximises sum(y) with payoffs @ y <= 1. Payoffs are from 1 to 2, and 0 where an order is not legal."""
    height, width, size = payoffs.shape
    table = np.zeros((height + 1, width + 1, size))
    table[:height, :width], table[:height, width], table[height, :width] = payoffs, 1, -1.0 * columns
    # Variables are numbered with the columns first; `outside` are those now out of the basis, `basis` those in it.
    outside = np.repeat(np.arange(width)[:, None], size, axis=1)
    basis = np.repeat(np.arange(width, width + height)[:, None], size, axis=1)
    primal, dual = np.zeros((2, width + height, size))
    totals, games = np.empty(size), np.arange(size)
    for pivots in count():
        costs = table[height, :width]
        active = (costs.min(axis=0) < -_LEAST_GAIN) & (pivots < _MOST_PIVOTS)
        if not active.all():
            done, left = np.flatnonzero(~active), np.flatnonzero(active)
            ended, last = games[done], table[:, width].take(done, 1)
            primal[basis.take(done, 1), ended], totals[ended] = last[:height], last[height]
            dual[outside.take(done, 1), ended] = costs.take(done, 1)
            if not len(left):
                break
            table, outside, basis, games = table.take(left, 2), outside.take(left, 1), basis.take(left, 1), games[left]
        _pivot(table, outside, basis, greedy=pivots < _GREEDY_PIVOTS)
    return 1 / totals, _normalised(dual[width:]), _normalised(primal[:width])


def _pivot(table: Floats, outside: Ints, basis: Ints, greedy: bool) -> None:
    each, never = np.arange(table.shape[2]), len(outside) + len(basis)
    costs = table[-1, :-1]
    entering = (costs if greedy else np.where(costs < -_LEAST_GAIN, outside, never)).argmin(axis=0)
    column = np.ascontiguousarray(table[:, entering, each])
    usable = column[:-1] > _LEAST_PIVOT
    ratios = np.where(usable, np.maximum(table[:-1, -1], 0) / np.maximum(column[:-1], _LEAST_PIVOT), np.inf)
    # Of rows that tie, the largest pivot is the most stable.
    tied = ratios <= ratios.min(axis=0) + 1e-13
    leaving = np.where(tied, -column[:-1] if greedy else basis, never).argmin(axis=0)
    inverse = 1 / column[leaving, each]
    row = table[leaving, :, each] * inverse[:, None]
    table -= column[:, None] * np.ascontiguousarray(row.T)
    table[leaving, :, each] = row
    table[:, entering, each] = column * -inverse
    table[leaving, entering, each] = inverse
    outside[entering, each], basis[leaving, each] = basis[leaving, each], outside[entering, each]


def _normalised(weights: Floats) -> Floats:
    weights = np.maximum(weights, 0)
    total: Floats = np.add.accumulate(weights)[-1]  # unlike `sum`, this adds in one order whatever the shape
    return weights / total
