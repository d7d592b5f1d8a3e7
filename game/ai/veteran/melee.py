"""What an engaged veteran does: whom he aims at, and with which order."""

from collections.abc import Collection
from functools import lru_cache

from game.ai.duty import Duty, urgency
from game.ai.veteran.sense import step_gains, suits, upper_hand, with_sidearm
from game.rules.dice import Dice
from game.rules.footing import Footing, Hindrance
from game.rules.legality import aim_refusal
from game.rules.orders import Action, Order
from game.rules.reach import Reach
from game.rules.state import FighterState
from game.rules.view import Bout, View

_WORTH_A_STEP = 1.0  # wounds a round
_WORTH_A_DRAW = 2.0
_SHARES = 1000

Mix = tuple[tuple[Action, float], ...]


def pick_foe(view: View, man: FighterState, marked: Collection[str]) -> str:
    """Gang up: a foe he can hit now, who is nearly down, or whom friends are already at."""
    bouts = view.bouts[man.id]
    if len(bouts) == 1:
        return next(iter(bouts))

    def appeal(foe_id: str) -> float:
        bout, foe = bouts[foe_id], view.fighters[foe_id]
        hits = bout.footing.can_attack and bout.roll.ready
        threat = bout.foe_footing.can_attack and bout.foe_roll.ready
        return (
            4 * hits
            + bout.footing.can_attack
            + 2 * threat / len(view.bouts[foe_id])
            + 2 * (foe_id in marked)
            + 2 * min(1, bout.footing.damage / foe.health)
            + (bout.footing.range_modifier - bout.footing.gap.distance + urgency(view, foe)) / 4
        )

    return max(bouts, key=appeal)


def melee_order(view: View, man: FighterState, foe: str, duty: Duty, dice: Dice) -> Order:
    bout = view.bouts[man.id][foe]
    space = view.space(man.id, foe)
    if duty.tile is not None and duty.tile != man.at:
        walks = view.board.walks_to(duty.tile)
        presses_on = duty.kind == "reach" or (bout.footing.can_attack and not bout.roll.ready)
        if presses_on and any(walks[step] < walks[man.at] for step in space.steps_out()):
            return Order(Action.WITHDRAW, foe, duty.tile)
    if (
        bout.roll.ready
        and bout.footing.gap.distance == 1
        and man.kit.shield
        and space.pit_behind_foe
        and space.shoved()
    ):
        return Order(Action.RUSH, foe)
    mix = [
        (action, weight)
        for action, weight in _mix(bout, rooted=duty.kind == "keep" and duty.tile == man.at, duty=duty)
        if aim_refusal(action, bout.footing, bout.roll.ready, space) is None
    ]
    if not mix:
        return Order(Action.SET_UP, foe)
    share = sum(weight for _, weight in mix) * dice.roll(view.state.round, man.id, "mix", _SHARES) / (_SHARES + 1)
    for action, weight in mix:
        share -= weight
        if share < 0:
            return Order(action, foe, duty.tile if action is Action.WITHDRAW else None)
    return Order(mix[-1][0], foe)


def _mix(bout: Bout, rooted: bool, duty: Duty) -> Mix:
    mix = _thumb(bout.footing, bout.foe_footing, bout.roll.ready, bout.foe_roll.ready)
    if duty.kind != "keep" or not bout.footing.can_attack:
        return mix
    # One who keeps a tile leaves it only to get at a foe whom he cannot answer from there.
    slips = bout.footing.gap.distance == 1
    return tuple(
        (action, weight)
        for action, weight in mix
        if not (action is Action.CLOSE and not slips) and not (action is Action.WITHDRAW and rooted)
    )


@lru_cache(maxsize=16_384)
def _thumb(own: Footing, foes: Footing, ready: bool, foe_ready: bool) -> Mix:
    """Orders with their weights, legal or not. He mixes them so as not to be read."""
    if _wants_sidearm(own):
        return ((Action.DRAW, 1.0),)
    inward, outward = step_gains(own)
    if not own.can_attack:
        too_near = own.hindrance is Hindrance.RANGE and outward > max(inward, 0)
        return ((Action.WITHDRAW if too_near else Action.CLOSE, 1.0),)
    foe_strikes = foe_ready and foes.can_attack
    foe_closes = not foes.can_attack or (step_gains(foes)[0] > _WORTH_A_STEP and not foe_ready)
    weights = dict.fromkeys((Action.STRIKE, Action.FEND, Action.SET_UP, Action.TRICK), 0.0)
    if ready:
        weights[Action.STRIKE] = 1.0 if foe_closes else 6.0
        weights[Action.TRICK] = 0.0 if foe_strikes or foe_closes else 1.0
    else:
        weights[Action.SET_UP] = 4.0 if foe_strikes else 1.0
        weights[Action.TRICK] = 0.0 if foe_strikes or foe_closes else 1.0
    if foe_closes:
        weights[Action.FEND] = 3.0 if foes.can_attack else 8.0
    step, gain = (Action.CLOSE, inward) if inward >= outward else (Action.WITHDRAW, outward)
    if gain > _WORTH_A_STEP:
        weights[step] = gain * (0.4 if ready else 2.0)
    return tuple((action, weight) for action, weight in weights.items() if weight)


def _wants_sidearm(own: Footing) -> bool:
    """When the ground, or a foe inside, has made the main weapon useless."""
    arms, foe_arms, ground = own.arms, own.foe_arms, own.gap.ground
    if not arms.kit.sidearm:
        return False
    other = with_sidearm(arms)
    if own.reach is Reach.CROWDED and own.gap.distance == 1:
        return upper_hand(other, foe_arms, own.gap, False) - upper_hand(arms, foe_arms, own.gap, True) > _WORTH_A_DRAW
    return suits(other, foe_arms, ground) - suits(arms, foe_arms, ground) > _WORTH_A_DRAW
