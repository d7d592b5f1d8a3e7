"""The opposed test: what each fighter adds to his die, and who wins by how much."""

from functools import lru_cache
from operator import itemgetter
from typing import assert_never

from game.rules.events import Term
from game.rules.footing import Footing
from game.rules.orders import ADVANCES, PARRIES, Action
from game.rules.ruleset import Numbers

_VALUE = itemgetter(1)  # of a term


@lru_cache(maxsize=16_384)
def modifiers(
    footing: Footing, action: Action | None, foe_action: Action | None, edge: int, opening: bool
) -> tuple[int, tuple[Term, ...]]:
    """What he adds to his die, and its terms. An action is None unless it is aimed at the other of this pair.

    The first term is `attack` or `parry`. The others appear only when they are not 0: `shield`, `distracted`, `range`
    or `cannot-attack`, `past-friends`, `counter`, `opening` and `edge`.
    """
    numbers = footing.arms.rules.numbers
    parries = action is None or action in PARRIES
    wields = action is not Action.RUSH
    past_friends = wields and footing.can_attack and footing.gap.blockers == "friends"
    skill = ("parry", footing.hand.parry) if parries else ("attack", footing.hand.attack)
    others = (
        ("shield", footing.shield if parries else 0),
        ("distracted", numbers.distracted if action is None else 0),
        ("range" if footing.can_attack else "cannot-attack", footing.range_modifier if wields else 0),
        ("past-friends", numbers.past_friends if past_friends else 0),
        ("counter", counter(numbers, action, foe_action)),
        ("opening", numbers.opening if opening and action is Action.CLOSE else 0),
        ("edge", min(edge, 0) if action is Action.SET_UP else edge),
    )
    terms = (skill, *filter(_VALUE, others))
    return sum(map(_VALUE, terms)), terms


def counter(numbers: Numbers, action: Action | None, foe_action: Action | None) -> int:
    """The bonus or penalty that one order has against another."""
    match action:
        case Action.FEND:
            return numbers.fend_counter if foe_action in ADVANCES else -numbers.fend_counter
        case Action.TRICK:
            return numbers.trick_counter if foe_action is Action.SET_UP else -numbers.trick_counter
        case Action.SET_UP:
            blow = foe_action is Action.STRIKE or (foe_action is Action.FEND and numbers.set_up_counters_fend)
            return numbers.set_up_counter if blow else 0
        case Action.WITHDRAW:
            return 0 if foe_action is Action.STRIKE or foe_action in ADVANCES else numbers.withdraw_counter
        case Action.STRIKE | Action.CLOSE | Action.RUSH | Action.DRAW:
            return 0
        case Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR | None:
            return 0
        case _:
            assert_never(action)


def success_levels(numbers: Numbers, margin: int, first_aims: bool = True, second_aims: bool = True) -> int:
    """The levels won, given the first fighter's total less the second's: above 0 the first's, below 0 the second's.

    A fighter who does not aim at the other is distracted, and wins nothing.
    """
    if not (first_aims if margin > 0 else second_aims):
        return 0
    levels = min(numbers.most_levels, -(-abs(margin) // numbers.margin_per_level))
    return levels if margin > 0 else -levels


def next_edge(numbers: Numbers, set_up: bool, wounded: bool, shaken: bool) -> int:
    """His edge for the next round. Shaken is tricked, rushed or fended off."""
    if shaken:
        return numbers.shaken_edge
    return numbers.set_up_edge if set_up and not wounded else 0
