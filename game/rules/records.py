"""A quick way to build the frozen records of which a battle makes hundreds."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from itertools import takewhile
from typing import Any, ParamSpec, TypeVar, cast

_Fields = ParamSpec("_Fields")
_Record = TypeVar("_Record")


def builder(kind: Callable[_Fields, _Record]) -> Callable[_Fields, _Record]:
    """Does what calling that frozen, slotted dataclass does, in a third of the time.

    Its `__init__` has to get round its own `__setattr__` for each field. This fills a twin that is not frozen, and then
    changes the twin's class. It is written out field by field, as `dataclasses` writes an `__init__`.
    """
    record: Any = kind
    assert not hasattr(record, "__post_init__")
    names = [each.name for each in fields(record)]
    steps = ["new = twin()", *(f"new.{name} = {name}" for name in names), "new.__class__ = record", "return new"]
    scope: dict[str, Any] = {"record": record, "twin": type(record.__name__, (), {"__slots__": names})}
    defaults = (each.default for each in reversed(fields(record)))
    exec(f"def build({', '.join(names)}): {'; '.join(steps)}", scope)
    scope["build"].__defaults__ = tuple(takewhile(lambda default: default is not MISSING, defaults))[::-1]
    return cast(Callable[_Fields, _Record], scope["build"])
