"""Reading and writing whole files, with a plain message for whatever the disk refuses."""

import codecs
import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.errors import AtBayError

T = TypeVar("T")

MEGABYTE = 1 << 20
_TEMPORARY = ".atbay-{}.tmp"
_LONGEST_NAME = 255
_ABANDONED_AFTER = 600  # seconds
_RETRY_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)  # seconds
_CAUSES = {
    errno.EBUSY: "another program has it open, or the system protects it; close that program and try again",
    errno.ENAMETOOLONG: "its name is too long",
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.ENOENT: "there is no such file",
    errno.EISDIR: "it is a folder, not a file",
    errno.ENOTDIR: "a part of its path is a file, not a folder",
    errno.EEXIST: "a part of its path is a file, not a folder",
}


class StorageError(AtBayError):
    """A file cannot be read or written."""


def read_bytes(path: Path, limit: int) -> bytes:
    """A plain file of at most `limit` bytes. A pipe or a device is refused unopened, as it might never end."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise StorageError(f"{path}: cannot be read: it is {what}, not a file")
        with _when_free(lambda: path.open("rb"), sys.platform == "win32") as file:
            size = os.fstat(file.fileno()).st_size
            if size <= limit:
                return file.read(size)
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: cannot be read: {_cause(error)}") from None
    raise StorageError(f"{path}: the file is larger than the limit of {limit / MEGABYTE:g} MB")


def write_atomic(path: Path, content: str | bytes, *, durable: bool = True) -> None:
    """Leave the old file or the new one, never a part. A link is followed, and the file keeps its permissions.

    Unless `durable` is off, the bytes have reached the disk before they replace anything.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with _writing(path):
        if _is_stream(path):
            with path.open("ab") as stream:  # a folder raises
                stream.write(data.removeprefix(codecs.BOM_UTF8))  # the mark belongs at the start of a file only
        else:
            _replace(Path(os.path.realpath(path)), data, durable)


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Raise what writing that file, or into that folder, would. Nothing is left behind, not even a new folder."""
    with _writing(path, folder):
        target = Path(os.path.realpath(path), "any" if folder else "")
        if not folder and path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if folder or not _is_stream(path):
            _check_name(target)
            existing_parent = next(filter(os.path.lexists, target.parents), target.parent)
            if os.path.isfile(existing_parent):
                raise NotADirectoryError(errno.ENOTDIR, "")
            temporary = existing_parent / _TEMPORARY.format(os.urandom(6).hex())
            temporary.touch()
            temporary.unlink()
            _mode_to_keep(target)


def remove(path: Path) -> None:
    try:
        _when_free(lambda: path.unlink(missing_ok=True), os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))
    except OSError as error:
        raise StorageError(f"{path}: cannot be removed: {_cause(error)}") from None


def free_path(folder: Path, name: str, suffix: str) -> Path:
    """An unused path in `folder`, with a safe file name made from any text."""
    stem = "-".join(re.findall(r"\w+", name.lower()))[:56] or "untitled"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # devices, on Windows
        stem += "-1"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _check_name(target: Path) -> None:
    """Refuse a name that would fail only once the work is done, since the trial file has another."""
    if any(len(part) > _LONGEST_NAME for part in target.parts):
        raise OSError(errno.ENAMETOOLONG, "")
    if sys.platform == "win32" and any(re.search(r'[<>:"|?*]', part) for part in target.parts[1:]):
        raise ValueError


def _when_free(action: Callable[[], T], may_be_in_use: bool = True) -> T:
    """Retry an action that is denied although the file's permissions allow it.

    Windows denies access to a file that another program has open, as a virus scanner or a sync does for a moment.
    """
    if not may_be_in_use:
        return action()
    for pause in (0, *_RETRY_PAUSES):
        if pause:
            time.sleep(pause)
        with suppress(PermissionError):
            return action()
    raise OSError(errno.EBUSY, "")


def _is_stream(path: Path) -> bool:
    """Whether to append rather than replace: a pipe, a device, or `/dev/stdout` even if redirected to a file."""
    return path.exists() and (not path.is_file() or bool(re.fullmatch(r"/dev/(stdout|stderr|fd/\d+)", str(path))))


@contextmanager
def _writing(path: Path, folder: bool = False) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: cannot be written: {_why_unwritable(path, error, folder)}") from None


def _why_unwritable(path: Path, error: OSError | ValueError, folder: bool) -> str:
    """The path is examined, since Windows gives the same two errors for most causes."""
    if not isinstance(error, PermissionError | FileNotFoundError):
        return _cause(error)
    existing = next(filter(os.path.lexists, Path(os.path.abspath(path)).parents), None)
    if existing is None:
        return "there is no such drive"
    if os.path.isfile(existing):
        return _CAUSES[errno.ENOTDIR]
    if os.path.isdir(path) and not folder:
        return _CAUSES[errno.EISDIR]
    return "the file or its folder is read-only" if isinstance(error, PermissionError) else "no file can be made there"


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = stat.S_IMODE(target.stat().st_mode)
    except FileNotFoundError:
        return None
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError  # a rename would replace a read-only file without complaint
    return mode


def _replace(target: Path, data: bytes, durable: bool) -> None:
    _check_name(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(target.parent)
    mode = _mode_to_keep(target)
    temporary = target.with_name(_TEMPORARY.format(os.urandom(6).hex()))
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # not every file system has permissions
                    temporary.chmod(mode)
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        _when_free(lambda: os.replace(temporary, target))
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


@cache
def _remove_abandoned(folder: Path) -> None:
    """Remove the temporary files of killed processes. Cached, so each folder is scanned once a run."""
    with suppress(OSError):
        for temporary in folder.glob(_TEMPORARY.format("*")):
            if time.time() - temporary.stat().st_mtime > _ABANDONED_AFTER:
                temporary.unlink()


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return "no file can have that name"
