"""An exact best response to any policy on the lane, worked out on real Views and apart from the solver's tables."""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from game.odds.board_round import BoardRound
from game.odds.duel import solve
from game.odds.position import LanePosition
from game.rules.orders import WAIT, Order
from tests.odds.arena import arena, view_of

WON, LOST = "won", "lost"


def gain_against(rules, kit, foe_kit, ground, policy, may_wait=False):
    """The win rate that a foe who knows the policy gains over the solved duel: 0.01 is one point.

    The policy plays `kit`. `policy(view, fighter, foe)` gives the share of each Action, or of each Order.
    """
    return best_response(rules, kit, foe_kit, ground, policy, may_wait) - solve(rules, kit, foe_kit, ground).odds().loss


def best_response(rules, kit, foe_kit, ground, policy, may_wait=False):
    """The foe's highest chance of winning against the policy, by value iteration over every position and roll."""
    duel, level = solve(rules, kit, foe_kit, ground), arena(rules, kit, foe_kit, ground)
    positions = list(duel.positions())
    numbers = {position: number for number, position in enumerate([*positions, WON, LOST])}
    settled = settler(positions, numbers)
    successors = {}  # healths aside, so that they serve every layer
    entries, first_rows, roll_chances, roll_positions = defaultdict(float), [], [], []
    row = 0
    for position in positions:
        for roll, roll_chance in duel.rolls(position).items():
            state = position._replace(health=(kit.health, foe_kit.health))
            if (state, roll) not in successors:
                successors[state, roll] = _successors(view_of(level, state, roll), may_wait)
            mix = policy(view_of(level, position, roll), "r1", "b1")
            assert abs(sum(mix.values()) - 1) < 1e-6
            first_rows.append(row)
            roll_chances.append(roll_chance)
            roll_positions.append(numbers[position])
            for by_action in successors[state, roll]:
                for order, share in mix.items():
                    for chance, after in (
                        by_action[order.action if isinstance(order, Order) else order] if share else ()
                    ):
                        entries[row, settled(position, state.health, after)] += share * chance
                row += 1
    moves = csr_array((list(entries.values()), tuple(zip(*entries, strict=True))), (row, len(numbers)))
    wins, last = np.zeros(len(numbers)), np.ones(len(numbers))
    while abs(wins - last).max() > 1e-10:
        best = np.maximum.reduceat(moves @ wins, first_rows)
        last, wins = wins, np.bincount(roll_positions, best * roll_chances, len(numbers))
        wins[numbers[LOST]] = 1
    return float(wins[numbers[duel.start]])


def _successors(view, may_wait):
    """For each answer of the foe's, and each action of the policy's: where the round leads."""
    pair = BoardRound(view, "r1", "b1")
    return [
        {
            order.action: [(chance, after) for chance, _, after in pair.successors(order, answer)]
            for order in pair.orders(0)
        }
        for answer in pair.orders(1) + (WAIT,) * may_wait
    ]


def settler(positions, numbers):
    """A function to the number of the position that follows a round, given how it goes at full health."""
    healths = [sorted({position.health[who] for position in positions}) for who in (0, 1)]
    meetings = defaultdict(int)
    for position in positions:
        meetings[position.drawn] = max(meetings[position.drawn], position.distance)

    def settled(position, full, after):
        left = [health - (was - now) for health, was, now in zip(position.health, full, after.health, strict=True)]
        if min(left) <= 0:
            return numbers[LOST if left[0] <= 0 else WON]
        health = tuple(
            next(top for top in ceilings if top >= each) for ceilings, each in zip(healths, left, strict=True)
        )
        drawn = position.drawn[0] != after.drawn[0], position.drawn[1] != after.drawn[1]
        engaged = after._replace(health=health, drawn=drawn)
        return numbers[engaged if engaged in numbers else LanePosition(health, meetings[drawn], drawn=drawn)]

    return settled
