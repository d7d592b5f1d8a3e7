"""`functools.cached_property` without its lock, which in Python 3.11 costs more than most of what a plan computes."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class lazy(Generic[_Value]):
    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: object, owner: type) -> _Value:
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value
