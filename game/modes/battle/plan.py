"""One side's orders while they are being given: suggested, carried over, changed freely, and always legal."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import assert_never

from game.ai.commanders import give_orders
from game.battle import Battle, Round
from game.modes.battle.marches import March, preview, scratch_battle, spread
from game.rules.legality import refusal
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Action, Order
from game.rules.steps import route
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.text.refusals import RefusalText, explain_refusal

_JOIN_DISTANCE = 4  # a fighter who has finished his march joins a fight within this many tiles


def advice_seed(seed: int) -> int:
    """The seed for suggestions and hints. It is hashed, so that they reveal neither dice nor the opponent's orders."""
    return int.from_bytes(blake2b(f"{seed} advice".encode(), digest_size=6).digest())


def _overridden(view: View, side: Side, seed: int, last: Round | None) -> set[str]:
    """The fighters whose last order was not the suggested one, and so was the player's choice."""
    if last is None:
        return set()
    advised = give_orders("veteran", View(view.level, last.before), side, advice_seed(seed))
    return {man.id for man in view.band(side) if last.orders.get(man.id, WAIT) != advised.get(man.id, WAIT)}


class Plan:
    """Holds only the view and its own side's history, so it cannot leak the other side's orders."""

    def __init__(
        self, view: View, side: Side, seed: int, last: Round | None = None, past: "Plan | None" = None
    ) -> None:
        """`past` is the plan of the `last` round. Without it, as after loading, the player's choices are inferred."""
        self.view, self.side = view, side
        self.band = [man.id for man in view.band(side)]
        advised = give_orders("veteran", view, side, advice_seed(seed))
        self.suggested = {id_: advised.get(id_, WAIT) for id_ in self.band}
        self.orders = dict(self.suggested)
        self.chosen: set[str] = set()
        """The fighters whose order or target the player chose."""
        self._arrived: set[str] = set()  # fighters who Wait only because their march is finished
        self._marches: dict[str, March] | None = None
        self._scratch: Battle | None = None
        own = past.chosen if past else _overridden(view, side, seed, last)
        for id_ in self.band:
            if last and id_ in own and (order := self._carried_over(id_, last, past)):
                self.orders[id_] = order
                self.chosen.add(id_)
        self._replace_illegal_orders()

    def target(self, fighter: str) -> str | None:
        """The foe whom the fighter aims at, or else the nearest one he is engaged with."""
        engagements, at = self.view.engagements[fighter], self.view.fighters[fighter].at
        if (foe := self.orders[fighter].foe) in engagements:
            return foe
        return min(engagements, key=lambda foe: distance(at, self.view.fighters[foe].at), default=None)

    def order_for(self, fighter: str, action: Action, foe: str | None = None) -> Order:
        """The order that this action stands for, legal or not. By default a March is at the nearest foe."""
        at = self.view.fighters[fighter].at
        match action:
            case (
                Action.STRIKE | Action.FEND | Action.CLOSE | Action.WITHDRAW
                | Action.SET_UP | Action.TRICK | Action.RUSH | Action.DRAW
            ):  # fmt: skip
                return Order(action, foe or self.target(fighter))
            case Action.MARCH:
                walks = self.view.board.walks_to(at)
                return Order(action, foe or min(self.view.band(OTHER[self.side]), key=lambda man: walks[man.at]).id)
            case Action.PICK_UP:  # with several weapons on the tile, giving the order again cycles through them
                pick_ups = (Order(action, weapon=each) for each in dict.fromkeys(reversed(self.view.weapons_at(at))))
                legal, now = [each for each in pick_ups if not refusal(self.view, fighter, each)], self.orders[fighter]
                if not legal:
                    return Order(action)
                return legal[(legal.index(now) + 1) % len(legal) if now in legal else 0]
            case Action.WAIT:
                return WAIT
            case _:
                assert_never(action)

    def why_not(self, fighter: str, order: Order) -> RefusalText | None:
        return explain_refusal(self.view, fighter, order, self.orders)

    def give(self, fighter: str, order: Order) -> RefusalText | None:
        """Give the order, or say why it cannot be given."""
        if found := self.why_not(fighter, order):
            return found
        self.orders[fighter] = order
        self.chosen.add(fighter)
        self._arrived.discard(fighter)
        self._replace_illegal_orders()
        return None

    def aim(self, fighter: str, foe: str) -> RefusalText | None:
        """Target a foe: with the same action where possible if they are engaged, and otherwise by a March."""
        if foe in self.view.engagements[fighter]:
            return self.give(fighter, self._aimed_at(fighter, self.orders[fighter], foe))
        return self.give(fighter, Order(Action.MARCH, foe))

    def orders_to(self, fighters: Sequence[str], tile: Tile) -> dict[str, Order]:
        """The orders that `send` would give. Several fighters spread round the tile; any with no path are left out."""
        view = self.view
        staying = {
            man.at
            for man in view.state.fighters
            if man.id not in fighters and self.orders.get(man.id, WAIT).action is not Action.MARCH
        }
        bound = {order.path[-1] for id_, order in self.orders.items() if order.path and id_ not in fighters}
        goals = spread(view, fighters, tile, staying | bound) if len(fighters) > 1 else {fighters[0]: tile}
        orders = {id_: self._march_to(id_, goal, staying) for id_, goal in goals.items()}
        return {id_: order for id_, order in orders.items() if order}

    def send(self, fighters: Sequence[str], tile: Tile) -> bool:
        """Order fighters to a tile. False if none of them can get there."""
        orders = self.orders_to(fighters, tile)
        for id_, order in orders.items():
            self.give(id_, order)
        return bool(orders)

    def suggest(self, fighter: str) -> None:
        """Reset the fighter's order to the suggested one."""
        self.orders[fighter] = self.suggested[fighter]
        self.chosen.discard(fighter)
        self._replace_illegal_orders()

    def marches(self, trying: dict[str, Order] | None = None) -> dict[str, March]:
        """Preview the Marches as if the foe stood still. `trying` overrides some orders for this preview only."""
        if trying:
            return self._preview(self.orders | trying)
        if self._marches is None:
            self._marches = self._preview(self.orders)
        return self._marches

    @property
    def prepared(self) -> bool:
        return self._scratch is not None

    def prepare(self) -> None:
        """Build the scratch battle for the next `marches` ahead of time, since it does not depend on the orders."""
        self._scratch = scratch_battle(self.view)

    def _preview(self, orders: dict[str, Order]) -> dict[str, March]:
        scratch, self._scratch = self._scratch, None
        return preview(self.view, self.side, orders, scratch)

    def _march_to(self, fighter: str, goal: Tile, staying: Collection[Tile]) -> Order | None:
        board, at = self.view.board, self.view.fighters[fighter].at
        if goal == at:
            return WAIT
        path = route(board, at, goal, staying) or route(board, at, goal)
        return Order(Action.MARCH, path=path) if path else None

    def _aimed_at(self, fighter: str, order: Order, foe: str) -> Order:
        can_attack = self.view.engagements[fighter][foe].footing.can_attack
        actions = [order.action] if order.aim else []
        actions += [Action.STRIKE if can_attack else Action.CLOSE, Action.SET_UP]
        options = [order] if order.aim == foe else [Order(action, foe) for action in actions]
        return next(option for option in options if not refusal(self.view, fighter, option, self.orders))

    def _carried_over(self, fighter: str, last: Round, past: "Plan | None") -> Order | None:
        """The order that continues the player's last one: the same target, or the rest of a march.

        After a march the fighter Waits, until a fight starts near him. None leaves him to the suggested order.
        """
        order, view = last.orders.get(fighter, WAIT), self.view
        if engagements := view.engagements[fighter]:
            if order.foe in engagements and order.foe and (past or self.suggested[fighter].aim):
                return self._aimed_at(fighter, self.suggested[fighter], order.foe)
            return None
        if order.path and order.path[-1] != (at := view.fighters[fighter].at):
            rest = replace(order, path=order.path[order.path.index(at) + 1 :]) if at in order.path else order
            standing = {tile for tile, side in view.sides.items() if side != self.side} | {
                man.at for man in last.before.fighters if man.id in view.fighters and view.fighters[man.id].at == man.at
            }
            if standing.intersection(rest.path) or refusal(view, fighter, rest):
                return self._march_to(fighter, order.path[-1], standing)
            return rest
        if order.action is Action.MARCH and order.foe in view.fighters:
            return order
        if past is None or not (order.path or order.action is Action.WAIT):
            return None
        if order.path or fighter in past._arrived:
            at = view.fighters[fighter].at
            if any(
                view.engagements[id_] and distance(at, view.fighters[id_].at) <= _JOIN_DISTANCE for id_ in self.band
            ):
                return None
            self._arrived.add(fighter)
        return WAIT

    def _replace_illegal_orders(self) -> None:
        """A Withdraw can depend on a friend who Waits, so changing one order can make another illegal."""
        self._marches = None
        for id_, order in self.orders.items():
            if refusal(self.view, id_, order, self.orders):
                foe = self.target(id_)
                self.orders[id_] = self._aimed_at(id_, WAIT, foe) if foe else WAIT
                self.chosen.discard(id_)
                return self._replace_illegal_orders()
        return None
