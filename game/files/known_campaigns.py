"""The campaigns of the player's own: those that he has opened, and those in his `campaigns` folder."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.errors import AtBayError
from game.files import storage
from game.files.campaign_files import ZIP_SUFFIX, campaign_folder

_MOST_KEPT = 50


@dataclass(frozen=True)
class Opened:
    paths: dict[str, str] = field(default_factory=dict)  # by the campaign's key, the latest first


FORMAT = storage.Format("campaigns", Opened, number=2)


def path() -> Path:
    return storage.data_folder() / "campaigns.json"


def known() -> list[Path]:
    """Those opened, the latest first, and then the folder's. One that has gone is left out."""
    opened: list[Path] = []
    with suppress(storage.StorageError):
        opened += map(Path, FORMAT.read_or(path(), Opened()).paths.values())
    sources = map(_source, [*opened, *sorted(storage.folder("campaigns").glob("[!.]*"))])
    return list(dict.fromkeys(Path(os.path.realpath(source)) for source in sources if source))


def add(key: str, source: Path) -> None:
    """It replaces any earlier place of the same campaign. The file is read again, as another window may write it."""
    try:
        before = FORMAT.read_or(path(), Opened()).paths
    except storage.DamagedFile:  # the write keeps a copy
        before = {}
    others = [(other, place) for other, place in before.items() if other != key and place != str(source)]
    paths = [(key, str(source)), *others][:_MOST_KEPT]
    if paths != list(before.items()):
        FORMAT.write(path(), Opened(dict(paths)))


def _source(entry: Path) -> Path | None:
    if os.path.isfile(entry):
        return entry if entry.suffix.lower() == ZIP_SUFFIX else None
    with suppress(AtBayError):
        return campaign_folder(entry)
    return None
