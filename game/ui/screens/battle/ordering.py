"""A player's turn at giving orders: the selection, the cursor, and the orders that clicks and keys give."""

import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import assert_never

from game.modes.battle.marches import March
from game.modes.battle.plan import Change, Plan
from game.rules.level import OTHER
from game.rules.orders import ACTION_NAMES, AIMED, Action, Order
from game.rules.terrain import Tile, distance
from game.workers import Job, Workers

_STEPS = (Action.CLOSE, Action.WITHDRAW)

_INLINE_PREVIEW_LIMIT = 20  # with more fighters on the board, marches are previewed by a worker

Preview = tuple[dict[str, Order], dict[str, March]]


def _preview(
    given: Plan | bytes, orders: dict[str, Order] | None, chosen: Sequence[str], cursor: Tile | None, onward: bool
) -> Preview:
    plan: Plan = pickle.loads(given) if isinstance(given, bytes) else given
    if orders is None:
        orders = plan.orders_to(chosen, cursor, onward) if cursor else {}
    marching = any(order.action is Action.MARCH for order in orders.values())
    return orders, plan.ways(orders).marches if marching else {}


class Ordering:
    """Made afresh for each turn, so nothing of one player's reaches the other's."""

    def __init__(self, plan: Plan, first: str | None = None, endangered: Callable[[], Iterable[str]] = tuple) -> None:
        """`endangered` gives those who can be hurt, the most endangered first."""
        self.plan, self.view, self._endangered = plan, plan.view, endangered
        engaged = [id_ for id_ in plan.band if self.view.engagements[id_]]
        pool = engaged or plan.band
        self.chosen = [first if first and first in pool else pool[0]]
        self.cursor: Tile | None = None
        """The tile pointed at, by the mouse or the arrow keys."""
        self.by_keys = False
        self.onward = False
        """Shift is held, so a tile would be added to the march as a waypoint."""
        self.notice = ""
        """Why the last order was refused."""
        self.occupants = {man.at: man.id for man in self.view.state.fighters}
        self._previewed_for: tuple[Tile | None, object] = None, None
        self._preview_job: Job[Preview] | None = None
        self._preview: Preview = {}, {}

    @property
    def fighter(self) -> str:
        return self.chosen[0]

    @property
    def pointed(self) -> str | None:
        return self.occupants.get(self.cursor) if self.cursor else None

    def pair(self) -> tuple[str, str | None]:
        """The pair for the panel: the chosen fighter and his foe. A fighter under the cursor replaces one of them.

        Of several chosen it is the most endangered. There is no foe while they are all yet to come.
        """
        pointed, plan = self.pointed, self.plan
        endangered = (id_ for id_ in (self._endangered() if len(self.chosen) > 1 else ()) if id_ in self.chosen)
        fighter = pointed if pointed and pointed in plan.band else next(endangered, self.fighter)
        if pointed and pointed not in plan.band:
            return fighter, pointed
        at = self.view.fighters[fighter].at
        nearest = min(self.view.band(OTHER[plan.side]), key=lambda foe: distance(at, foe.at), default=None)
        return fighter, plan.target(fighter) or plan.orders[fighter].foe or (nearest.id if nearest else None)

    def choose(self, *fighters: str) -> None:
        self.chosen, self.notice = list(fighters) or self.chosen, ""
        if self.by_keys:
            self.cursor = None

    def toggle(self, fighter: str) -> None:
        others = [id_ for id_ in self.chosen if id_ != fighter]
        self.choose(*(others if fighter in self.chosen else [*others, fighter]))

    def choose_next(self, by: int) -> None:
        band = self.plan.band
        self.choose(band[(band.index(self.fighter) + by) % len(band)])

    def choose_free(self) -> None:
        """All who are not engaged; or if they are chosen already, or there are none, everybody."""
        free = [id_ for id_ in self.plan.band if not self.view.engagements[id_]]
        self.choose(*(free if free and free != self.chosen else self.plan.band))

    def move_cursor(self, across: int, down: int) -> Tile:
        x, y = self.cursor or self.view.fighters[self.fighter].at
        self.by_keys, self.notice = True, ""
        self.cursor = (x + across, y + down) if (x + across, y + down) in self.view.board else (x, y)
        return self.cursor

    def give(self, action: Action, foe: str | None = None) -> bool:
        """Give the order to each chosen fighter who can take it. False if none can."""
        with self._change(ACTION_NAMES[action]):
            refusals = [self.plan.give(id_, self.plan.order_for(id_, action, foe)) for id_ in self.chosen]
        return self._set_notice(str(refusals[0]) if all(refusals) else "")

    @property
    def holding(self) -> bool:
        return all(id_ in self.plan.posts for id_ in self.chosen)

    def hold(self) -> None:
        """Post the chosen, or release them if they are all posted."""
        if self.holding:
            return self.reset()
        with self._change("Hold"):
            for id_ in self.chosen:
                self.plan.hold(id_)
        self._set_notice("")
        return None

    def why_no_relief(self) -> str | None:
        return (
            None if self.plan.relief(self.fighter) else "Relief needs a fighter in a fight, and a friend right behind."
        )

    def relieve(self) -> bool:
        if pair := self.plan.relief(self.fighter):
            with self._change("Relieve"):
                self.plan.relieve(*pair)
        return self._set_notice("" if pair else self.why_no_relief() or "")

    def reset(self) -> None:
        with self._change("the return to the default"):
            for id_ in self.chosen:
                self.plan.suggest(id_)
        self._set_notice("")

    def follow(self, orders: Mapping[str, Order]) -> None:
        """Give these orders. Waits go first, since a Withdrawal may depend on one."""
        with self._change("the hint"):
            for id_ in sorted(orders, key=lambda id_: orders[id_].action is not Action.WAIT):
                self.notice = str(self.plan.give(id_, orders[id_]) or "")

    def undo(self) -> None:
        """Take back the last change, and choose those who were chosen when it was made."""
        if change := self.plan.last_change:
            self.plan.undo()
            self.choose(*change.fighters)

    def _change(self, name: str) -> AbstractContextManager[None]:
        return self.plan.undoable(Change(name, tuple(self.chosen)))

    def foes_in_turn(self, fighter: str) -> list[str]:
        """The nearest first: those he is engaged with, or all if he is free."""
        view, at = self.view, self.view.fighters[fighter].at
        foes = view.engagements[fighter] or [man.id for man in view.band(OTHER[self.plan.side])]
        return sorted(foes, key=lambda foe: distance(at, view.fighters[foe].at))

    def next_foe(self) -> bool:
        """Aim at the next of `foes_in_turn`."""
        view, foes = self.view, self.foes_in_turn(self.fighter)
        if not foes:
            return self._set_notice("No foe is here yet.")
        now = self.plan.orders[self.fighter].foe
        foe = foes[(foes.index(now) + 1) % len(foes)] if now and now in foes else foes[0]
        return self.act(view.fighters[foe].at)

    def act(self, tile: Tile, add: bool = False, go: bool = False) -> bool:
        """Choose the friend on a tile, turn on the foe there, or go to it. With `go`, even to a friend's tile.

        With `add`, a friend joins those chosen, and a tile is added to the end of their marches.
        """
        there = self.occupants.get(tile)
        if there and there in self.plan.band and not go:
            self.toggle(there) if add else self.choose(there)
            return True
        if there and there not in self.plan.band:
            with self._change("the new target"):
                refusals = [self.plan.aim(id_, there) for id_ in self.chosen]
            return self._set_notice(str(refusals[0]) if all(refusals) else "")
        with self._change("the move"):
            step = None if add else self._step_to(tile)
            sent = not self.plan.give(self.fighter, step) if step else self.plan.send(self.chosen, tile, add)
        floor = self.view.board.through_doors.is_floor(tile)
        return self._set_notice(
            "" if sent else "There is no way to that tile." if floor else "Nobody can stand there.", keep_cursor=add
        )

    @property
    def preview_due(self) -> bool:
        return self._previewed_for[0] != self.cursor or self._previewed_for[1] != self._selection_and_orders

    def start_preview(self, workers: Workers) -> None:
        """A large band's marches take longer than a frame, so they go to a worker: see `poll_preview`."""
        orders, plan = self._orders_at_cursor(), self.plan
        marching = orders is None or any(order.action is Action.MARCH for order in orders.values())
        asked = orders, tuple(self.chosen), self.cursor, self.onward
        if self._previewed_for[1] != self._selection_and_orders:
            self._preview = {}, {}
        self._previewed_for, self._preview_job = (self.cursor, self._selection_and_orders), None
        if marching and len(self.view.fighters) > _INLINE_PREVIEW_LIMIT:
            self._preview_job = workers.submit("march preview", _preview, plan.packed(), *asked, urgent=True)
        else:
            self._preview = _preview(plan, *asked)

    def poll_preview(self) -> bool:
        """Take in the worker's result, if it has come. True while one is still awaited."""
        if (job := self._preview_job) and job.done:
            self._preview, self._preview_job = job.value or self._preview, None
        return self._preview_job is not None

    def forget_preview(self) -> None:
        self._previewed_for, self._preview_job = (None, None), None

    def preview(self) -> Preview:
        """The orders that acting at the cursor would give, and how the side's marches would go, as last previewed."""
        return self._preview if self._previewed_for[1] == self._selection_and_orders else ({}, {})

    @property
    def _selection_and_orders(self) -> object:
        return tuple(self.chosen), tuple(self.plan.orders.values()), self.onward

    def _orders_at_cursor(self) -> dict[str, Order] | None:
        """None for a march to its tile, whose paths are slow to find."""
        foe, plan = self.pointed, self.plan
        if self.cursor is None or foe in plan.band:
            return {}
        if foe is None:
            step = None if self.onward else self._step_to(self.cursor)
            return {self.fighter: step} if step else None
        order = Order(Action.MARCH, foe)
        return {
            id_: order for id_ in self.chosen if foe not in self.view.engagements[id_] and not plan.why_not(id_, order)
        }

    def _step_to(self, tile: Tile) -> Order | None:
        """One step in a fight is a Close or a Withdrawal, unless he has been told to March.

        A step into a shut door is a Door order.
        """
        plan, fighter = self.plan, self.fighter
        if len(self.chosen) == 1 and tile in plan.doors_for(fighter) and not self.view.doors[tile].open:
            return Order(Action.DOOR, towards=tile)
        if len(self.chosen) == 1 and plan.orders[fighter].action is not Action.MARCH and (foe := plan.target(fighter)):
            space = self.view.space(fighter, foe, None, plan.orders)
            for action, steps in zip(_STEPS, (space.steps_in(), space.steps_out()), strict=True):
                if tile in steps and not plan.why_not(fighter, order := Order(action, foe, tile)):
                    return order
        return None

    def actions(self, fighter: str, fighting: bool) -> list[Action]:
        """The orders worth a card: all that his kit lets him aim at a foe, or else those for out of a fight."""
        if len(self.chosen) > 1:
            return [Action.MARCH, Action.WAIT]
        free = Action.MARCH, Action.WAIT, Action.DRAW, Action.PICK_UP, Action.DOOR
        return [
            action for action in ((*AIMED, Action.DOOR) if fighting else free) if self._equipped_for(fighter, action)
        ]

    def _equipped_for(self, fighter: str, action: Action) -> bool:
        """A new order also needs a place in `actions`, and a key in `keys.ORDERS`."""
        man = self.view.fighters[fighter]
        match action:
            case Action.RUSH:
                return man.kit.shield
            case Action.DRAW:
                return bool(man.kit.sidearm)
            case Action.PICK_UP:
                return bool(self.view.weapons_at(man.at))
            case Action.DOOR:
                return bool(self.plan.doors_for(fighter))
            case Action.STRIKE | Action.FEND | Action.TRICK | Action.CLOSE | Action.WITHDRAW:
                return True
            case Action.SET_UP | Action.MARCH | Action.WAIT:
                return True
            case _:
                assert_never(action)

    def _set_notice(self, notice: str, keep_cursor: bool = False) -> bool:
        self.notice = notice
        if self.by_keys and not notice and not keep_cursor:
            self.cursor = None
        return not notice
