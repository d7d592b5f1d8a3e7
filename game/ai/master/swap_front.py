"""Swapping a front fighter: he Withdraws onto the tile of a friend who Waits, and who would do better."""

from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.rules.orders import WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.text.chances import percent

_MIN_GAIN = 0.3  # in the chance of beating the foe


def swap_front(view: View, duels: DuelValues, man: FighterState, idle: list[FighterState]) -> dict[str, Hint]:
    """Orders for the two of them, if he fights in a gap that leaves an idle friend no other way in."""
    if len(view.engagements[man.id]) != 1 or not idle:
        return {}
    ((foe_id, pair),) = view.engagements[man.id].items()
    foe, space = view.fighters[foe_id], view.space(man.id, foe_id, orders={})
    if pair.footing.gap.distance > 1 or (pair.roll.ready and not pair.foe_roll.ready):
        return {}
    own = duels.chance(man, foe, pair.footing)
    for friend in idle:
        if friend.at in space.steps_out() and view.board.steps_towards(friend.at, foe.at) == [man.at]:
            fresh = duels.chance(friend, foe, pair.footing.gap.ground)
            if fresh - own > _MIN_GAIN:
                odds = f"the man behind would beat this foe {percent(fresh)} of the time, the front man {percent(own)}"
                return {
                    man.id: Hint(Order(Action.WITHDRAW, foe_id, friend.at), f"Trade places: {odds}."),
                    friend.id: Hint(WAIT, f"Wait, to trade places with the friend in front: {odds}."),
                }
    return {}
