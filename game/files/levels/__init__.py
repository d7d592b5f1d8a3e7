"""Level files: find one, load it faultless or open it as a draft, and save it."""

import os
from pathlib import Path

from game.errors import AtBayError
from game.files.levels.drafts import (
    MOST_BYTES,
    MOST_FIGHTERS,
    MOST_ROUNDS,
    MOST_TILES,
    Draft,
    FileFault,
    LevelError,
    NewerLevel,
    drawable,
)
from game.files.levels.finding import (
    CAMPAIGN_FILE,
    SUFFIX,
    find,
    is_campaign_file,
    is_level_file,
    is_shipped,
    own,
    shipped,
    title,
)
from game.files.levels.reading import parse, read
from game.files.levels.writing import new_text
from game.files.storage import read_bytes, write_atomic
from game.rules.arguments import BadArgument
from game.rules.level import Level
from game.threads import ENGINE_LOCK

__all__ = [
    "CAMPAIGN_FILE",
    "MOST_FIGHTERS",
    "MOST_ROUNDS",
    "MOST_TILES",
    "SUFFIX",
    "Draft",
    "FileFault",
    "LevelError",
    "draft",
    "drawable",
    "find",
    "is_campaign_file",
    "is_level_file",
    "is_shipped",
    "load",
    "own",
    "parse",
    "save",
    "shipped",
    "text_of",
    "title",
]


def draft(name: str | Path) -> Draft:
    """Any level that parses, with its faults."""
    return read(find(name))


def load(name: str | Path) -> Level:
    """A level that can be fought, or a LevelError with every fault in its file."""
    if not isinstance(os.fspath(name) if isinstance(name, os.PathLike) else name, str):
        raise BadArgument.of("a level is given by its name or its path", name)
    with ENGINE_LOCK:
        found = draft(name if isinstance(name, str) else Path(name))
    found.warn()
    return found.faultless()


def text_of(level: Level, over: Draft | None = None) -> str:
    """The level as TOML. Given `over`, the draft that it was edited from, only the changed values are rewritten."""
    if over is None or not over.text.strip():
        return new_text(level)
    if level == over.level:
        return over.text
    from game.files.levels.patch_text import patched_text  # tomlkit is slow to import

    return patched_text(level, over)


def save(path: Path, level: Level, over: Draft | None = None) -> Draft:
    """Write it atomically, unless that would leave a file past a limit or replace one of a newer format."""
    text = text_of(level, over)
    saved = parse(text, str(path))
    newline = "\n"
    try:
        read(path)
        newline = "\r\n" if b"\r" in read_bytes(path, MOST_BYTES) else "\n"
    except NewerLevel:
        raise
    except AtBayError:
        pass
    write_atomic(path, text.replace("\n", newline))
    return saved
