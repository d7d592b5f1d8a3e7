"""How far the dice favoured a side. It averages 0 whatever the plan, so taking it from a score only removes noise."""

from collections.abc import Iterable

from game.ai.heuristics import ready_chance
from game.ai.veteran.order_scores import luck_of_test
from game.rules.events import Event, Tested
from game.rules.level import Side
from game.rules.view import View

_READY_VALUE = 3.7  # points of health, to a fighter who can attack


def luck_of_round(view: View, events: Iterable[Event], side: Side) -> float:
    """In points of health. The events are those of the round that was fought from that view."""
    if not view.state.engagements:
        return 0.0
    luck = 0.0
    for event in events:
        if type(event) is not Tested:
            break  # a round's tests come first
        for own, foes in ((event.first, event.second), (event.second, event.first)):
            if own.action:
                man, footing = view.fighters[own.fighter], view.engagements[own.fighter][foes.fighter].footing
                lead, health = own.total - own.die - foes.total + foes.die, view.fighters[foes.fighter].health
                levels = event.levels if event.winner == man.id else 0
                gain = luck_of_test(footing, own.ready, health, own.action, lead, levels)
                luck += gain if man.side == side else -gain
    for id_, pairs in view.engagements.items():
        for footing, _, roll, _ in pairs.values():
            if footing.can_attack:
                gain = _READY_VALUE * (roll.ready - ready_chance(view.level.rules, roll.total - roll.die)) / len(pairs)
                luck += gain if view.fighters[id_].side == side else -gain
    return luck
