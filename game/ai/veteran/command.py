"""The veteran's orders for a side: the engaged fight, and the rest choose their ground or their foe."""

from game.ai.assignments import Assignments, duties, urgency
from game.ai.movement import Movement, needs_room, walks_to_ground
from game.ai.veteran.heuristics import suits
from game.ai.veteran.melee import melee_order, pick_foe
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

_NEAR = 12  # steps within which he thinks about a particular foe
_IN_SIGHT = 20  # ... and within which a side thinks about ground
_STEPS_BY_A_WALL = 5
_WORTH_WAITING = 1.5  # wounds a round
_WORTH_CHANGING = 1.0
_MOUTH = 3.0  # what it is worth to meet foes as they come out of a narrow place
_JOIN = 2  # steps further that he will go to gang up
_PATIENCE = 5  # rounds for which a side that has to attack will wait on good ground

Mark = tuple[FighterState, int]
"""A foe, and the walk to him."""


def veteran(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    band, duty = view.band(side), duties(view, side)
    orders: dict[str, Order] = {}
    marked: set[str] = set()
    # Those with one foe choose first, so that those with a choice can join them.
    for man in sorted((man for man in band if view.engagements[man.id]), key=lambda man: len(view.engagements[man.id])):
        foe = pick_foe(view, man, marked)
        marked.add(foe)
        orders[man.id] = melee_order(view, man, foe, duty[man.id], dice)
    if free := [man for man in band if man.id not in orders]:
        standing = {man.at for man in band if man.id in orders or duty[man.id].keeps(man.at)}
        legwork = Movement(view, side, standing)
        marks = {man.id: nearest_mark(legwork, man, marked) for man in free}
        seekers = [man for man in free if duty[man.id].kind == "fight"]
        grounds = _better_ground(legwork, seekers) if seekers and not marked and _can_wait(view, side) else {}
        for man in free:
            orders[man.id] = _manoeuvre(legwork, man, duty[man.id], marks[man.id], grounds)
        orders |= legwork.make_way(orders, duty)
    return orders


def nearest_mark(legwork: Movement, man: FighterState, marked: set[str]) -> Mark | None:
    """The near foe to go for: one who is close, hurt, already in a fight, or wanted by the objective."""
    view, (x, y) = legwork.view, man.at
    if legwork.to_foes[man.at] > _NEAR:
        return None
    walks = view.board.walks_to(man.at)
    near = [(foe, walks[foe.at]) for foe in legwork.foes if abs(foe.at[0] - x) <= _NEAR >= abs(foe.at[1] - y)]

    def cost(mark: Mark) -> float:
        foe, walk = mark
        crow = abs(foe.at[0] - x) + abs(foe.at[1] - y)
        return walk + crow / 100 + foe.health / foe.kit.health - _JOIN * (foe.id in marked) - urgency(view, foe)

    return min(near, key=cost)


def _meeting_ground(view: View, man: FighterState, foe: FighterState) -> Ground:
    return min(filter(None, (view.board.ground(man.at), view.board.ground(foe.at))), key=LONGEST_RANGE.__getitem__)


def _can_wait(view: View, side: Side) -> bool:
    """Only for a foe who has to come, and not for long unless the round limit is on his side."""
    level = view.level
    if level.objective and (level.objective.side == side or level.objective.kind != "slay"):
        return False
    if level.defender is not None:
        return level.defender == side
    return view.state.round <= _PATIENCE and any(
        level.roster[foe.id].stance == "advance" for foe in view.band(OTHER[side])
    )


def _better_ground(legwork: Movement, band: list[FighterState]) -> dict[str, Ground]:
    """Where each would wait for the foe, if that beats going to meet him. They wait together or not at all."""
    view, board, to_foes = legwork.view, legwork.view.board, legwork.to_foes
    leader = min(band, key=lambda man: to_foes[man.at])
    if to_foes[leader.at] > _IN_SIGHT:
        return {}
    way = descend(board, to_foes, leader.at, _IN_SIGHT)
    foe_arms = [view.arms[foe.id] for foe in legwork.foes if distance(foe.at, way[-1]) <= EXTENDED]
    middle = way[len(way) // 2]
    halfway, hemmed = board.ground(middle) or Ground.OPEN, len(board.steps(middle)) <= _STEPS_BY_A_WALL
    chosen, gain = {}, 0.0
    for man in band:
        arms = view.arms[man.id]
        worth = {ground: sum(suits(arms, each, ground) for each in foe_arms) / len(foe_arms) for ground in GROUNDS}
        for ground in GROUNDS:
            worth[ground] += _MOUTH * (hemmed and LONGEST_RANGE[ground] > LONGEST_RANGE[halfway])
        at_hand = [ground for ground in GROUNDS if walks_to_ground(board, ground)[man.at] <= arms.move]
        chosen[man.id] = best = max(at_hand, key=worth.__getitem__)
        gain += worth[best] - worth[halfway]
    return chosen if gain > _WORTH_WAITING * len(band) else {}


def _manoeuvre(
    legwork: Movement, man: FighterState, duty: Assignments, mark: Mark | None, grounds: dict[str, Ground]
) -> Order:
    view = legwork.view
    if duty.tile is None and (order := legwork.go_in_range(man)):
        return order
    if mark and duty.kind != "reach" and changes_weapon(view, man, *mark):
        return Order(Action.DRAW)
    if duty.tile is not None and view.board.walk(man.at, duty.tile) != NO_WALK:
        return legwork.go_to(man, duty.tile)
    if man.id in grounds:
        return legwork.follow(man, walks_to_ground(view.board, grounds[man.id]))
    return legwork.go_at(man, *mark) if mark else legwork.go_on(man)


def changes_weapon(view: View, man: FighterState, foe: FighterState, walk: int) -> bool:
    """Out of a fight a Draw costs him nothing but the round, so he does it when the foe is nearly on him."""
    if not man.kit.sidearm or needs_room(with_sidearm(view.arms[man.id])):  # `go_in_range` decides on such a one
        return False
    arms, foe_arms, ground = view.arms[man.id], view.arms[foe.id], _meeting_ground(view, man, foe)
    gain = suits(with_sidearm(arms), foe_arms, ground) - suits(arms, foe_arms, ground)
    return walk <= arms.move + 1 and gain > _WORTH_CHANGING
