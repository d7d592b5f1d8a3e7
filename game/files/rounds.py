"""Stores a battle's rounds compactly: one line each, with dataclasses as rows whose column names are given once."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args, get_type_hints

from game.battle import Round
from game.files.plain_data import Columns, DecodeError, decode, field_names
from game.rules.events import Arrived, Event, Throw
from game.rules.history import NO_HISTORY, Choice, History
from game.rules.kit import Kit
from game.rules.level import DoorState, NewStance
from game.rules.orders import Order
from game.rules.skills import Skill
from game.rules.speed import SpeedRoll
from game.rules.state import Dropped, EngagementState, FighterState, State


@dataclass(frozen=True, slots=True)
class _StoredRound:
    before: State | None  # None if it equals the previous round's `after`
    orders: dict[str, Order]
    events: tuple[Event, ...]
    after: State  # without its fighters, and without its history, which follows from the orders and events
    fighters: tuple[dict[str, Any], ...]  # each fighter's id and the fields that the round changed; all, if he arrived


# The keys are the stored names of the rows.
_ROW_TYPES: dict[str, type] = {
    "round": _StoredRound,
    "state": State,
    "fighter": FighterState,
    "kit": Kit,
    "skill": Skill,
    "engagement": EngagementState,
    "speed-roll": SpeedRoll,
    "dropped": Dropped,
    "door": DoorState,
    "stance": NewStance,
    "order": Order,
    "throw": Throw,
    "history": History,
    "choice": Choice,
    **{event.__dataclass_fields__["kind"].default: event for event in get_args(Event)},
}
COLUMNS = {name: field_names(shape) for name, shape in _ROW_TYPES.items()}
_FIGHTER_TYPES = get_type_hints(FighterState)

_last_encoded: tuple[Sequence[Round], list[str]] = ((), [])
"""Cache of the rounds last encoded and their lines, so that saving after every round encodes only the new one."""


def encode_rounds(rounds: Sequence[Round]) -> list[str]:
    global _last_encoded
    known, known_lines = _last_encoded
    lines = []
    for old, new, line in zip(known, rounds, known_lines, strict=False):
        if old is not new:
            break
        lines.append(line)
    for index in range(len(lines), len(rounds)):
        round_ = rounds[index]
        before = None if index and round_.before == rounds[index - 1].after else round_.before
        lines.append(_encode_round(round_, before))
    _last_encoded = tuple(rounds), lines
    return lines


def _encode_round(round_: Round, before: State | None) -> str:
    earlier = {fighter.id: fighter for fighter in round_.before.fighters}
    fighters = tuple(
        {
            name: getattr(fighter, name)
            for name in COLUMNS["fighter"]
            if name == "id" or fighter.id not in earlier or getattr(fighter, name) != getattr(earlier[fighter.id], name)
        }
        for fighter in round_.after.fighters
    )
    after = replace(round_.after, fighters=(), history=NO_HISTORY)
    line = _StoredRound(before, round_.orders, round_.events, after, fighters)
    return json.dumps(line, default=_row, separators=(",", ":"))


def _row(value: Any) -> list[Any]:
    return [getattr(value, name) for name in field_names(value.__class__)]


def decode_rounds(columns: dict[str, list[str]], lines: list[Any]) -> tuple[Round, ...]:
    """The inverse of `encode_rounds`, from parsed JSON. Raises DecodeError."""
    by_shape = {shape: columns.get(name, ()) for name, shape in _ROW_TYPES.items()}
    rounds: list[Round] = []
    for data in lines:
        try:
            rounds.append(
                _restore_round(decode(_StoredRound, data, by_shape), rounds[-1].after if rounds else None, by_shape)
            )
        except DecodeError as error:
            raise DecodeError(error.cause, ("rounds", len(rounds), *error.place)) from None
    return tuple(rounds)


def _restore_round(line: _StoredRound, last: State | None, columns: Columns) -> Round:
    before = line.before or last
    if before is None:
        raise DecodeError("should begin with a state")
    earlier, fighters = {fighter.id: fighter for fighter in before.fighters}, []
    arrivals = {event.fighter for event in line.events if isinstance(event, Arrived)}
    for changes in line.fighters:
        if (id_ := decode(str, changes.get("id"))) in arrivals and id_ not in earlier:
            fighters.append(decode(FighterState, changes, columns))
            continue
        if not changes.keys() <= _FIGHTER_TYPES.keys() or id_ not in earlier:
            raise DecodeError("should list changes to the fighters on the board")
        values = {name: decode(_FIGHTER_TYPES[name], value, columns) for name, value in changes.items()}
        fighters.append(replace(earlier[changes["id"]], **values))
    history = before.history.after(line.orders, line.events)
    return Round(before, line.orders, line.events, replace(line.after, fighters=tuple(fighters), history=history))
