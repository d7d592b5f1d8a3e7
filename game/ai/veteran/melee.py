"""What an engaged veteran does: whom he aims at, and with which order."""

from bisect import bisect
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate
from typing import assert_never

from game.ai.assignments import Assignments, urgency
from game.ai.movement import needs_room
from game.ai.veteran.heuristics import suits, upper_hand
from game.ai.veteran.order_scores import PLENTY, ScoredOrder, weigh
from game.rules.arms import with_sidearm
from game.rules.dice import Dice
from game.rules.footing import Footing, footings, gap_between, hindrance
from game.rules.legality import aim_refusal
from game.rules.level import OTHER
from game.rules.orders import Action, Order
from game.rules.reach import Reach
from game.rules.state import FighterState
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK

_WORTH_A_DRAW = 2.0  # wounds a round
_GANG = 0.1  # how much keener he is on a foe whom a friend has picked
_HURT = 0.6  # ... and on one who is nearly down
_SHARES = 1000


def pick_foe(view: View, man: FighterState, marked: Collection[str]) -> str:
    """Gang up: a foe he can hit now, who is nearly down, or whom friends are already at."""
    engagements = view.engagements[man.id]
    if len(engagements) == 1:
        return next(iter(engagements))

    def appeal(foe_id: str) -> float:
        foe = view.fighters[foe_id]
        eagerness = 1 + _GANG * (foe_id in marked) + _HURT * (1 - foe.health / foe.kit.health) + urgency(view, foe) / 6
        return _weigh(view, man.id, foe_id).gain * eagerness

    return max(engagements, key=appeal)


def heed(view: View, foe: str, fighter: str) -> float:
    """The chance that the foe aims at that fighter: men go for whom they can hit, and then for the nearest."""
    engagements = view.engagements[foe]
    if len(engagements) == 1:
        return 1.0
    draws = {
        id_: (pair.footing.can_attack and pair.roll.ready, -pair.footing.gap.distance)
        for id_, pair in engagements.items()
    }
    best = max(draws.values())
    return 0.0 if draws[fighter] < best else 0.5 if list(draws.values()).count(best) > 1 else 1.0


def _weigh(view: View, fighter: str, foe: str) -> ScoredOrder:
    own, foes, roll, foe_roll = view.engagements[fighter][foe]
    hits_left = min(PLENTY, -(-view.fighters[foe].health // own.damage))
    return weigh(own, foes, roll.ready, foe_roll.ready, roll.gain == "opening", heed(view, foe, fighter), hits_left)


def melee_order(view: View, man: FighterState, foe: str, duty: Assignments, dice: Dice) -> Order:
    pair = view.engagements[man.id][foe]
    space = view.space(man.id, foe)
    if duty.tile is not None and duty.tile != man.at:
        walks = view.board.walks_to(duty.tile)
        idle = pair.footing.can_attack and not pair.roll.ready
        presses_on = duty.kind == "reach" or (idle and (duty.firm or not _outranged_at(view, man, foe, duty.tile)))
        if presses_on and any(walks[step] < walks[man.at] for step in space.steps_out()):
            return Order(Action.WITHDRAW, foe, duty.tile)
    if (
        pair.roll.ready
        and pair.footing.gap.distance == 1
        and man.kit.shield
        and not (duty.firm and duty.tile == man.at)
        and space.pit_behind_foe
        and space.shoved()
    ):
        return Order(Action.RUSH, foe)
    own, roll = pair.footing, pair.roll
    if out_of_reach(view, man, foe):
        if man.kit.sidearm and not hindrance(own.arms.rules.options, with_sidearm(own.arms).main.weapon, own.gap):
            return Order(Action.DRAW, foe)
        if duty.tile != man.at and space.steps_out():
            return Order(Action.WITHDRAW, foe, duty.tile or _nearest_by_walk(view, man))
    elif _wants_sidearm(own) and (own.gap.distance == 1 or view.board.walk(man.at, space.foe_at) != NO_WALK):
        return Order(Action.DRAW, foe)
    mix = dict(_weigh(view, man.id, foe).mix)
    if man.edge > 0 and not (own.can_attack or duty.firm or aim_refusal(Action.CLOSE, own, roll.ready, space)):
        del mix[Action.SET_UP]  # out of range, the edge that he has is good for nothing but a Close
    share = dice.roll(view.state.round, man.id, "mix", _SHARES) / (_SHARES + 1)
    while True:  # Set up or Close is always among them, and allowed
        bounds = list(accumulate(mix.values()))
        action = list(mix)[bisect(bounds, share * bounds[-1])]
        if keeps_to(duty, man, action, own) and aim_refusal(action, own, roll.ready, space) is None:
            return Order(action, foe, duty.tile if action is Action.WITHDRAW else None)
        del mix[action]


def out_of_reach(view: View, man: FighterState, foe: str) -> bool:
    """Whether he can neither attack that foe nor ever walk up to him, as across a moat."""
    return (
        not view.engagements[man.id][foe].footing.can_attack
        and view.board.walk(man.at, view.fighters[foe].at) == NO_WALK
    )


def _outranged_at(view: View, man: FighterState, foe: str, tile: Tile) -> bool:
    """Whether he would only have to Close on that foe again, if he went back to that tile."""
    gap = gap_between(view.board, {}, man.side, tile, view.fighters[foe].at) if tile not in view.sides else None
    pair = footings(view.arms[man.id], view.arms[foe], gap)
    return pair is not None and not pair[0].can_attack


def _nearest_by_walk(view: View, man: FighterState) -> Tile | None:
    """The tile of the nearest foe whom he can walk up to."""
    walks = view.board.walks_to(man.at)
    tiles = [foe.at for foe in view.band(OTHER[man.side]) if walks[foe.at] != NO_WALK]
    return min(tiles, key=walks.__getitem__, default=None)


def keeps_to(duty: Assignments, man: FighterState, action: Action, own: Footing) -> bool:
    """One who keeps a tile leaves it only to get at a foe whom he cannot answer from there."""
    if duty.kind != "keep" or not (own.can_attack or (duty.firm and duty.tile == man.at)):
        return True
    match action:
        case Action.CLOSE:
            return own.gap.distance == 1
        case Action.WITHDRAW:
            return duty.tile != man.at
        case Action.RUSH | Action.MARCH:
            return False
        case Action.STRIKE | Action.FEND | Action.SET_UP | Action.TRICK | Action.DRAW | Action.WAIT | Action.PICK_UP:
            return True
        case _:
            assert_never(action)


@lru_cache(maxsize=16_384)
def _wants_sidearm(own: Footing) -> bool:
    """When the ground, or a foe inside, has made the main weapon useless."""
    arms, foe_arms, ground = own.arms, own.foe_arms, own.gap.ground
    if not arms.kit.sidearm:
        return False
    other = with_sidearm(arms)
    if needs_room(other) and hindrance(arms.rules.options, other.main.weapon, own.gap):
        return False
    if own.reach is Reach.CROWDED and own.gap.distance == 1:
        return upper_hand(other, foe_arms, own.gap, False) - upper_hand(arms, foe_arms, own.gap, True) > _WORTH_A_DRAW
    return suits(other, foe_arms, ground) - suits(arms, foe_arms, ground) > _WORTH_A_DRAW
