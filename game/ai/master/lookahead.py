"""Looking ahead: a manoeuvre is marched through on a scratch battle, and the fights that it leads to are valued.

Nobody strikes on the way. That leaves out the noise of the dice, and solved duels say what the fights are worth.
"""

from typing import Literal

from game.ai.holding_on import help_due
from game.ai.master.duel_values import DuelValues
from game.ai.master.manoeuvres import PLANNED, Manoeuvre, candidate_manoeuvres
from game.ai.objectives import in_play
from game.ai.planner.commitment import came_from, turns_made
from game.ai.planner.side_plan import SidePlan
from game.battle import Battle
from game.rules.dice import SeededDice
from game.rules.level import OTHER, Side
from game.rules.orders import WAIT, Order, march
from game.rules.state import FighterState
from game.rules.view import View

_MAX_DEPTH = 8  # rounds
_MAX_WAIT_ROUNDS = 10  # rounds for which it waits for a foe when neither side has to attack
_BUDGET = 2_400  # fighter-rounds simulated for one decision
_DELAY_COST = 0.04  # for each round before contact, to a side that has to attack
_NO_CONTACT_COST = 3.0  # to that side, if there is no contact at all
_STAND_OFF_COST = 0.3  # so that a side waits only for a real gain
_TURNING_COST = 0.4  # for each man who would undo his last March, so that a manoeuvre is seen through
_EACH_TURN = 5  # he counts as this many more, for each time that he has turned back already
_ROUNDS_TO_WIN = 6  # kept for the fighting, before the round limit
_ROUND_WEIGHTS = (1.0, 0.7)  # from the first contact on
_ENGAGED_BONUS = 0.15  # what an engaged fighter is worth, on top of his chance of winning
_DICE = SeededDice("rehearsal")  # any fixed seed would do, but another would change the master's play

FoeModel = Literal["charge", "stand", "flee"]


def best_manoeuvre(plan: SidePlan, duels: DuelValues, band: list[FighterState]) -> Manoeuvre:
    """The manoeuvre with the best look-ahead score, averaged over weighted guesses at how the foe will move."""
    view, side = plan.view, plan.side
    can_wait = _can_wait(view, side)
    options = [option for option in candidate_manoeuvres(plan, duels, band) if can_wait or not option.waits]
    models: dict[FoeModel, float] = {"charge": 0.7, "stand": 0.3} if can_wait else {"charge": 0.3, "stand": 0.6}
    if not can_wait and len(plan.foes) < len(band):
        models["flee"] = 0.3
    depth = max(2, min(_MAX_DEPTH, view.level.last_round - view.state.round - _ROUNDS_TO_WIN))
    options = options[: max(1, _BUDGET // (len(view.fighters) * len(models) * depth // 2))]
    if len(options) == 1:
        return options[0]

    def score(option: Manoeuvre, model: FoeModel) -> float:
        value, rounds = _look_ahead(view, duels, side, option, model, depth)
        return value if can_wait else value - (_DELAY_COST * rounds if rounds else _NO_CONTACT_COST)

    scores = [
        {model: score(option, model) for model in models if not (option.waits and model == "stand")}
        for option in options
    ]
    # If the foe does not come, a defender has lost nothing by waiting. Anyone else has only put off his own attack.
    stand_off = (
        0.0
        if view.level.defender == side
        else max(each["stand"] for each in scores if "stand" in each) - _STAND_OFF_COST
    )
    totals = [
        round(
            sum(share * each.get(model, stand_off) for model, share in models.items())
            - _TURNING_COST * _turning_back(plan, option, band),
            6,
        )
        for option, each in zip(options, scores, strict=True)
    ]
    return options[totals.index(max(totals))]


def _can_wait(view: View, side: Side) -> bool:
    level = view.level
    if any(objective.side != side and objective.kind != "slay" for objective in in_play(view, side)):
        # A foe who makes for the goal need not come to him.
        return False
    if level.defender == side:
        return True
    if help_due(view, OTHER[side]):
        return False
    foes_come = any(level.roster[foe.id].stance == "advance" for foe in view.band(OTHER[side]))
    return level.defender is None and foes_come and view.state.round <= min(_MAX_WAIT_ROUNDS, level.last_round // 4)


def _turning_back(plan: SidePlan, option: Manoeuvre, band: list[FighterState]) -> int:
    """How many would head for somewhere nearer to where they came from than to where they stand."""
    view, count = plan.view, 0
    for id_, (order, _) in option.orders(plan, band).items():
        man = view.fighters[id_]
        if (behind := came_from(view, man)) and (order.path or order.foe):
            end = view.fighters[order.foe].at if order.foe else order.path[: view.allowance(id_)][-1]
            walks = view.board.walks_to(end)
            if walks[behind] < walks[man.at]:
                count += 1 + _EACH_TURN * turns_made(view, man)
    return count


def flee(plan: SidePlan, man: FighterState) -> Order:
    board, walks, path = plan.view.board, plan.to_foes, [man.at]
    for _ in range(plan.view.allowance(man.id) if board.steps(man.at) else 0):
        path.append(max(board.steps(path[-1]), key=walks.__getitem__))
    return march(tuple(path[1:]))


def _look_ahead(
    view: View, duels: DuelValues, side: Side, manoeuvre: Manoeuvre, model: FoeModel, depth: int
) -> tuple[float, int | None]:
    """What the fights are worth to that side, and in how many rounds they begin: None if they do not."""
    battle = Battle.imagine(view, _DICE)
    score, contact, weights = 0.0, None, list(_ROUND_WEIGHTS)
    foes = [foe.id for foe in view.band(OTHER[side])]
    reply = PLANNED if model == "charge" else Manoeuvre(dict.fromkeys(foes, flee if model == "flee" else _stand))
    for rounds in range(1, depth + len(weights)):
        now = battle.view
        has_ended = contact or not view.fighters.keys() <= now.fighters.keys()  # it may name one who has escaped
        own = _marches(now, side, PLANNED if has_ended else manoeuvre)
        theirs = _marches(now, OTHER[side], PLANNED if contact and model != "flee" else reply)
        if not (own or theirs or contact):
            break
        battle.fight(*((own, theirs) if side == "red" else (theirs, own)))
        if battle.view.state.engagements or contact:
            contact = contact or rounds
            score += weights.pop(0) * _evaluate(battle.view, duels, side)
        if battle.result or not weights or (contact is None and rounds >= depth):
            break
    return round(score, 6), contact


def _stand(plan: SidePlan, man: FighterState) -> Order:
    return WAIT


def _marches(view: View, side: Side, manoeuvre: Manoeuvre) -> dict[str, Order]:
    plan = SidePlan(view, side)
    errands, attackers = plan.errands()
    hints = errands | manoeuvre.orders(plan, attackers)
    return {id_: order for id_, (order, _) in hints.items() if order is not WAIT}


def _evaluate(view: View, duels: DuelValues, side: Side) -> float:
    """Each fighter counts for his side by his chances in the fights that he is in, so two on one count twice."""
    total = 0.0
    for man in view.state.fighters:
        if engagements := view.engagements[man.id]:
            chances = [duels.chance(man, view.fighters[foe], pair.footing) for foe, pair in engagements.items()]
            total += (_ENGAGED_BONUS + sum(chances) / len(chances)) * (1 if man.side == side else -1)
    return total
