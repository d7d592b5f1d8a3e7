"""Converts dataclasses to plain JSON data and back.

pydantic validates what is read. It is imported by the first `decode`, so a process that only writes never loads it.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Any

Columns = Mapping[type, Sequence[str]]
"""For each dataclass that may be stored as a row (a list of values), the field names in the row's order."""


class DecodeError(Exception):
    """The data does not match the type hints. `place` is the path of keys and indexes to the bad value."""

    def __init__(self, cause: str, place: Sequence[object] = ()) -> None:
        self.cause, self.place = cause, place

    def __str__(self) -> str:
        keys = (repr(key).strip("'")[:40] for key in self.place)
        return f"{'.'.join(keys) or 'its data'} {self.cause}"


def decode(shape: Any, data: Any, columns: Columns | None = None) -> Any:
    """Build a value of type `shape`, or raise DecodeError. Absent fields take defaults; unknown keys are ignored."""
    from game.files.validation import validate

    return validate(shape, data, columns)


def encode(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        return {name: encode(getattr(value, name)) for name in field_names(value.__class__)}
    if isinstance(value, Mapping):
        return {str(encode(key)): encode(each) for key, each in value.items()}
    return [encode(each) for each in (sorted(value) if isinstance(value, set | frozenset) else value)]


@cache
def field_names(shape: type) -> tuple[str, ...]:
    """A dataclass's fields in stored order: `kind` first, since it tells the members of a union apart."""
    return tuple(sorted((each.name for each in dataclasses.fields(shape)), key=lambda name: name != "kind"))
