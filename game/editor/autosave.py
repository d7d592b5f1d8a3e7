"""Unsaved work, kept in a file of its own until it is saved or thrown away."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.errors import AtBayError
from game.files import storage
from game.files.migrations import name_first_edition
from game.files.tracked import TrackedFile
from game.rules.level import Level

SUFFIX = ".json"


@dataclass(frozen=True)
class Autosave:
    level: Level
    file: str = ""  # the level's own file, if it has one
    text: str = ""  # that file's text when opened, so that a later save keeps its comments
    earlier_text: str = ""  # after an Undo past a save, the text from before it, with the comments that it removed


class AutosaveEntry(NamedTuple):
    file: TrackedFile
    modified: float
    work: Autosave

    @property
    def path(self) -> Path:
        return self.file.path


FORMAT = storage.Format("autosave", Autosave, number=2, migrations={1: name_first_edition})


def new_path(name: str) -> Path:
    return storage.free_path(storage.folder("autosaves"), name, SUFFIX)


def listing(on_error: Callable[[AtBayError], object] | None = None) -> list[AutosaveEntry]:
    """The stored autosaves, newest first. An unreadable one is left on disk and reported to `on_error`."""
    found = []
    for path in storage.folder("autosaves").glob(f"*{SUFFIX}"):
        try:
            file, work = TrackedFile(path), FORMAT.read(path)
            if len(set(map(len, work.level.map))) == 1 and work.level.map[0]:
                found.append(AutosaveEntry(file, path.stat().st_mtime, work))
        except AtBayError as error:
            if on_error:
                on_error(error)
        except OSError:
            continue
    return sorted(found, key=lambda each: each.modified, reverse=True)
