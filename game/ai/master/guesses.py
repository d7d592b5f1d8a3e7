"""What any sensible foe in a crowd is likely to do, before his own habits are allowed for."""

from collections.abc import Sequence
from math import exp

from game.rules.opposed import modifiers
from game.rules.orders import Action
from game.rules.view import View

# How much each thing draws a foe's aim. One point more makes a target nearly three times as likely.
_CAN_STRIKE, _CAN_ATTACK = 4.0, 1.0
_TILE_NEARER = 3.0
_ALL_HEALTH_LOST = 3.0
_POINT_OF_LEAD = 0.5
_ROUND_AIMED_AT = 0.4  # for each of the last rounds in which he picked that target
_LEAST_AIM = 0.1  # a smaller chance is not worth working out


def aim_chances(view: View, foe: str) -> dict[str, float]:
    """The chance that he aims at each fighter he is engaged with."""
    engagements, last_aims = view.engagements[foe], [order.aim for order in view.state.history.last_orders(foe)]

    def draw(target: str) -> float:
        own, others, roll, _ = engagements[target]
        man = view.fighters[target]
        lead = modifiers(own, Action.STRIKE, None, 0, False)[0] - modifiers(others, None, Action.STRIKE, 0, False)[0]
        threat = _CAN_ATTACK + (_CAN_STRIKE if roll.ready else 0.0) if own.can_attack else 0.0
        return (
            threat
            - _TILE_NEARER * own.gap.distance
            + _ALL_HEALTH_LOST * (1 - man.health / man.kit.health)
            + _POINT_OF_LEAD * lead
            + _ROUND_AIMED_AT * last_aims.count(target)
        )

    chances = softmax([draw(target) for target in engagements])
    least = min(_LEAST_AIM, max(chances))
    likely = [chance if chance >= least else 0.0 for chance in chances]
    return {target: chance / sum(likely) for target, chance in zip(engagements, likely, strict=True)}


def softmax(scores: Sequence[float]) -> list[float]:
    """Chances that grow e-fold with each point of score. None is 0."""
    best = max(scores)
    # Whole numbers, since `exp` may differ in its last bit from one machine to another.
    weights = [1 + round(1e4 * exp(round(score - best, 1))) for score in scores]
    return [weight / sum(weights) for weight in weights]
