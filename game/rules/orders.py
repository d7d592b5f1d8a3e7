"""The orders that a fighter can be given."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple, NoReturn, assert_never

from game.rules.arguments import BadArgument, as_path, as_tile
from game.rules.terrain import Tile


class Action(StrEnum):
    STRIKE = "strike"
    FEND = "fend"
    CLOSE = "close"
    WITHDRAW = "withdraw"
    SET_UP = "set-up"
    TRICK = "trick"
    RUSH = "rush"
    DRAW = "draw"
    WAIT = "wait"
    MARCH = "march"
    PICK_UP = "pick-up"
    DOOR = "door"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise BadArgument.of(f"an action is one of {', '.join(cls)}", value)


class _ActionRule(NamedTuple):
    name: str
    number: int | None  # of an aimed order: its row in the rules' table, which also breaks the solver's ties
    phase: Literal["blows", "footwork", "rearming", "marching"] | None  # the step of the round that carries it out
    parries: bool = False  # it is tested with Parry, not Attack


def _rule(action: Action) -> _ActionRule:
    match action:
        case Action.STRIKE:
            return _ActionRule("Strike", 1, "blows")
        case Action.FEND:
            return _ActionRule("Fend", 2, "blows")
        case Action.CLOSE:
            return _ActionRule("Close", 3, "footwork")
        case Action.WITHDRAW:
            return _ActionRule("Withdraw", 4, "footwork", parries=True)
        case Action.SET_UP:
            return _ActionRule("Set up", 5, "blows", parries=True)
        case Action.TRICK:
            return _ActionRule("Dirty trick", 6, "blows")
        case Action.RUSH:
            return _ActionRule("Shield rush", 7, "footwork")
        case Action.DRAW:
            return _ActionRule("Draw", 8, "rearming", parries=True)
        case Action.WAIT:
            return _ActionRule("Wait", None, None)
        case Action.MARCH:
            return _ActionRule("March", None, "marching")
        case Action.PICK_UP:
            return _ActionRule("Pick up", None, "rearming")
        case Action.DOOR:
            return _ActionRule("Door", None, "rearming")
        case _:
            assert_never(action)


_NUMBERS = {action: number for action in Action if (number := _rule(action).number)}
AIMED = tuple(sorted(_NUMBERS, key=_NUMBERS.__getitem__))
"""What an engaged fighter may aim at a foe, in the order of the rules' table. Out of a fight, Draw has no aim."""

ACTION_NAMES = {action: _rule(action).name for action in Action}
PARRIES = frozenset(action for action in Action if _rule(action).parries)
BLOWS = frozenset(action for action in Action if _rule(action).phase == "blows")
FOOTWORK = frozenset(action for action in Action if _rule(action).phase == "footwork")
REARMING = frozenset(action for action in Action if _rule(action).phase == "rearming")
ADVANCES = frozenset({Action.CLOSE, Action.RUSH})
_MARCH = Action.MARCH  # quicker to look up than a member


@dataclass(frozen=True, slots=True)
class Order:
    action: Action
    foe: str | None = None  # whom it is aimed at, or whom a March follows
    towards: Tile | None = None  # Close and Withdraw: a tile to head for. Door: which, if several are beside him.
    path: tuple[Tile, ...] = ()  # March: each step in turn, his own tile left out. It may outrun his Move.
    weapon: str | None = None  # Pick up: which one; None takes the last to drop

    def __post_init__(self) -> None:
        """Coerce each field to its type, since actions are compared by identity and tiles are hashed."""
        if type(self.action) is not Action:
            object.__setattr__(self, "action", Action(self.action))
        if self.foe is not None and not isinstance(self.foe, str):
            raise BadArgument.of("an order's foe is a fighter's id, such as 'b1'", self.foe)
        if self.weapon is not None and not isinstance(self.weapon, str):
            raise BadArgument.of("an order's weapon is a name, such as 'spear'", self.weapon)
        if self.towards is not None:
            object.__setattr__(self, "towards", as_tile("an order's towards", self.towards))
        if type(self.path) is not tuple or self.path:
            object.__setattr__(self, "path", as_path(self.path))

    @property
    def aim(self) -> str | None:
        """The foe it is aimed at. A March that follows a foe is not aimed at him."""
        return None if self.action is _MARCH else self.foe


WAIT = Order(Action.WAIT)


@lru_cache(maxsize=4096)  # quicker to look up than to check and build
def march(path: tuple[Tile, ...]) -> Order:
    """A March along the path, or a Wait if it is empty."""
    return Order(Action.MARCH, path=path) if path else WAIT


@lru_cache(maxsize=1024)
def pursue(foe: str) -> Order:
    """A March after that foe."""
    return Order(Action.MARCH, foe)


Orders = Mapping[str, Order]
"""Orders by fighter id. A fighter left out Waits."""
