"""Reads a level's barred doors, events and objectives."""

from typing import get_args

from game.files.levels.tables import TableReader
from game.rules.faults import MOST_DOORS, MOST_EVENTS, MOST_OBJECTIVES, Place
from game.rules.level import (
    CONDITIONS,
    DOOR_STRENGTH,
    EFFECTS,
    OTHER,
    SIDES,
    STANCES,
    Door,
    Enters,
    Fighter,
    LevelEvent,
    NewStance,
    Objective,
    ObjectiveKind,
)

DOOR_KEYS = ("at", "barred_by", "strength", "notes")
EVENT_KEYS = (*CONDITIONS, *EFFECTS, "notes")
OBJECTIVE_KEYS = ("side", "kind", "goal", "rounds", "count", "target", "bonus")
KEYS_BY_OBJECTIVE = {"hold": ("goal", "rounds"), "escape": ("goal", "count"), "slay": ("target",)}
_KINDS: tuple[ObjectiveKind, ...] = get_args(ObjectiveKind)
_IN_ENTERS = 'inside enters, as in enters = { side = "red", tiles = [[5, 1]] }'
_IN_STANCE = 'inside stance, as in stance = { group = "guards", to = "advance" }'


def read_doors(top: TableReader, misplaced: dict[str, str]) -> tuple[Door, ...]:
    return tuple(_door(table) for table in top.listed("doors", DOOR_KEYS, MOST_DOORS, misplaced))


def _door(table: TableReader) -> Door:
    table.require("at", "[4, 1]")
    return Door(table.one_tile("at") or (0, 0), table.word("barred_by", SIDES), table.number("strength", DOOR_STRENGTH))


def read_events(top: TableReader, fighters: tuple[Fighter, ...], misplaced: dict[str, str]) -> tuple[LevelEvent, ...]:
    misplaced = misplaced | {"side": _IN_ENTERS, "tiles": _IN_ENTERS, "to": _IN_STANCE}
    misplaced["group"] = f'in arrive = "its name", or {_IN_STANCE}'
    return tuple(_event(table, fighters) for table in top.listed("events", EVENT_KEYS, MOST_EVENTS, misplaced))


def _event(table: TableReader, fighters: tuple[Fighter, ...]) -> LevelEvent:
    groups = [man.group for man in fighters]
    return LevelEvent(
        round=table.number("round", 1) if "round" in table else None,
        enters=_enters(table.table("enters", ("side", "tiles"))) if "enters" in table else None,
        falls=table.name("falls", (man.name for man in fighters)) if "falls" in table else None,
        opened=(table.one_tile("opened") or (0, 0)) if "opened" in table else None,
        message=table.prose("message"),
        arrive=table.name("arrive", groups),
        open=table.tiles("open"),
        shut=table.tiles("shut"),
        stance=_stance(table.table("stance", ("group", "to")), groups) if "stance" in table else None,
    )


def _enters(table: TableReader) -> Enters:
    table.require("side", '"red"')
    table.require("tiles", "[[5, 1], [5, 2]]")
    return Enters(table.word("side", SIDES) or SIDES[0], table.tiles("tiles"))


def _stance(table: TableReader, groups: list[str]) -> NewStance:
    table.require("group", '"guards"')
    table.require("to", '"advance"')
    return NewStance(table.name("group", groups), table.word("to", STANCES) or STANCES[0])


def read_objectives(
    top: TableReader, fighters: tuple[Fighter, ...], misplaced: dict[str, str]
) -> dict[Place, Objective]:
    """By their places in the file: that of `[objective]` first, and then those of `[[objectives]]`."""
    tables = []
    if isinstance(top.values.get("objective"), list):
        top.fault("objective", "write [objective] in single brackets for one, or [[objectives]] for several")
    elif "objective" in top:
        tables.append(top.table("objective", OBJECTIVE_KEYS, misplaced))
    tables += top.listed("objectives", OBJECTIVE_KEYS, MOST_OBJECTIVES, misplaced)
    return {table.place: _objective(table, fighters) for table in tables}


def _objective(table: TableReader, fighters: tuple[Fighter, ...]) -> Objective:
    table.require("side", '"blue"')
    table.require("kind", '"escape"')
    side, kind = table.word("side", SIDES) or SIDES[0], table.word("kind", _KINDS)
    if kind and (*table.place, "kind") not in table.collector.guessed:
        for key in ("rounds", "count", "target", "goal"):
            if key in table and key not in KEYS_BY_OBJECTIVE[kind]:
                table.fault(key, f"means nothing to {kind}, which takes {' and '.join(KEYS_BY_OBJECTIVE[kind])}")
    goal, target = table.tiles("goal"), table.name("target", (man.name for man in fighters if man.side == OTHER[side]))
    rounds, count = table.number("rounds", 1), table.number("count", 1)
    return Objective(side, kind or "hold", goal, rounds, count, target, table.flag("bonus", False))
