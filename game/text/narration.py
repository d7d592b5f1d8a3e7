"""A fought round cut into beats: one exchange at a time, each with its rolls and a plain sentence."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.battle import Round
from game.rules.events import (
    Engaged,
    Event,
    Fell,
    Foiled,
    GotInside,
    Parted,
    Rearmed,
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
    """What is shown at once. The events of a round's beats, together, are the round's."""

    events: tuple[Event, ...]
    text: str
    fighters: tuple[str, ...]  # whom to look at

    @property
    def test(self) -> Tested | None:
        """The rolls, if it is an exchange."""
        return self.events[0] if self.events and isinstance(self.events[0], Tested) else None


def beats_of(level: Level, fought: Round, names: Mapping[str, str] | None = None) -> list[Beat]:
    """Told from the round's events alone, so an old replay reads the same after the rules have changed."""
    names = names or names_of(level)
    beats = []
    for events in _cut(fought.events):
        first = events[0]
        if isinstance(first, Tested):
            text = exchange_sentence(first, events, names)
            fighters: tuple[str, ...] = (first.first.fighter, first.second.fighter)
        else:
            text = march_sentence(events, names) if _marches(first) else aftermath(events, names)
            fighters = tuple(dict.fromkeys(event.fighter for event in events if hasattr(event, "fighter")))
        beats.append(Beat(tuple(events), text, fighters))
    return beats or [Beat((), "Both sides wait.", ())]


def _cut(events: tuple[Event, ...]) -> list[list[Event]]:
    """Tests that moved and hurt nobody come first, while all still stand where they rolled. Then all else in order."""
    tests: list[list[Event]] = []
    won: dict[str, list[Event]] = {}
    aimed: dict[str, list[Event]] = {}
    told: list[list[Event]] = []
    for event in events:
        if isinstance(event, Tested):
            tests.append([event])
            aimed |= {throw.fighter: tests[-1] for throw in (event.first, event.second) if throw.action}
            if event.winner:
                won[event.winner] = tests[-1]
        elif isinstance(event, SetUp) and event.fighter in aimed:
            aimed[event.fighter].append(event)
        elif isinstance(event, Fell) and (last := _last_with(told, event.fighter)):
            last.append(event)  # blows land together, so he stays up until he has struck his own
        elif isinstance(event, Foiled) and event.cause == "fallen" and event.action is not Action.MARCH:
            won.get(event.fighter, tests[-1] if tests else []).append(event)
        elif (beat := won.get(_doer(event) or "")) is not None:
            if not any(beat is each for each in told):
                told.append(beat)
            beat.append(event)
        elif told and (isinstance(event, Engaged | Parted) or _same_kind(told[-1][0], event)):
            told[-1].append(event)
        else:
            told.append([event])
    return [beat for beat in tests if not any(beat is each for each in told)] + told


def _doer(event: Event) -> str | None:
    """The winner of the test that an event follows from."""
    match event:
        case Wounded() | Shaken():
            return event.by
        case Stepped(cause="driven" | "trade"):
            return event.other
        case Stepped() | GotInside() | Foiled() if not _marches(event):
            return event.fighter
    return None


def _last_with(told: list[list[Event]], fighter: str) -> list[Event] | None:
    for beat in reversed(told):
        if isinstance(test := beat[0], Tested) and fighter in (test.first.fighter, test.second.fighter):
            return beat
    return None


def _marches(event: Event) -> bool:
    if isinstance(event, Foiled):
        return event.action is Action.MARCH
    return isinstance(event, Stepped) and event.cause == "march"


def _same_kind(first: Event, event: Event) -> bool:
    """Everyone marches in one beat and escapes in one; each change of weapon has its own."""
    return _marches(first) if _marches(event) else type(first) is type(event) and not isinstance(event, Rearmed)
