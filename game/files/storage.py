"""The user's folders, and the versioned JSON documents that are kept in them."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.errors import AtBayError
from game.files.disk import MEGABYTE, StorageError, free_path, read_bytes, remove, write_atomic
from game.files.plain_data import DecodeError, decode, encode

__all__ = [
    "DamagedFile",
    "Format",
    "NewerFile",
    "StorageError",
    "config_folder",
    "data_folder",
    "folder",
    "free_path",
    "read_bytes",
    "remove",
    "write_atomic",
]

T = TypeVar("T")


class NewerFile(StorageError):
    """A later version of the game wrote this file. It is neither read nor overwritten."""

    @staticmethod
    def cause(kind: str, found: int, known: int) -> str:
        return (
            f"this {kind} file has format {found}, from a newer version of At Bay, and this version reads up to "
            f"format {known}; update the game to open it"
        )


class DamagedFile(StorageError):
    """The file is cut short, altered, or not of the kind that was asked for."""


def data_folder() -> Path:
    return _home() or _platform_folder("user_data_path")


def config_folder() -> Path:
    return _home() or _platform_folder("user_config_path")


def folder(name: str) -> Path:
    """Where the user's `saves`, `replays`, `levels` and so on are. It is made by the first write into it."""
    return data_folder() / name


def read_folder(name: str, read: Callable[[Path], T]) -> tuple[list[T], list[str]]:
    """What each JSON file of that folder holds, the newest first, and why any cannot be opened."""
    try:
        paths = sorted(folder(name).glob("*.json"), key=os.path.getmtime, reverse=True)
    except OSError as error:
        return [], [f"{folder(name)}: {error.strerror}"]
    found, problems = [], []
    for path in paths:
        try:
            found.append(read(path))
        except AtBayError as error:
            problems.append(str(error))
    return found, problems


def _home() -> Path | None:
    home = os.environ.get("ATBAY_HOME")
    return Path(os.path.expanduser(home)) if home else None


def _platform_folder(which: str) -> Path:
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs("atbay", appauthor=False), which))


@dataclass(frozen=True)
class Format(Generic[T]):
    """One kind of document: `{"kind": ..., "format": ..., "data": ...}`, whose data is a dataclass.

    Every field is written, so a later change of a default does not change what a file means. A new field with a
    default needs no new number. For any other change, raise `number` and add to `migrations`, under the old number,
    a function from the old data to the next format's. Field names are the stored keys, so renaming one is such a
    change; class names are never stored.
    """

    kind: str
    shape: type[T]
    number: int = 1
    migrations: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)
    limit: int = 16 * MEGABYTE

    def read(self, path: Path) -> T:
        return self.from_data(self.read_data(path), path)

    def read_or(self, path: Path, default: T) -> T:
        """`default` if the file does not exist. A file that exists and cannot be read still raises."""
        return self.read(path) if os.path.exists(path) else default

    def write(self, path: Path, value: T) -> None:
        document = {"kind": self.kind, "format": self.number, "data": self.to_data(value)}
        self.protect_existing(path)
        write_atomic(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")

    def to_data(self, value: T) -> Any:
        return encode(value)

    def from_data(self, data: Any, source: Path | None = None) -> T:
        try:
            value: T = decode(self.shape, data)
        except DecodeError as error:
            raise self.damaged(source, str(error)) from None
        return value

    def read_data(self, path: Path) -> Any:
        """A file's plain data, migrated to the current format."""
        try:
            document = json.loads(read_bytes(path, self.limit))
        except json.JSONDecodeError as error:
            raise self.damaged(path, f"it is cut short or is not JSON, at line {error.lineno}") from None
        except (ValueError, RecursionError):
            raise self.damaged(path, "it is not JSON") from None
        if not isinstance(document, dict) or not isinstance(kind := document.get("kind"), str):
            raise self.damaged(path, "it does not say what kind of file it is")
        if kind != self.kind:
            raise DamagedFile(f"{path}: this is not a {self.kind} file: its kind is {kind[:40]!r}")
        number = document.get("format")
        if type(number) is not int or number < 1:
            raise self.damaged(path, "it has no format number")
        if number > self.number:
            raise NewerFile(f"{path}: {NewerFile.cause(self.kind, number, self.number)}")
        data = document.get("data")
        for migrate in [self.migrations[old] for old in range(number, self.number)]:
            try:
                data = migrate(data)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise self.damaged(path, f"it does not hold what format {number} holds") from None
        return data

    def protect_existing(self, path: Path) -> None:
        """Before a write: refuse a newer file, and keep a copy of a damaged one."""
        if not os.path.isfile(path):
            return
        try:
            self.read(path)
        except DamagedFile:
            content = read_bytes(path, self.limit)
            if content:
                copy = path.with_name(f"{path.name}.damaged")
                write_atomic(free_path(path.parent, path.name, ".damaged") if copy.exists() else copy, content)

    def damaged(self, source: Path | None, cause: str) -> DamagedFile:
        subject = f"{source}: this {self.kind} file" if source else f"the {self.kind}"
        return DamagedFile(f"{subject} is damaged: {cause}")
