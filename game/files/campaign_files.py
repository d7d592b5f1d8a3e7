"""The files of a campaign, in a folder or a zip. Nothing is extracted, and nothing outside it is read.

Names are matched whatever their letter case, slashes and Unicode form, so a campaign reads alike on every system.
"""

import os
import re
import stat
import zlib
from abc import ABC, abstractmethod
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.errors import AtBayError, spelt_out
from game.files.disk import MEGABYTE, StorageError, read_bytes
from game.files.levels.drafts import MOST_BYTES
from game.files.levels.finding import CAMPAIGN_FILE, SUFFIX
from game.files.levels.tables import normal_letters, quote
from game.rules.notation import suggestion

ZIP_SUFFIX = ".zip"
MOST_PACKED = 8 * MEGABYTE
MOST_UNPACKED = 4 * MEGABYTE  # the campaign's file and its levels together
MOST_ENTRIES = 2_000
_MOST_PATH = 240  # characters
_ENTRY_MARK = b"PK\x01\x02"  # starts each entry of a zip's directory
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # an entry's flags
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)

Parts = tuple[str, ...]


class UnusableFile(AtBayError):
    """A file that the campaign names cannot be used. The message has no place, which the caller knows."""


class CampaignFiles(ABC):
    def __init__(self, source: Path, root: Parts = ()) -> None:
        self.source = source
        self._root = root  # the folders round the campaign's file
        self._unread = MOST_UNPACKED

    def read(self, name: str) -> tuple[str, bytes]:
        """A file's path as messages show it, and its content. The name may leave out `.toml`."""
        if len(name) > _MOST_PATH:
            raise UnusableFile(f"the path has {len(name):,} characters, and the limit is {_MOST_PATH}")
        if _leads_outside(name):
            raise UnusableFile(f"{quote(name)} leads outside the campaign: put the file beside {CAMPAIGN_FILE}")
        parts = self._root
        for part in _parts(name if name.lower().endswith(SUFFIX) else name + SUFFIX):
            parts += (self._match(parts, part),)
        content = self._content(parts)
        self._unread -= len(content)
        if self._unread < 0:
            raise _refusal(self.source, f"its files are together over the limit of {MOST_UNPACKED // MEGABYTE} MB")
        return str(self.source.joinpath(*parts)), content

    def _match(self, folder: Parts, typed: str) -> str:
        names = self._names_in(folder)
        alike = [typed] if typed in names else [name for name in names if _fold(name) == _fold(typed)]
        if len(alike) > 1:
            raise UnusableFile(f"{quote(typed)} could be {quote(alike[0])} or {quote(alike[1])}: keep one")
        if not alike:
            stems = {name.removesuffix(SUFFIX) for name in names[:MOST_ENTRIES] if _fold(name) != CAMPAIGN_FILE}
            hint = suggestion(typed.removesuffix(SUFFIX), sorted(stems))
            raise UnusableFile(f"there is no {quote(typed)} in the campaign{hint}")
        return alike[0]

    @abstractmethod
    def _names_in(self, folder: Parts) -> list[str]: ...

    @abstractmethod
    def _content(self, parts: Parts) -> bytes: ...


class _Folder(CampaignFiles):
    def _names_in(self, folder: Parts) -> list[str]:
        return _listing(self._inside(folder))

    def _content(self, parts: Parts) -> bytes:
        path = self._inside(parts)
        try:
            return read_bytes(path, MOST_BYTES)
        except StorageError as error:
            raise UnusableFile(f"{quote(parts[-1])}{str(error).removeprefix(str(path))}") from None

    def _inside(self, parts: Parts) -> Path:
        path = Path(os.path.realpath(self.source.joinpath(*parts)))
        if not path.is_relative_to(os.path.realpath(self.source)):
            raise UnusableFile(f"{quote(parts[-1])} is a link that leads outside the campaign: put a copy in its place")
        return path


class _Zip(CampaignFiles):
    def __init__(self, path: Path) -> None:
        self._archive = _open_zip(path)
        self._entries: dict[Parts, ZipInfo] = {}
        for entry in self._archive.infolist():
            name = _entry_name(entry)
            if _leads_outside(name):
                raise _refusal(path, f"the path {quote(name)} leads outside the zip")
            parts = _parts(name)
            is_wanted = parts and not name.endswith(("/", "\\")) and not any(map(_is_junk, parts))
            if is_wanted and self._entries.setdefault(parts, entry) is not entry:
                raise _refusal(path, f"the zip holds {quote(name)} twice: zip the folder afresh")
        found = sorted((parts[:-1] for parts in self._entries if _fold(parts[-1]) == CAMPAIGN_FILE), key=len)
        if not found:
            raise _no_campaign(path, "zip", [parts[-1] for parts in self._entries])
        if len(found) > 1 and len(found[0]) == len(found[1]):
            first, second = (quote("/".join(parts)) for parts in found[:2])
            raise _refusal(path, f"the zip holds more than one campaign, in {first} and {second}: zip each by itself")
        super().__init__(path, found[0])

    def _names_in(self, folder: Parts) -> list[str]:
        depth = len(folder)
        return sorted({parts[depth] for parts in self._entries if parts[:depth] == folder and len(parts) > depth})

    def _content(self, parts: Parts) -> bytes:
        entry, name = self._entries.get(parts), quote(parts[-1])
        if entry is None:
            raise UnusableFile(f"{name}: cannot be read: it is a folder, not a file")
        if entry.flag_bits & _ENCRYPTED:
            raise _refusal(self.source, "the zip is encrypted: unpack it, or zip it again with no password")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no bound on size
            raise _refusal(self.source, "the zip is not packed by the usual method: zip it again with Deflate")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise UnusableFile(f"{name} is a link: put a copy in its place")
        if entry.file_size > MOST_BYTES:
            raise UnusableFile(f"{name}: the file is larger than the limit of {MOST_BYTES // MEGABYTE} MB")
        try:
            with self._archive.open(entry) as file:
                return file.read(MOST_BYTES + 1)
        except _DAMAGE:
            raise _refusal(self.source, f"the zip is damaged, in {name}: get a new copy") from None


def open_campaign(path: Path) -> CampaignFiles:
    """From its folder, the `campaign.toml` in that folder, or its zip."""
    if os.path.isdir(path):
        if (folder := campaign_folder(path)) is None:
            raise _no_campaign(path, "folder", _listing(path))
        return _Folder(folder)
    if not os.path.exists(path):
        hint = suggestion(path.name, _listing(path.parent)[:MOST_ENTRIES])
        raise _refusal(path, f"there is no such folder or zip{hint}")
    return _Folder(path.parent) if _fold(path.name) == CAMPAIGN_FILE else _Zip(path)


def campaign_folder(folder: Path) -> Path | None:
    """The folder, if it has a `campaign.toml`; or else the one folder in it that unpacking a zip may have added."""
    names = _listing(folder)
    candidates = [folder, folder / names[0]] if len(names) == 1 else [folder]
    return next((each for each in candidates if CAMPAIGN_FILE in map(_fold, _listing(each))), None)


def _open_zip(path: Path) -> ZipFile:
    content = read_bytes(path, MOST_PACKED)
    if content.count(_ENTRY_MARK) > MOST_ENTRIES:  # counted first, since listing a great many is slow
        raise _refusal(path, f"the zip holds more than the limit of {MOST_ENTRIES:,} files")
    try:
        return ZipFile(BytesIO(content))
    except _DAMAGE:
        if content.startswith(b"PK"):
            raise _refusal(path, "the zip is damaged or cut short: get a new copy") from None
        raise _refusal(path, f"this is not a zip: a campaign is a zip, or a folder with a {CAMPAIGN_FILE}") from None


def _entry_name(entry: ZipInfo) -> str:
    """Zips made on macOS and Linux often hold UTF-8 names without saying so."""
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not _is_junk(name))
    except PermissionError:
        raise _refusal(folder, "cannot be read: permission denied") from None
    except (OSError, ValueError):
        return []


def _parts(name: str) -> Parts:
    return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))


def _leads_outside(name: str) -> bool:
    return bool(re.match(r"[/\\]|~[/\\]|[A-Za-z]:", name)) or ".." in _parts(name)


def _is_junk(name: str) -> bool:
    """What macOS adds to a zip or a folder."""
    return name in ("__MACOSX", ".DS_Store") or name.startswith("._")


def _fold(name: str) -> str:
    return normal_letters(name).casefold()


def _no_campaign(path: Path, kind: str, names: list[str]) -> AtBayError:
    misnamed = next((name for name in names if _fold(name).startswith("campaign") and "." in name), None)
    hint = f"; is {quote(misnamed)} meant to be it?" if misnamed else ""
    return _refusal(path, f"there is no {CAMPAIGN_FILE} in this {kind}{hint}")


def _refusal(path: Path, cause: str) -> AtBayError:
    return AtBayError(spelt_out(f"{path}: {cause}"))
