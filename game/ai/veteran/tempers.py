"""How a temper skews the veteran's judgement of a fighter's orders."""

from typing import assert_never

from game.rules.footing import Footing
from game.rules.level import Temper
from game.rules.orders import Action
from game.rules.state import FighterState

_HABIT_PERCENT = 45  # of his orders that follow the habit, whatever his judgement says

Weights = dict[Action, int]


def skewed(judged: Weights, temper: Temper, man: FighterState, own: Footing, ready: bool) -> Weights:
    """`judged` weighs each order open to him. The result is empty if his temper forbids them all."""
    forbidden = _forbidden(temper, judged, own)
    allowed = {action: weight for action, weight in judged.items() if action not in forbidden}
    habit = {action: weight for action, weight in _habit(temper, man, own, ready).items() if action in allowed}
    if not habit:
        return allowed
    by_judgement, by_habit = (100 - _HABIT_PERCENT) * sum(habit.values()), _HABIT_PERCENT * sum(allowed.values())
    return {action: by_judgement * weight + by_habit * habit.get(action, 0) for action, weight in allowed.items()}


def is_hurt(man: FighterState) -> bool:
    return 2 * man.health <= man.kit.health


def _habit(temper: Temper, man: FighterState, own: Footing, ready: bool) -> Weights:
    match temper:
        case "none":
            return {}
        case "bold" | "feral":
            return {Action.STRIKE: 8, Action.CLOSE: 2, Action.RUSH: 1}
        case "wary":
            guards = {Action.SET_UP: 1, Action.FEND: 1} if ready else {Action.SET_UP: 3, Action.FEND: 1}
            return guards | {Action.WITHDRAW: 4} if is_hurt(man) and own.can_attack else guards
        case "sly":
            return {Action.TRICK: 1}
        case _:
            assert_never(temper)


def _forbidden(temper: Temper, judged: Weights, own: Footing) -> set[Action]:
    # One who is too near for his weapon must step back, or he could never attack.
    retreat = {Action.WITHDRAW} if own.can_attack or own.gap.distance > 1 else set()
    match temper:
        case "none" | "wary" | "sly":
            return set()
        case "bold":
            return retreat
        case "feral":
            # A beast that can neither bite nor Close has only Fend and Withdraw left: it snaps, or darts back.
            cornered = own.can_attack and not judged.keys() & {Action.STRIKE, Action.CLOSE}
            return {Action.SET_UP, Action.TRICK} | (set() if cornered else {Action.FEND} | retreat)
        case _:
            assert_never(temper)
