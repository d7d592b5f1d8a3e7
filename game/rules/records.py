"""A quick way to build the frozen records of which a battle makes hundreds."""

from collections.abc import Callable
from copy import copy
from dataclasses import fields, make_dataclass
from typing import Any, ParamSpec, TypeVar, cast

_Fields = ParamSpec("_Fields")
_Record = TypeVar("_Record")


def builder(kind: Callable[_Fields, _Record]) -> Callable[_Fields, _Record]:
    """Does what calling that frozen, slotted dataclass does, in a third of the time.

    Its `__init__` has to get round its own `__setattr__` for each field. This fills a twin that is not frozen, and then
    changes the twin's class.
    """
    record: Any = kind
    assert not hasattr(record, "__post_init__")

    def freeze(twin: object) -> None:
        twin.__class__ = record

    parts = [(each.name, each.type, copy(each)) for each in fields(record)]
    twin = make_dataclass(record.__name__, parts, namespace={"__post_init__": freeze}, slots=True, eq=False, repr=False)
    return cast(Callable[_Fields, _Record], twin)
