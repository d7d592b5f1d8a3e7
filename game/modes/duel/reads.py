"""Who read whom: an order that was the answer to the foe's."""

from collections.abc import Collection, Iterable

from game.battle import Round
from game.rules.events import Tested
from game.rules.level import Side
from game.text.calls import read_right

Unmeant = Collection[tuple[int, Side]]
"""The rounds in which a side's order stood in for a key that could not be used, or that came too late."""


def exchange_of(fought: Round) -> Tested | None:
    """The test of a duel's round, if it had one."""
    return next((event for event in fought.events if isinstance(event, Tested)), None)


def reader_of(fought: Round, unmeant: Unmeant) -> Side | None:
    """The side whose order answered the other's. If each answered the other, neither gained by it.

    An order that was not meant reads nobody.
    """
    if (test := exchange_of(fought)) is None:
        return None
    first, second = read_right(test.first, test.second), read_right(test.second, test.first)
    if first == second:
        return None
    reader = (test.first if first else test.second).fighter
    side = next(man.side for man in fought.before.fighters if man.id == reader)
    return None if (fought.before.round, side) in unmeant else side


def count_reads(rounds: Iterable[Round], side: Side, unmeant: Unmeant) -> int:
    return sum(reader_of(fought, unmeant) == side for fought in rounds)
