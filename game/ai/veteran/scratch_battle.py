"""One scratch battle of a rehearsal, and how well it went for the attacker.

It is fought to its end. Stopping once a side is well ahead misjudges the very levels on which the ground decides.
"""

from typing import NamedTuple

from game.ai.planner.openings import Opening
from game.ai.veteran.luck import luck_of_round
from game.ai.veteran.orders import orders_for
from game.battle import Battle
from game.rules.dice import SeededDice
from game.rules.level import OTHER, SIDES, Side
from game.rules.state import State
from game.rules.view import View

_MOST_ROUNDS = 40
_LUCK_WEIGHT = 0.75  # in score, of luck that is worth all the health on the board


class Trial(NamedTuple):
    won: bool
    score: float  # with the luck of the dice taken off, which nearly halves its variance
    fighter_rounds: int


def try_opening(start: View, side: Side, opening: Opening | None, number: int) -> Trial:
    """Between veterans. Every opening has the same dice in the battle of that number."""
    dice = SeededDice(f"opening {number}")
    battle, luck, fighter_rounds = Battle.imagine(start, dice), 0.0, 0
    while not battle.result and (view := battle.view).state.round <= _MOST_ROUNDS:
        red, blue = [orders_for(view, each, dice, opening if each == side else None) for each in SIDES]
        luck += luck_of_round(view, battle.fight(red, blue).events, side)
        fighter_rounds += len(view.fighters)
    won = battle.result is not None and battle.result.winner == side
    luck /= sum(man.health for man in start.state.fighters)
    return Trial(won, round(_score(start, battle.view.state, side, won) - _LUCK_WEIGHT * luck, 6), fighter_rounds)


def _score(start: View, end: State, side: Side, won: bool) -> float:
    """From 0 to 1.1. Health and time to spare tell a sure win from a lucky one in fewer battles than wins alone."""

    def health_left(whose: Side) -> float:
        left = sum(man.health for man in (*end.fighters, *end.escaped) if man.side == whose)
        return left / max(1, sum(man.kit.health for man in start.level.fighters if man.side == whose))

    if won:
        return 0.75 + 0.2 * health_left(side) + 0.15 * (1 - end.round / start.level.last_round)
    return 0.45 * (1 - health_left(OTHER[side])) + 0.05 * health_left(side)
