"""A battle's rounds as rows of JSON, a line to a round. The file names the columns, once."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args, get_type_hints

from game.battle import Round
from game.files.plain_data import Columns, DecodeError, decode, field_names
from game.rules.events import Event, Throw
from game.rules.kit import Kit
from game.rules.orders import Order
from game.rules.skills import Skill
from game.rules.speed import SpeedRoll
from game.rules.state import Dropped, EngagementState, FighterState, State


@dataclass(frozen=True, slots=True)
class _Line:
    before: State | None  # None: as the round above left it
    orders: dict[str, Order]
    events: tuple[Event, ...]
    after: State  # without its fighters
    fighters: tuple[dict[str, Any], ...]  # each as his id and whatever the round changed in him


_ROWS: dict[str, type] = {
    "round": _Line,
    "state": State,
    "fighter": FighterState,
    "kit": Kit,
    "skill": Skill,
    "engagement": EngagementState,
    "speed-roll": SpeedRoll,
    "dropped": Dropped,
    "order": Order,
    "throw": Throw,
    **{event.__dataclass_fields__["kind"].default: event for event in get_args(Event)},
}
COLUMNS = {name: field_names(shape) for name, shape in _ROWS.items()}
_FIGHTER = get_type_hints(FighterState)

_written: tuple[Sequence[Round], list[str]] = ((), [])
"""The rounds last written, and their lines: a battle is saved after every round, and pays only for the new one."""


def lines_of(rounds: Sequence[Round]) -> list[str]:
    global _written
    known, known_lines = _written
    lines = []
    for old, new, line in zip(known, rounds, known_lines, strict=False):
        if old is not new:
            break
        lines.append(line)
    for index in range(len(lines), len(rounds)):
        fought = rounds[index]
        before = None if index and fought.before == rounds[index - 1].after else fought.before
        lines.append(_line(fought, before))
    _written = tuple(rounds), lines
    return lines


def _line(fought: Round, before: State | None) -> str:
    were = {fighter.id: fighter for fighter in fought.before.fighters}
    fighters = tuple(
        {
            name: getattr(fighter, name)
            for name in COLUMNS["fighter"]
            if name == "id" or getattr(fighter, name) != getattr(were[fighter.id], name)
        }
        for fighter in fought.after.fighters
    )
    line = _Line(before, fought.orders, fought.events, replace(fought.after, fighters=()), fighters)
    return json.dumps(line, default=_row, separators=(",", ":"))


def _row(value: Any) -> list[Any]:
    return [getattr(value, name) for name in field_names(value.__class__)]


def rounds_from(columns: dict[str, list[str]], lines: list[Any]) -> tuple[Round, ...]:
    """The inverse of `lines_of`, from parsed JSON. Raises DecodeError."""
    by_shape = {shape: columns.get(name, ()) for name, shape in _ROWS.items()}
    rounds: list[Round] = []
    for data in lines:
        try:
            rounds.append(_round(decode(_Line, data, by_shape), rounds[-1].after if rounds else None, by_shape))
        except DecodeError as error:
            raise DecodeError(error.cause, ("rounds", len(rounds), *error.place)) from None
    return tuple(rounds)


def _round(line: _Line, last: State | None, columns: Columns) -> Round:
    before = line.before or last
    if before is None:
        raise DecodeError("should begin with a state")
    were, fighters = {fighter.id: fighter for fighter in before.fighters}, []
    for changes in line.fighters:
        if not changes.keys() <= _FIGHTER.keys() or decode(str, changes.get("id")) not in were:
            raise DecodeError("should list changes to the fighters on the board")
        values = {name: decode(_FIGHTER[name], value, columns) for name, value in changes.items()}
        fighters.append(replace(were[changes["id"]], **values))
    return Round(before, line.orders, line.events, replace(line.after, fighters=tuple(fighters)))
