"""Splits a fought round into beats: one exchange at a time, each with its rolls and a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import assert_never

from game.battle import Round
from game.rules.events import (
    Announced,
    Arrived,
    DoorFoiled,
    DoorMoved,
    DoorStruck,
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
from game.rules.orders import FOOTWORK, Action
from game.rules.winning import newly_lost
from game.text.goals import lost_sentence
from game.text.names import names_of
from game.text.sentences import aftermath, exchange_sentence, march_sentence


@dataclass(frozen=True, slots=True)
class Beat:
    """Events that are shown together. Each event of a round is in exactly one beat."""

    events: tuple[Event, ...]
    text: str
    fighters: tuple[str, ...]  # the fighters to focus on
    lost: bool = False  # it tells of an objective that can no longer be met

    @property
    def test(self) -> Tested | None:
        """The opposed test, if this beat is an exchange."""
        return self.events[0] if self.events and isinstance(self.events[0], Tested) else None


def beats_of(level: Level, fought: Round, names: Mapping[str, str] | None = None) -> list[Beat]:
    """A round's beats. The fighting is told from its events alone, so an old replay outlives a change of rules.

    `level` is the whole level. An objective that the round has lost gets a last beat, with no events.
    """
    names = names or names_of(level)
    beats: list[Beat] = []
    down: set[str] = set()
    for events in _group(fought.events):
        first = events[0]
        if isinstance(first, Tested):
            text = exchange_sentence(first, events, names, down)
            fighters: tuple[str, ...] = (first.first.fighter, first.second.fighter)
        else:
            text = march_sentence(events, names) if _is_march(first) else aftermath(events, names)
            fighters = tuple(dict.fromkeys(filter(None, (getattr(each, "fighter", None) for each in events))))
        beats.append(Beat(tuple(events), text, fighters))
        down.update(_fallen(events))
    for objective in newly_lost(level, fought.before, fought.after):
        beats.append(Beat((), lost_sentence(level, objective, names), (), lost=True))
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
        elif (beat := won_by.get(_caused_by(event) or "")) is not None:
            if not any(beat is each for each in ordered):
                ordered.append(beat)
            beat.append(event)
        elif ordered and (isinstance(event, Engaged | Parted) or _same_kind(ordered[-1][0], event)):
            ordered[-1].append(event)
        else:
            ordered.append([event])
    blows = list(takewhile(_is_blow, ordered))
    quiet = [beat for beat in tests if not any(beat is each for each in ordered)]
    return quiet + _causes_first(blows) + ordered[len(blows) :]


def _is_blow(beat: list[Event]) -> bool:
    test = beat[0]
    return isinstance(test, Tested) and any(
        throw.fighter == test.winner and throw.action not in FOOTWORK for throw in (test.first, test.second)
    )


def _causes_first(blows: list[list[Event]]) -> list[list[Event]]:
    """Order blows that are simultaneous in the rules, so that a fighter strikes his own before the one that fells him.

    Each man's wounds keep their order. If a blow of his, or at him, is still to come, his fall follows it as a beat.
    """
    waiting, ordered = list(blows), []
    falls: list[Fell] = []

    def still_acts(fighter: str) -> bool:
        return any(_winner(beat) == fighter or (_loser(beat) == fighter and not _wounds(beat)) for beat in waiting)

    def still_needed(fighter: str) -> bool:
        return any(fighter in (_winner(beat), _loser(beat)) for beat in waiting)

    def is_next_wound(beat: list[Event]) -> bool:
        return not _wounds(beat) or beat is next(
            each for each in waiting if _wounds(each) and _loser(each) == _loser(beat)
        )

    while waiting:
        beat = next(
            (each for each in waiting if is_next_wound(each) and not any(map(still_acts, _fallen(each)))), waiting[0]
        )
        waiting.remove(beat)
        early = [event for event in beat if isinstance(event, Fell) and still_needed(event.fighter)]
        ordered.append([event for event in beat if event not in early])
        falls += early
        ordered += [[fell] for fell in falls if not still_needed(fell.fighter)]
        falls = [fell for fell in falls if still_needed(fell.fighter)]
    return ordered


def _winner(beat: list[Event]) -> str | None:
    return beat[0].winner if isinstance(beat[0], Tested) else None


def _loser(beat: list[Event]) -> str | None:
    if not isinstance(test := beat[0], Tested):
        return None
    return test.first.fighter if test.winner == test.second.fighter else test.second.fighter


def _wounds(beat: list[Event]) -> bool:
    return any(isinstance(event, Wounded) for event in beat)


def _fallen(beat: list[Event]) -> list[str]:
    return [event.fighter for event in beat if isinstance(event, Fell)]


def _caused_by(event: Event) -> str | None:
    """The fighter whose won test the event follows from. None for an event that no test causes."""
    match event:
        case Wounded() | Shaken() | Fell():
            return event.by
        case Stepped(cause="driven" | "trade"):
            return event.other
        case Stepped() | GotInside() | Foiled():
            return None if _is_march(event) else event.fighter
        case Tested() | Rearmed() | Engaged() | Parted() | SetUp() | Escaped() | Result():
            return None
        case DoorMoved() | DoorStruck() | DoorFoiled() | Arrived() | Announced():
            return None
        case _:
            assert_never(event)


def _is_march(event: Event) -> bool:
    if isinstance(event, Foiled):
        return event.action is Action.MARCH
    return isinstance(event, Stepped) and event.cause == "march"


def _same_kind(first: Event, event: Event) -> bool:
    """Whether two events share a beat. All marches do, and so do all escapes, and all arrivals."""
    alone = Rearmed | DoorMoved | DoorStruck | DoorFoiled | Announced
    return _is_march(first) if _is_march(event) else type(first) is type(event) and not isinstance(event, alone)
