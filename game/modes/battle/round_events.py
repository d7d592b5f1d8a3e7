"""A round's events sorted by type, for code that counts them and does not need their order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import assert_never

from game.battle import Round
from game.rules import events


@dataclass(frozen=True, slots=True)
class EventsByType:
    tests: list[events.Tested] = field(default_factory=list)
    wounds: list[events.Wounded] = field(default_factory=list)
    falls: list[events.Fell] = field(default_factory=list)
    steps: list[events.Stepped] = field(default_factory=list)
    engagements: list[events.Engaged] = field(default_factory=list)
    doors: list[events.DoorMoved | events.DoorStruck] = field(default_factory=list)


def events_by_type(fought: Round) -> EventsByType:
    """Luck, the debrief, march previews, lesson facts and campaign rewards all read events through this."""
    found = EventsByType()
    for event in fought.events:
        match event:
            case events.Tested():
                found.tests.append(event)
            case events.Wounded():
                found.wounds.append(event)
            case events.Fell():
                found.falls.append(event)
            case events.Stepped():
                found.steps.append(event)
            case events.Engaged():
                found.engagements.append(event)
            case events.Shaken() | events.GotInside() | events.Foiled() | events.Rearmed():
                pass
            case events.Parted() | events.SetUp() | events.Escaped() | events.Result():
                pass
            case events.DoorMoved() | events.DoorStruck():
                found.doors.append(event)
            case events.DoorFoiled() | events.Arrived() | events.Announced():
                pass
            case _:
                assert_never(event)
    return found


def fall_rounds(rounds: Sequence[Round]) -> dict[str, int]:
    """The number of the round in which each of the fallen fell."""
    return {fell.fighter: fought.before.round for fought in rounds for fell in events_by_type(fought).falls}
