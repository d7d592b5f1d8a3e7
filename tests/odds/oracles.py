"""Games and whole duels solved with scipy's linprog, and with none of the solver's arrays."""

from collections import defaultdict

import numpy as np
from scipy.optimize import linprog

from game.odds.board_round import BoardRound
from game.odds.position import DISCOUNT
from tests.odds.arena import arena, view_of
from tests.odds.best_response import LOST, WON, settler


def linprog_game(payoffs):
    """The value and both mixes."""
    payoffs = np.array(payoffs, float)
    height, width = payoffs.shape
    found = linprog(
        c=[0] * height + [-1],
        A_ub=np.hstack((-payoffs.T, np.ones((width, 1)))),
        b_ub=np.zeros(width),
        A_eq=[[1] * height + [0]],
        b_eq=[1],
        bounds=[(0, None)] * height + [(None, None)],
    )
    assert found.success
    return -found.fun, found.x[:-1], -found.ineqlin.marginals


def linprog_duel(rules, kit, foe_kit, ground, duel, tolerance=1e-6):
    """The value of every position, by the solver's own method but with one LP for each game.

    Rounds are worked out on the real arena. `duel` only lists the positions and their Speed rolls.
    """
    level, positions = arena(rules, kit, foe_kit, ground), list(duel.positions())
    numbers = {position: number for number, position in enumerate([*positions, WON, LOST])}
    settled, full = settler(positions, numbers), (kit.health, foe_kit.health)
    values, layers, successors = np.zeros(len(numbers)), defaultdict(list), {}
    values[numbers[WON]], values[numbers[LOST]] = 1, -1
    for position in positions:
        layers[position.health].append(position)

    def moves(position, roll):
        """[his order, the foe's, next position]"""
        state = position._replace(health=full)
        if (state, roll) not in successors:
            pair = BoardRound(view_of(level, state, roll), "r1", "b1")
            successors[state, roll] = [
                [list(pair.successors(own, foes)) for foes in pair.orders(1)] for own in pair.orders(0)
            ]
        rows = successors[state, roll]
        table = np.zeros((len(rows), len(rows[0]), len(numbers)))
        for own, foes in np.ndindex(table.shape[:2]):
            for chance, _, after in rows[own][foes]:
                table[own, foes, settled(position, full, after)] += DISCOUNT * chance
        return table

    for _, layer in sorted(layers.items()):
        here = [numbers[position] for position in layer]
        games = [
            [(chance, moves(position, roll)) for roll, chance in duel.rolls(position).items()] for position in layer
        ]
        for _ in range(50):
            flow = np.zeros((len(layer), len(numbers)))
            for row, rolls in zip(flow, games, strict=True):
                for chance, table in rolls:
                    _, mix, foe_mix = linprog_game(table @ values)
                    row += chance * np.einsum("i,j,ijk", mix, foe_mix, table)
            change = flow @ values - values[here]
            values[here] += np.linalg.solve(np.eye(len(here)) - flow[:, here], change)
            if abs(change).max() < tolerance:
                break
    return dict(zip(positions, values, strict=False))
