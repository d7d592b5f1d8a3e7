"""The order in which events are animated, and which of them play together."""

from collections.abc import Sequence
from typing import assert_never

from game.rules import events as ev


def _pair(event: ev.Event) -> tuple[str, str | None] | None:
    """The winner and the loser of the test that an event follows from."""
    match event:
        case ev.Wounded() | ev.Shaken():
            return event.by, event.fighter
        case ev.Stepped():
            return (event.fighter, event.other) if event.cause in ("close", "withdraw", "rush") else None
        case ev.GotInside() | ev.Foiled():
            return event.fighter, event.foe
        case ev.Tested() | ev.Fell() | ev.Rearmed() | ev.Engaged() | ev.Parted() | ev.SetUp() | ev.Escaped():
            return None
        case ev.Result():
            return None
        case _:
            assert_never(event)


def in_animation_order(events: Sequence[ev.Event]) -> list[ev.Event]:
    """The engine lists all tests first. This moves each to just before the first event that follows from it."""
    pairs = {_pair(event) for event in events}
    waiting: dict[tuple[str, str | None] | None, ev.Event] = {}
    ordered: list[ev.Event] = []
    for event in events:
        if isinstance(event, ev.Tested) and event.winner:
            loser = event.second if event.winner == event.first.fighter else event.first
            if (pair := (event.winner, loser.fighter)) in pairs:
                waiting[pair] = event
                continue
        if _pair(event) in waiting:
            ordered.append(waiting.pop(_pair(event)))
        ordered.append(event)
    return ordered + list(waiting.values())


def simultaneous_steps(first: ev.Stepped, queue: list[ev.Event]) -> list[ev.Stepped]:
    """Takes from the queue the steps that go with this one: a shove, a trade, or one pace of all the marchers."""
    steps, index = [first], 0
    while index < len(queue):
        event = queue[index]
        if isinstance(event, ev.Engaged | ev.Parted) and first.cause == "march":
            index += 1
            continue
        if not isinstance(event, ev.Stepped) or any(event.fighter == step.fighter for step in steps):
            break
        if event.cause not in (("march",) if first.cause == "march" else ("driven", "trade")):
            break
        steps.append(event)
        del queue[index]
    return steps
