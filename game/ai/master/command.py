"""The master's orders for a side, each with its reason."""

from game.ai.assignments import Assignments, duties
from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.master.joining import join
from game.ai.master.lookahead import DEEPEST, charges, rehearse, runs, stands
from game.ai.master.manoeuvres import Manoeuvre, Move, plans
from game.ai.master.melee import fight
from game.ai.master.swap_front import relief
from game.ai.movement import Movement
from game.ai.veteran.command import changes_weapon, nearest_mark
from game.rules.dice import Dice
from game.rules.level import OTHER, Side
from game.rules.orders import Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.rules.walks import NO_WALK

_PATIENCE = 10  # rounds for which it waits for a foe when neither side has to attack
_REHEARSED = 2_400  # fighter-rounds at most, for one decision
_HASTE = 0.04  # what a round's delay costs a side that has to attack
_NO_FIGHT = 3.0  # ... and what it costs never to come to blows
_IDLING = 0.3  # the cost of a stand-off, so that he waits only for a real gain
_ROUNDS_TO_WIN = 6  # that it leaves for the fighting


def master(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    return {id_: hint.order for id_, hint in explained_orders(view, side, dice).items()}


def explained_orders(view: View, side: Side, dice: Dice) -> dict[str, Hint]:
    band, duty, lore = view.band(side), duties(view, side), DuelValues(view)
    given: dict[str, Hint] = {}
    marked: set[str] = set()
    for man in sorted((man for man in band if view.engagements[man.id]), key=lambda man: len(view.engagements[man.id])):
        idle = [each for each in band if not view.engagements[each.id] and each.id not in given]
        given |= relief(view, lore, man, idle) or {man.id: fight(view, lore, man, duty[man.id], marked, dice)}
        marked.add(given[man.id].order.foe or "")
    if free := [man for man in band if man.id not in given]:
        standing = {man.at for man in band if man.id in given or duty[man.id].keeps(man.at)}
        legwork = Movement(view, side, standing)
        moves = _manoeuvres(legwork, lore, free, duty, marked)
        ways = legwork.make_way({id_: hint.order for id_, hint in moves.items()}, duty)
        why = "He lets a friend by, and steps back to his post."
        given |= moves | {id_: Hint(order, why) for id_, order in ways.items()}
    return given


def _manoeuvres(
    legwork: Movement, lore: DuelValues, free: list[FighterState], duty: dict[str, Assignments], marked: set[str]
) -> dict[str, Hint]:
    view, given, seekers = legwork.view, {}, []
    for man in free:
        mark, post = nearest_mark(legwork, man, marked), duty[man.id].tile
        if post is None and (order := legwork.go_in_range(man)):
            given[man.id] = Hint(order, "He cannot fight them toe to toe, so he seeks a range at which he can.")
        elif mark and duty[man.id].kind != "reach" and changes_weapon(view, man, *mark):
            given[man.id] = Hint(
                Order(Action.DRAW), "His other weapon suits the ground ahead, and out of a fight he keeps both."
            )
        elif post is not None and view.board.walk(man.at, post) != NO_WALK:
            given[man.id] = Hint(legwork.go_to(man, post), "His stance, or the objective, wants him on that tile.")
        else:
            seekers.append((man, mark))
    if not seekers:
        return given
    plan = None if marked else _best_plan(legwork, lore, [man for man, _ in seekers])
    sides = dict(view.sides)
    for man, mark in sorted(seekers, key=lambda seeker: legwork.to_foes[seeker[0].at]):
        onward = legwork.go_at(man, *mark) if mark else legwork.go_on(man)
        if plan:
            given[man.id] = Hint(plan.moves[man.id](legwork, man) if man.id in plan.moves else onward, plan.why)
        else:
            given[man.id] = join(view, lore, man, legwork.foes, sides) or Hint(
                onward, "The fight has begun: get to it."
            )
    return given


def _can_wait(view: View, side: Side) -> bool:
    level, objective = view.level, view.level.objective
    if objective and objective.side != side and objective.kind != "slay":
        # A foe who makes for the goal need not come to him.
        return False
    if level.defender == side:
        return True
    foes_come = any(level.roster[foe.id].stance == "advance" for foe in view.band(OTHER[side]))
    return level.defender is None and foes_come and view.state.round <= min(_PATIENCE, level.last_round // 4)


def _best_plan(legwork: Movement, lore: DuelValues, band: list[FighterState]) -> Manoeuvre:
    view, side = legwork.view, band[0].side
    patient = _can_wait(view, side)
    options = [plan for plan in plans(legwork, lore, band) if patient or not plan.waits]
    tempers = [(charges, 0.7), (stands, 0.3)] if patient else [(charges, 0.3), (stands, 0.6)]
    if not patient and len(legwork.foes) < len(band):
        tempers.append((runs, 0.3))
    deepest = max(2, min(DEEPEST, view.level.last_round - view.state.round - _ROUNDS_TO_WIN))
    options = options[: max(1, _REHEARSED // (len(view.fighters) * len(tempers) * deepest // 2))]

    def worth(plan: Manoeuvre, temper: Move) -> float:
        value, rounds = rehearse(view, lore, side, plan, temper, deepest)
        return value if patient else value - (_HASTE * rounds if rounds else _NO_FIGHT)

    if len(options) == 1:
        return options[0]
    worths = [
        {temper: worth(plan, temper) for temper, _ in tempers if not (plan.waits and temper is stands)}
        for plan in options
    ]
    # If the foe does not come, a defender has lost nothing by waiting. Anyone else has only put off his own attack.
    stand_off = 0.0 if view.level.defender == side else max(each[stands] for each in worths if stands in each) - _IDLING
    totals = [round(sum(share * each.get(temper, stand_off) for temper, share in tempers), 6) for each in worths]
    return options[totals.index(max(totals))]
