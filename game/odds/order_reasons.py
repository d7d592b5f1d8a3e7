"""A few plain words on why an order does well or badly against what its foe means to do."""

from typing import Literal, NamedTuple, assert_never

from game.odds.outlook import OrderOutlook, Outlook
from game.rules.exchange import first_step, slips_inside
from game.rules.footing import footings
from game.rules.opposed import counter
from game.rules.orders import ACTION_NAMES, Action
from game.text.chances import percent

_NOTABLE = 0.2  # a chance to fell the foe that is worth leading with


class Reason(NamedTuple):
    text: str
    tone: Literal["good", "bad", "plain"] = "plain"


def reason_for(outlook: Outlook, fighter: str, choice: OrderOutlook) -> Reason:
    """A counter either way against the foe's likeliest order comes first, and otherwise what the order does."""
    order, numbers = choice.order, outlook.view.level.rules.numbers
    if order.aim is None:
        return Reason("drops the guard", "bad") if choice.danger.foes else Reason("nobody aims here")
    intent = outlook.intents.get(order.aim) if outlook.intents else None
    if intent and intent.eyes == fighter:
        reply = intent.likeliest.action
        own, foes = counter(numbers, order.action, reply), counter(numbers, reply, order.action)
        if own > max(0, foes):
            return Reason(f"counters {ACTION_NAMES[reply]}", "good")
        if foes > max(0, own):
            return Reason(f"{ACTION_NAMES[reply]} counters it", "bad")
        if order.action is Action.STRIKE and reply is Action.TRICK:
            return Reason(f"beats {ACTION_NAMES[reply]}", "good")
        if order.action is Action.TRICK and reply is Action.STRIKE:
            return Reason(f"{ACTION_NAMES[reply]} beats it", "bad")
    if choice.fells >= _NOTABLE:
        return Reason(f"fells {percent(choice.fells)}", "good")
    if intent and intent.eyes != fighter and order.action is Action.STRIKE:
        return Reason("the foe is distracted", "good")
    return _effect(outlook, fighter, order.aim, choice)


def _effect(outlook: Outlook, fighter: str, foe: str, choice: OrderOutlook) -> Reason:
    view, action, wins = outlook.view, choice.order.action, percent(choice.wins)
    own, _, roll, _ = view.engagements[fighter][foe]
    match action:
        case Action.STRIKE:
            return Reason(f"hits {wins}")
        case Action.FEND:
            return Reason(f"hits {wins}") if roll.ready else Reason("not ready: cannot wound")
        case Action.CLOSE | Action.WITHDRAW:
            if slips_inside(action, own):
                return Reason(f"gets inside, {wins}")
            step = first_step(action, view.space(fighter, foe, choice.order.towards, outlook.orders))
            after = footings(own.arms, own.foe_arms, step.gap) if step else None
            if after is None:
                return Reason(f"breaks off, {wins}")
            if after[0].can_attack != own.can_attack:
                return Reason("loses the range", "bad") if own.can_attack else Reason(f"into range, {wins}", "good")
            return Reason(f"a step {'in' if action is Action.CLOSE else 'out'}, {wins}")
        case Action.SET_UP:
            return Reason("an edge, and may riposte" if choice.deals else "an edge, if unhurt")
        case Action.TRICK:
            return Reason(f"shakes the foe, {wins}")
        case Action.RUSH:
            return Reason(f"{'shoves' if own.gap.distance == 1 else 'steps in'} and shakes, {wins}")
        case Action.DRAW:
            return Reason("changes weapon")
        case Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR:
            raise ValueError(f"{action} is not aimed")
        case _:
            assert_never(action)
