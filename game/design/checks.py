"""Checking a level: the faults, warnings and notes that `atbay check`, the editor and the HTML report show."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from game.design.findings import Finding
from game.design.notes import design_notes, ground_rows
from game.design.warnings import design_warnings
from game.errors import AtBayError
from game.files import levels
from game.rules.level import Level


class LevelCheck(NamedTuple):
    faults: tuple[levels.FileFault, ...]  # the level cannot be played
    warnings: list[Finding]  # it can be played, but probably not as intended
    notes: list[Finding]  # it works in a way that may surprise its designer


def check_level(draft: levels.Draft, *, arena: bool = False, despite_faults: bool = False) -> LevelCheck:
    """A draft with faults gets warnings and notes, about its valid parts, only if `despite_faults` is set."""
    of_file = [Finding("not-unicode", draft.encoding_warning)] if draft.encoding_warning else []
    if draft.faults and not despite_faults:
        return LevelCheck(draft.faults, of_file, [])
    return LevelCheck(
        draft.faults, of_file + design_warnings(draft.level, arena=arena), design_notes(draft.level.with_doors_open())
    )


@dataclass(frozen=True)
class FileCheck:
    """The result of checking one level file."""

    file: str
    faults: list[str]
    title: str = ""
    level: Level | None = None  # None if it has any fault other than missing fighters
    ground: list[str] = field(default_factory=list)  # empty if the map is faulty
    warnings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    edition: int | None = None  # None if the file cannot be read

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "name": self.title,
            "ok": not self.faults,
            "edition": self.edition,
            "faults": self.faults,
            "ground": self.ground,
            "warnings": [finding.text for finding in self.warnings],
            "notes": [finding.text for finding in self.notes],
            "remarks": [{"warning": each in self.warnings, **asdict(each)} for each in self.warnings + self.notes],
        }


def check_file(name: str) -> FileCheck:
    """Check a level given by path or name. Failure to find or parse it is reported as a fault, not raised."""
    try:
        path = levels.find(name)
        draft = levels.draft(path)
    except AtBayError as error:
        return FileCheck(name, str(error).split("\n"))
    return check_draft(name, path, draft, arena=path.resolve().parent.name == "arenas")


def check_draft(name: str, path: Path, draft: levels.Draft, *, arena: bool = False) -> FileCheck:
    faults, warnings, notes = check_level(draft, arena=arena)
    level = draft.level
    has_valid_map = level.map and all(fault.place[:1] != ("map",) for fault in faults)
    return FileCheck(
        name,
        list(map(str, faults)),
        levels.title(level, path),
        level if not faults or draft.lacks_only_fighters else None,
        ground_rows(level.board) if has_valid_map else [],
        warnings,
        notes,
        level.rules.edition,
    )
