"""One side's orders while they are being given: suggested, carried over, changed freely, and always legal."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple, assert_never

from game.ai.commanders import give_orders
from game.ai.defaults import default_orders, plain_order
from game.battle import Battle, Round
from game.modes.battle.marches import March, scratch_battle, spread
from game.modes.battle.round_events import events_by_type
from game.modes.battle.ways import Ways, clear_ways, path_through, posted_tiles
from game.rules.doors import door_use, doors_beside
from game.rules.legality import refusal
from game.rules.level import OTHER, Side
from game.rules.orders import FOOTWORK, WAIT, Action, Order
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.text.refusals import RefusalText, explain_refusal

_JOIN_DISTANCE = 4  # a fighter who has finished his march joins a fight within this many tiles


def advice_seed(seed: int) -> int:
    """The seed for suggestions and hints. It is hashed, so that they reveal neither dice nor the opponent's orders."""
    return int.from_bytes(blake2b(f"{seed} advice".encode(), digest_size=6).digest())


def starting_orders(view: View, side: Side, seed: int, suggestions: bool) -> dict[str, Order]:
    if view.state.result:
        return {}
    if suggestions:
        return give_orders("veteran", view, side, advice_seed(seed), rehearses=False)
    return default_orders(view, side)


def _overridden(view: View, side: Side, seed: int, last: Round | None, suggestions: bool) -> set[str]:
    """The fighters whose last order was not the suggested one, and so was the player's choice."""
    if last is None:
        return set()
    advised = starting_orders(View(view.level, last.before), side, seed, suggestions)
    return {man.id for man in view.band(side) if last.orders.get(man.id, WAIT) != advised.get(man.id, WAIT)}


def _steps_marched(fought: Round, fighter: str) -> int:
    return sum(step.fighter == fighter and step.cause == "march" for step in events_by_type(fought).steps)


def _moves(order: Order) -> bool:
    return order.action is Action.MARCH or order.action in FOOTWORK


class _Choices(NamedTuple):
    """All that the player can change in a plan."""

    orders: dict[str, Order]
    chosen: set[str]
    given: set[str]
    posts: dict[str, Tile]
    waypoints: dict[str, tuple[Tile, ...]]
    arrived: set[str]


class Change(NamedTuple):
    """One step for `undo`."""

    name: str  # as in "Take back the march"
    fighters: tuple[str, ...]  # those who were selected


class Plan:
    """Holds only the view and its own side's history, so it cannot leak the other side's orders."""

    def __init__(
        self,
        view: View,
        side: Side,
        seed: int,
        last: Round | None = None,
        past: "Plan | None" = None,
        posts: Mapping[str, Tile] | None = None,
        waypoints: Mapping[str, Sequence[Tile]] | None = None,
        *,
        suggestions: bool = False,
        starting: Mapping[str, Order] | None = None,
    ) -> None:
        """`past` is the plan of the `last` round. Without it, as after loading, the player's choices are inferred.

        `posts` and `waypoints` are those of that plan, which a save keeps.
        With `suggestions`, an engaged fighter starts with the veteran's order in place of the plain one.
        `starting` are the `starting_orders`, if they are known already.
        """
        self.view, self.side, self._suggestions = view, side, suggestions
        self.band = [man.id for man in view.band(side)]
        advised = starting_orders(view, side, seed, suggestions) if starting is None else starting
        self.suggested = {id_: advised.get(id_, WAIT) for id_ in self.band}
        self.orders = dict(self.suggested)
        self.chosen: set[str] = set()
        """The fighters whose order or target the player chose."""
        self.given: set[str] = set()
        """Those of them whose very order he gave, in this round."""
        self._arrived: set[str] = set()  # fighters who Wait only because their march is finished
        self.posts = {id_: tile for id_, tile in (posts or {}).items() if id_ in self.orders}
        """The tile that each fighter on Hold keeps, or goes back to."""
        self.waypoints: dict[str, tuple[Tile, ...]] = {}
        """The tiles that a March is still to pass before its last."""
        self._undo: list[tuple[Change, _Choices]] = []
        self._ways: Ways | None = None
        self._scratch: Battle | None = None
        self._packed: tuple[_Choices, bytes] | None = None
        own = past.chosen if past else _overridden(view, side, seed, last, suggestions)
        self.last_chosen = frozenset(own)
        """Those who were `chosen` in the last round."""
        for id_ in self.band:
            if last and id_ in own and (order := self._carried_over(id_, last, past, (waypoints or {}).get(id_, ()))):
                self.orders[id_] = order
                self.chosen.add(id_)
        for id_ in self.posts:
            self._keep_post(id_)
        self._replace_illegal_orders()

    def target(self, fighter: str) -> str | None:
        """The foe whom the fighter aims at, or else the nearest one he is engaged with."""
        engagements, at = self.view.engagements[fighter], self.view.fighters[fighter].at
        if (foe := self.orders[fighter].foe) in engagements:
            return foe
        return min(engagements, key=lambda foe: distance(at, self.view.fighters[foe].at), default=None)

    def on_default(self, fighter: str) -> bool:
        """In a fight only a target or a post carries over, and the order is the default again."""
        return fighter not in (self.given if self.orders[fighter].aim else self.chosen)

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
                walks = self.view.board.through_doors.walks_to(at)
                nearest = min(self.view.band(OTHER[self.side]), key=lambda man: walks[man.at], default=None)
                return Order(action, foe or (nearest.id if nearest else None))
            case Action.PICK_UP:  # with several weapons on the tile, giving the order again cycles through them
                pick_ups = (Order(action, weapon=each) for each in dict.fromkeys(reversed(self.view.weapons_at(at))))
                legal, now = [each for each in pick_ups if not refusal(self.view, fighter, each)], self.orders[fighter]
                if not legal:
                    return Order(action)
                return legal[(legal.index(now) + 1) % len(legal) if now in legal else 0]
            case Action.DOOR:  # with several doors beside him, giving the order again cycles through them
                doors = [Order(action, towards=tile) for tile in self.doors_for(fighter)] or [Order(action)]
                now = self.orders[fighter]
                return doors[(doors.index(now) + 1) % len(doors) if now in doors else 0]
            case Action.WAIT:
                return WAIT
            case _:
                assert_never(action)

    def doors_for(self, fighter: str) -> list[Tile]:
        """The unbroken doors beside him."""
        doors = self.view.doors
        return [tile for tile in doors_beside(doors, self.view.fighters[fighter].at) if not doors[tile].broken]

    def why_not(self, fighter: str, order: Order) -> RefusalText | None:
        return explain_refusal(self.view, fighter, order, self.orders)

    def give(self, fighter: str, order: Order) -> RefusalText | None:
        """Give the order, or say why it cannot be given."""
        if found := self.why_not(fighter, order):
            return found
        self.orders[fighter] = order
        self.chosen.add(fighter)
        self.given.add(fighter)
        self._arrived.discard(fighter)
        self.waypoints.pop(fighter, None)
        if _moves(order):
            self.posts.pop(fighter, None)
        self._replace_illegal_orders()
        return None

    def hold(self, fighter: str) -> None:
        """Post him where he stands, until he is given an order that moves him."""
        self.posts[fighter] = self.view.fighters[fighter].at
        self._keep_post(fighter)
        self._replace_illegal_orders()

    def relief(self, fighter: str) -> tuple[str, str] | None:
        """A front man and the friend who could take his place, one of whom is this fighter. None if there are none.

        The most hurt man is relieved first, by a free friend before an engaged one, and then by the healthiest.
        """
        view = self.view
        at = view.fighters[fighter].at
        near = [man for man in view.band(self.side) if distance(at, man.at) <= 1]
        pairs = [
            (front, friend)
            for front in near
            if (foe := self.target(front.id))
            for friend in near
            if fighter in (front.id, friend.id) and friend.at in view.space(front.id, foe, orders={}).steps_out()
        ]
        pairs.sort(key=lambda pair: (pair[0].health, bool(view.engagements[pair[1].id]), -pair[1].health))
        return (pairs[0][0].id, pairs[0][1].id) if pairs else None

    def relieve(self, front: str, friend: str) -> None:
        """The two of a `relief` trade places if the front man wins his Withdrawal."""
        self.give(friend, WAIT)
        self.posts.pop(friend, None)
        self.give(front, Order(Action.WITHDRAW, self.target(front), self.view.fighters[friend].at))

    @property
    def reliefs(self) -> dict[str, str]:
        """For each friend who Waits where a front man means to Withdraw, that front man."""
        goals = {order.towards: id_ for id_, order in self.orders.items() if order.action is Action.WITHDRAW}
        waiting = (self.view.fighters[id_] for id_, order in self.orders.items() if order.action is Action.WAIT)
        return {man.id: goals[man.at] for man in waiting if man.at in goals}

    @contextmanager
    def undoable(self, change: Change) -> Iterator[None]:
        """Whatever is changed inside the block is one step for `undo`."""
        before = self._choices()
        yield
        if self._choices() != before:
            self._undo.append((change, before))

    @property
    def last_change(self) -> Change | None:
        return self._undo[-1][0] if self._undo else None

    def undo(self) -> None:
        if self._undo:
            self.orders, self.chosen, self.given, self.posts, self.waypoints, self._arrived = self._undo.pop()[1]
            self._ways = None

    def aim(self, fighter: str, foe: str) -> RefusalText | None:
        """Target a foe: with the same action where possible if they are engaged, and otherwise by a March."""
        if foe in self.view.engagements[fighter]:
            before = self.orders[fighter]
            order = self._aimed_at(fighter, before, foe)
            his_own = fighter in self.given and order.action is before.action
            refused = self.give(fighter, order)
            if not (refused or his_own):
                self.given.discard(fighter)
            return refused
        return self.give(fighter, Order(Action.MARCH, foe))

    def orders_to(self, fighters: Sequence[str], tile: Tile, onward: bool = False) -> dict[str, Order]:
        """The orders that `send` would give. Several fighters spread round the tile; any with no path are left out."""
        view = self.view
        bound = {order.path[-1] for id_, order in self.orders.items() if order.path and id_ not in fighters}
        taken = self._standing(fighters) | bound
        goals = spread(view, fighters, tile, taken) if len(fighters) > 1 else {fighters[0]: tile}
        orders = {
            id_: self._march_by(id_, [*(self.stops(id_) if onward else ()), goal], fighters)
            for id_, goal in goals.items()
        }
        return {id_: order for id_, order in orders.items() if order}

    def send(self, fighters: Sequence[str], tile: Tile, onward: bool = False) -> bool:
        """Order fighters to a tile: if `onward`, after where they are going already. False if none can get there."""
        orders = self.orders_to(fighters, tile, onward)
        for id_, order in orders.items():
            passed = self.stops(id_) if onward else ()
            self.give(id_, order)
            self.waypoints[id_] = passed
        return bool(orders)

    def stops(self, fighter: str) -> tuple[Tile, ...]:
        """The waypoints and the last tile of a March that the player gave."""
        path = self.orders[fighter].path
        return (*self.waypoints.get(fighter, ()), path[-1]) if path and fighter in self.chosen else ()

    def suggest(self, fighter: str) -> None:
        """Reset the fighter's order to the suggested one."""
        self.orders[fighter] = self.suggested[fighter]
        self.chosen.discard(fighter)
        self.given.discard(fighter)
        self.posts.pop(fighter, None)
        self.waypoints.pop(fighter, None)
        self._replace_illegal_orders()

    @property
    def final_orders(self) -> dict[str, Order]:
        """The orders for the engine: as given, but that blocked marchers go round and posted friends let them by."""
        return self._cleared().orders

    def marches(self) -> dict[str, March]:
        """Preview the Marches of the final orders, as if the foe stood still."""
        return self._cleared().marches

    def ways(self, trying: Mapping[str, Order]) -> Ways:
        """How the marches would go with some orders replaced.

        A suggested March is left as it is, unless somebody is on Hold, which suggestions know nothing of.
        """
        movers = (id_ for id_ in self.band if self.posts or id_ in self.chosen or id_ in trying)
        orders = self.orders | dict(trying)
        waypoints = {id_: tuple(at for at in self.waypoints.get(id_, ()) if at in orders[id_].path) for id_ in movers}
        scratch, self._scratch = self._scratch, None
        return clear_ways(self.view, self.side, orders, waypoints, scratch)

    def packed(self) -> bytes:
        """A pickled copy for a worker. It is made once for each change, and not for each move of the cursor."""
        if self._packed is None or self._packed[0] != self._choices():
            plan = copy(self)
            plan._undo, plan._ways, plan._scratch, plan._packed = [], None, None, None
            self._packed = self._choices(), pickle.dumps(plan)
        return self._packed[1]

    @property
    def prepared(self) -> bool:
        return self._scratch is not None

    def prepare(self) -> None:
        """Build the scratch battle for the next `marches` ahead of time, since it does not depend on the orders."""
        self._scratch = scratch_battle(self.view)

    def _cleared(self) -> Ways:
        if self._ways is None:
            self._ways = self.ways({})
        return self._ways

    def _standing(self, moving: Sequence[str]) -> set[Tile]:
        """The tiles of the foes, and of the friends who have no March and are not among `moving`."""
        others = (man for man in self.view.state.fighters if man.id not in moving)
        return {man.at for man in others if self.orders.get(man.id, WAIT).action is not Action.MARCH}

    def _march_by(self, fighter: str, stops: Sequence[Tile], company: Sequence[str] = ()) -> Order | None:
        """If those who stand still leave no way, the path goes through them: they may have gone when he gets there."""
        standing, posted = self._standing([fighter, *company]), posted_tiles(self.view, self.orders)
        path = path_through(self.view, fighter, stops, standing, posted)
        if path is None:
            path = path_through(self.view, fighter, stops, (), ())
        return None if path is None else Order(Action.MARCH, path=path) if path else WAIT

    def _keep_post(self, fighter: str) -> None:
        """Out of a fight he goes back to his post, and in one he takes no step."""
        if foe := self.target(fighter):
            before = self.orders[fighter]
            order = self._aimed_at(fighter, before, foe)
            self.orders[fighter] = Order(Action.SET_UP, foe) if _moves(order) else order
            if self.orders[fighter] != before:
                self.given.discard(fighter)
        else:
            self.orders[fighter] = self._march_by(fighter, [self.posts[fighter]]) or WAIT
        self.chosen.add(fighter)
        self.waypoints.pop(fighter, None)

    def _choices(self) -> _Choices:
        chosen, given, arrived = set(self.chosen), set(self.given), set(self._arrived)
        return _Choices(dict(self.orders), chosen, given, dict(self.posts), dict(self.waypoints), arrived)

    def _aimed_at(self, fighter: str, order: Order, foe: str) -> Order:
        """The same action aimed at that foe if it can be, and otherwise the plain order."""
        same = order if order.aim == foe else Order(order.action, foe)
        if order.aim and not refusal(self.view, fighter, same, self.orders):
            return same
        return plain_order(self.view, fighter, foe)

    def _carried_over(self, fighter: str, last: Round, past: "Plan | None", waypoints: Sequence[Tile]) -> Order | None:
        """The order that continues the player's last one: the same target or door, or the rest of a march.

        After a march the fighter Waits, until a fight starts near him. None leaves him to the suggested order.
        """
        order, view = last.orders.get(fighter, WAIT), self.view
        if past and past.orders[fighter].foe:  # a March at a foe may have been fought as a path round a friend
            order = past.orders[fighter]
        if engagements := view.engagements[fighter]:
            if order.foe in engagements and order.foe and (past or self.suggested[fighter].aim):
                return self._aimed_at(fighter, self.suggested[fighter] if self._suggestions else WAIT, order.foe)
            return None
        if order.action is Action.DOOR and order.towards in self.doors_for(fighter) and order.towards:
            door = view.doors[order.towards]
            if not door.open:  # he goes on breaking it, or stays behind the one that he has shut
                return order if door_use(door, self.side, view.arms[fighter]) == "strike" else WAIT
        if order.path and (rest := order.path[_steps_marched(last, fighter) :]):
            stops = [at for at in waypoints if at in rest]
            self.waypoints[fighter] = tuple(stops)
            if past is None and not stops and not refusal(view, fighter, onward := replace(order, path=rest)):
                return onward  # an older save does not say which of its tiles were waypoints
            return self._march_by(fighter, [*stops, rest[-1]])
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
        self._ways = None
        for id_, order in self.orders.items():
            if refusal(self.view, id_, order, self.orders):
                foe = self.target(id_)
                self.orders[id_] = self._aimed_at(id_, WAIT, foe) if foe else WAIT
                self.chosen.discard(id_)
                self.given.discard(id_)
                return self._replace_illegal_orders()
        return None
