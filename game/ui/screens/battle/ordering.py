"""A player's turn at giving orders: the selection, the cursor, and the orders that clicks and keys give."""

from typing import assert_never

from game.modes.battle.marches import March
from game.modes.battle.plan import Plan
from game.modes.battle.ways import Ways, clear_ways
from game.rules.level import OTHER
from game.rules.orders import AIMED, Action, Order
from game.rules.terrain import Tile, distance
from game.workers import Job, Workers

_STEPS = (Action.CLOSE, Action.WITHDRAW)

_INLINE_PREVIEW_LIMIT = 20  # with more fighters on the board, marches are previewed by a worker


class Ordering:
    """Made afresh for each turn, so nothing of one player's reaches the other's."""

    def __init__(self, plan: Plan, first: str | None = None) -> None:
        self.plan, self.view = plan, plan.view
        engaged = [id_ for id_ in plan.band if self.view.engagements[id_]]
        pool = engaged or plan.band
        self.chosen = [first if first and first in pool else pool[0]]
        self.cursor: Tile | None = None
        """The tile pointed at, by the mouse or the arrow keys."""
        self.by_keys = False
        self.notice = ""
        """Why the last order was refused."""
        self.occupants = {man.at: man.id for man in self.view.state.fighters}
        self._previewed_for: tuple[Tile | None, object] = None, None
        self._preview_job: tuple[dict[str, Order], Job[Ways]] | None = None
        self._preview: tuple[dict[str, Order], dict[str, March]] = {}, {}

    @property
    def fighter(self) -> str:
        return self.chosen[0]

    @property
    def pointed(self) -> str | None:
        return self.occupants.get(self.cursor) if self.cursor else None

    def pair(self) -> tuple[str, str]:
        """The pair for the panel: the chosen fighter and his foe. A fighter under the cursor replaces one of them."""
        pointed, plan = self.pointed, self.plan
        fighter = pointed if pointed and pointed in plan.band else self.fighter
        if pointed and pointed not in plan.band:
            return fighter, pointed
        at = self.view.fighters[fighter].at
        nearest = min(self.view.band(OTHER[plan.side]), key=lambda foe: distance(at, foe.at))
        return fighter, plan.target(fighter) or plan.orders[fighter].foe or nearest.id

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
        refusals = [self.plan.give(id_, self.plan.order_for(id_, action, foe)) for id_ in self.chosen]
        return self._set_notice(str(refusals[0]) if all(refusals) else "")

    def next_foe(self) -> bool:
        """Aim at the next foe by distance: among those he is engaged with, or among all if he is free."""
        view, at = self.view, self.view.fighters[self.fighter].at
        foes = list(view.engagements[self.fighter]) or [man.id for man in view.band(OTHER[self.plan.side])]
        foes.sort(key=lambda foe: distance(at, view.fighters[foe].at))
        now = self.plan.orders[self.fighter].foe
        foe = foes[(foes.index(now) + 1) % len(foes)] if now and now in foes else foes[0]
        return self.act(view.fighters[foe].at)

    def act(self, tile: Tile, add: bool = False, go: bool = False) -> bool:
        """Choose the friend on a tile, turn on the foe there, or go to it. With `go`, even to a friend's tile."""
        there = self.occupants.get(tile)
        if there and there in self.plan.band and not go:
            self.toggle(there) if add else self.choose(there)
            return True
        if there and there not in self.plan.band:
            refusals = [self.plan.aim(id_, there) for id_ in self.chosen]
            return self._set_notice(str(refusals[0]) if all(refusals) else "")
        orders = self._orders_to(tile)
        for id_, order in orders.items():
            self.plan.give(id_, order)
        floor = self.view.board.is_floor(tile)
        return self._set_notice(
            "" if orders else "There is no way to that tile." if floor else "Nobody can stand there."
        )

    @property
    def preview_due(self) -> bool:
        return self._previewed_for[0] != self.cursor or self._previewed_for[1] != self._selection_and_orders

    def start_preview(self, workers: Workers) -> None:
        """A large band's marches take longer than a frame, so they go to a worker: see `poll_preview`."""
        orders, plan = self._orders_at_cursor(), self.plan
        marching = any(order.action is Action.MARCH for order in orders.values())
        if self._previewed_for[1] != self._selection_and_orders:
            self._preview = {}, {}
        self._previewed_for, self._preview_job = (self.cursor, self._selection_and_orders), None
        if marching and len(self.view.fighters) > _INLINE_PREVIEW_LIMIT:
            args = self.view, plan.side, *plan.trial(orders)
            self._preview_job = orders, workers.submit("march preview", clear_ways, *args, urgent=True)
        else:
            self._preview = orders, plan.ways(orders).marches if marching else {}

    def poll_preview(self) -> bool:
        """Take in the worker's result, if it has come. True while one is still awaited."""
        if self._preview_job and (job := self._preview_job[1]).done:
            if job.value is not None:
                self._preview = self._preview_job[0], job.value.marches
            self._preview_job = None
        return self._preview_job is not None

    def forget_preview(self) -> None:
        self._previewed_for, self._preview_job = (None, None), None

    def preview(self) -> tuple[dict[str, Order], dict[str, March]]:
        """The orders that acting at the cursor would give, and how the side's marches would go, as last previewed."""
        return self._preview if self._previewed_for[1] == self._selection_and_orders else ({}, {})

    @property
    def _selection_and_orders(self) -> object:
        return tuple(self.chosen), tuple(self.plan.orders.values())

    def _orders_at_cursor(self) -> dict[str, Order]:
        foe, plan = self.pointed, self.plan
        if self.cursor is None or foe in plan.band:
            return {}
        if foe is None:
            return self._orders_to(self.cursor)
        order = Order(Action.MARCH, foe)
        return {
            id_: order for id_ in self.chosen if foe not in self.view.engagements[id_] and not plan.why_not(id_, order)
        }

    def _orders_to(self, tile: Tile) -> dict[str, Order]:
        """One step in a fight is a Close or a Withdrawal, unless he has been told to March."""
        plan, fighter = self.plan, self.fighter
        if len(self.chosen) == 1 and plan.orders[fighter].action is not Action.MARCH and (foe := plan.target(fighter)):
            space = self.view.space(fighter, foe, None, plan.orders)
            for action, steps in zip(_STEPS, (space.steps_in(), space.steps_out()), strict=True):
                if tile in steps and not plan.why_not(fighter, order := Order(action, foe, tile)):
                    return {fighter: order}
        return plan.orders_to(self.chosen, tile)

    def actions(self) -> list[Action]:
        """The orders worth a button: all that his kit allows, in a fight, and otherwise those for out of one."""
        man = self.view.fighters[self.fighter]
        if len(self.chosen) > 1:
            return [Action.MARCH, Action.WAIT]
        fight = (*AIMED, Action.MARCH, Action.WAIT)
        free = Action.MARCH, Action.WAIT, Action.DRAW, Action.PICK_UP
        return [action for action in (fight if self.view.engagements[man.id] else free) if self._equipped_for(action)]

    def _equipped_for(self, action: Action) -> bool:
        """A new order also needs a place in `actions`, and a key in `keys.ORDERS`."""
        man = self.view.fighters[self.fighter]
        match action:
            case Action.RUSH:
                return man.kit.shield
            case Action.DRAW:
                return bool(man.kit.sidearm)
            case Action.PICK_UP:
                return bool(self.view.weapons_at(man.at))
            case Action.STRIKE | Action.FEND | Action.TRICK | Action.CLOSE | Action.WITHDRAW:
                return True
            case Action.SET_UP | Action.MARCH | Action.WAIT:
                return True
            case _:
                assert_never(action)

    def _set_notice(self, notice: str) -> bool:
        self.notice = notice
        if self.by_keys and not notice:
            self.cursor = None
        return not notice
