"""The results of `atbay check` for the open level. They are computed in a worker process."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from game.design.checks import check_level
from game.editor.subjects import DoorAt, EventAt, Subject, tiles_of
from game.files import levels
from game.rules.level import Level
from game.rules.terrain import Tile

Kind = Literal["fault", "warning", "note"]
_LONE_OBJECTIVE = re.compile(r"^\s*(\[\s*objective\s*\]|objective\s*=)", re.IGNORECASE | re.MULTILINE)


class CheckResult(NamedTuple):
    kind: Kind
    text: str
    tiles: tuple[Tile, ...] = ()
    fighter: int | None = None
    subject: Subject | None = None  # the event or door whose form can mend it
    objective: int | None = None


def findings(level: Level, draft: levels.Draft | None) -> list[CheckResult]:
    text = levels.text_of(level, draft)
    first_listed = int(bool(_LONE_OBJECTIVE.search(text)))  # the index of the first of [[objectives]]
    try:
        faults = levels.parse(text).faults
    except levels.LevelError as error:
        faults = error.faults
    warning = draft.encoding_warning if draft else ""
    check = check_level(levels.Draft(level, faults, encoding_warning=warning), despite_faults=True)
    # Line numbers only make sense while the level still matches its file.
    as_saved = draft is not None and draft.level == level
    return [
        *(_from_fault(level, fault if as_saved else replace(fault, line=None), first_listed) for fault in check.faults),
        *(CheckResult("warning", remark.text, remark.tiles) for remark in check.warnings),
        *(CheckResult("note", remark.text, remark.tiles) for remark in check.notes),
    ]


def _from_fault(level: Level, fault: levels.FileFault, first_listed: int) -> CheckResult:
    place = fault.place
    text = str(replace(fault, place=()) if place == ("fighters",) else fault)  # not "Fighters: red has no fighters"
    result = CheckResult("fault", text[:1].upper() + text[1:], (fault.tile,) if fault.tile else ())
    match place:
        case ("fighters", int(index), *_):
            return result._replace(fighter=index)
        case ("events", int(index), *_) if index < len(level.events):
            return result._replace(subject=EventAt(index), tiles=result.tiles or tuple(tiles_of(level, EventAt(index))))
        case ("doors", int(index), *_) if index < len(level.doors):
            return result._replace(subject=DoorAt(level.doors[index].at))
        case ("objective", *_):
            return result._replace(objective=0)
        case ("objectives", int(index), *_):
            return result._replace(objective=index + first_listed)
        case _:
            return result
