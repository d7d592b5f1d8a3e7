"""Coerces the values that a program hands to the public names, as they may come from JSON or numpy."""

import operator
import re
import reprlib
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any

from game.errors import AtBayError
from game.rules.terrain import Tile

_MOST_BITS = 14_000  # Python will not write a longer number as text


class BadArgument(AtBayError, ValueError):
    """It is a ValueError too, as an enum must raise for an unknown value."""

    @classmethod
    def of(cls, expected: str, value: object) -> "BadArgument":
        try:
            shown = reprlib.repr(value)
        except ValueError:
            shown = "a number so long"
        return cls(f"{expected}, not {shown}")


def as_seed(value: object) -> int:
    if (seed := value if type(value) is int else _whole_number(value)) is None or seed.bit_length() > _MOST_BITS:
        raise BadArgument.of("a seed is a whole number", value)
    return seed


def as_tile(name: str, value: object) -> Tile:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    match [_whole_number(each) for each in _items(value) or ()]:
        case [int(column), int(row)]:
            return column, row
    raise BadArgument.of(f"{name} is a tile, (column, row), in whole numbers", value)


def as_path(value: Any) -> tuple[Tile, ...]:
    if type(value) is tuple:
        for step in value:
            if not (type(step) is tuple and len(step) == 2 and type(step[0]) is type(step[1]) is int):
                break
        else:
            return value  # the opponents' own paths, which need no copy
    if (steps := () if value is None else _items(value)) is None:
        raise BadArgument.of("an order's path is a list of tiles", value)
    return tuple([as_tile("each step of an order's path", step) for step in steps])


def _whole_number(value: Any) -> int | None:
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"[-+]?[0-9]{1,4000}", value.strip()) else None
    with suppress(TypeError):
        return None if isinstance(value, bool) else operator.index(value)
    return None


def _items(value: Any) -> Iterable[object] | None:
    """None for anything but a sequence of values. Text, sets and tables can be iterated, but never mean one."""
    with suppress(TypeError):
        return None if isinstance(value, str | bytes | Set | Mapping) else iter(value)
    return None
