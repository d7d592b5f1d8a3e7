"""Splits a fought round into beats: one exchange at a time, each with its rolls and a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import assert_never

from game.battle import Round
from game.rules.events import (
    Engaged,
    Escaped,
    Event,
    Fell,
    Foiled,
    GotInside,
    Parted,
    Rearmed,
    Result,
    SetUp,
    Shaken,
    Stepped,
    Tested,
    Wounded,
)
from game.rules.level import Level
from game.rules.orders import Action
from game.text.names import names_of
from game.text.sentences import aftermath, exchange_sentence, march_sentence


@dataclass(frozen=True, slots=True)
class Beat:
    """Events that are shown together. Each event of a round is in exactly one beat."""

    events: tuple[Event, ...]
    text: str
    fighters: tuple[str, ...]  # the fighters to focus on

    @property
    def test(self) -> Tested | None:
        """The opposed test, if this beat is an exchange."""
        return self.events[0] if self.events and isinstance(self.events[0], Tested) else None


def beats_of(level: Level, fought: Round, names: Mapping[str, str] | None = None) -> list[Beat]:
    """A round's beats. Only its events are read, so an old replay reads the same after a change of rules."""
    names = names or names_of(level)
    beats = []
    for events in _group(fought.events):
        first = events[0]
        if isinstance(first, Tested):
            text = exchange_sentence(first, events, names)
            fighters: tuple[str, ...] = (first.first.fighter, first.second.fighter)
        else:
            text = march_sentence(events, names) if _is_march(first) else aftermath(events, names)
            fighters = tuple(dict.fromkeys(each.fighter for each in events if not isinstance(each, Tested | Result)))
        beats.append(Beat(tuple(events), text, fighters))
    return beats or [Beat((), "Both sides wait.", ())]


def _group(events: tuple[Event, ...]) -> list[list[Event]]:
    """Group events into beats.

    Tests that moved and hurt nobody come first, while everyone still stands where he rolled. The rest follow in order.
    """
    tests: list[list[Event]] = []
    won_by: dict[str, list[Event]] = {}
    aimed_by: dict[str, list[Event]] = {}
    ordered: list[list[Event]] = []
    for event in events:
        if isinstance(event, Tested):
            tests.append([event])
            aimed_by |= {throw.fighter: tests[-1] for throw in (event.first, event.second) if throw.action}
            if event.winner:
                won_by[event.winner] = tests[-1]
        elif isinstance(event, SetUp) and event.fighter in aimed_by:
            aimed_by[event.fighter].append(event)
        elif isinstance(event, Fell) and (last := _last_exchange_of(ordered, event.fighter)):
            last.append(event)  # blows are simultaneous, so his fall is shown after his own blow
        elif isinstance(event, Foiled) and event.cause == "fallen" and event.action is not Action.MARCH:
            won_by.get(event.fighter, tests[-1] if tests else []).append(event)
        elif (beat := won_by.get(_caused_by(event) or "")) is not None:
            if not any(beat is each for each in ordered):
                ordered.append(beat)
            beat.append(event)
        elif ordered and (isinstance(event, Engaged | Parted) or _same_kind(ordered[-1][0], event)):
            ordered[-1].append(event)
        else:
            ordered.append([event])
    return [beat for beat in tests if not any(beat is each for each in ordered)] + ordered


def _caused_by(event: Event) -> str | None:
    """The fighter whose won test the event follows from. None for an event that no test causes."""
    match event:
        case Wounded() | Shaken():
            return event.by
        case Stepped(cause="driven" | "trade"):
            return event.other
        case Stepped() | GotInside() | Foiled():
            return None if _is_march(event) else event.fighter
        case Tested() | Fell() | Rearmed() | Engaged() | Parted() | SetUp() | Escaped() | Result():
            return None
        case _:
            assert_never(event)


def _last_exchange_of(ordered: list[list[Event]], fighter: str) -> list[Event] | None:
    for beat in reversed(ordered):
        if isinstance(test := beat[0], Tested) and fighter in (test.first.fighter, test.second.fighter):
            return beat
    return None


def _is_march(event: Event) -> bool:
    if isinstance(event, Foiled):
        return event.action is Action.MARCH
    return isinstance(event, Stepped) and event.cause == "march"


def _same_kind(first: Event, event: Event) -> bool:
    """Whether two events share a beat. All marches do, and all escapes; each change of weapon has its own."""
    return _is_march(first) if _is_march(event) else type(first) is type(event) and not isinstance(event, Rearmed)
