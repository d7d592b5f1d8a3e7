"""The effects of a won test. Read them with a `match` that ends in `assert_never`, so that none can be missed."""

from dataclasses import dataclass
from typing import Generic, TypeVar

S = TypeVar("S")


@dataclass(slots=True)
class StepBlocked:
    """The winner's first step is impossible, and its success level is lost."""


@dataclass(slots=True)
class TakeStep(Generic[S]):
    after: S  # the pair's `Space` after the step


@dataclass(slots=True)
class ShoveFoe(Generic[S]):
    """The winner drives the foe one tile back, and follows."""

    after: S


@dataclass(slots=True)
class PushIntoPit:
    """The shove put the foe into a pit. No effect follows."""


@dataclass(slots=True)
class GetInside:
    """The winner gets inside the foe's longer weapon."""


@dataclass(slots=True)
class ShakeFoe:
    """The foe has a negative edge next round."""


@dataclass(slots=True)
class HitFoe:
    damages: tuple[int, ...]  # of each hit in turn
    weapon: str
    distance: int


Effect = StepBlocked | TakeStep[S] | ShoveFoe[S] | PushIntoPit | GetInside | ShakeFoe | HitFoe
