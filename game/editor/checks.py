"""The results of `atbay check` for the open level. They are computed in a worker process."""

from dataclasses import replace
from typing import Literal, NamedTuple

from game.design.checks import check_level
from game.files import levels
from game.rules.level import Level
from game.rules.terrain import Tile

Kind = Literal["fault", "warning", "note"]


class CheckResult(NamedTuple):
    kind: Kind
    text: str
    tiles: tuple[Tile, ...] = ()
    fighter: int | None = None


def findings(level: Level, draft: levels.Draft | None) -> list[CheckResult]:
    try:
        faults = levels.parse(levels.text_of(level, draft)).faults
    except levels.LevelError as error:
        faults = error.faults
    warning = draft.encoding_warning if draft else ""
    check = check_level(levels.Draft(level, faults, encoding_warning=warning), despite_faults=True)
    # Line numbers only make sense while the level still matches its file.
    as_saved = draft is not None and draft.level == level
    return [
        *(_from_fault(fault if as_saved else replace(fault, line=None)) for fault in check.faults),
        *(CheckResult("warning", remark.text, remark.tiles) for remark in check.warnings),
        *(CheckResult("note", remark.text, remark.tiles) for remark in check.notes),
    ]


def _from_fault(fault: levels.FileFault) -> CheckResult:
    place = fault.place
    text = str(replace(fault, place=()) if place == ("fighters",) else fault)  # not "Fighters: red has no fighters"
    fighter = place[1] if len(place) > 1 and place[0] == "fighters" and isinstance(place[1], int) else None
    return CheckResult("fault", text[:1].upper() + text[1:], (fault.tile,) if fault.tile else (), fighter)
