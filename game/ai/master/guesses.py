"""What any sensible foe in a crowd is likely to do, before his own habits are allowed for."""

from collections.abc import Sequence
from math import exp

from game.ai.veteran.melee import aim_chance
from game.rules.opposed import modifiers
from game.rules.orders import Action
from game.rules.view import View

# How much each thing draws a foe's aim. One point more makes a target nearly three times as likely.
_CAN_STRIKE = 1.7
_CAN_STRIKE_BACK = 1.0
_WENT_FOR_HIM = 0.7  # the target's last order was against this foe
_TILE_NEARER = 0.8
_ALL_HEALTH_LOST = 2.7
_POINT_OF_LEAD = 0.25
_ROUND_AIMED_AT = 0.25  # for each of the last rounds in which he picked that target
_LEAST_AIM = 0.15  # a smaller chance is not worth working out
_PERSISTENCE = 0.7  # how far a foe expects a fighter to keep to the man he last went for


def aim_chances(view: View, foe: str) -> dict[str, float]:
    """The chance that he aims at each fighter he is engaged with."""
    engagements, history = view.engagements[foe], view.state.history
    last_aims = [order.aim for order in history.last_orders(foe)]

    def draw(target: str) -> float:
        own, others, roll, other_roll = engagements[target]
        man = view.fighters[target]
        lead = modifiers(own, Action.STRIKE, None, 0, False)[0] - modifiers(others, None, Action.STRIKE, 0, False)[0]
        return (
            (_CAN_STRIKE if own.can_attack and roll.ready else 0.0)
            + (_CAN_STRIKE_BACK if others.can_attack and other_roll.ready else 0.0)
            + (_WENT_FOR_HIM if history.last_target(target) == foe else 0.0)
            - _TILE_NEARER * own.gap.distance
            + _ALL_HEALTH_LOST * (1 - man.health / man.kit.health)
            + _POINT_OF_LEAD * lead
            + _ROUND_AIMED_AT * last_aims.count(target)
        )

    chances = softmax([draw(target) for target in engagements])
    least = min(_LEAST_AIM, max(chances))
    likely = [chance if chance >= least else 0.0 for chance in chances]
    return {target: chance / sum(likely) for target, chance in zip(engagements, likely, strict=True)}


def awaited_aim(view: View, fighter: str, foe: str) -> float:
    """The chance that the foe is likely to give to the fighter's aiming at him."""
    chance, last = aim_chance(view, fighter, foe), view.state.history.last_target(fighter)
    pair = view.engagements[fighter].get(last) if last else None
    if pair is None or not pair.footing.can_attack:
        return chance
    return chance + _PERSISTENCE * ((1.0 if last == foe else 0.0) - chance)


def softmax(scores: Sequence[float]) -> list[float]:
    """Chances that grow e-fold with each point of score. None is 0."""
    best = max(scores)
    # Whole numbers, since `exp` may differ in its last bit from one machine to another.
    weights = [1 + round(1e4 * exp(round(score - best, 1))) for score in scores]
    return [weight / sum(weights) for weight in weights]
