"""Looking ahead: a plan is walked through on a scratch battle, and the fights that it leads to are valued.

Nobody strikes in a rehearsal. That leaves out the noise of the dice, and solved duels say what the fights are worth.
"""

from collections.abc import Mapping

from game.ai.assignments import duties
from game.ai.master.duel_values import DuelValues
from game.ai.master.manoeuvres import Manoeuvre, Move
from game.ai.movement import Movement
from game.battle import Battle
from game.rules.dice import SeededDice
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View

DEEPEST = 8  # rounds
_ROUNDS_VALUED = (1.0, 0.7)  # from the first contact on
_PRESENCE = 0.15  # a man in the fight is worth this beyond his chance in it
_DICE = SeededDice("rehearsal")


def charges(legwork: Movement, man: FighterState) -> Order:
    return legwork.go_for_nearest(man)


def stands(legwork: Movement, man: FighterState) -> Order:
    return WAIT


def runs(legwork: Movement, man: FighterState) -> Order:
    board, walks, path = legwork.view.board, legwork.to_foes, [man.at]
    for _ in range(legwork.view.allowance(man.id)):
        path.append(max(board.steps(path[-1]), key=walks.__getitem__, default=man.at))
    return Order(Action.MARCH, path=tuple(path[1:])) if board.steps(man.at) and len(path) > 1 else WAIT


def rehearse(
    view: View, lore: DuelValues, side: Side, plan: Manoeuvre, temper: Move, deepest: int
) -> tuple[float, int | None]:
    """What the fights are worth to that side, and in how many rounds they begin: None if they do not."""
    battle = Battle.imagine(view, _DICE)
    worth, contact, weights = 0.0, None, list(_ROUNDS_VALUED)
    for rounds in range(1, deepest + len(weights)):
        now = battle.view
        foe_moves = dict.fromkeys((foe.id for foe in now.band(OTHER[side])), temper)
        own = _marches(now, side, {} if contact else plan.moves)
        foes = _marches(now, OTHER[side], {} if contact and temper is not runs else foe_moves)
        if not (own or foes or contact):
            break
        battle.fight(*((own, foes) if side == "red" else (foes, own)))
        if battle.view.state.engagements or contact:
            contact = contact or rounds
            worth += weights.pop(0) * _pressure(battle.view, lore, side)
        if battle.result or not weights or (contact is None and rounds >= deepest):
            break
    return round(worth, 6), contact


def _marches(view: View, side: Side, moves: Mapping[str, Move]) -> dict[str, Order]:
    band, duty = view.band(side), duties(view, side)
    legwork = Movement(view, side, {man.at for man in band if view.engagements[man.id]})
    orders = {}
    for man in band:
        if not view.engagements[man.id]:
            post = duty[man.id].tile
            order = legwork.go_to(man, post) if post else moves.get(man.id, charges)(legwork, man)
            if order is not WAIT:
                orders[man.id] = order
    return orders


def _pressure(view: View, lore: DuelValues, side: Side) -> float:
    """Each fighter counts for his side by his chances in the fights that he is in, so two on one count twice."""
    total = 0.0
    for man in view.state.fighters:
        if engagements := view.engagements[man.id]:
            chances = [lore.chance(man, view.fighters[foe], pair.footing) for foe, pair in engagements.items()]
            total += (_PRESENCE + sum(chances) / len(chances)) * (1 if man.side == side else -1)
    return total
