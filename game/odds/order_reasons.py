"""A few plain words on why an order does well or badly against what its foe means to do."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, assert_never

from game.odds.outlook import OrderOutlook, Outlook
from game.rules.exchange import fends_off, first_step, slips_inside
from game.rules.footing import footings
from game.rules.opposed import counter
from game.rules.orders import ACTION_NAMES, Action
from game.text.chances import percent
from game.text.numbers import signed, tiles

_NOTABLE = 0.2  # a chance to fell the foe that is worth leading with
_LIKELY = 0.25  # the least chance of a foe's order for its counter to be named, unless it is his likeliest
_FALL_VALUE = 10.0  # in points of health
_GOOD, _NEAR_BEST = 0.6, 0.9  # of the way from the worst card to the best


class Reason(NamedTuple):
    text: str
    tone: Literal["good", "bad", "plain"] = "plain"


def card_value(choice: OrderOutlook) -> float:
    """A card's three figures as one, in points of health."""
    return choice.deals - choice.danger.wounds - _FALL_VALUE * choice.danger.falls


def bloodless(outlook: Outlook, fighter: str, foe: str) -> bool:
    """Whether no order against that foe could wound him, and none lets the fighter be wounded."""
    if (
        outlook.worst_case and outlook.view.engagements[fighter][foe].roll.ready
    ):  # what he deals at worst may be 0, though he can wound
        return False
    return not any(each.deals or each.danger.wounds for each in outlook.choices(fighter, foe))


def reason_for(outlook: Outlook, fighter: str, choice: OrderOutlook) -> Reason:
    """A counter either way comes first, and otherwise what the order does.

    Only a card whose figures are among the better is praised, and the best is never warned against.
    """
    foe = choice.order.aim
    if foe is None:
        return Reason("drops the guard", "bad") if choice.danger.foes else Reason("nobody aims here")
    if bloodless(outlook, fighter, foe):
        return Reason(_gain(outlook, fighter, foe, choice))
    values = [card_value(each) for each in (choice, *outlook.choices(fighter, foe))]
    spread = max(values) - min(values)
    rank = (values[0] - min(values)) / spread if spread else _GOOD
    agrees = {"good": rank >= _GOOD, "bad": rank < _NEAR_BEST, "plain": True}
    for reason in _counters(outlook, fighter, foe, choice.order.action):
        if agrees[reason.tone]:
            return reason
    intent = outlook.intents.get(foe) if outlook.intents else None
    if choice.fells >= _NOTABLE:
        reason = Reason(f"fells {percent(choice.fells)}", "good")
    elif intent and intent.eyes != fighter and choice.order.action is Action.STRIKE:
        reason = Reason("the foe is distracted", "good")
    else:
        reason = _effect(outlook, fighter, foe, choice)
    return reason if agrees[reason.tone] else Reason(reason.text)


def _counters(outlook: Outlook, fighter: str, foe: str, action: Action) -> Iterator[Reason]:
    """Against each order that the foe is likely to aim at him, the likeliest first."""
    intent, numbers = outlook.intents.get(foe) if outlook.intents else None, outlook.view.level.rules.numbers
    if intent is None or intent.eyes != fighter:
        return
    likely = [order for order, chance in intent.chances.items() if chance >= _LIKELY] or [intent.likeliest]
    for reply in (order.action for order in sorted(likely, key=lambda order: -intent.chances[order])):
        own, foes = counter(numbers, action, reply), counter(numbers, reply, action)
        if own > max(0, foes):
            yield Reason(f"counters {ACTION_NAMES[reply]}", "good")
        elif foes > max(0, own):
            yield Reason(f"{ACTION_NAMES[reply]} counters it", "bad")
        elif action is Action.STRIKE and reply is Action.TRICK:
            yield Reason(f"beats {ACTION_NAMES[reply]}", "good")
        elif action is Action.TRICK and reply is Action.STRIKE:
            yield Reason(f"{ACTION_NAMES[reply]} beats it", "bad")


def _gain(outlook: Outlook, fighter: str, foe: str, choice: OrderOutlook) -> str:
    """What the order is worth to the next round. A card with no figures has room for it."""
    view, action, wins = outlook.view, choice.order.action, percent(choice.wins)
    (own, _, roll, _), numbers = view.engagements[fighter][foe], view.level.rules.numbers
    counts_in = "Speed and tests" if view.level.rules.options.speed else "tests"
    if action is Action.SET_UP:
        return f"{signed(numbers.set_up_edge)} {counts_in} next round, if not shaken"
    if action is Action.TRICK:
        return f"{signed(numbers.shaken_edge)} to the foe's {counts_in} next round, {wins}"
    if action is Action.FEND:
        intent = outlook.intents.get(foe) if outlook.intents else None
        if intent and intent.eyes != fighter:
            return "nothing: this foe aims elsewhere"
        shakes = fends_off(numbers, action, roll.ready, Action.CLOSE)
        return f"counters Close{', and shakes a foe who tries it' if shakes else ''}"
    if action in (Action.CLOSE, Action.WITHDRAW) and not slips_inside(action, own):
        step = first_step(action, view.space(fighter, foe, choice.order.towards, outlook.orders))
        if step and (after := footings(own.arms, own.foe_arms, step.gap)):
            bonus = f"{signed(after[0].range_modifier)} to hit" if after[0].range_modifier else "no bonus"
            return f"a step to {tiles(after[0].gap.distance)} ({bonus if after[0].can_attack else 'no attack'}), {wins}"
    return _effect(outlook, fighter, foe, choice).text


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
