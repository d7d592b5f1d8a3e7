"""Which lessons the player has finished, and the file that keeps them."""

from dataclasses import dataclass
from pathlib import Path

from game.files import storage
from game.files.migrations import unchanged

NAME = "lessons.json"


@dataclass(frozen=True)
class LessonProgress:
    finished: tuple[str, ...] = ()  # ids; one that this version does not know is kept


FORMAT = storage.Format("lessons", LessonProgress, number=2, migrations={1: unchanged})


def path() -> Path:
    return storage.data_folder() / NAME


def load() -> LessonProgress:
    """Empty if there is no file. Raises StorageError if there is one that cannot be used."""
    return FORMAT.read_or(path(), LessonProgress())


def finish(*ids: str) -> None:
    """Add to what the file holds now, since another window may have written it."""
    try:
        before = load().finished
    except storage.DamagedFile:  # the write keeps a copy
        before = ()
    FORMAT.write(path(), LessonProgress(tuple(dict.fromkeys((*before, *ids)))))
