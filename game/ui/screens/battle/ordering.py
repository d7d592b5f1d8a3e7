"""A player's turn at giving orders: whom he has chosen, what he points at, and what his clicks and keys mean."""

from game.modes.battle.marches import March, preview
from game.modes.battle.plan import Plan
from game.rules.level import OTHER
from game.rules.orders import AIMED, Action, Order
from game.rules.terrain import Tile, distance
from game.workers import Job, Workers

_STEPS = (Action.CLOSE, Action.WITHDRAW)

_MOST_TRIED_HERE = 20  # fighters on the board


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
        """Why the last thing that he tried came to nothing."""
        self.occupants = {man.at: man.id for man in self.view.state.fighters}
        self._tried: tuple[Tile | None, object] = None, None
        self._awaited: tuple[dict[str, Order], Job[dict[str, March]]] | None = None
        self._trial: tuple[dict[str, Order], dict[str, March]] = {}, {}

    @property
    def fighter(self) -> str:
        return self.chosen[0]

    @property
    def pointed(self) -> str | None:
        return self.occupants.get(self.cursor) if self.cursor else None

    def pair(self) -> tuple[str, str]:
        """Whom the panel shows: the chosen fighter and his foe, but for the one under the cursor."""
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
        self.choose(*others, *[fighter] * (fighter not in self.chosen))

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
        """To all the chosen who can take it. False if none can."""
        refusals = [self.plan.give(id_, self.plan.order_for(id_, action, foe)) for id_ in self.chosen]
        return self._noted(str(refusals[0]) if all(refusals) else "")

    def next_foe(self) -> bool:
        """Among those he is engaged with, or with none, among all: the nearest first."""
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
            return self._noted(str(refusals[0]) if all(refusals) else "")
        orders = self._orders_to(tile)
        for id_, order in orders.items():
            self.plan.give(id_, order)
        floor = self.view.board.is_floor(tile)
        return self._noted("" if orders else "There is no way to that tile." if floor else "Nobody can stand there.")

    @property
    def trial_due(self) -> bool:
        return self._tried[0] != self.cursor or self._tried[1] != self._standing

    def try_out(self, workers: Workers) -> None:
        """A large band's marches take longer than a frame, so they go to a worker: see `take_trial`."""
        orders, plan = self._trying(), self.plan
        marching = any(order.action is Action.MARCH for order in orders.values())
        if self._tried[1] != self._standing:
            self._trial = {}, {}
        self._tried, self._awaited = (self.cursor, self._standing), None
        if marching and len(self.view.fighters) > _MOST_TRIED_HERE:
            asked = self.view, plan.side, plan.orders | orders
            self._awaited = orders, workers.submit("march preview", preview, *asked, urgent=True)
        else:
            self._trial = orders, plan.marches(orders) if marching else {}

    def take_trial(self) -> bool:
        """Take in a worker's answer, if it has come. True while one is still awaited."""
        if self._awaited and (job := self._awaited[1]).done:
            if job.value is not None:
                self._trial = self._awaited[0], job.value
            self._awaited = None
        return self._awaited is not None

    def forget_trial(self) -> None:
        self._tried, self._awaited = (None, None), None

    def trial(self) -> tuple[dict[str, Order], dict[str, March]]:
        """The orders that acting at the cursor would give, and how the side's marches would go, as last tried out."""
        return self._trial if self._tried[1] == self._standing else ({}, {})

    @property
    def _standing(self) -> object:
        return tuple(self.chosen), tuple(self.plan.orders.values())

    def _trying(self) -> dict[str, Order]:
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
        lacking = {Action.RUSH: not man.kit.shield, Action.DRAW: not man.kit.sidearm}
        lacking[Action.PICK_UP] = not self.view.weapons_at(man.at)
        fight = (*AIMED, Action.MARCH, Action.WAIT)
        free = Action.MARCH, Action.WAIT, Action.DRAW, Action.PICK_UP
        return [action for action in (fight if self.view.engagements[man.id] else free) if not lacking.get(action)]

    def _noted(self, notice: str) -> bool:
        self.notice = notice
        if self.by_keys and not notice:
            self.cursor = None
        return not notice
