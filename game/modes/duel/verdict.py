"""A bout's review, in words. Every chance is red's."""

from collections import Counter
from collections.abc import Mapping, Sequence

from game.battle import Round
from game.modes.duel.reads import Unmeant, count_reads, exchange_of, reader_of
from game.odds.review import Review, RoundReview
from game.rules.level import OTHER, SIDES, Side
from game.rules.orders import ACTION_NAMES, WAIT, Action
from game.text.actions import HOLD
from game.text.chances import mix_text, percent
from game.text.numbers import signed

_SHORT_NAMES = {Action.TRICK: "Trick", Action.RUSH: "Rush", Action.WAIT: HOLD}
_NOTICEABLE = 0.005  # a smaller change in the chance to win is shown as even
_NOTABLE_LOSS = 0.03  # a smaller loss of that chance is not mentioned


def short_name(action: Action) -> str:
    """An order's name in a duel, where there is little room."""
    return _SHORT_NAMES.get(action, ACTION_NAMES[action])


def action_given(fought: Round, side: Side) -> Action:
    return fought.orders.get(next(man.id for man in fought.before.fighters if man.side == side), WAIT).action


def order_given(fought: Round, side: Side) -> str:
    """The name of the order that a side gave in a round."""
    action = action_given(fought, side)
    return HOLD if action is Action.WAIT else ACTION_NAMES[action]


def favoured(change: float) -> Side | None:
    """The side that a change in red's chance favours; None if it is too small to show."""
    return None if abs(change) < _NOTICEABLE else "red" if change > 0 else "blue"


def swing(change: float, players: Mapping[Side, str]) -> str:
    """`Red +12`: points of the chance to win."""
    side = favoured(change)
    return f"{players[side]} +{max(1, round(100 * abs(change)))}" if side else "even"


def deeds(rounds: Sequence[Round], winner: Side | None, players: Mapping[Side, str], unmeant: Unmeant = ()) -> str:
    """`Red read Blue 4 times in 6. Blue read Red once.` With no reads, it tells the order that each gave most."""
    exchanges = [fought for fought in rounds if exchange_of(fought)]
    if not exchanges:
        return "They never came to blows."
    reads = {side: count_reads(exchanges, side, unmeant) for side in SIDES}
    best = max(SIDES, key=lambda side: (reads[side], side == winner))
    one, other, fewer = players[best], players[OTHER[best]], reads[OTHER[best]]
    if not reads[best]:
        habits = (_commonest_order(exchanges, side, players) for side in (best, OTHER[best]))
        return f"Neither read the other. {' and '.join(habits)}."
    back = f"{other} read {one} {_times(fewer)}" if fewer else f"{other} never read {one}"
    lost = ", and still lost" if winner == OTHER[best] else ""
    return f"{one} read {other} {_times(reads[best])} in {len(exchanges)}{lost}. {back}."


def _commonest_order(rounds: Sequence[Round], side: Side, players: Mapping[Side, str]) -> str:
    ((order, count),) = Counter(order_given(fought, side) for fought in rounds).most_common(1)
    return f"{players[side]} played {order} {_times(count)}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def turning_round(review: Review, winner: Side | None) -> RoundReview | None:
    """The round that raised the winner's chance most. A draw has none."""
    sign = 1 if winner == "red" else -1
    return max(review.rounds, key=lambda each: sign * (each.after - each.before), default=None) if winner else None


def turning_text(
    each: RoundReview, fought: Round, winner: Side, players: Mapping[Side, str], unmeant: Unmeant = ()
) -> str:
    """What was ordered in the turning round, and what it did to the winner's chance."""
    own, foes = (f"{players[side]}'s {order_given(fought, side)}" for side in (winner, OTHER[winner]))
    met = "answered" if reader_of(fought, unmeant) == winner else "met"
    before, after = (chance if winner == "red" else 1 - chance for chance in (each.before, each.after))
    rise = f"went from {percent(before)} to {percent(after)}"
    result = f"won from a chance of {percent(before)}" if fought.after.result else rise
    return f"It turned in round {each.round}: {own} {met} {foes}, and {players[winner]} {result}."


def split_text(review: Review, winner: Side | None, players: Mapping[Side, str]) -> str:
    """The winner's chance at the start (in a draw, red's), and the points that choices and dice added to it."""
    side, sign = winner or "red", -1 if winner == "blue" else 1
    choices, dice = (signed(round(100 * sign * part)) for part in (review.choices, review.dice))
    start = percent(review.start if side == "red" else 1 - review.start)
    return f"{players[side]}'s chance was {start} as the bout began. Choices moved it by {choices}, and dice by {dice}."


def worst_slips(review: Review, rounds: Sequence[Round], players: Mapping[Side, str]) -> list[str]:
    """For each side, a sentence on its costliest order compared with best play, if that cost enough to mention."""
    lines = []
    for index, side in enumerate(SIDES if rounds else ()):
        each, fought = max(zip(review.rounds, rounds, strict=True), key=lambda pair: pair[0].slips[index])
        if each.slips[index] >= _NOTABLE_LOSS:
            lines.append(
                f"{players[side]}'s {order_given(fought, side)} in round {each.round} gave away about "
                f"{round(100 * each.slips[index])} points. Best play: {mix_text(each.mixes[index])}."
            )
    return lines
