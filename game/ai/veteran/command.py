"""The veteran's orders for a side: the engaged fight, and the rest choose their ground or their foe."""

from game.ai.assignments import Assignment, assign, priority
from game.ai.movement import Movement, needs_room, walks_to_ground
from game.ai.veteran.heuristics import ground_lead
from game.ai.veteran.melee import melee_intent, pick_foe
from game.odds.intent import Intent, certain_intents, draw_orders
from game.rules.arms import with_sidearm
from game.rules.dice import Dice
from game.rules.ground import EXTENDED, GROUNDS, LONGEST_RANGE, Ground
from game.rules.level import OTHER, Side
from game.rules.orders import Action, Order
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import distance
from game.rules.view import View
from game.rules.walks import NO_WALK

_TARGET_RANGE = 12  # steps within which a fighter picks a particular foe
_PLANNING_RANGE = 20  # steps within which a side looks for better ground
_NARROW_EXITS = 5  # a tile with no more steps out of it than this is a narrow place
_MIN_WAIT_GAIN = 1.5  # damage a round, for each fighter
_MIN_DRAW_GAIN = 1.0  # damage a round
_CHOKE_POINT_BONUS = 3.0  # damage a round, for meeting foes as they come out of a narrow place
_FOCUS_STEPS = 2  # steps further that he will go to gang up
_MAX_WAIT_ROUNDS = 5  # rounds for which a side that has to attack will wait on good ground

Target = tuple[FighterState, int]
"""A foe, and the walk to him."""


def veteran(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    return draw_orders(veteran_intents(view, side), dice, view.state.round)


def veteran_intents(view: View, side: Side) -> dict[str, Intent]:
    intents: dict[str, Intent] = {}
    band, assignments = view.band(side), assign(view, side)
    orders: dict[str, Order] = {}
    targeted: set[str] = set()
    # Those with one foe choose first, so that those with a choice can join them.
    for man in sorted((man for man in band if view.engagements[man.id]), key=lambda man: len(view.engagements[man.id])):
        temper = view.level.temper_of(man.id)
        foe = pick_foe(view, man, targeted, temper)
        targeted.add(foe)
        intents[man.id] = melee_intent(view, man, foe, assignments[man.id], temper)
        orders[man.id] = intents[man.id].likeliest
    if free := [man for man in band if man.id not in orders]:
        standing = {man.at for man in band if man.id in orders or assignments[man.id].keeps(man.at)}
        movement = Movement(view, side, standing)
        targets = {man.id: pick_target(movement, man, targeted) for man in free}
        attackers = [man for man in free if assignments[man.id].kind == "fight"]
        grounds = _better_ground(movement, attackers) if attackers and not targeted and _can_wait(view, side) else {}
        for man in free:
            orders[man.id] = _manoeuvre(movement, man, assignments[man.id], targets[man.id], grounds)
        orders |= movement.make_way(orders, assignments)
    return certain_intents(orders) | intents


def pick_target(movement: Movement, man: FighterState, targeted: set[str]) -> Target | None:
    """The near foe to go for: one who is close, hurt, already in a fight, or wanted by the objective."""
    view, (x, y) = movement.view, man.at
    if movement.to_foes[man.at] > _TARGET_RANGE:
        return None
    walks = view.board.walks_to(man.at)
    near = [(foe, walks[foe.at]) for foe in movement.foes if abs(foe.at[0] - x) <= _TARGET_RANGE >= abs(foe.at[1] - y)]

    def cost(target: Target) -> float:
        foe, walk = target
        focus = _FOCUS_STEPS if foe.id in targeted else 0
        straight = abs(foe.at[0] - x) + abs(foe.at[1] - y)
        return walk + straight / 100 + foe.health / foe.kit.health - focus - priority(view, foe)

    return min(near, key=cost)


def _meeting_ground(view: View, man: FighterState, foe: FighterState) -> Ground:
    return min(filter(None, (view.board.ground(man.at), view.board.ground(foe.at))), key=LONGEST_RANGE.__getitem__)


def _can_wait(view: View, side: Side) -> bool:
    """Whether the side may wait: only for a foe who has to come, and briefly unless the round limit favours it."""
    level = view.level
    if level.objective and (level.objective.side == side or level.objective.kind != "slay"):
        return False
    if level.defender is not None:
        return level.defender == side
    return view.state.round <= _MAX_WAIT_ROUNDS and any(
        level.roster[foe.id].stance == "advance" for foe in view.band(OTHER[side])
    )


def _better_ground(movement: Movement, band: list[FighterState]) -> dict[str, Ground]:
    """Where each would wait for the foe, if that beats going to meet him. They wait together or not at all."""
    view, board, to_foes = movement.view, movement.view.board, movement.to_foes
    leader = min(band, key=lambda man: to_foes[man.at])
    if to_foes[leader.at] > _PLANNING_RANGE:
        return {}
    way = descend(board, to_foes, leader.at, _PLANNING_RANGE)
    foe_arms = [view.arms[foe.id] for foe in movement.foes if distance(foe.at, way[-1]) <= EXTENDED]
    middle = way[len(way) // 2]
    halfway, narrow = board.ground(middle) or Ground.OPEN, len(board.steps(middle)) <= _NARROW_EXITS
    chosen, gain = {}, 0.0
    for man in band:
        arms = view.arms[man.id]
        scores = {
            ground: sum(ground_lead(arms, each, ground) for each in foe_arms) / len(foe_arms) for ground in GROUNDS
        }
        for ground in GROUNDS:
            if narrow and LONGEST_RANGE[ground] > LONGEST_RANGE[halfway]:
                scores[ground] += _CHOKE_POINT_BONUS
        nearby = [ground for ground in GROUNDS if walks_to_ground(board, ground)[man.at] <= arms.move]
        chosen[man.id] = best = max(nearby, key=scores.__getitem__)
        gain += scores[best] - scores[halfway]
    return chosen if gain > _MIN_WAIT_GAIN * len(band) else {}


def _manoeuvre(
    movement: Movement, man: FighterState, assignment: Assignment, target: Target | None, grounds: dict[str, Ground]
) -> Order:
    view = movement.view
    if assignment.tile is None and (order := movement.go_in_range(man)):
        return order
    if target and assignment.kind != "reach" and should_draw(view, man, *target):
        return Order(Action.DRAW)
    if assignment.tile is not None and view.board.walk(man.at, assignment.tile) != NO_WALK:
        return movement.go_to(man, assignment.tile)
    if man.id in grounds:
        return movement.follow(man, walks_to_ground(view.board, grounds[man.id]))
    return movement.chase(man, *target) if target else movement.advance(man)


def should_draw(view: View, man: FighterState, foe: FighterState, walk: int) -> bool:
    """Whether an unengaged fighter changes to his sidearm: it suits the ground, and the foe is one March away."""
    if not man.kit.sidearm or needs_room(with_sidearm(view.arms[man.id])):  # left to `go_in_range`
        return False
    arms, foe_arms, ground = view.arms[man.id], view.arms[foe.id], _meeting_ground(view, man, foe)
    gain = ground_lead(with_sidearm(arms), foe_arms, ground) - ground_lead(arms, foe_arms, ground)
    return walk <= arms.move + 1 and gain > _MIN_DRAW_GAIN
