"""Unsaved work, kept in a file of its own until it is saved or thrown away."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.errors import AtBayError
from game.files import storage
from game.rules.level import Level

SUFFIX = ".json"


@dataclass(frozen=True)
class Autosave:
    level: Level
    file: str = ""  # where it is saved, if it has a place yet
    text: str = ""  # the file's text as it was opened, for its comments


class AutosaveEntry(NamedTuple):
    path: Path
    modified: float
    work: Autosave


FORMAT = storage.Format("autosave", Autosave)


def new_path(name: str) -> Path:
    return storage.free_path(storage.folder("autosaves"), name, SUFFIX)


def listing(on_error: Callable[[AtBayError], object] | None = None) -> list[AutosaveEntry]:
    """Newest first. One that cannot be read stays where it is, and `complain` is told why."""
    found = []
    for path in storage.folder("autosaves").glob(f"*{SUFFIX}"):
        try:
            work = FORMAT.read(path)
            if len(set(map(len, work.level.map))) == 1 and work.level.map[0]:
                found.append(AutosaveEntry(path, path.stat().st_mtime, work))
        except AtBayError as error:
            if on_error:
                on_error(error)
        except OSError:
            continue
    return sorted(found, key=lambda each: each.modified, reverse=True)
