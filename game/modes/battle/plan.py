"""One side's orders while they are being given: suggested, carried over, changed freely, and always legal."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from hashlib import blake2b

from game.ai.commanders import give_orders
from game.battle import Battle, Round
from game.modes.battle.marches import March, preview, scratch_battle, spread
from game.rules.legality import refusal
from game.rules.level import OTHER, Side
from game.rules.orders import AIMED, WAIT, Action, Order
from game.rules.steps import route
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.text.refusals import RefusalText, explain_refusal

_EARSHOT = 4  # tiles


def advice_seed(seed: int) -> int:
    """For suggestions and hints. It tells nothing of the battle's dice, nor of how the opponent mixes his orders."""
    return int.from_bytes(blake2b(f"{seed} advice".encode(), digest_size=6).digest())


def _unadvised(view: View, side: Side, seed: int, last: Round | None) -> set[str]:
    """Those whose last order was not the one suggested, and so was the player's own."""
    if last is None:
        return set()
    advised = give_orders("veteran", View(view.level, last.before), side, advice_seed(seed))
    return {man.id for man in view.band(side) if last.orders.get(man.id, WAIT) != advised.get(man.id, WAIT)}


class Plan:
    """It knows the view and its own side's past, and so can give away nothing of the other side's orders."""

    def __init__(
        self, view: View, side: Side, seed: int, last: Round | None = None, past: "Plan | None" = None
    ) -> None:
        """`past` is its plan for the `last` round. Without it, as after a save, his own orders are worked out."""
        self.view, self.side = view, side
        self.band = [man.id for man in view.band(side)]
        advised = give_orders("veteran", view, side, advice_seed(seed))
        self.suggested = {id_: advised.get(id_, WAIT) for id_ in self.band}
        self.orders = dict(self.suggested)
        self.chosen: set[str] = set()
        """Those whose order, or whose target, is the player's own."""
        self._resting: set[str] = set()  # those who Wait only because they have arrived
        self._marches: dict[str, March] | None = None
        self._scratch: Battle | None = None
        own = past.chosen if past else _unadvised(view, side, seed, last)
        for id_ in self.band:
            if last and id_ in own and (order := self._carried(id_, last, past)):
                self.orders[id_] = order
                self.chosen.add(id_)
        self._mend()

    def target(self, fighter: str) -> str | None:
        """The foe whom he aims at, or else the nearest of those he is engaged with."""
        engagements, at = self.view.engagements[fighter], self.view.fighters[fighter].at
        if (foe := self.orders[fighter].foe) in engagements:
            return foe
        return min(engagements, key=lambda foe: distance(at, self.view.fighters[foe].at), default=None)

    def order_for(self, fighter: str, action: Action, foe: str | None = None) -> Order:
        """What that action means for him, legal or not. A March is at the nearest foe."""
        if action in AIMED:
            return Order(action, foe or self.target(fighter))
        if action is Action.MARCH:
            walks = self.view.board.walks_to(self.view.fighters[fighter].at)
            foes = self.view.band(OTHER[self.side])
            return Order(action, foe or min(foes, key=lambda man: walks[man.at]).id)
        if action is Action.PICK_UP:  # of several weapons, each asking names the next
            there = dict.fromkeys(reversed(self.view.weapons_at(self.view.fighters[fighter].at)))
            wishes = [wish for each in there if not refusal(self.view, fighter, wish := Order(action, weapon=each))]
            if wishes:
                now = self.orders[fighter]
                return wishes[(wishes.index(now) + 1) % len(wishes) if now in wishes else 0]
        return Order(action)

    def why_not(self, fighter: str, order: Order) -> RefusalText | None:
        return explain_refusal(self.view, fighter, order, self.orders)

    def give(self, fighter: str, order: Order) -> RefusalText | None:
        """Give the order, or say why it cannot be given."""
        if found := self.why_not(fighter, order):
            return found
        self.orders[fighter] = order
        self.chosen.add(fighter)
        self._resting.discard(fighter)
        self._mend()
        return None

    def aim(self, fighter: str, foe: str) -> RefusalText | None:
        """Turn him on a foe: with much the same order if they are engaged, and otherwise by marching at him."""
        if foe in self.view.engagements[fighter]:
            return self.give(fighter, self._turned(fighter, self.orders[fighter], foe))
        return self.give(fighter, Order(Action.MARCH, foe))

    def orders_to(self, fighters: Sequence[str], tile: Tile) -> dict[str, Order]:
        """What sending them to a tile would order: several spread round it. Those with no way there are left out."""
        view = self.view
        staying = {
            man.at
            for man in view.state.fighters
            if man.id not in fighters and self.orders.get(man.id, WAIT).action is not Action.MARCH
        }
        bound = {order.path[-1] for id_, order in self.orders.items() if order.path and id_ not in fighters}
        goals = spread(view, fighters, tile, staying | bound) if len(fighters) > 1 else {fighters[0]: tile}
        orders = {id_: self._going(id_, goal, staying) for id_, goal in goals.items()}
        return {id_: order for id_, order in orders.items() if order}

    def send(self, fighters: Sequence[str], tile: Tile) -> bool:
        """Whether any of them could be sent there."""
        orders = self.orders_to(fighters, tile)
        for id_, order in orders.items():
            self.give(id_, order)
        return bool(orders)

    def suggest(self, fighter: str) -> None:
        """Take his order back to the suggested one."""
        self.orders[fighter] = self.suggested[fighter]
        self.chosen.discard(fighter)
        self._mend()

    def marches(self, trying: dict[str, Order] | None = None) -> dict[str, March]:
        """How far each marcher would get if the foe stood still, with any orders being tried in place of his own."""
        if trying:
            return self._preview(self.orders | trying)
        if self._marches is None:
            self._marches = self._preview(self.orders)
        return self._marches

    @property
    def prepared(self) -> bool:
        return self._scratch is not None

    def prepare(self) -> None:
        """Do now the part of the next `marches` that does not depend on the orders."""
        self._scratch = scratch_battle(self.view)

    def _preview(self, orders: dict[str, Order]) -> dict[str, March]:
        scratch, self._scratch = self._scratch, None
        return preview(self.view, self.side, orders, scratch)

    def _going(self, fighter: str, goal: Tile, staying: Collection[Tile]) -> Order | None:
        board, at = self.view.board, self.view.fighters[fighter].at
        if goal == at:
            return WAIT
        path = route(board, at, goal, staying) or route(board, at, goal)
        return Order(Action.MARCH, path=path) if path else None

    def _turned(self, fighter: str, order: Order, foe: str) -> Order:
        can_attack = self.view.engagements[fighter][foe].footing.can_attack
        actions = [order.action] if order.aim else []
        actions += [Action.STRIKE if can_attack else Action.CLOSE, Action.SET_UP]
        wishes = [order] if order.aim == foe else [Order(action, foe) for action in actions]
        return next(wish for wish in wishes if not refusal(self.view, fighter, wish, self.orders))

    def _carried(self, fighter: str, last: Round, past: "Plan | None") -> Order | None:
        """His target, or the rest of his march. Once there he stays, until a fight breaks out near him."""
        order, view = last.orders.get(fighter, WAIT), self.view
        if engagements := view.engagements[fighter]:
            if order.foe in engagements and order.foe and (past or self.suggested[fighter].aim):
                return self._turned(fighter, self.suggested[fighter], order.foe)
            return None
        if order.path and order.path[-1] != (at := view.fighters[fighter].at):
            rest = replace(order, path=order.path[order.path.index(at) + 1 :]) if at in order.path else order
            standing = {tile for tile, side in view.sides.items() if side != self.side} | {
                man.at for man in last.before.fighters if man.id in view.fighters and view.fighters[man.id].at == man.at
            }
            if standing.intersection(rest.path) or refusal(view, fighter, rest):
                return self._going(fighter, order.path[-1], standing)
            return rest
        if order.action is Action.MARCH and order.foe in view.fighters:
            return order
        if past is None or not (order.path or order.action is Action.WAIT):
            return None
        if order.path or fighter in past._resting:
            at = view.fighters[fighter].at
            if any(view.engagements[id_] and distance(at, view.fighters[id_].at) <= _EARSHOT for id_ in self.band):
                return None
            self._resting.add(fighter)
        return WAIT

    def _mend(self) -> None:
        """A Withdrawal may rest on a friend's Waiting, so one change can spoil another order."""
        self._marches = None
        for id_, order in self.orders.items():
            if refusal(self.view, id_, order, self.orders):
                foe = self.target(id_)
                self.orders[id_] = self._turned(id_, WAIT, foe) if foe else WAIT
                self.chosen.discard(id_)
                return self._mend()
        return None
