"""The matches that two named players have finished: one file for each pair."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from game.errors import AtBayError
from game.files import storage
from game.files.migrations import unchanged
from game.files.tracked import TrackedFile
from game.rules.orders import Action


@dataclass(frozen=True, slots=True)
class Showing:
    """What one player did in one match."""

    name: str
    bouts: int  # won
    kits: tuple[str, ...] = ()  # the title of his kit in each bout
    orders: dict[Action, int] = field(default_factory=dict)  # how often he aimed each at his foe


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    id: str
    day: str  # as 2031-05-17
    players: tuple[Showing, Showing]  # red, then blue
    winner: str | None
    conceded: bool = False


@dataclass(frozen=True, slots=True)
class Rivalry:
    matches: tuple[PlayedMatch, ...]  # oldest first

    def __post_init__(self) -> None:
        pairs = {frozenset(each.name.casefold() for each in match.players) for match in self.matches}
        if [len(pair) for pair in pairs] != [2]:
            raise ValueError("a rivalry is one or more matches between the same two players")

    @property
    def names(self) -> tuple[str, str]:
        """As they sat, and spelt their names, in the last match."""
        red, blue = self.matches[-1].players
        return red.name, blue.name


FORMAT = storage.Format("rivalry", Rivalry, number=2, migrations={1: unchanged})


def path_of(names: Iterable[str]) -> Path:
    """The same whoever sits where, and whatever the case. A name may hold characters that a file's cannot."""
    digest = sha256("\n".join(sorted(name.casefold() for name in names)).encode()).hexdigest()
    return storage.folder("rivalries") / f"{digest[:16]}.json"


def find(names: Iterable[str]) -> Rivalry | None:
    """None if the two have no record that can be read."""
    with suppress(AtBayError):
        return FORMAT.read(path_of(names))
    return None


def listing() -> tuple[list[Rivalry], list[str]]:
    """Every rivalry, the last played first, and why any other file cannot be opened."""
    return storage.read_folder("rivalries", FORMAT.read)


def add(match: PlayedMatch) -> str | None:
    """Add a match to the record as it now stands on disk. One that another window has already added counts once.

    Returns a notice if a damaged record had to be set aside.
    """
    file, notice = TrackedFile(path_of(each.name for each in match.players)), None
    try:
        earlier = FORMAT.read(file.path).matches if os.path.exists(file.path) else ()
    except storage.DamagedFile as error:
        earlier, notice = (), f"{error}. A copy is kept beside it, and the record starts again."
    if all(each.id != match.id for each in earlier):
        with file.writing() as path:
            FORMAT.write(path, Rivalry((*earlier, match)))
    return notice
