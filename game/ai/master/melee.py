"""What an engaged master does: each pair's round is solved as a game, and he draws his order from the best mix."""

from collections.abc import Collection
from typing import NamedTuple

from game.ai.assignments import Assignments, urgency
from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.veteran.melee import heed, keeps_to, melee_order, out_of_reach, pick_foe
from game.ai.veteran.order_scores import obvious
from game.odds.board_round import BoardRound
from game.odds.matrix_game import MIX_SIDES, pick, solve_game
from game.odds.position import LanePosition
from game.rules.dice import Dice
from game.rules.orders import ACTION_NAMES, WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.text.chances import mix_text

# With others on the board a duel is not the whole battle: health kept and foes felled count beside its odds.
_HEALTH = 0.1  # for one point
_FALL = 0.8
_GANG = 0.1  # how much keener he is on a foe whom a friend has picked
_PLAIN = 0.45  # in a crowd, but never in a duel, he takes it that so many of the foe's orders are the obvious ones


class OrderMix(NamedTuple):
    """How he would fight one foe this round."""

    mix: dict[Order, float]
    gain: float  # over leaving that foe alone


def stand_against(view: View, man: FighterState, foe: FighterState, duty: Assignments) -> OrderMix:
    pair, engagement = BoardRound(view, man.id, foe.id, rough=True), view.engagements[man.id][foe.id]
    attention, crowded = heed(view, foe.id, man.id), len(view.fighters) > 2

    def payoff(order: Order, answer: Order) -> float:
        return pair.payoff(order, answer, _standing if crowded else None)

    def row(order: Order) -> list[float]:
        """Against each answer of a foe who knows the mix, given that he may not be the one to choose."""
        payoffs = [payoff(order, answer) for answer in answers]
        given = (1 - attention) * payoff(order, WAIT) if attention < 1 else 0.0
        if not answers:
            return [round(given, 9)]
        given += attention * plain * payoffs[expected]
        return [round(given + attention * (1 - plain) * each, 9) for each in payoffs]

    answers = pair.orders(1) if attention else ()
    habit = Order(obvious(engagement.foe_footing, engagement.foe_roll.ready), man.id)
    plain, expected = (_PLAIN, answers.index(habit)) if crowded and habit in answers else (0.0, 0)
    orders = [order for order in pair.orders(0) if keeps_to(duty, man, order.action, engagement.footing)]
    value, mix, _ = solve_game([row(order) for order in orders])
    gain = value - min(row(WAIT)) if len(view.engagements[man.id]) > 1 else 0.0
    return OrderMix({order: share for order, share in zip(orders, mix, strict=True) if share}, round(gain, 6))


def _standing(after: LanePosition) -> float:
    own, foes = after.health
    return _HEALTH * (own - foes) + _FALL * ((own > 0) - (foes > 0))


def fight(
    view: View, lore: DuelValues, man: FighterState, duty: Assignments, marked: Collection[str], dice: Dice
) -> Hint:
    foes = [view.fighters[foe] for foe in view.engagements[man.id]]
    if all(out_of_reach(view, man, foe.id) for foe in foes):  # the solved duels take it that he could Close
        order = melee_order(view, man, pick_foe(view, man, marked), duty, dice)
        return Hint(order, "His weapon does not reach that foe, and there is no way across to him.")
    if duty.tile not in (None, man.at) or not all(lore.can_solve(man, foe) for foe in foes):
        order = melee_order(view, man, pick_foe(view, man, marked), duty, dice)
        heads_on = order.towards is not None
        return Hint(
            order, "His place is elsewhere: he steps towards it." if heads_on else "It wounds most, for the least risk."
        )
    stands = {foe: stand_against(view, man, foe, duty) for foe in foes}
    foe = max(foes, key=lambda foe: stands[foe].gain * (1 + _GANG * (foe.id in marked) + urgency(view, foe) / 6))
    mix = stands[foe].mix
    order = list(mix)[pick(list(mix.values()), dice.roll(view.state.round, man.id, "mix", MIX_SIDES))]
    return Hint(order, _why(mix, order, heed(view, foe.id, man.id)))


def _why(mix: dict[Order, float], drawn: Order, attention: float) -> str:
    shares: dict[Action, float] = {}
    for order, share in mix.items():
        shares[order.action] = shares.get(order.action, 0.0) + share
    name = ACTION_NAMES[drawn.action]
    if not attention:
        return f"That foe is likely to be busy with another, and {name} makes the most of it."
    if len(shares) == 1:
        return f"{name} holds up best against anything that this foe can do."
    return (
        f"No one order is safe here. The mix that cannot be read is {mix_text(shares)}; this time it falls on {name}."
    )
