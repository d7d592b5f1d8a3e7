"""What the fighters have been seen to do. It is part of the `State`, and no rule of the fight depends on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from game.rules.events import Event, Fell, Stepped, Tested
from game.rules.orders import WAIT, Action, Order
from game.rules.records import builder
from game.rules.terrain import Tile

ROUNDS_KEPT = 4
CHOICES_KEPT = 30  # for each fighter
MARCHES_KEPT = 8  # for each fighter

Readiness = Literal["ready", "unready", "out-of-range"]
"""How a fighter stands against a foe: he can Strike, he can attack but is not ready, or he cannot attack."""


def readiness(can_attack: bool, ready: bool) -> Readiness:
    if not can_attack:
        return "out-of-range"
    return "ready" if ready else "unready"


@dataclass(frozen=True, slots=True)
class Choice:
    """An order that a fighter aimed at a foe, and how each of the two stood at the time."""

    action: Action
    own: Readiness
    foe: Readiness


@dataclass(frozen=True, slots=True)
class History:
    """Oldest first. Read it, never change it."""

    orders: tuple[dict[str, Order], ...] = ()  # both sides', in each of the last rounds
    choices: dict[str, tuple[Choice, ...]] = field(default_factory=dict)  # by fighter, the fallen included
    trails: dict[str, tuple[Tile, ...]] = field(default_factory=dict)  # where his Marches began, since the last fall

    def last_orders(self, fighter: str) -> list[Order]:
        """His order in each of the last rounds, the latest first."""
        return [orders.get(fighter, WAIT) for orders in reversed(self.orders)]

    def last_target(self, fighter: str) -> str | None:
        """The foe whom he last aimed at or marched after, who may have left the board since."""
        for orders in reversed(self.orders):
            if fighter in orders and (foe := orders[fighter].foe):
                return foe
        return None

    def after(self, orders: dict[str, Order], events: Sequence[Event]) -> "History":
        """With one more round. It follows from the round's record alone, so a replay need not store it."""
        choices = self.choices
        for event in events:
            if type(event) is not Tested:
                break  # a round's tests come first
            if choices is self.choices:
                choices = choices.copy()
            for own, foes in ((event.first, event.second), (event.second, event.first)):
                if own.action:
                    choice = _choice(own.action, own.can_attack, own.ready, foes.can_attack, foes.ready)
                    choices[own.fighter] = choices.get(own.fighter, ())[1 - CHOICES_KEPT :] + choice
        return _history((*self.orders[1 - ROUNDS_KEPT :], orders), choices, self._trails_after(events))

    def _trails_after(self, events: Sequence[Event]) -> dict[str, tuple[Tile, ...]]:
        trails, starts = self.trails, {}
        for event in reversed(events):
            if type(event) is Stepped and event.cause == "march":
                starts[event.fighter] = event.start
            elif type(event) is Fell:
                trails = {}
        if not starts:
            return trails
        return trails | {id_: (*trails.get(id_, ())[1 - MARCHES_KEPT :], tile) for id_, tile in starts.items()}

    def for_next_bout(self) -> "History":
        """The fighters' habits go on to a new battle; its rounds start afresh."""
        return History(choices=self.choices)


NO_HISTORY = History()
_history = builder(History)


@cache
def _choice(action: Action, can_attack: bool, ready: bool, foe_can_attack: bool, foe_ready: bool) -> tuple[Choice]:
    return (Choice(action, readiness(can_attack, ready), readiness(foe_can_attack, foe_ready)),)
