"""Looking ahead: a manoeuvre is marched through on a scratch battle, and the fights that it leads to are valued.

Nobody strikes on the way. That leaves out the noise of the dice, and solved duels say what the fights are worth.
"""

from collections.abc import Mapping

from game.ai.assignments import assign
from game.ai.master.duel_values import DuelValues
from game.ai.master.manoeuvres import Manoeuvre, Move
from game.ai.movement import Movement
from game.battle import Battle
from game.rules.dice import SeededDice
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View

MAX_DEPTH = 8  # rounds
_ROUND_WEIGHTS = (1.0, 0.7)  # from the first contact on
_ENGAGED_BONUS = 0.15  # what an engaged fighter is worth, on top of his chance of winning
_DICE = SeededDice("rehearsal")  # any fixed seed would do, but another would change the master's play


def charge(movement: Movement, man: FighterState) -> Order:
    return movement.chase_nearest(man)


def stand_still(movement: Movement, man: FighterState) -> Order:
    return WAIT


def flee(movement: Movement, man: FighterState) -> Order:
    board, walks, path = movement.view.board, movement.to_foes, [man.at]
    for _ in range(movement.view.allowance(man.id)):
        path.append(max(board.steps(path[-1]), key=walks.__getitem__, default=man.at))
    return Order(Action.MARCH, path=tuple(path[1:])) if board.steps(man.at) and len(path) > 1 else WAIT


def look_ahead(
    view: View, duels: DuelValues, side: Side, plan: Manoeuvre, foe_model: Move, depth: int
) -> tuple[float, int | None]:
    """What the fights are worth to that side, and in how many rounds they begin: None if they do not."""
    battle = Battle.imagine(view, _DICE)
    score, contact, weights = 0.0, None, list(_ROUND_WEIGHTS)
    for rounds in range(1, depth + len(weights)):
        now = battle.view
        foe_moves = dict.fromkeys((foe.id for foe in now.band(OTHER[side])), foe_model)
        own = _marches(now, side, {} if contact else plan.moves)
        foes = _marches(now, OTHER[side], {} if contact and foe_model is not flee else foe_moves)
        if not (own or foes or contact):
            break
        battle.fight(*((own, foes) if side == "red" else (foes, own)))
        if battle.view.state.engagements or contact:
            contact = contact or rounds
            score += weights.pop(0) * _evaluate(battle.view, duels, side)
        if battle.result or not weights or (contact is None and rounds >= depth):
            break
    return round(score, 6), contact


def _marches(view: View, side: Side, moves: Mapping[str, Move]) -> dict[str, Order]:
    band, assignments = view.band(side), assign(view, side)
    movement = Movement(view, side, {man.at for man in band if view.engagements[man.id]})
    orders = {}
    for man in band:
        if not view.engagements[man.id]:
            post = assignments[man.id].tile
            order = movement.go_to(man, post) if post else moves.get(man.id, charge)(movement, man)
            if order is not WAIT:
                orders[man.id] = order
    return orders


def _evaluate(view: View, duels: DuelValues, side: Side) -> float:
    """Each fighter counts for his side by his chances in the fights that he is in, so two on one count twice."""
    total = 0.0
    for man in view.state.fighters:
        if engagements := view.engagements[man.id]:
            chances = [duels.chance(man, view.fighters[foe], pair.footing) for foe, pair in engagements.items()]
            total += (_ENGAGED_BONUS + sum(chances) / len(chances)) * (1 if man.side == side else -1)
    return total
