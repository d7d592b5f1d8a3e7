"""The master's orders for a side, each with its reason."""

from game.ai.assignments import Assignment, assign
from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.master.joining import join
from game.ai.master.lookahead import MAX_DEPTH, charge, flee, look_ahead, stand_still
from game.ai.master.manoeuvres import Manoeuvre, Move, candidate_manoeuvres
from game.ai.master.melee import fight
from game.ai.master.swap_front import swap_front
from game.ai.movement import Movement
from game.ai.veteran.command import pick_target, should_draw
from game.rules.dice import Dice
from game.rules.level import OTHER, Side
from game.rules.orders import Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.rules.walks import NO_WALK

_MAX_WAIT_ROUNDS = 10  # rounds for which it waits for a foe when neither side has to attack
_LOOKAHEAD_BUDGET = 2_400  # fighter-rounds simulated for one decision
_DELAY_COST = 0.04  # for each round before contact, to a side that has to attack
_NO_CONTACT_COST = 3.0  # to that side, if there is no contact at all
_STAND_OFF_COST = 0.3  # so that a side waits only for a real gain
_ROUNDS_TO_WIN = 6  # kept for the fighting, before the round limit


def master(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    return {id_: hint.order for id_, hint in explained_orders(view, side, dice).items()}


def explained_orders(view: View, side: Side, dice: Dice) -> dict[str, Hint]:
    band, assignments, duels = view.band(side), assign(view, side), DuelValues(view)
    hints: dict[str, Hint] = {}
    targeted: set[str] = set()
    for man in sorted((man for man in band if view.engagements[man.id]), key=lambda man: len(view.engagements[man.id])):
        idle = [each for each in band if not view.engagements[each.id] and each.id not in hints]
        hints |= swap_front(view, duels, man, idle) or {
            man.id: fight(view, duels, man, assignments[man.id], targeted, dice)
        }
        targeted.add(hints[man.id].order.foe or "")
    if free := [man for man in band if man.id not in hints]:
        standing = {man.at for man in band if man.id in hints or assignments[man.id].keeps(man.at)}
        movement = Movement(view, side, standing)
        moves = _manoeuvres(movement, duels, free, assignments, targeted)
        swaps = movement.make_way({id_: hint.order for id_, hint in moves.items()}, assignments)
        why = "He lets a friend by, and steps back to his post."
        hints |= moves | {id_: Hint(order, why) for id_, order in swaps.items()}
    return hints


def _manoeuvres(
    movement: Movement,
    duels: DuelValues,
    free: list[FighterState],
    assignments: dict[str, Assignment],
    targeted: set[str],
) -> dict[str, Hint]:
    view, hints, attackers = movement.view, {}, []
    for man in free:
        target, post = pick_target(movement, man, targeted), assignments[man.id].tile
        if post is None and (order := movement.go_in_range(man)):
            hints[man.id] = Hint(order, "He cannot fight them toe to toe, so he seeks a range at which he can.")
        elif target and assignments[man.id].kind != "reach" and should_draw(view, man, *target):
            hints[man.id] = Hint(
                Order(Action.DRAW), "His other weapon suits the ground ahead, and out of a fight he keeps both."
            )
        elif post is not None and view.board.walk(man.at, post) != NO_WALK:
            hints[man.id] = Hint(movement.go_to(man, post), "His stance, or the objective, wants him on that tile.")
        else:
            attackers.append((man, target))
    if not attackers:
        return hints
    plan = None if targeted else _best_plan(movement, duels, [man for man, _ in attackers])
    sides = dict(view.sides)
    for man, target in sorted(attackers, key=lambda attacker: movement.to_foes[attacker[0].at]):
        onward = movement.chase(man, *target) if target else movement.advance(man)
        if plan:
            hints[man.id] = Hint(plan.moves[man.id](movement, man) if man.id in plan.moves else onward, plan.why)
        else:
            hints[man.id] = join(view, duels, man, movement.foes, sides) or Hint(
                onward, "The fight has begun: get to it."
            )
    return hints


def _can_wait(view: View, side: Side) -> bool:
    level, objective = view.level, view.level.objective
    if objective and objective.side != side and objective.kind != "slay":
        # A foe who makes for the goal need not come to him.
        return False
    if level.defender == side:
        return True
    foes_come = any(level.roster[foe.id].stance == "advance" for foe in view.band(OTHER[side]))
    return level.defender is None and foes_come and view.state.round <= min(_MAX_WAIT_ROUNDS, level.last_round // 4)


def _best_plan(movement: Movement, duels: DuelValues, band: list[FighterState]) -> Manoeuvre:
    """The manoeuvre with the best look-ahead score, averaged over weighted guesses at how the foe will move."""
    view, side = movement.view, band[0].side
    can_wait = _can_wait(view, side)
    options = [plan for plan in candidate_manoeuvres(movement, duels, band) if can_wait or not plan.waits]
    foe_models = [(charge, 0.7), (stand_still, 0.3)] if can_wait else [(charge, 0.3), (stand_still, 0.6)]
    if not can_wait and len(movement.foes) < len(band):
        foe_models.append((flee, 0.3))
    depth = max(2, min(MAX_DEPTH, view.level.last_round - view.state.round - _ROUNDS_TO_WIN))
    options = options[: max(1, _LOOKAHEAD_BUDGET // (len(view.fighters) * len(foe_models) * depth // 2))]

    def score(plan: Manoeuvre, foe_model: Move) -> float:
        value, rounds = look_ahead(view, duels, side, plan, foe_model, depth)
        return value if can_wait else value - (_DELAY_COST * rounds if rounds else _NO_CONTACT_COST)

    if len(options) == 1:
        return options[0]
    scores = [
        {
            foe_model: score(plan, foe_model)
            for foe_model, _ in foe_models
            if not (plan.waits and foe_model is stand_still)
        }
        for plan in options
    ]
    # If the foe does not come, a defender has lost nothing by waiting. Anyone else has only put off his own attack.
    stand_off = (
        0.0
        if view.level.defender == side
        else max(each[stand_still] for each in scores if stand_still in each) - _STAND_OFF_COST
    )
    totals = [
        round(sum(share * each.get(foe_model, stand_off) for foe_model, share in foe_models), 6) for each in scores
    ]
    return options[totals.index(max(totals))]
