"""Folder listings for the editor's file browser."""

import os
from pathlib import Path
from typing import NamedTuple

from game.files import levels, storage


class FileEntry(NamedTuple):
    name: str
    path: Path
    is_folder: bool


def list_folder(folder: Path, suffixes: tuple[str, ...]) -> tuple[list[FileEntry], str]:
    """The parent, the subfolders and the files with those suffixes, and a message if the folder is unreadable."""
    parent = [] if folder.parent == folder else [FileEntry("Up one folder", folder.parent, True)]
    try:
        with os.scandir(folder) as listing:
            found = [FileEntry(each.name, Path(each.path), os.path.isdir(each.path)) for each in listing]
    except (OSError, ValueError) as error:
        return parent, "" if isinstance(error, FileNotFoundError) else "This folder cannot be read."
    shown = (e for e in found if e.name[0] != "." and (e.is_folder or e.name.lower().endswith(suffixes)))
    if levels.CAMPAIGN_FILE not in suffixes:  # it has a level's suffix, and is shown only if asked for by name
        shown = (entry for entry in shown if not levels.is_campaign_file(entry.path))
    return parent + sorted(shown, key=lambda entry: (not entry.is_folder, entry.name.lower())), ""


def absolute(path: Path) -> Path:
    try:
        return Path(os.path.abspath(os.path.expanduser(path)))
    except OSError:  # the working folder has been removed
        return storage.data_folder()
