"""Finds a level by its path or its name."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.errors import AtBayError
from game.files import storage
from game.files.levels.reading import read
from game.files.levels.source import fatal_error
from game.paths import LEVELS
from game.rules.level import Level
from game.rules.notation import nearest, squash

SUFFIX = ".toml"
CAMPAIGN_FILE = "campaign.toml"  # lies among a campaign's levels, and is not one


def shipped(group: str = "") -> list[Path]:
    """The skirmishes, or the `arenas`, `campaign` or `lessons`."""
    return _levels_in(LEVELS / group)


def own() -> list[Path]:
    """The levels in the user's folder."""
    return _levels_in(storage.folder("levels"))


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(LEVELS)


def title(level: Level, path: Path) -> str:
    return level.name or path.stem.replace("-", " ").replace("_", " ").capitalize()


def find(name: str | Path) -> Path:
    """A file of that path; else a shipped level or one of the user's, by its file's name or the name inside it."""
    if not str(name).strip():
        raise fatal_error("''", None, "give a level's file or name")
    path = Path(os.path.expanduser(name))
    for candidate in (path, Path(f"{path}{SUFFIX}")):
        if os.path.exists(candidate) and not os.path.isdir(candidate):
            return candidate
    groups = sorted(folder.name for folder in LEVELS.glob("*") if folder.is_dir())
    known = [*shipped(), *(level for group in groups for level in shipped(group)), *own()]
    group = path.parent.name if path.parent.name in groups and len(path.parts) == 2 else None
    if isinstance(name, str) and (len(path.parts) == 1 or group):
        typed = path.name[: -len(SUFFIX)] if path.name.lower().endswith(SUFFIX) else path.name
        if _bare_name(typed) and (found := next(_matches(typed, shipped(group) if group else known), None)):
            return found
    if os.path.isdir(path):
        raise fatal_error(str(name), None, "this is a folder, not a level file")
    if len(path.parts) > 1 and not group:
        guess = nearest(path.name, (each.name for each in _levels_in(path.parent)))
        raise fatal_error(str(name), None, "there is no such file" + (f"; the nearest is '{guess}'" if guess else ""))
    guess = nearest(path.stem, (level.stem for level in (*known, *_levels_in(Path()))))
    raise fatal_error(
        str(name), None, "there is no such file or level" + (f"; the nearest is '{guess}'" if guess else "")
    )


def _matches(typed: str, known: list[Path]) -> Iterator[Path]:
    """The levels that match, best first. Files are opened only if no file name matches."""
    yield from (path for path in known if squash(path.stem) == squash(typed))
    yield from (path for path in known if _bare_name(path.stem) == _bare_name(typed))
    for path in known:
        with suppress(AtBayError):
            if _bare_name(read(path).level.name) == _bare_name(typed):
                yield path


def _bare_name(name: str) -> str:
    """Without a campaign's or a lesson's number, or a leading `The`."""
    return squash(re.sub(r"(?i)^(\d+[-_ ]+)?(the[-_ ]+)?", "", name.strip()))


def is_level_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and path.name[0] != "." and not is_campaign_file(path)


def is_campaign_file(path: Path) -> bool:
    """A user's level may have the same name, and is told by its map."""
    if path.name.lower() != CAMPAIGN_FILE:
        return False
    with suppress(AtBayError):
        return is_shipped(path) or not read(path).level.map
    return True


def _levels_in(folder: Path) -> list[Path]:
    try:
        return sorted(filter(is_level_file, folder.iterdir()))
    except (OSError, ValueError):
        return []
