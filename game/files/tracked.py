"""Keeps a stale copy from replacing a newer file, when two windows have the same one open."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from game.files.disk import MEGABYTE, StorageError, read_bytes, remove

_MOST_BYTES = 64 * MEGABYTE  # the largest stored file


class ChangedElsewhere(StorageError):
    """The file was written or removed by someone else, and is left as it is."""


@dataclass
class TrackedFile:
    """A path, and what it held when its holder last looked. Make it before reading the file.

    Contents are compared, not times, since a backup or a sync may touch a file without changing it.
    """

    path: Path
    _digest: bytes | None = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._digest = _digest(self.path)

    @property
    def changed(self) -> bool:
        """Whether someone else has since written, made or removed it."""
        return _digest(self.path) != self._digest

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Write the file inside this block. Raises ChangedElsewhere instead, if the holder's copy is stale."""
        if self.changed:
            raise ChangedElsewhere(f"{self.path}: it was changed or removed in another window")
        yield self.path
        self._digest = _digest(self.path)

    def remove(self) -> None:
        """Remove the file, unless it now holds someone else's work."""
        if not self.changed:
            remove(self.path)


def _digest(path: Path) -> bytes | None:
    return sha256(read_bytes(path, _MOST_BYTES)).digest() if os.path.isfile(path) else None
