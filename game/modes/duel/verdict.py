"""A bout's review, in words. Every chance is red's."""

from collections.abc import Mapping, Sequence

from game.battle import Round
from game.odds.review import Review
from game.rules.level import SIDES, Side
from game.rules.orders import ACTION_NAMES, WAIT, Action
from game.text.actions import HOLD
from game.text.chances import mix_text, percent

_SHORT_NAMES = {Action.TRICK: "Trick", Action.RUSH: "Rush", Action.WAIT: HOLD}
_NOTICEABLE = 0.005  # a smaller change in the chance to win is shown as even
_NOTABLE_LOSS = 0.03  # a smaller loss of that chance is not mentioned
_FOREGONE = 0.85  # with this chance at the start, the win is put down to the kits


def short_name(action: Action) -> str:
    """An order's name in a duel, where there is little room."""
    return _SHORT_NAMES.get(action, ACTION_NAMES[action])


def order_given(fought: Round, side: Side) -> str:
    """The name of the order that a side gave in a round."""
    man = next(man.id for man in fought.before.fighters if man.side == side)
    action = fought.orders.get(man, WAIT).action
    return HOLD if action is Action.WAIT else ACTION_NAMES[action]


def favoured(change: float) -> Side | None:
    """The side that a change in red's chance favours; None if it is too small to show."""
    return None if abs(change) < _NOTICEABLE else "red" if change > 0 else "blue"


def swing(change: float, players: Mapping[Side, str]) -> str:
    """`Red +12`: points of the chance to win."""
    side = favoured(change)
    return f"{players[side]} +{max(1, round(100 * abs(change)))}" if side else "even"


def summary(review: Review, winner: Side | None, players: Mapping[Side, str]) -> str:
    """The winner's chance at the start, and whether the kits, the dice or the choices decided the bout."""
    if winner is None:
        return "Nobody fell before the round limit. A drawn bout does not count, and retires no kit."
    start, dice, choices = review.start, review.dice, review.choices
    if winner == "blue":
        start, dice, choices = 1 - start, -dice, -choices
    if start >= _FOREGONE:
        cause = "The kits all but settled it."
    elif dice > choices:
        cause = "The dice won it" + (", in spite of the choices." if choices < -_NOTABLE_LOSS else ".")
    else:
        cause = "The choices won it" + (", against the dice." if dice < -_NOTABLE_LOSS else ".")
    return f"{players[winner]}'s chance was {percent(start)} as the bout began. {cause}"


def worst_slips(review: Review, rounds: Sequence[Round], players: Mapping[Side, str]) -> list[str]:
    """For each side, a sentence on its costliest order compared with best play, if that cost enough to mention."""
    lines = []
    for index, side in enumerate(SIDES):
        each, fought = max(zip(review.rounds, rounds, strict=True), key=lambda pair: pair[0].slips[index])
        if each.slips[index] >= _NOTABLE_LOSS:
            lines.append(
                f"{players[side]}'s {order_given(fought, side)} in round {each.round} gave away about "
                f"{round(100 * each.slips[index])} points. Best play: {mix_text(each.mixes[index])}."
            )
    return lines
