"""What is called out when two orders are turned up, before the dice are rolled."""

from collections.abc import Mapping
from typing import NamedTuple

from game.rules.events import Tested, Throw
from game.rules.orders import ACTION_NAMES, Action
from game.text.numbers import signed


class Call(NamedTuple):
    text: str
    favours: str  # a fighter's id


def read_right(own: Throw, foe: Throw) -> bool:
    """Whether his order was the answer to the foe's: it earned the counter bonus, or was a Strike against a Trick."""
    if own.action is None or foe.action is None:
        return False
    return _counter(own) > 0 or (own.action is Action.STRIKE and foe.action is Action.TRICK)


def call_of(test: Tested, names: Mapping[str, str]) -> Call | None:
    """`Set up counters Strike: +2`. None if neither order bears on the other."""
    pairs = (test.first, test.second), (test.second, test.first)
    for own, foe in pairs:
        if foe.action is None:
            return Call(f"{names[foe.fighter]} is distracted, and cannot win", own.fighter)
    for own, foe in pairs:
        if _counter(own) > 0 >= _counter(foe):
            return Call(f"{order_name(own)} counters {order_name(foe)}: {signed(_counter(own))}", own.fighter)
    for own, foe in pairs:
        if _counter(own) < 0 <= _counter(foe):
            return Call(f"{order_name(own)} is poor against {order_name(foe)}: {signed(_counter(own))}", foe.fighter)
    return None


def order_name(throw: Throw) -> str:
    return ACTION_NAMES[throw.action] if throw.action else "Distracted"


def _counter(throw: Throw) -> int:
    return dict(throw.terms).get("counter", 0)
