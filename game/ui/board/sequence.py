"""Which animations play at the same time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from game.rules import events as ev
from game.ui.board.tweens import Script, Tween


def lanes(beats: Sequence[Sequence[ev.Event]]) -> list[list[Sequence[ev.Event]]]:
    """Sort beats into lanes that can play side by side. Those that move the same fighter share a lane, in order."""
    found: list[tuple[set[str], list[int]]] = []
    for index, events in enumerate(beats):
        moved = {event.fighter for event in events if isinstance(event, ev.Stepped)}
        joined = [lane for lane in found if lane[0] & moved]
        found = [lane for lane in found if not lane[0] & moved]
        found.append((moved.union(*(lane[0] for lane in joined)), [index, *(at for lane in joined for at in lane[1])]))
    return [[beats[index] for index in sorted(indexes)] for _, indexes in found]


@dataclass(slots=True)
class _Running:
    script: Script
    tween: Tween
    left: float  # seconds


def side_by_side(scripts: Sequence[Script]) -> Script:
    """One script that plays all of these at once."""

    def started(script: Script) -> list[_Running]:
        tween = next(script, None)
        return [] if tween is None else [_Running(script, tween, tween.seconds)]

    def apply(running: list[_Running], seconds: float, share: float) -> None:
        for each in running:
            each.tween.apply(1 - (each.left - seconds * share) / each.tween.seconds)

    running = [each for script in scripts for each in started(script)]
    while running:
        seconds = min(each.left for each in running)
        yield Tween(seconds, partial(apply, running, seconds))
        for each in running:
            each.left -= seconds
        running = [new for each in running for new in ([each] if each.left > 0 else started(each.script))]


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
