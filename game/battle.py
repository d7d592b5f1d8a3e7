"""The engine's only entry point: start or restore a battle, read its view, hand in orders, get events."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from game.ecs.engine import build, run_round
from game.errors import AtBayError
from game.rules.arguments import BadArgument, as_seed
from game.rules.dice import Dice, SeededDice
from game.rules.events import Event, Result
from game.rules.faults import level_faults
from game.rules.history import NO_HISTORY, History
from game.rules.legality import IllegalOrder, Refusal, refusal
from game.rules.level import Level
from game.rules.orders import Order, Orders
from game.rules.records import builder
from game.rules.state import Snapshot, State, starting_state
from game.rules.state_faults import state_faults
from game.rules.view import View
from game.threads import ENGINE_LOCK


@dataclass(frozen=True, slots=True)
class Round:
    """One round as it was fought: enough to show it without the engine, or to fight it again."""

    before: State
    orders: dict[str, Order]  # both sides'
    events: tuple[Event, ...]
    after: State  # with the next round's Speed already rolled


_round = builder(Round)


class Battle:
    """A pure result of level, seed and orders. A copy is independent, and threads take turns."""

    def __init__(
        self,
        level: Level,
        seed: int = 0,
        *,
        state: State | None = None,
        dice: Dice | None = None,
        history: History = NO_HISTORY,
    ) -> None:
        """Start a level, or go on from a state of it. Faults raise AtBayError.

        `dice` replace the seed's. `history` is what a fresh start remembers of earlier bouts.
        """
        if not isinstance(level, Level):
            raise BadArgument.of("a battle's level is what load_level returns", level)
        if not isinstance(state, State | None):
            raise BadArgument.of("a battle's state is a State", state)
        seed = as_seed(seed)
        with ENGINE_LOCK:
            faults = _level_faults(level) or (tuple(state_faults(level, state)) if state else ())
        if faults:
            raise AtBayError("\n".join(faults))
        self._seed = seed
        with ENGINE_LOCK:
            self._world = build(level, state or starting_state(level, history), dice or SeededDice(seed))
            self._view = self._world.view()

    def __getstate__(self) -> dict[str, Any]:
        """For copying and pickling. The entities live in esper, so the copy builds its own from the state."""
        with ENGINE_LOCK:
            return vars(self) | {"_world": self._world.dice, "_view": (self._world.level, self._view.state)}

    def __setstate__(self, parts: dict[str, Any]) -> None:
        level, state = parts["_view"]
        with ENGINE_LOCK:
            vars(self).update(parts, _world=build(level, state, parts["_world"]), _view=View(level, state))

    @classmethod
    def restore(cls, snapshot: Snapshot) -> "Battle":
        return cls(snapshot.level, snapshot.seed, state=snapshot.state)

    @classmethod
    def imagine(cls, view: View, dice: Dice) -> "Battle":
        """A scratch battle for looking ahead. It knows only the view, and rolls the dice that it is given."""
        battle = cls.__new__(cls)
        with ENGINE_LOCK:
            battle._seed, battle._world = 0, build(view.level, view.state, dice)
            battle._view = view if view.state.step_order else battle._world.view()  # a start has no Speed roll yet
        return battle

    @property
    def view(self) -> View:
        return self._view

    @property
    def result(self) -> Result | None:
        return self._view.state.result

    def snapshot(self) -> Snapshot:
        return Snapshot(self._world.level, self._seed, self._view.state)

    def fight(self, red: Orders, blue: Orders) -> Round:
        """Fight one round. A fighter with no order Waits. An illegal order raises IllegalOrder and changes nothing."""
        _check_orders("red", red)
        _check_orders("blue", blue)
        with ENGINE_LOCK:
            return self._fight(red, blue)

    def _fight(self, red: Orders, blue: Orders) -> Round:
        view = self._view
        if view.state.result:
            raise AtBayError("the battle is over")
        for side, given in (("red", red), ("blue", blue)):
            for id_, order in given.items():
                if (man := view.fighters.get(id_)) and man.side != side:
                    raise IllegalOrder(id_, order, Refusal.NOT_HIS_SIDE)
                if reason := refusal(view, id_, order, given):
                    raise IllegalOrder(id_, order, reason)
        orders = {**red, **blue}
        events, self._view = run_round(self._world, view, orders)
        return _round(view.state, orders, events, self._view.state)


@lru_cache(maxsize=4)
def _level_faults(level: Level) -> tuple[str, ...]:
    """A batch starts one level many times."""
    return tuple(map(str, level_faults(level)))


def _check_orders(side: str, given: object) -> None:
    if type(given) is not dict and not isinstance(given, Mapping):
        raise BadArgument.of(f"{side}'s orders are a dict of Orders by fighter id, or {{}} for none", given)
    for id_, order in given.items():
        if not isinstance(id_, str):
            raise BadArgument.of(f"{side}'s orders go by fighter id, such as '{side[0]}1'", id_)
        if not isinstance(order, Order):
            raise BadArgument.of(f"{id_}'s order should be an Order", order)
