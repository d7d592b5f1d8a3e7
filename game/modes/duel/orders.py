"""What a duellist's eight keys mean, in reach and out of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import assert_never

from game.rules.level import OTHER, Side
from game.rules.orders import ACTION_NAMES, WAIT, Action, Order, Orders
from game.rules.steps import route, straightest
from game.rules.terrain import Tile
from game.rules.view import View
from game.text.actions import HOLD
from game.text.orders import order_name
from game.text.refusals import RefusalText, explain_refusal

KEYS = (
    *(Action.CLOSE, Action.WITHDRAW, Action.RUSH, Action.DRAW),
    *(Action.STRIKE, Action.SET_UP, Action.TRICK, Action.FEND),
)
"""One player's keys, each named by the order that it gives in reach: the top row, then the home row."""

SHORT_MARCH = 2  # tiles of a retreat or a sidestep: too few to outrun anybody

_NO_ROOM = RefusalText("no room", "There is no free tile that way.")
_NO_WAY = RefusalText("no way there", "There is no way to the dropped weapon.")
_NOTHING = RefusalText("none lying", "No weapon has been dropped.")


@dataclass(frozen=True, slots=True)
class Choice:
    """What one key does this round."""

    name: str
    order: Order  # always legal: a key that cannot be used means Set up, or out of reach Hold
    why_not: RefusalText | None = None

    @property
    def stand_in(self) -> str:
        """What the key means instead, if it cannot be used."""
        return HOLD if self.order.action is Action.WAIT else ACTION_NAMES[self.order.action]


def choices(view: View, side: Side) -> dict[Action, Choice]:
    """The meaning of each of that side's keys. It follows from the view alone, so both players may see it."""
    man, foe = view.band(side)[0].id, view.band(OTHER[side])[0].id
    return _in_reach(view, man, foe) if view.engagements[man] else _out_of_reach(view, man, foe)


def destinations(meanings: Mapping[Action, Choice]) -> dict[Action, Tile]:
    """The end tile of each key that marches along a path."""
    return {key: choice.order.path[-1] for key, choice in meanings.items() if choice.order.path}


def key_for(view: View, side: Side, order: Order) -> Action:
    """The key that comes nearest to an order, such as a hint's."""
    meanings = {key: choice.order for key, choice in choices(view, side).items() if not choice.why_not}
    if exact := [key for key, meant in meanings.items() if meant == order]:
        return exact[0]
    match order.action:
        case (
            Action.STRIKE | Action.FEND | Action.CLOSE | Action.WITHDRAW
            | Action.SET_UP | Action.TRICK | Action.RUSH | Action.DRAW
        ):  # fmt: skip
            return order.action if order.action in meanings else Action.SET_UP
        case Action.WAIT:
            return Action.SET_UP
        case Action.PICK_UP | Action.DOOR:
            return Action.FEND
        case Action.MARCH:
            if view.engagements[view.band(side)[0].id]:
                return Action.SET_UP
            return _key_ending_nearest(view, side, order.path[-1], meanings) if order.path else Action.CLOSE
        case _:
            assert_never(order.action)


def _key_ending_nearest(view: View, side: Side, goal: Tile, meanings: Mapping[Action, Order]) -> Action:
    man, foe = view.band(side)[0], view.band(OTHER[side])[0]
    walks, move = view.board.walks_to(goal), view.allowance(man.id)

    def shortfall(key: Action) -> int:
        meant = meanings[key]
        path = (route(view.board, man.at, foe.at) or ())[:-1] if meant.foe else meant.path
        return walks[(man.at, *path[:move])[-1]]

    return min(
        (key for key in KEYS if key in meanings and meanings[key].action in (Action.MARCH, Action.WAIT)), key=shortfall
    )


def limit_to_keys(view: View, side: Side, orders: Orders) -> dict[str, Order]:
    """An AI's orders, with any March along a path replaced by the nearest one that a player's keys could give."""
    return {
        man: choices(view, side)[key_for(view, side, order)].order if order.path else order
        for man, order in orders.items()
    }


def _in_reach(view: View, man: str, foe: str) -> dict[Action, Choice]:
    found = {}
    for key in KEYS:
        reason = explain_refusal(view, man, Order(key, foe))
        found[key] = Choice(order_name(view, man, key, foe), Order(Action.SET_UP if reason else key, foe), reason)
    return found


def _out_of_reach(view: View, man: str, foe: str) -> dict[Action, Choice]:
    at, foe_at = view.fighters[man].at, view.fighters[foe].at
    across, down = foe_at[0] - at[0], foe_at[1] - at[1]

    def checked(name: str, order: Order) -> Choice:
        reason = explain_refusal(view, man, order)
        return Choice(name, WAIT if reason else order, reason)

    def march(name: str, path: tuple[Tile, ...], why_not: RefusalText = _NO_ROOM) -> Choice:
        return checked(name, Order(Action.MARCH, path=path)) if path else Choice(name, WAIT, why_not)

    inward = _best_step(at, [step for step in view.board.steps_towards(at, foe_at) if step != foe_at], across, down)
    sideways = {"up": (0, -1), "down": (0, 1)} if abs(across) >= abs(down) else {"left": (-1, 0), "right": (1, 0)}
    one, other = (march(f"Sidestep {way}", _straight(view, at, *step)) for way, step in sideways.items())
    if view.weapons_at(at):
        fetch = checked("Pick up", Order(Action.PICK_UP))
    elif view.state.dropped:
        nearest = min((dropped.at for dropped in view.state.dropped), key=view.board.walks_to(at).__getitem__)
        fetch = march("Fetch", route(view.board, at, nearest, {foe_at}) or (), _NO_WAY)
    else:
        fetch = Choice("Pick up", WAIT, _NOTHING)
    return {
        Action.CLOSE: checked("Advance", Order(Action.MARCH, foe)),
        Action.WITHDRAW: march("Retreat", _away(view, at, foe_at)),
        Action.RUSH: march("Step in", inward),
        Action.DRAW: checked("Draw", Order(Action.DRAW)),
        Action.STRIKE: one,
        Action.SET_UP: Choice(HOLD, WAIT),
        Action.TRICK: other,
        Action.FEND: fetch,
    }


def _best_step(at: Tile, steps: list[Tile], across: int, down: int) -> tuple[Tile, ...]:
    """The straightest step, if any. A tie goes to the fighter's left, so that both ends of an arena play alike."""
    best = straightest(at, steps, across, down)
    return tuple(sorted(best, key=lambda step: step[1] * across - step[0] * down)[:1])


def _straight(view: View, at: Tile, across: int, down: int) -> tuple[Tile, ...]:
    path = [at]
    for _ in range(SHORT_MARCH):
        step = path[-1][0] + across, path[-1][1] + down
        if step not in view.board.steps(path[-1]) or step in view.sides:
            break
        path.append(step)
    return tuple(path[1:])


def _away(view: View, at: Tile, foe_at: Tile) -> tuple[Tile, ...]:
    walks, path = view.board.walks_to(foe_at), [at]
    for _ in range(SHORT_MARCH):
        here = path[-1]
        further = [step for step in view.board.steps(here) if walks[step] > walks[here]]
        path.extend(_best_step(here, further, here[0] - foe_at[0], here[1] - foe_at[1]))
    return tuple(path[1:])
