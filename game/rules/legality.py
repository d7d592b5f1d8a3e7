"""The one check of whether an order may be given. The screen, the AI, replays and the solver all ask it."""

from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import assert_never

from game.errors import AtBayError
from game.rules.board import Board
from game.rules.doors import door_meant, doors_beside
from game.rules.exchange import Space, first_step, slips_inside
from game.rules.footing import Footing, Hindrance
from game.rules.orders import ACTION_NAMES, AIMED, BLOWS, Action, Order, Orders
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK

RUSH_RANGE = 2
_MARCH, _WITHDRAW, _AIMED = Action.MARCH, Action.WITHDRAW, frozenset(AIMED)  # quicker to look up


class Refusal(StrEnum):
    NOT_ON_BOARD = "he is not on the board"
    NOT_HIS_SIDE = "he is on the other side"
    NO_SUCH_FOE = "no such foe is on the board"
    NOT_ENGAGED = "he is not engaged with that foe"
    NEEDS_AIM = "it must be aimed at a foe he is engaged with"
    TAKES_NO_AIM = "it is not aimed at a foe"
    NOT_READY = "he is not ready"
    OUT_OF_RANGE = "his weapon cannot attack at this range"
    NO_ROOM = "the ground is too cramped to attack at this range"
    SCREENED = "somebody stands in the way"
    NO_STEP_IN = "there is no free tile nearer the foe"
    ALREADY_CLOSE = "he is as close as he can get"
    NO_STEP_OUT = "there is no free tile further from the foe"
    NO_SHIELD = "he has no shield"
    TOO_FAR = "the foe is too far away"
    NO_SIDEARM = "he has no sidearm"
    OFF_THE_MAP = "the tile to head for is off the map"
    NO_PATH = "a March needs either a path or a foe"
    BROKEN_PATH = "the path is not made of single steps over open floor"
    NO_WAY = "there is no way to that foe"
    IN_A_FIGHT = "he is engaged"
    NOTHING_THERE = "no such weapon lies on his tile"
    NO_HANDS = "he has no hands free for that weapon"
    NO_DOOR = "no such door is straight beside him"
    WHICH_DOOR = "several doors are beside him, and the order names none"
    BROKEN_DOOR = "the door is broken"


_HINDRANCES = {
    Hindrance.RANGE: Refusal.OUT_OF_RANGE,
    Hindrance.GROUND: Refusal.NO_ROOM,
    Hindrance.SCREENED: Refusal.SCREENED,
}


class IllegalOrder(AtBayError):
    def __init__(self, fighter: str, order: Order, reason: Refusal) -> None:
        super().__init__(fighter, order, reason)
        self.fighter, self.order, self.reason = fighter, order, reason

    def __str__(self) -> str:
        return f"{self.fighter} cannot {ACTION_NAMES[self.order.action]}: {self.reason}"


def aim_refusal(action: Action, footing: Footing, ready: bool, space: Space) -> Refusal | None:
    """Why he cannot aim that order at a foe he is engaged with; None if he can."""
    match action:  # the commonest first
        case Action.WITHDRAW:
            return None if space.can_withdraw() else Refusal.NO_STEP_OUT
        case Action.CLOSE:
            if footing.gap.distance == 1:
                return None if slips_inside(action, footing) else Refusal.ALREADY_CLOSE
            return None if space.can_close() else Refusal.NO_STEP_IN
        case Action.SET_UP | Action.STRIKE | Action.FEND | Action.TRICK:
            return _blow_refusal(action, footing, ready)
        case Action.RUSH:
            if not footing.arms.kit.shield:
                return Refusal.NO_SHIELD
            if footing.gap.distance > RUSH_RANGE:
                return Refusal.TOO_FAR
            return None if footing.gap.distance == 1 or first_step(action, space) else Refusal.NO_STEP_IN
        case Action.DRAW:
            return None if footing.arms.kit.sidearm else Refusal.NO_SIDEARM
        case Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR:
            return Refusal.TAKES_NO_AIM
        case _:
            assert_never(action)


def _blow_refusal(action: Action, footing: Footing, ready: bool) -> Refusal | None:
    if footing.hindrance:
        return None if action is Action.SET_UP else _HINDRANCES[footing.hindrance]
    return Refusal.NOT_READY if not ready and action is Action.STRIKE else None


def refusal(view: View, fighter: str, order: Order, orders: Orders | None = None) -> Refusal | None:
    """Why that order cannot be given; None if it can.

    `orders` are his own side's: they tell which friends Wait. Without them, no friend is assumed to Wait.
    """
    man, action = view.fighters.get(fighter), order.action
    if man is None:
        return Refusal.NOT_ON_BOARD
    if order.foe is not None and (order.foe not in view.fighters or view.fighters[order.foe].side == man.side):
        return Refusal.NO_SUCH_FOE
    if action is _MARCH:
        return _march_refusal(view, fighter, order)
    if action not in _AIMED:
        if order.foe is not None:
            return Refusal.TAKES_NO_AIM
        if action is Action.DOOR:
            return _door_refusal(view, fighter, order)
        return _pick_up_refusal(view, fighter, order) if action is Action.PICK_UP else None
    engagements = view.engagements[fighter]
    if order.foe is None:
        if action is not Action.DRAW or engagements:
            return Refusal.NEEDS_AIM
        return None if man.kit.sidearm else Refusal.NO_SIDEARM
    if order.foe not in engagements:
        return Refusal.NOT_ENGAGED
    if order.towards is not None and order.towards not in view.board:
        return Refusal.OFF_THE_MAP
    pair = engagements[order.foe]
    if action in BLOWS:
        return _blow_refusal(action, pair.footing, pair.roll.ready)
    space = view.space(fighter, order.foe, None, orders if action is _WITHDRAW else None)
    return aim_refusal(action, pair.footing, pair.roll.ready, space)


def legal_aims(view: View, fighter: str, foe: str, orders: Orders | None = None) -> list[Action]:
    """Every order that he may aim at a foe he is engaged with. With `orders={}`, all his friends Wait."""
    pair, space = view.engagements[fighter][foe], view.space(fighter, foe, None, orders)
    return [action for action in AIMED if aim_refusal(action, pair.footing, pair.roll.ready, space) is None]


def _march_refusal(view: View, fighter: str, order: Order) -> Refusal | None:
    at, board = view.fighters[fighter].at, view.board.through_doors
    if (order.foe is None) == (not order.path):
        return Refusal.NO_PATH
    if order.foe is not None:
        return Refusal.NO_WAY if board.walk(at, view.fighters[order.foe].at) == NO_WALK else None
    return None if _is_walkable(board, at, order.path) else Refusal.BROKEN_PATH


@lru_cache(maxsize=1024)
def _is_walkable(board: Board, at: Tile, path: tuple[Tile, ...]) -> bool:
    return all(step in board.steps(start) for start, step in pairwise((at, *path)))


def _door_refusal(view: View, fighter: str, order: Order) -> Refusal | None:
    at = view.fighters[fighter].at
    if door := door_meant(view.doors, at, order.towards):
        return Refusal.BROKEN_DOOR if view.doors[door].broken else None
    return Refusal.WHICH_DOOR if order.towards is None and doors_beside(view.doors, at) else Refusal.NO_DOOR


def _pick_up_refusal(view: View, fighter: str, order: Order) -> Refusal | None:
    man = view.fighters[fighter]
    if view.engagements[fighter]:
        return Refusal.IN_A_FIGHT
    there = view.weapons_at(man.at)
    if not there or (order.weapon is not None and order.weapon not in there):
        return Refusal.NOTHING_THERE
    one_handed = view.level.rules.by_id[order.weapon or there[-1]].hands == 1
    if view.arms[fighter].main.weapon.natural or (not one_handed and (man.kit.shield or man.kit.off_hand)):
        return Refusal.NO_HANDS
    return None
