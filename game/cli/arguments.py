"""Validation of flag values: a choice among a few words, an edition, or an output path."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from game.errors import AtBayError

Word = TypeVar("Word", bound=str)


def one_of(flag: str, text: str, valid: Sequence[Word]) -> Word:
    """The valid word that `text` matches, ignoring case, spaces and punctuation."""
    from game.rules.notation import squash, suggestion

    for word in valid:
        if squash(word) == squash(text):
            return word
    raise AtBayError(f"{flag}: '{text}' is not one of {', '.join(valid)}{suggestion(text, valid)}")


def edition_of(text: str | None) -> int | None:
    """The value of `--edition`, if it was given."""
    from game.rules.ruleset import EDITIONS

    by_text = {str(edition): edition for edition in EDITIONS}
    if text is not None and text.strip() not in by_text:
        raise AtBayError(f"--edition: the editions of the rules are {' and '.join(by_text)}, not '{text}'")
    return None if text is None else by_text[text.strip()]


def file_to_write(flag: str, typed: Path, *, replace: bool = True) -> Path:
    """Expand an output path and check that it is writable, so that a bad one fails before the work starts."""
    path = _writable(flag, typed, folder=False)
    if os.path.isfile(path) and not replace:
        raise AtBayError(f"{flag}: {path} exists; give another name, or add --force to replace it")
    return path


def folder_to_write(flag: str, typed: Path) -> Path:
    return _writable(flag, typed, folder=True)


def _writable(flag: str, typed: Path, folder: bool) -> Path:
    from game.files.disk import StorageError, check_writable

    if typed.name.startswith("-") and typed.name == str(typed):  # the name was left out, and this is the next flag
        raise AtBayError(f"{flag} takes the name of a {'folder' if folder else 'file'} to write, not '{typed}'")
    path = Path(os.path.expanduser(typed))  # no shell expands `--out=~/x`
    try:
        check_writable(path, folder=folder)
    except StorageError as error:
        raise StorageError(f"{flag}: {error}") from None
    return path
