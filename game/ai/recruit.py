"""The recruit: the baseline that the other opponents are measured against. Do not improve it."""

from game.odds.intent import Intent, certain_intents
from game.rules.dice import Dice
from game.rules.legality import refusal
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.terrain import distance
from game.rules.view import View
from game.rules.walks import NO_WALK


def recruit(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    return _orders(view, side)


def recruit_intents(view: View, side: Side) -> dict[str, Intent]:
    return certain_intents(_orders(view, side))


def _orders(view: View, side: Side) -> dict[str, Order]:
    """Marches at the nearest foe, strikes if it can, closes if out of range, and otherwise sets up."""
    foes = view.band(OTHER[side])
    return {
        man.id: _fight(view, man) if view.engagements[man.id] else _march(view, man, foes) for man in view.band(side)
    }


def _march(view: View, man: FighterState, foes: list[FighterState]) -> Order:
    walks = view.board.through_doors.walks_to(man.at)
    foe = min(foes, key=lambda foe: walks[foe.at], default=None)
    return WAIT if foe is None or walks[foe.at] == NO_WALK else Order(Action.MARCH, foe.id)


def _fight(view: View, man: FighterState) -> Order:
    engagements = view.engagements[man.id]
    foes = sorted(engagements, key=lambda foe: distance(man.at, view.fighters[foe].at))
    candidates = [Order(Action.STRIKE, foe) for foe in foes]
    if not engagements[foes[0]].footing.can_attack:
        candidates.append(Order(Action.CLOSE, foes[0]))
    return next((order for order in candidates if refusal(view, man.id, order) is None), Order(Action.SET_UP, foes[0]))
