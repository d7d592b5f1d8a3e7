"""Saved battles. A save holds the state itself, with its level, weapons and numbers, and never a pending order."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from game.battle import Round
from game.files import replays
from game.files.migrations import name_first_edition
from game.files.records import MOST_BYTES, RecordEntry, RecordFolder, StoredRecord, summary_of
from game.files.storage import Format
from game.files.tracked import ChangedElsewhere, TrackedFile
from game.rules.level import Side
from game.rules.state import Snapshot
from game.rules.terrain import Tile

__all__ = ["SUFFIX", "RecordEntry", "Save", "SaveSlot", "latest", "listing", "new_path", "read", "read_ahead", "write"]

_FOLDER = RecordFolder(Format("save", StoredRecord, number=2, migrations={1: name_first_edition}, limit=MOST_BYTES))
SUFFIX = _FOLDER.suffix
new_path = _FOLDER.new_path
listing = _FOLDER.listing
read_ahead = _FOLDER.read_ahead


@dataclass(frozen=True)
class Save:
    snapshot: Snapshot
    players: dict[Side, str]  # `human`, or an opponent's name
    rounds: tuple[Round, ...] = ()  # those fought so far, for the replay
    owner: str = ""  # the mode that takes over when the battle ends, such as `campaign`
    extra: dict[str, Any] = field(default_factory=dict)  # the owner's own JSON data
    posts: dict[str, Tile] = field(default_factory=dict)  # by fighter, of those whom a player has put on Hold
    score: str = ""  # of a duel's match, for the list of saves
    waypoints: dict[str, tuple[Tile, ...]] = field(default_factory=dict)  # by fighter, of the last round's marches


def write(path: Path, save: Save, known: bool = False) -> None:
    level, state = save.snapshot.level, save.snapshot.state
    parts = {"seed": save.snapshot.seed, "level": level, "state": state, "extra": save.extra}
    if save.posts:
        parts["posts"] = save.posts
    if save.waypoints:
        parts["waypoints"] = save.waypoints
    summary = replace(summary_of(level, save.players, state, save.owner), score=save.score)
    _FOLDER.write(path, summary, parts, save.rounds, known=known)


def read(path: Path) -> Save:
    stored, rounds = _FOLDER.read(path)
    if stored.state is None:
        raise _FOLDER.format.damaged(path, "state is missing")
    # A save of format 1 has no history, but its rounds tell it.
    state = replace(stored.state, history=rounds[-1].after.history) if rounds else stored.state
    snapshot = Snapshot(stored.level, stored.seed, state)
    summary = stored.summary
    return Save(
        snapshot, summary.players, rounds, summary.owner, stored.extra, stored.posts, summary.score, stored.waypoints
    )


class SaveSlot:
    """Where one window keeps one battle. It never replaces, removes or brings back a save that another has changed."""

    def __init__(self, file: TrackedFile | None = None) -> None:
        self._file = file
        self.kept: Save | None = None
        """The battle as it was last written, or as it was resumed."""
        self.notice: str | None = None
        """For the player, when his battle has had to move to a save of its own. Whoever shows it clears it."""

    @classmethod
    def open(cls, path: Path) -> tuple[Self, Save]:
        return cls(TrackedFile(path)), read(path)

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def write(self, save: Save) -> Path | None:
        """Returns the save's path; None if the battle has not moved on here, and has been ended elsewhere."""
        if self._file and save == self.kept:
            with suppress(OSError):
                os.utime(self._file.path)  # Continue opens the battle that was left last
            return self._file.path if os.path.exists(self._file.path) else None
        self._file = self._file or TrackedFile(new_path(save.snapshot.level))
        try:
            with self._file.writing() as path:
                write(path, save, known=True)
        except ChangedElsewhere:
            self._file = self.kept = None
            self.notice = "Another window has changed or ended this battle's save. Your play here is saved apart."
            return self.write(save)
        self.kept = save
        return path

    def finish(self, save: Save) -> Path:
        """Write the finished battle's replay, then remove its save. Returns the replay's path."""
        snapshot = save.snapshot
        replay = replays.new_path(snapshot.level)
        replays.write(replay, replays.Replay(snapshot.level, snapshot.seed, save.players, save.rounds))
        self.remove()
        return replay

    def remove(self) -> None:
        if self._file:
            self._file.remove()
        self._file = self.kept = None


def latest() -> RecordEntry | None:
    """The newest save with a readable summary. The rest of it is not read, so this is quick however long the battle."""
    return next((entry for entry in _FOLDER.entries() if entry.summary), None)
