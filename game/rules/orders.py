"""The orders that a fighter can be given."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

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


AIMED = tuple(Action)[:8]
"""What an engaged fighter may aim at a foe, in the order of the rules' table. Out of a fight, Draw has no aim."""

PARRIES = frozenset({Action.WITHDRAW, Action.SET_UP, Action.DRAW})
BLOWS = frozenset({Action.STRIKE, Action.FEND, Action.TRICK})
FOOTWORK = frozenset({Action.CLOSE, Action.WITHDRAW, Action.RUSH})

ACTION_NAMES = {
    Action.STRIKE: "Strike",
    Action.FEND: "Fend",
    Action.CLOSE: "Close",
    Action.WITHDRAW: "Withdraw",
    Action.SET_UP: "Set up",
    Action.TRICK: "Dirty trick",
    Action.RUSH: "Shield rush",
    Action.DRAW: "Draw",
    Action.WAIT: "Wait",
    Action.MARCH: "March",
    Action.PICK_UP: "Pick up",
}


@dataclass(frozen=True, slots=True)
class Order:
    action: Action
    foe: str | None = None  # whom it is aimed at, or whom a March follows
    towards: Tile | None = None  # Close and Withdraw: a tile to head for
    path: tuple[Tile, ...] = ()  # March: each step in turn, his own tile left out. It may outrun his Move.
    weapon: str | None = None  # Pick up: which one; None takes the last to drop

    @property
    def aim(self) -> str | None:
        """The foe it is aimed at. A March that follows a foe is not aimed at him."""
        return None if self.action is Action.MARCH else self.foe


WAIT = Order(Action.WAIT)

Orders = Mapping[str, Order]
"""Orders by fighter id. A fighter left out Waits."""
