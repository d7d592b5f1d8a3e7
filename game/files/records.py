"""What saves and replays share: one layout on disk, and listing a folder of them.

A file is one JSON document. Its first line ends with a summary, so that a listing reads no further.
"""

import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.battle import Round
from game.errors import spelt_out
from game.files.disk import MEGABYTE
from game.files.plain_data import DecodeError, decode, encode
from game.files.record_faults import record_faults
from game.files.rounds import COLUMNS, decode_rounds, encode_rounds
from game.files.storage import Format, StorageError, folder, free_path, write_atomic
from game.files.tracked import TrackedFile
from game.rules.events import Result
from game.rules.level import SIDES, Level, Side
from game.rules.state import State
from game.rules.terrain import Tile

MOST_BYTES = 64 * MEGABYTE
_LONGEST_FIRST_LINE = 8192
_LONGEST_NAME = 200
_TAIL = b"\n]}}\n"


@dataclass(frozen=True, slots=True)
class RecordSummary:
    name: str  # the level's
    players: dict[Side, str]
    round: int  # the next to be fought, or the last of a finished battle
    result: Result | None = None
    owner: str = ""
    score: str = ""  # of a duel's match


@dataclass(frozen=True, slots=True)
class RecordEntry:
    """One file of a listing, with a summary or else a problem. Only a full read finds every kind of damage."""

    path: Path
    modified: float
    summary: RecordSummary | None = None
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """The `data` of a save or a replay, with its rounds not yet decoded."""

    summary: RecordSummary
    seed: int
    level: Level
    columns: dict[str, list[str]]
    rounds: list[Any]
    state: State | None = None  # saves only
    extra: dict[str, Any] = field(default_factory=dict)  # saves only
    posts: dict[str, Tile] = field(default_factory=dict)  # saves only
    waypoints: dict[str, tuple[Tile, ...]] = field(default_factory=dict)  # saves only


@dataclass(frozen=True, slots=True)
class ReadRecord:
    """A file that has been read and checked, perhaps by another process."""

    file: TrackedFile
    stored: StoredRecord
    rounds: tuple[Round, ...]


_reserved_paths: set[Path] = set()
_already_read: dict[Path, ReadRecord] = {}


@contextmanager
def already_read(record: ReadRecord) -> Iterator[None]:
    """Within the block, reading that file returns this record, unless the file has changed since."""
    _already_read[record.file.path] = record
    try:
        yield
    finally:
        del _already_read[record.file.path]


@dataclass(frozen=True)
class RecordFolder:
    """The user's folder of saves, or of replays."""

    format: Format[StoredRecord]

    @property
    def suffix(self) -> str:
        return f".{self.format.kind}.json"

    @property
    def folder(self) -> Path:
        return folder(f"{self.format.kind}s")

    def new_path(self, level: Level) -> Path:
        """A path in this folder that no other battle has, even one that is not written yet."""
        name = f"{time.strftime('%Y-%m-%d %H%M%S')} {level.name[:30] or 'battle'}"
        path = free_path(self.folder, name, self.suffix)
        while path in _reserved_paths:
            path = free_path(self.folder, f"{name} {os.urandom(2).hex()}", self.suffix)
        _reserved_paths.add(path)
        return path

    def write(
        self,
        path: Path,
        summary: RecordSummary,
        parts: Mapping[str, Any],
        rounds: Sequence[Round],
        durable: bool = True,
        known: bool = False,
    ) -> None:
        """`known`: the caller has written or read whatever is at `path`, so it need not be checked again."""
        head = {"kind": self.format.kind, "format": self.format.number, "data": {"summary": encode(summary)}}
        lines = [_json(head)[:-2], *(f'"{key}":{_json(encode(value))}' for key, value in parts.items())]
        lines += [f'"columns":{_json(COLUMNS)}', '"rounds":[\n' + ",\n".join(encode_rounds(rounds))]
        content = ",\n".join(lines).encode(errors="replace") + _TAIL
        if len(content) > MOST_BYTES:
            raise StorageError(f"{path}: cannot be written: the battle is past the limit of {MOST_BYTES >> 20} MB")
        if not known and self._read_summary(path) is None:
            self.format.protect_existing(path)
        write_atomic(path, content, durable=durable)

    def read_ahead(self, path: Path) -> ReadRecord:
        return ReadRecord(TrackedFile(path), *self.read(path))

    def read(self, path: Path) -> tuple[StoredRecord, tuple[Round, ...]]:
        if (known := _already_read.get(path)) and not known.file.changed:
            return known.stored, known.rounds
        stored = self.format.read(path)
        try:
            rounds = decode_rounds(stored.columns, stored.rounds)
        except DecodeError as error:
            raise self.format.damaged(path, str(error)) from None
        if cause := next(record_faults(stored.level, stored.summary.players, rounds, stored.state), None):
            raise self.format.damaged(path, spelt_out(cause))
        return stored, rounds

    def listing(self) -> list[RecordEntry]:
        return list(self.entries())

    def entries(self) -> Iterator[RecordEntry]:
        """The newest first, each opened only when it is reached. One that cannot be read has its problem."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"*{self.suffix}"):
                with suppress(OSError):
                    found.append((path.stat().st_mtime, path))
        return (self._entry(path, modified) for modified, path in sorted(found, reverse=True))

    def _entry(self, path: Path, modified: float) -> RecordEntry:
        try:
            return RecordEntry(path, modified, self._read_summary(path) or self.read(path)[0].summary)
        except StorageError as error:
            return RecordEntry(path, modified, problem=str(error))

    def _read_summary(self, path: Path) -> RecordSummary | None:
        """The summary on the first line, or None unless the file starts and ends as the game writes it."""
        if os.path.isfile(path):
            with (
                suppress(OSError, ValueError, LookupError, TypeError, RecursionError, DecodeError),
                path.open("rb") as file,
            ):
                head = json.loads(file.readline(_LONGEST_FIRST_LINE).removesuffix(b",\n") + b"}}")
                file.seek(-len(_TAIL), os.SEEK_END)
                known = head["format"] in range(1, self.format.number + 1)  # the summary is alike in every format
                if known and (head["kind"], file.read()) == (self.format.kind, _TAIL):
                    summary: RecordSummary = decode(RecordSummary, head["data"]["summary"])
                    return summary if len(summary.players) == len(SIDES) else None
        return None


def summary_of(level: Level, players: Mapping[Side, str], state: State, owner: str = "") -> RecordSummary:
    return RecordSummary(level.name[:_LONGEST_NAME], dict(players), state.round, state.result, owner)


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
