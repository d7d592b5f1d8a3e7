"""A bout's review, in words. Every chance is red's."""

from collections.abc import Mapping, Sequence

from game.battle import Round
from game.odds.review import Review
from game.rules.level import SIDES, Side
from game.rules.orders import ACTION_NAMES, WAIT, Action
from game.text.chances import mix_text, percent

_NOTICEABLE = 0.005
_SLIP = 0.03
_FOREGONE = 0.85


def order_given(fought: Round, side: Side) -> str:
    man = next(man.id for man in fought.before.fighters if man.side == side)
    action = fought.orders.get(man, WAIT).action
    return "Hold" if action is Action.WAIT else ACTION_NAMES[action]


def favoured(change: float) -> Side | None:
    return None if abs(change) < _NOTICEABLE else "red" if change > 0 else "blue"


def swing(change: float, players: Mapping[Side, str]) -> str:
    """`Red +12`: points of the chance to win."""
    side = favoured(change)
    return f"{players[side]} +{max(1, round(100 * abs(change)))}" if side else "even"


def summary(review: Review, winner: Side | None, players: Mapping[Side, str]) -> str:
    """Where the winner began, and what carried him from there."""
    if winner is None:
        return "Nobody fell before the round limit. A drawn bout does not count, and retires no kit."
    sign = 1 if winner == "red" else -1
    start = review.start if winner == "red" else 1 - review.start
    dice, choices = sign * review.dice, sign * review.choices
    if start >= _FOREGONE:
        cause = "The kits all but settled it."
    elif dice > choices:
        cause = "The dice won it" + (", in spite of the choices." if choices < -_SLIP else ".")
    else:
        cause = "The choices won it" + (", against the dice." if dice < -_SLIP else ".")
    return f"{players[winner]}'s chance was {percent(start)} as the bout began. {cause}"


def worst_slips(review: Review, rounds: Sequence[Round], players: Mapping[Side, str]) -> list[str]:
    """For each side, the order that gave away most against best play, if any gave away much."""
    lines = []
    for index, side in enumerate(SIDES):
        each, fought = max(zip(review.rounds, rounds, strict=True), key=lambda pair: pair[0].slips[index])
        if each.slips[index] >= _SLIP:
            lines.append(
                f"{players[side]}'s {order_given(fought, side)} in round {each.round} gave away about "
                f"{round(100 * each.slips[index])} points. Best play: {mix_text(each.mixes[index])}."
            )
    return lines
