"""Reads a level's text into a Draft that lists every fault."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

from game.files.levels.drafts import FORMAT, MOST_BYTES, MOST_ROUNDS, Draft, FileFault, NewerLevel, drawable
from game.files.levels.read_fighters import FIGHTER_KEYS, read_fighters
from game.files.levels.read_map import read_map
from game.files.levels.read_weapons import read_weapons
from game.files.levels.source import decode_text, read_toml, refusal
from game.files.levels.tables import FaultCollector, TableReader, pair, plain_key, shown, whole
from game.files.storage import NewerFile, StorageError, read_bytes
from game.rules.faults import Fault, level_faults
from game.rules.level import OTHER, SIDES, Fighter, Level, Objective, ObjectiveKind
from game.rules.notation import squash
from game.rules.ruleset import Options, Ruleset
from game.rules.terrain import Terrain

_SETTINGS = ("format", "name", "briefing", "round_limit", "defender", "map")
_KEYS = (*_SETTINGS, "fighters", "objective", "rules", "weapons", "notes")
_OPTIONS = ("reach", "speed_die", "ranges", "speed")
_KINDS: tuple[ObjectiveKind, ...] = get_args(ObjectiveKind)
OBJECTIVE_USES = {"hold": ("goal", "rounds"), "escape": ("goal", "count"), "slay": ("target",)}
_OBJECTIVE_KEYS = ("side", "kind", "goal", "rounds", "count", "target")
_AT_TOP = {squash(key): "at the top of the file, above the first [table]" for key in _SETTINGS}
_IN_TABLES = {
    **{squash(key): "under [objective]" for key in _OBJECTIVE_KEYS},
    **{squash(key): "under a [[fighters]] line" for key in FIGHTER_KEYS},
    **{squash(key): "under [rules]" for key in _OPTIONS},
}


def read(path: Path) -> Draft:
    try:
        content = read_bytes(path, MOST_BYTES)
    except StorageError as error:
        raise refusal(str(path), None, str(error).removeprefix(f"{path}: ")) from None
    return parse(decode_text(content, str(path)), str(path))


def parse(text: str, file: str = "") -> Draft:
    """Raises LevelError only for text that is not TOML, is past a limit, or has a newer format."""
    data, outline = read_toml(text, file)
    findings = FaultCollector(file, outline)
    top = TableReader(findings, (), data, _KEYS, _IN_TABLES)
    if (number := whole(top.values.get("format")) or 0) > FORMAT:
        raise NewerLevel([FileFault(file, findings.line(("format",)), (), NewerFile.cause("level", number, FORMAT))])
    top.number("format", FORMAT, 1, FORMAT)
    rules = read_weapons(top, Ruleset(_options(top)), _AT_TOP)
    fighters = read_fighters(top, rules, _AT_TOP)
    unset = plain_key(shown(top.values.get("defender"))) in ("", "none")
    level = Level(
        map=read_map(top),
        fighters=fighters,
        name=top.text("name").strip(),
        briefing="\n".join(line.strip() for line in top.text("briefing").strip().split("\n")),
        round_limit=top.number("round_limit", 0, 1, MOST_ROUNDS) or None,
        defender=None if unset else top.word("defender", SIDES),
        objective=_objective(top, fighters),
        rules=rules,
    )
    _add_rule_faults(findings, level)
    return Draft(level, findings.in_order(), outline.text, file)


def _options(top: TableReader) -> Options:
    table, usual = TableReader(top.findings, ("rules",), top.values.get("rules", {}), _OPTIONS, _AT_TOP), Options()
    return Options(
        reach=table.flag("reach", usual.reach),
        speed_die=table.number("speed_die", usual.speed_die),
        ranges=table.flag("ranges", usual.ranges),
        speed=table.flag("speed", usual.speed),
    )


def _objective(top: TableReader, fighters: tuple[Fighter, ...]) -> Objective | None:
    if "objective" not in top:
        return None
    if isinstance(top.values["objective"], list):
        top.fault("objective", "a level has one objective, which starts with [objective], in single brackets")
        return None
    table = TableReader(top.findings, ("objective",), top.values["objective"], _OBJECTIVE_KEYS, _AT_TOP)
    table.need("side", '"blue"')
    table.need("kind", '"escape"')
    side, kind = table.word("side", SIDES) or SIDES[0], table.word("kind", _KINDS)
    if kind and ("objective", "kind") not in top.findings.unsure:
        for key in ("rounds", "count", "target", "goal"):
            if key in table and key not in OBJECTIVE_USES[kind]:
                table.fault(key, f"means nothing to {kind}, which takes {' and '.join(OBJECTIVE_USES[kind])}")
    typed = table.values.get("goal", [])
    tiles = [table.tile("goal", each) for each in (typed if isinstance(typed, list) and not pair(typed) else [typed])]
    target = table.text("target").strip()
    names = [fighter.name for fighter in fighters if fighter.side == OTHER[side] and fighter.name]
    alike = [name for name in names if plain_key(name) == plain_key(target) != ""]
    if target not in names and len(alike) == 1:
        target = alike[0]
    goal = tuple(tile for tile in tiles if tile)
    return Objective(side, kind or "hold", goal, table.number("rounds", 1), table.number("count", 1), target)


def _add_rule_faults(findings: FaultCollector, level: Level) -> None:
    """The rules' own checks, less those that only follow from a fault already listed."""
    unsure = set(findings.unsure)
    rows, tiles = level.map if ("map",) in unsure else (), set(Terrain)
    strange = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char not in tiles}
    sides_unsure = ("fighters",) in unsure or any(place[-1:] == ("side",) for place in unsure)
    for fault in level_faults(replace(level, map=drawable(level).map or (Terrain.WALL.value,))):
        on_map = fault.place[-1] in ("at", "goal") and fault.tile is not None
        if (
            fault.place in unsure
            or fault.cause.startswith("there is no weapon")
            or (on_map and (not level.map or fault.tile in strange))
            or (sides_unsure and fault.place[-1] in ("fighters", "target", "count"))
            or (fault.place[0] == "objective" and ("objective", "kind") in unsure)
        ):
            continue
        findings.add(fault.place, fault.cause, tile=fault.tile, guess=_guess(findings, level, fault))


def _guess(findings: FaultCollector, level: Level, fault: Fault) -> str | None:
    if fault.place != ("objective", "target") or not level.objective or not level.objective.target:
        return None
    names = [man.name for man in level.fighters if man.name and man.side != level.objective.side]
    return None if level.objective.target in names else findings.nearest(level.objective.target, names)
