"""Dataclasses to plain JSON data and back, checked against their type hints.

It is small enough to import at start-up, and can write a dataclass as a row, without its field names.
"""

import collections.abc
import dataclasses
import math
import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, Union, get_args, get_origin, get_type_hints

from game.errors import AtBayError

Columns = Mapping[type, Sequence[str]]
"""For each dataclass that may come as a row, the fields that the row holds."""

_Decoder = Callable[[Any, Columns], Any]
_SURROGATE = re.compile("[\ud800-\udfff]")
_SCALARS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", NoneType: "null"}
_SEQUENCES = {list: list, tuple: tuple, set: set, frozenset: frozenset, collections.abc.Sequence: tuple}
_MOST_IN_A_ROW = 1_000_000


class DecodeError(Exception):
    """The data is not what the type hints call for."""

    def __init__(self, cause: str) -> None:
        self.cause = cause
        self.place: list[str] = []

    def within(self, key: object) -> "DecodeError":
        self.place.insert(0, repr(key).strip("'")[:40])
        return self

    def __str__(self) -> str:
        return f"{'.'.join(self.place) or 'its data'} {self.cause}"


def encode(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        return {name: encode(getattr(value, name)) for name in fields_of(value)}
    if isinstance(value, Mapping):
        return {str(encode(key)): encode(each) for key, each in value.items()}
    if isinstance(value, PurePath):
        return str(value)
    return [encode(each) for each in (sorted(value) if isinstance(value, set | frozenset) else value)]


def row(value: Any) -> list[Any]:
    """One dataclass as its `field_names`' values: a `default` for `json.dumps`."""
    return [getattr(value, name) for name in fields_of(value)]


def fields_of(value: object) -> tuple[str, ...]:
    shape: type = type(value)
    return field_names(shape)


@cache
def field_names(shape: type) -> tuple[str, ...]:
    """With `kind` first, since it tells a union's members apart."""
    return tuple(
        sorted((each.name for each in dataclasses.fields(shape) if each.init), key=lambda name: name != "kind")
    )


def decode(shape: Any, data: Any, columns: Columns | None = None) -> Any:
    """Raises Misshapen. A field that the data lacks takes its default, and one that the class lacks is passed over."""
    try:
        return _decoder(shape)(data, columns or {})
    except RecursionError:
        raise DecodeError("is nested too deeply") from None


@cache
def _decoder(shape: Any) -> _Decoder:
    origin, parts = get_origin(shape) or shape, get_args(shape)
    if shape in (Any, object):
        return lambda data, _: data
    if shape in _SCALARS:
        return _scalar(shape)
    if origin is Literal:
        return _choice({(type(encode(part)), encode(part)): part for part in parts})
    if origin in (Union, UnionType):
        return _union(parts)
    if origin in (dict, Mapping):
        return _mapping(*parts or (str, Any))
    if origin is tuple and parts and ... not in parts:
        return _sequence(tuple, parts, fixed=True)
    if origin in _SEQUENCES:
        return _sequence(_SEQUENCES[origin], parts[:1] or (Any,), fixed=False)
    if dataclasses.is_dataclass(origin):
        return _dataclass(origin)
    if issubclass(shape, Enum):
        return _choice({(type(member.value), member.value): member for member in shape})
    if issubclass(shape, PurePath):
        return lambda data, columns: shape(_decoder(str)(data, columns))
    return _sequence(shape._make, tuple(get_type_hints(shape).values()), fixed=True)  # a NamedTuple


def _expected(what: str) -> NoReturn:
    raise DecodeError(f"should be {what}")


def _scalar(shape: Any) -> _Decoder:
    def scalar(data: Any, columns: Columns) -> Any:
        if type(data) is not shape and not (shape is float and type(data) is int and abs(data) < 2**53):
            _expected(_SCALARS[shape])
        if shape is int and columns and abs(data) > _MOST_IN_A_ROW:
            _expected("a smaller number")
        if shape is float and not math.isfinite(data):
            _expected("a finite number")
        if shape is str and not data.isascii() and _SURROGATE.search(data):
            _expected("Unicode text")
        return float(data) if shape is float else data

    return scalar


def _choice(choices: dict[tuple[type, Any], Any]) -> _Decoder:
    def choice(data: Any, _: Columns) -> Any:
        if isinstance(data, list | dict) or (type(data), data) not in choices:
            _expected(f"one of {', '.join(str(value) for _, value in choices)}")
        return choices[type(data), data]

    return choice


def _union(parts: tuple[Any, ...]) -> _Decoder:
    members = [_decoder(part) for part in parts if part is not NoneType]
    classes: list[Any] = [part for part in parts if dataclasses.is_dataclass(part) and len(members) > 1]
    kinds = {kind: _decoder(part) for part in classes for kind in get_args(get_type_hints(part).get("kind"))}

    def union(data: Any, columns: Columns) -> Any:
        if data is None and NoneType in parts:
            return None
        if kinds:
            kind = data.get("kind") if isinstance(data, dict) else data[0] if data and isinstance(data, list) else None
            if isinstance(kind, str) and kind in kinds:
                return kinds[kind](data, columns)
        for member in members[:-1]:
            try:
                return member(data, columns)
            except DecodeError:
                continue
        return members[-1](data, columns)

    return union


def _sequence(build: Callable[[list[Any]], Any], parts: tuple[Any, ...], fixed: bool) -> _Decoder:
    decoders = [_decoder(part) for part in parts]

    def sequence(data: Any, columns: Columns) -> Any:
        if not isinstance(data, list) or (fixed and len(data) != len(parts)):
            _expected(f"a list of {len(parts)}" if fixed else "a list")
        items: list[Any] = []
        try:
            for index, each in enumerate(data):
                items.append(decoders[index * fixed](each, columns))
        except DecodeError as error:
            raise error.within(len(items)) from None
        return build(items)

    return sequence


def _mapping(keys: Any, values: Any) -> _Decoder:
    decode_key, decode_value = _decoder(keys), _decoder(values)

    def mapping(data: Any, columns: Columns) -> Any:
        if not isinstance(data, dict):
            _expected("a table")
        entries = {}
        for typed, each in data.items():
            key = int(typed) if keys is int and re.fullmatch(r"-?[0-9]{1,18}", typed) else typed
            try:
                entries[decode_key(key, columns)] = decode_value(each, columns)
            except DecodeError as error:
                raise error.within(key) from None
        return entries

    return mapping


def _dataclass(shape: Any) -> _Decoder:
    hints = get_type_hints(shape)
    decoders = {name: _decoder(hints[name]) for name in field_names(shape)}
    needed = {
        each.name
        for each in dataclasses.fields(shape)
        if each.init and each.default is each.default_factory is dataclasses.MISSING
    }

    def dataclass(data: Any, columns: Columns) -> Any:
        if isinstance(data, list) and len(data) == len(columns.get(shape, ())) > 0:
            data = dict(zip(columns[shape], data, strict=True))
        if not isinstance(data, dict):
            _expected(f"a row of {len(columns[shape])}" if shape in columns else "a table")
        if not needed <= data.keys():
            raise DecodeError("is missing").within(min(needed - data.keys()))
        values = {}
        for name, each in data.items():
            try:
                if name in decoders:
                    values[name] = decoders[name](each, columns)
            except DecodeError as error:
                raise error.within(name) from None
        try:
            return shape(**values)
        except (ValueError, AtBayError) as error:
            raise DecodeError(f"is not valid: {error}") from None

    return dataclass
