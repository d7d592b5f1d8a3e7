"""Saved fighters: one small file each, so that a damaged one never blocks the rest."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from game.errors import AtBayError
from game.files import storage
from game.files.migrations import unchanged
from game.files.tracked import ChangedElsewhere, TrackedFile
from game.rules.kit import Kit, kit_faults
from game.rules.notation import squash
from game.rules.ruleset import Ruleset
from game.text.kits import kit_name

SUFFIX = ".json"
LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class NamedKit:
    """A saved fighter, or with no name a standard one."""

    kit: Kit
    name: str = ""

    @property
    def title(self) -> str:
        """What to show: the name, or else the kit in words."""
        return self.name or kit_name(self.kit)


FORMAT = storage.Format("fighter", NamedKit, number=2, migrations={1: unchanged}, limit=65_536)


@dataclass(frozen=True, slots=True)
class FighterEntry:
    """One file of the folder: its fighter, or else why it cannot be opened."""

    path: Path
    fighter: NamedKit | None = None
    problem: str | None = None
    file: TrackedFile | None = field(default=None, compare=False)  # as it was when the fighter was read


def folder() -> Path:
    return storage.folder("fighters")


def tidy_name(name: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in name).split())[:LONGEST_NAME].rstrip()


def read(path: Path) -> NamedKit:
    fighter = FORMAT.read(path)
    if faults := [f"{path}: {cause}" for _, cause in kit_faults(Ruleset(), fighter.kit)]:
        raise AtBayError("\n".join(faults))
    return NamedKit(fighter.kit, tidy_name(fighter.name) or tidy_name(path.stem))


def listing() -> list[FighterEntry]:
    """Every file, by name, with those that cannot be opened last. It never raises."""
    try:
        paths = [folder() / name for name in sorted(os.listdir(folder())) if name.endswith(SUFFIX)]
    except OSError:
        return []
    entries = []
    for path in paths:
        try:
            file = TrackedFile(path)
            entries.append(FighterEntry(path, read(path), file=file))
        except AtBayError as error:
            entries.append(FighterEntry(path, problem=str(error)))
    return sorted(
        entries, key=lambda entry: (not entry.fighter, entry.fighter.name.casefold() if entry.fighter else "")
    )


def saved() -> list[NamedKit]:
    return [entry.fighter for entry in listing() if entry.fighter]


def find(name: str) -> NamedKit | None:
    """The saved fighter of that name, ignoring case; failing that, also ignoring spaces and punctuation."""
    known = saved()
    exact = [fighter for fighter in known if fighter.name.casefold() == name.strip().casefold()]
    loose = [fighter for fighter in known if squash(name) and squash(fighter.name) == squash(name)]
    return next(iter(exact + loose), None)


def free_name(name: str) -> str:
    """That name, numbered if another fighter has it."""
    taken = {fighter.name.casefold() for fighter in saved()}
    name = found = tidy_name(name) or "Fighter"
    number = 1
    while found.casefold() in taken:
        number += 1
        found = f"{name[: LONGEST_NAME - len(str(number)) - 1]} {number}"
    return found


def create(fighter: NamedKit) -> Path:
    """Save a new fighter, or a copy of one, under a name that no other has."""
    name = free_name(fighter.name)
    path = storage.free_path(folder(), name, SUFFIX)
    write(path, NamedKit(fighter.kit, name))
    return path


def write(path: Path, fighter: NamedKit) -> None:
    FORMAT.write(path, fighter)


def update(entry: FighterEntry) -> Path:
    """Write a listed fighter who has been changed. If another window changed or deleted him, he gets a new file."""
    assert entry.fighter and entry.file
    try:
        with entry.file.writing() as path:
            write(path, entry.fighter)
    except ChangedElsewhere:
        return create(entry.fighter)
    return path


def rename(path: Path, name: str) -> NamedKit:
    """Change the fighter's name, but not the file's."""
    fighter, name = read(path), tidy_name(name)
    if not name:
        raise AtBayError("A fighter needs a name.")
    if name.casefold() != fighter.name.casefold() and free_name(name) != name:
        raise AtBayError(f"Another of your fighters is called {name}.")
    write(path, renamed := NamedKit(fighter.kit, name))
    return renamed


def delete(path: Path) -> None:
    storage.remove(path)
