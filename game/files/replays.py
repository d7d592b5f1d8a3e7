"""Replays. One holds every round's orders, events and states, so it is shown without the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, assert_never

from game.battle import Battle, Round
from game.errors import AtBayError
from game.files.migrations import name_first_edition
from game.files.plain_data import encode
from game.files.records import MOST_BYTES, RecordFolder, StoredRecord, summary_of
from game.files.storage import Format
from game.rules import events
from game.rules.events import Event, Result
from game.rules.level import SIDES, Level, Side
from game.rules.state import Snapshot

_FOLDER = RecordFolder(Format("replay", StoredRecord, number=2, migrations={1: name_first_edition}, limit=MOST_BYTES))
SUFFIX = _FOLDER.suffix
new_path = _FOLDER.new_path
listing = _FOLDER.listing
read_ahead = _FOLDER.read_ahead


@dataclass(frozen=True)
class Replay:
    level: Level
    seed: int
    players: dict[Side, str]
    rounds: tuple[Round, ...]  # one at least

    @property
    def result(self) -> Result | None:
        return self.rounds[-1].after.result

    def snapshot(self, index: int) -> Snapshot:
        """The battle as it stood before `rounds[index]`, to take over from there."""
        return Snapshot(self.level, self.seed, self.rounds[index].before)


@dataclass(frozen=True, slots=True)
class Difference:
    round: int
    how: str

    def __str__(self) -> str:
        return f"round {self.round} differs: {self.how}"


def write(path: Path, replay: Replay, *, durable: bool = True) -> None:
    """With `durable` off, it is quicker, and safe against a killed process though not against a power cut."""
    if not replay.rounds:
        raise AtBayError(f"{path}: there is no round to record")
    summary = summary_of(replay.level, replay.players, replay.rounds[-1].after)
    _FOLDER.write(path, summary, {"seed": replay.seed, "level": replay.level}, replay.rounds, durable)


def read(path: Path) -> Replay:
    stored, rounds = _FOLDER.read(path)
    if not rounds or (rounds[-1].after.round, rounds[-1].after.result) != (stored.summary.round, stored.summary.result):
        raise _FOLDER.format.damaged(path, "its rounds do not lead to the end that its summary gives")
    return Replay(stored.level, stored.seed, stored.summary.players, rounds)


def verify(replay: Replay) -> Difference | None:
    """Run the battle again from its level, seed and orders, and return the first difference from the recording."""
    first = replay.rounds[0].before
    battle = Battle(replay.level, replay.seed, state=first if first.round > 1 else None, history=first.history)
    for recorded in replay.rounds:
        orders = [
            {id_: order for id_, order in recorded.orders.items() if replay.level.roster[id_].side == side}
            for side in SIDES
        ]
        if battle.view.state != recorded.before:
            return _difference(recorded, "at its start", recorded.before, battle.view.state)
        try:
            fought = battle.fight(*orders)
        except AtBayError as error:
            return Difference(recorded.before.round, f"a recorded order is refused: {error}")
        for number, (was, now) in enumerate(zip_longest(recorded.events, fought.events), 1):
            if was != now:
                if was is None or now is None or was.kind != now.kind:
                    how = f"event {number} was recorded as {_describe(was)}, and is now {_describe(now)}"
                    return Difference(recorded.before.round, how)
                return _difference(recorded, f"in event {number}, {_describe(was)}", was, now)
        if fought.after != recorded.after:
            return _difference(recorded, "at its end", recorded.after, fought.after)
    return None


def _describe(event: Event | None) -> str:
    match event:
        case None:
            return "nothing"
        case events.DoorMoved():
            return f"'{event.kind}' at {list(event.at)}"
        case Result() | events.Announced():
            return f"'{event.kind}'"
        case events.Tested():
            return f"'{event.kind}' of {event.first.fighter} and {event.second.fighter}"
        case (
            events.Wounded()
            | events.Shaken()
            | events.Stepped()
            | events.GotInside()
            | events.Foiled()
            | events.Fell()
            | events.Rearmed()
            | events.Engaged()
            | events.Parted()
            | events.SetUp()
            | events.Escaped()
            | events.DoorStruck()
            | events.DoorFoiled()
            | events.Arrived()
        ):
            return f"'{event.kind}' of {event.fighter}"
        case _:
            assert_never(event)


def _difference(recorded: Round, where: str, was: object, now: object) -> Difference:
    return Difference(recorded.before.round, f"{where}, {next(_changes((), encode(was), encode(now)))}")


def _changes(place: tuple[str, ...], was: Any, now: Any) -> Iterator[str]:
    """Describe each value that differs between two encoded states or events."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            yield from _changes((*place, key), was.get(key), now.get(key))
    elif isinstance(was, list) and isinstance(now, list) and any(isinstance(each, dict) for each in was + now):
        if len(was) != len(now):
            yield f"{len(was)} {' '.join(place)} were recorded, and there are now {len(now)}"
        for number, (old, new) in enumerate(zip(was, now, strict=False), 1):
            yield from _changes((*place[:-1], old["id"]) if "id" in old else (*place, str(number)), old, new)
    elif was != now:
        yield f"{' '.join(place)} was recorded as {was}, and is now {now}"
