"""Reads a level's text into a Draft that lists every fault."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from game.files.levels.drafts import FORMAT, MOST_BYTES, MOST_ROUNDS, Draft, FileFault, NewerLevel, drawable
from game.files.levels.read_events import (
    DOOR_KEYS,
    EVENT_KEYS,
    OBJECTIVE_KEYS,
    read_doors,
    read_events,
    read_objectives,
)
from game.files.levels.read_fighters import FIGHTER_KEYS, read_fighters
from game.files.levels.read_map import read_map
from game.files.levels.read_weapons import read_weapons
from game.files.levels.source import decode_text, encoding_warning, fatal_error, read_toml
from game.files.levels.tables import FaultCollector, TableReader, as_int, normal_key, quote
from game.files.storage import NewerFile, StorageError, read_bytes
from game.rules.decor import LIGHTS, PROP_TERRAIN, Decor, Prop
from game.rules.faults import Fault, Place, level_faults
from game.rules.level import SIDES, Level
from game.rules.notation import squash
from game.rules.ruleset import EDITIONS, Options, Ruleset
from game.rules.terrain import Terrain

EDITION_BY_FORMAT = {1: 1, 2: 2}
"""The edition of a level that names none."""

_SETTINGS = ("format", "name", "briefing", "round_limit", "defender", "light", "map")
_KEYS = (*_SETTINGS, "fighters", "doors", "events", "objective", "objectives", "props", "rules", "weapons", "notes")
RULE_KEYS = ("edition", "reach", "speed_die", "ranges", "speed")
_AT_TOP = {squash(key): "at the top of the file, above the first [table]" for key in _SETTINGS}
_IN_TABLES = {
    **{squash(key): "under a [[doors]] line" for key in DOOR_KEYS},
    **{squash(key): "under an [[events]] line" for key in EVENT_KEYS},
    **{squash(key): "under [objective]" for key in OBJECTIVE_KEYS},
    **{squash(key): "under a [[fighters]] line" for key in FIGHTER_KEYS},
    **{squash(kind): "under [props]" for kind in PROP_TERRAIN},
    **{squash(key): "under [rules]" for key in RULE_KEYS},
}

MoreChecks = Callable[[Level], Iterable[Fault]]
"""Faults beyond the rules' own, such as a campaign finds. They get their lines like any other."""


def read(path: Path) -> Draft:
    try:
        content = read_bytes(path, MOST_BYTES)
    except StorageError as error:
        raise fatal_error(str(path), None, str(error).removeprefix(f"{path}: ")) from None
    return parse_bytes(content, str(path))


def parse_bytes(content: bytes, file: str, more_checks: MoreChecks | None = None) -> Draft:
    text = decode_text(content, file)
    return replace(parse(text, file, more_checks), encoding_warning=encoding_warning(content, text))


def parse(text: str, file: str = "", more_checks: MoreChecks | None = None) -> Draft:
    """Raises LevelError only for text that is not TOML, is past a limit, has a newer format or is a campaign's."""
    data, index = read_toml(text, file)
    if (keys := set(map(normal_key, data))) >= {"band", "battles"} and "map" not in keys:
        raise fatal_error(file, None, "this is a campaign's file, not a level: open its folder with `atbay campaign`")
    collector = FaultCollector(file, index)
    top = TableReader(collector, (), data, _KEYS, _IN_TABLES)
    if (number := as_int(top.values.get("format")) or 0) > FORMAT:
        raise NewerLevel([FileFault(file, collector.line(("format",)), (), NewerFile.cause("level", number, FORMAT))])
    rules = read_weapons(top, _rules(top, top.number("format", 1, 1, FORMAT)), _AT_TOP)
    fighters = read_fighters(top, rules, _AT_TOP)
    unset = normal_key(quote(top.values.get("defender"))) in ("", "none")
    level = Level(
        map=read_map(top),
        fighters=fighters,
        name=top.text("name").strip(),
        briefing=top.prose("briefing"),
        round_limit=top.number("round_limit", 0, 1, MOST_ROUNDS) or None,
        defender=None if unset else top.word("defender", SIDES),
        doors=read_doors(top, _AT_TOP),
        events=read_events(top, fighters, _AT_TOP),
        rules=rules,
        decor=_decor(top),
    )
    objectives = read_objectives(top, fighters, _AT_TOP)
    level = level.with_objectives(*objectives.values())
    _add_rule_faults(collector, level, list(objectives), more_checks)
    return Draft(level, collector.in_order(), index.text, file)


def _rules(top: TableReader, format_: int) -> Ruleset:
    table, default = TableReader(top.collector, ("rules",), top.values.get("rules", {}), RULE_KEYS, _AT_TOP), Options()
    # A faulty edition is guessed alike in every format, so that a draft stays the same when a save raises its format.
    unstated = EDITION_BY_FORMAT[FORMAT if "edition" in table else format_]
    edition = table.number("edition", unstated, min(EDITIONS), max(EDITIONS))
    options = Options(
        reach=table.flag("reach", default.reach),
        speed_die=table.number("speed_die", default.speed_die),
        ranges=table.flag("ranges", default.ranges),
        speed=table.flag("speed", default.speed),
    )
    return Ruleset(options, EDITIONS[edition])


def _decor(top: TableReader) -> Decor:
    table = TableReader(top.collector, ("props",), top.values.get("props", {}), list(PROP_TERRAIN), _AT_TOP)
    props = {Prop(kind, tile) for kind in PROP_TERRAIN for tile in table.tiles(kind)}
    return Decor(top.word("light", LIGHTS) or "day", tuple(sorted(props)))


def _add_rule_faults(
    collector: FaultCollector, level: Level, objectives: list[Place], more_checks: MoreChecks | None
) -> None:
    """The rules' own checks, except those that only follow from a fault already listed.

    `objectives` are the places of the level's objectives in the file.
    """
    guessed = set(collector.guessed)
    rows, tiles = level.map if ("map",) in guessed else (), set(Terrain)
    unknown = {(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char not in tiles}
    sides_guessed = ("fighters",) in guessed or any(place[-1:] == ("side",) for place in guessed)
    checked = replace(level, map=drawable(level).map or (Terrain.WALL.value,))
    for fault in (*level_faults(checked), *(more_checks(checked) if more_checks else ())):
        match place := fault.place:
            case ("objective", key):
                place = (*objectives[0], key)
            case ("objectives", int(index), key):
                place = (*objectives[index], key)
        on_map = fault.tile is not None and (place[0] != "fighters" or place[-1] in ("at", "route"))
        if (
            place in guessed
            or fault.cause.startswith("there is no weapon")
            or (on_map and (not level.map or fault.tile in unknown))
            or (sides_guessed and place[-1] in ("fighters", "target", "count"))
            or (place[:-1] in objectives and (*place[:-1], "kind") in guessed)
            or (place[0] == "events" and len(place) == 2 and any(each[:2] == place for each in guessed))
        ):
            continue
        collector.add(place, fault.cause, tile=fault.tile, guess=collector.nearest(fault.unknown, fault.known))
